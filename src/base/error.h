/* The core never raises or aborts: a function that fails fills in an Error and returns false or NULL. */
#pragma once

#include "base/compiler.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char message[1024];
} Error;

void error_set(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Puts "context: " before the message that `error` already holds. */
void error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Macros, so that static analysis sees the result. */
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)
#define FAIL_NULL(error, ...) (error_set(error, __VA_ARGS__), NULL)
#define FAIL_MEMORY(error) FAIL(error, "out of memory")

/* For a caller that passes over bad input, but must not take a lack of memory for that. */
bool error_is_memory(const Error *error);

/* Zeroed memory for `count` items, to be freed with free(); NULL, with the error set, if there is none. */
void *allocate(size_t count, size_t item_size, Error *error);

/* HarfBuzz and ICU pass over some failed allocations, and `errno` is then the only sign. An allocator may
 * also set it on its way to success, so a failure is believed only after this many tries. */
enum { TRIES_WITHOUT_MEMORY = 5 };
