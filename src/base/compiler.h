/* Hints that GCC and Clang take and other compilers do without. */
#pragma once

#if defined(__GNUC__)
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define PRINTF_LIKE(format_at, values_at) __attribute__((format(printf, format_at, values_at)))
#define EXPORTED __attribute__((visibility("default")))
#else
#define LIKELY(condition) (condition)
#define UNLIKELY(condition) (condition)
#define ALWAYS_INLINE static inline
#define NEVER_INLINE
#define PRINTF_LIKE(format_at, values_at)
#define EXPORTED __declspec(dllexport)
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
