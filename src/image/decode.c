#include "image/codec.h"

#include "base/limits.h"
#include "image/dds.h"
#include "image/header.h"
#include "image/orientation.h"
#include "image/png_chunk.h"

#include <SDL_image.h>
#include <stdlib.h>
#include <string.h>

/* SDL2_image reduces the alpha of a TGA's colour map to one colour key. */
static void restore_tga_palette_alpha(SDL_Surface *surface, const uint8_t *bytes) {
    SDL_Palette *palette = surface->format->palette;
    if (!palette || !bytes[1] || bytes[7] != 32)
        return;
    const uint8_t *entries = bytes + 18 + bytes[0];
    for (int i = 0; i < palette->ncolors && i < (bytes[5] | bytes[6] << 8); i++)
        palette->colors[i].a = entries[4 * i + 3];
    SDL_SetColorKey(surface, SDL_FALSE, 0);
}

static bool decode_with_sdl(Bitmap *bitmap, const uint8_t *bytes, size_t size, const char *format,
                            Error *error) {
    SDL_RWops *stream = SDL_RWFromConstMem(bytes, (int)size);
    SDL_Surface *loaded = stream ? IMG_LoadTyped_RW(stream, 1, format) : NULL;
    if (loaded && !strcmp(format, "TGA"))
        restore_tga_palette_alpha(loaded, bytes);
    SDL_Surface *rgba = loaded ? SDL_ConvertSurfaceFormat(loaded, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
    SDL_FreeSurface(loaded);
    if (!rgba)
        return FAIL(error, "%s; export it again", SDL_GetError());

    bool ok = bitmap_create(bitmap, rgba->w, rgba->h, 4, error);
    for (int y = 0; y < bitmap->height; y++)
        memcpy(bitmap_at(bitmap, 0, y), (uint8_t *)rgba->pixels + (size_t)y * (size_t)rgba->pitch,
               (size_t)rgba->w * 4);
    SDL_FreeSurface(rgba);
    return ok;
}

enum { PNG_DEPTH_AT = 24, PNG_COLOR_TYPE_AT = 25, PNG_GREY_KEY_SIZE = PNG_CHUNK_FRAME + 2 };

/* The offset of the chunk that makes one grey of a grey PNG transparent, or 0. */
static size_t find_grey_key(const uint8_t *png, size_t size) {
    PngChunk key = png_find_chunk(png, size, "tRNS");
    bool is_grey = size > PNG_COLOR_TYPE_AT && png[PNG_COLOR_TYPE_AT] == 0;
    return is_grey && key.size == 2 ? (size_t)(key.data - png) - PNG_CHUNK_HEAD : 0;
}

/* SDL2_image garbles such a file, which is what optimisers make of a pixel font, so it gets one without the
 * chunk. */
static bool decode_keyed_grey(Bitmap *bitmap, const uint8_t *png, size_t size, size_t chunk, Error *error) {
    uint8_t *plain = allocate(size, 1, error);
    if (!plain)
        return false;
    size -= PNG_GREY_KEY_SIZE;
    memcpy(plain, png, chunk);
    memcpy(plain + chunk, png + chunk + PNG_GREY_KEY_SIZE, size - chunk);
    bool ok = decode_with_sdl(bitmap, plain, size, "PNG", error);
    free(plain);
    if (!ok)
        return false;
    uint32_t depth = png[PNG_DEPTH_AT], key = big_endian(png + chunk + PNG_CHUNK_HEAD, 2);
    key = depth > 8 ? key >> 8 : key * 255 / ((1u << depth) - 1);
    for (size_t at = 0; at < bitmap_byte_count(bitmap); at += 4)
        bitmap->pixels[at + 3] = bitmap->pixels[at] == key ? 0 : 255;
    return true;
}

static bool decode(Bitmap *bitmap, const uint8_t *bytes, size_t size, Error *error) {
    ImageHeader header;
    if (size > MAX_FILE_BYTES)
        return FAIL(error, "it is larger than the limit of %d MiB", MAX_FILE_BYTES >> 20);
    if (!image_header_read(&header, bytes, size))
        return FAIL(error, "it is not a PNG, JPEG, BMP, TGA, DDS, WebP or QOI file; convert it to PNG");
    if (!bitmap_check_size(header.width, header.height, error))
        return false;
    if (header.cut_short)
        return FAIL(error, "the file ends before its pixels do; export it again");
    if (header.is_cmyk)
        return FAIL(error, "it is a CMYK JPEG, whose colours are meant for a printer; export it as RGB");
    if (!header.width || !header.height)
        return FAIL(error, "it has no pixels; export it again");
    if (!strcmp(header.format, "DDS"))
        return dds_decode(bitmap, bytes, size, error);
    size_t grey_key = strcmp(header.format, "PNG") == 0 ? find_grey_key(bytes, size) : 0;
    bool ok = grey_key ? decode_keyed_grey(bitmap, bytes, size, grey_key, error)
                       : decode_with_sdl(bitmap, bytes, size, header.format, error);
    return ok && bitmap_orient(bitmap, bytes, size, error);
}

bool image_recognised(const void *bytes, size_t size) {
    ImageHeader header;
    return image_header_read(&header, bytes, size);
}

bool image_decode(Bitmap *bitmap, const void *bytes, size_t size, const char *name, Error *error) {
    *bitmap = (Bitmap){0};
    if (decode(bitmap, bytes, size, error))
        return true;
    error_prefix(error, "cannot load the image '%s'", name);
    return false;
}
