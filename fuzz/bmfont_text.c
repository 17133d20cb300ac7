/* BMFont descriptors as text, XML and JSON. */
#include "sheets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    use_bmfont(data, size);
    return 0;
}
