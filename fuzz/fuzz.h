/* What the fuzzing targets share. */
#pragma once

#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { SIGNATURE_SIZE = 4 };

/* The input behind a format's four first bytes, in a block of just that size, for the caller to free. */
static inline uint8_t *behind_signature(const char *signature, const uint8_t *data, size_t size) {
    uint8_t *bytes = malloc(SIGNATURE_SIZE + size);
    assert(bytes);
    memcpy(bytes, signature, SIGNATURE_SIZE);
    memcpy(bytes + SIGNATURE_SIZE, data, size);
    return bytes;
}
