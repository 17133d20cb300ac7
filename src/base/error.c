#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void error_set(Error *error, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
}

void error_prefix(Error *error, const char *format, ...) {
    Error cause = *error;
    Error context;
    va_list values;
    va_start(values, format);
    vsnprintf(context.message, sizeof context.message, format, values);
    va_end(values);
    error_set(error, "%s: %s", context.message, cause.message);
}

bool error_is_memory(const Error *error) {
    return strstr(error->message, "out of memory") != NULL;
}

void *allocate(size_t count, size_t item_size, Error *error) {
    void *memory = calloc(count ? count : 1, item_size);
    return memory ? memory : FAIL_NULL(error, "out of memory");
}
