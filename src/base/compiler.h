/* Hints to the compiler. It must be GCC or Clang, on any system: drawing uses their vector types. */
#pragma once

#include <stdint.h>

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define ASSUME(condition) ((condition) ? (void)0 : __builtin_unreachable())
#define PREFETCH(address) __builtin_prefetch(address)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define FLATTENED __attribute__((flatten))
#define MAY_ALIAS __attribute__((may_alias))
#define UNROLLED _Pragma("GCC unroll 4")

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
/* The build asks mingw for C99's printf, but GCC would still check formats against Microsoft's. */
#define PRINTF_LIKE(format_at, values_at) __attribute__((format(gnu_printf, format_at, values_at)))
#else
#define EXPORTED __attribute__((visibility("default")))
#define PRINTF_LIKE(format_at, values_at) __attribute__((format(printf, format_at, values_at)))
#endif

/* Sixteen-byte vectors, which every 64-bit processor has. They may be read from and written to any array. */
typedef float FourFloats __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t FourInts __attribute__((vector_size(16), aligned(4), may_alias));
typedef uint32_t FourWords __attribute__((vector_size(16), aligned(4), may_alias));

enum { CACHE_LINE = 64 };

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
