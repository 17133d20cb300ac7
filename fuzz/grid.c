/* Slicing grids and strips. An input is some options, a list of characters, and a byte for each pixel. */
#include "font/bitmap/grid.h"
#include "sheets.h"

enum { WIDTH, CELL_WIDTH, CELL_HEIGHT, FLAGS, SPACING, CHARS_SIZE, OPTIONS_SIZE };

/* Two bits a channel, so that pixels often match. */
static Color color_of(uint8_t byte) {
    return (Color){(uint8_t)((byte & 3) * 85), (uint8_t)((byte >> 2 & 3) * 85),
                   (uint8_t)((byte >> 4 & 3) * 85), (uint8_t)(255 - (byte >> 6) * 85)};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < OPTIONS_SIZE || size - OPTIONS_SIZE <= (size_t)data[CHARS_SIZE] + data[WIDTH])
        return 0;
    char chars[UINT8_MAX + 1] = {0};
    memcpy(chars, data + OPTIONS_SIZE, data[CHARS_SIZE]);
    GridOptions options = {.width = data[CELL_WIDTH] % 8,
                           .height = data[CELL_WIDTH] % 8 ? data[CELL_HEIGHT] % 8 + 1 : 0,
                           .chars = data[FLAGS] & 1 ? chars : NULL,
                           .chars_size = data[FLAGS] & 1 ? data[CHARS_SIZE] : 0,
                           .has_key = data[FLAGS] & 2,
                           .by_column = (Choice)((data[FLAGS] >> 2) % 3),
                           .has_spacing = data[SPACING] != 0,
                           .spacing = (int8_t)data[SPACING],
                           .key = color_of(data[CELL_HEIGHT])};
    const uint8_t *pixels = data + OPTIONS_SIZE + data[CHARS_SIZE];
    int width = data[WIDTH] + 1;
    Bitmap rgba;
    Error error;
    if (!bitmap_create(&rgba, width, (int)(data + size - pixels) / width, 4, &error))
        return 0;
    for (size_t i = 0; i < bitmap_byte_count(&rgba) / 4; i++)
        ((Color *)rgba.pixels)[i] = color_of(pixels[i]);
    Sheet sheet = {0};
    use_sheet(&sheet, grid_slice(&sheet, &rgba, &options, &error));
    return 0;
}
