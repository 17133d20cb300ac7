/* DDS files, and the headers that are read of every other image format. */
#include "image/dds.h"
#include "fuzz.h"
#include "image/header.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ImageHeader header;
    image_header_read(&header, data, size);

    uint8_t *bytes = behind_signature("DDS ", data, size);
    Bitmap bitmap = {0};
    Error error;
    if (dds_decode(&bitmap, bytes, SIGNATURE_SIZE + size, &error))
        assert(bitmap_byte_count(&bitmap) <= 4 * size);
    bitmap_free(&bitmap);
    free(bytes);
    return 0;
}
