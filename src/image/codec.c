#include "image/codec.h"

#include "base/limits.h"
#include "base/vec.h"
#include "image/dds.h"
#include "image/header.h"

#include <SDL_image.h>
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
    if (!header.width || !header.height)
        return FAIL(error, "it has no pixels; export it again");
    if (!strcmp(header.format, "DDS"))
        return dds_decode(bitmap, bytes, size, error);
    return decode_with_sdl(bitmap, bytes, size, header.format, error);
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

bool image_decode_file(Bitmap *bitmap, const char *path, Error *error) {
    *bitmap = (Bitmap){0};
    Bytes file;
    bool ok = file_read(path, &file, error) && image_decode(bitmap, file.data, file.size, path, error);
    free(file.data);
    return ok;
}

/* SDL2_image ignores failed writes, so a PNG is collected in memory and the failure noted here. */
typedef struct {
    Vec(uint8_t) bytes;
    bool failed;
    Error *error;
} Collector;

static size_t SDLCALL collect(SDL_RWops *stream, const void *data, size_t size, size_t count) {
    Collector *collector = stream->hidden.unknown.data1;
    if (collector->failed || !vec_reserve(&collector->bytes, size * count + 1, collector->error)) {
        collector->failed = true;
        return 0;
    }
    memcpy(collector->bytes.items + collector->bytes.count, data, size * count);
    collector->bytes.count += size * count;
    collector->bytes.items[collector->bytes.count] = 0;
    return count;
}

static SDL_Surface *surface_of(const Bitmap *bitmap) {
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
        bitmap->pixels, bitmap->width, bitmap->height, 8 * bitmap->channels, bitmap->width * bitmap->channels,
        bitmap->channels == 4 ? SDL_PIXELFORMAT_RGBA32 : SDL_PIXELFORMAT_INDEX8);
    for (int i = 0; surface && bitmap->channels == 1 && i < 256; i++)
        surface->format->palette->colors[i] = (SDL_Color){(Uint8)i, (Uint8)i, (Uint8)i, 255};
    return surface;
}

bool image_encode_png(const Bitmap *bitmap, Bytes *png, Error *error) {
    Collector collector = {.error = error};
    SDL_RWops stream = {.write = collect, .hidden.unknown.data1 = &collector};
    SDL_Surface *surface = surface_of(bitmap);
    bool ok = (surface && IMG_SavePNG_RW(surface, &stream, 0) == 0) ||
              FAIL(error, "cannot encode a PNG: %s", SDL_GetError());
    SDL_FreeSurface(surface);
    if (!ok || collector.failed)
        vec_free(&collector.bytes);
    *png = (Bytes){collector.bytes.items, collector.bytes.count};
    return png->data != NULL;
}

bool image_write_png(const Bitmap *bitmap, const char *path, Error *error) {
    Bytes png;
    bool ok = image_encode_png(bitmap, &png, error) && file_write(path, png.data, png.size, error);
    free(png.data);
    return ok;
}
