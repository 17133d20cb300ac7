/* Hints to the compiler. It must be GCC or Clang, on any system: drawing uses their vector types. */
#pragma once

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define PREFETCH(address) __builtin_prefetch(address)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define FLATTENED __attribute__((flatten))
#define UNROLLED _Pragma("GCC unroll 4")
#define PRINTF_LIKE(format_at, values_at) __attribute__((format(printf, format_at, values_at)))

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

enum { CACHE_LINE = 64 };

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
