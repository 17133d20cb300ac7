#include "image/codec.h"

#include "base/vec.h"

#include <SDL_image.h>
#include <string.h>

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
    SDL_ClearError();
    SDL_Surface *surface = surface_of(bitmap);
    bool ok = surface && IMG_SavePNG_RW(surface, &stream, 0) == 0;
    /* Any pixels can be encoded, so a failure that SDL2_image does not explain is a lack of memory. */
    if (!ok && !collector.failed)
        error_set(error, "cannot encode a PNG: %s", *SDL_GetError() ? SDL_GetError() : "out of memory");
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
