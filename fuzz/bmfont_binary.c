/* The blocks of a binary BMFont. */
#include "sheets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *bytes = behind_signature("BMF\3", data, size);
    use_bmfont(bytes, SIGNATURE_SIZE + size);
    free(bytes);
    return 0;
}
