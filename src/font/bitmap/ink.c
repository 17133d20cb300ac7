#include "font/bitmap/ink.h"

#include "base/hash.h"

/* Rounding and colour profiles may change a channel by this much. */
enum { NOISE = 6 };

static size_t pixel_count(const Bitmap *bitmap) {
    return (size_t)bitmap->width * (size_t)bitmap->height;
}

static Color *colors_of(const Bitmap *rgba) {
    return (Color *)rgba->pixels;
}

static int darkest(Color color) {
    return min_int(color.r, min_int(color.g, color.b));
}

static int brightest(Color color) {
    return max_int(color.r, max_int(color.g, color.b));
}

bool ink_is_plain(const Bitmap *rgba, Region region) {
    bool white = true, black = true, premultiplied = true;
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++) {
            Color color = color_at(rgba, x, y);
            if (!color.a)
                continue;
            white &= (255 - darkest(color)) * color.a <= NOISE * 255;
            black &= brightest(color) * color.a <= NOISE * 255;
            premultiplied &= color.a - darkest(color) <= NOISE && brightest(color) - color.a <= NOISE;
            if (!white && !black && !premultiplied)
                return false;
        }
    return true;
}

Region ink_region(const Bitmap *bitmap, Region region, int channel) {
    int left = bitmap->width, top = bitmap->height, right = 0, bottom = 0;
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++)
            if (bitmap_at(bitmap, x, y)[channel]) {
                left = min_int(left, x);
                top = min_int(top, y);
                right = max_int(right, x + 1);
                bottom = y + 1;
            }
    return right ? (Region){left, top, right - left, bottom - top} : (Region){0};
}

bool ink_is_hard_edged(const Bitmap *bitmap) {
    size_t step = (size_t)bitmap->channels, size = bitmap_byte_count(bitmap), at = step - 1;
    for (; step == 1 && at + 8 <= size; at += 8) {
        uint64_t eight = load_word(bitmap->pixels + at);
        if (eight != (eight & 0x0101010101010101u) * 255)
            return false;
    }
    for (; at < size; at += step)
        if (bitmap->pixels[at] != (bitmap->pixels[at] & 1) * 255)
            return false;
    return true;
}

bool ink_is_opaque(const Bitmap *rgba, const Color *ignored) {
    const Color *colors = colors_of(rgba);
    for (size_t i = 0, count = pixel_count(rgba); i < count; i++)
        if (colors[i].a != 255 && !(ignored && same_color(colors[i], *ignored)))
            return false;
    return true;
}

/* Colours are counted in coarse bins, and within a bin by majority vote. */
Color ink_commonest_color(const Bitmap *rgba, const Color *ignored) {
    struct {
        uint32_t count, lead;
        Color leader;
    } bins[512] = {0}, *best = bins;
    const Color *colors = colors_of(rgba);
    for (size_t i = 0, count = pixel_count(rgba); i < count; i++) {
        Color color = colors[i];
        if (!color.a || (ignored && same_color(color, *ignored)))
            continue;
        int at = color.r >> 5 << 6 | color.g >> 5 << 3 | color.b >> 5;
        if (!bins[at].lead)
            bins[at].leader = color;
        bins[at].lead = same_color(bins[at].leader, color) ? bins[at].lead + 1 : bins[at].lead - 1;
        if (++bins[at].count > best->count)
            best = &bins[at];
    }
    return best->leader;
}

void ink_remove_color(Bitmap *rgba, Color color) {
    Color *colors = colors_of(rgba);
    for (size_t i = 0, count = pixel_count(rgba); i < count; i++)
        if (same_color(colors[i], color))
            colors[i] = (Color){0};
}

/* How far a colour lies from `from` towards `to`, which is at 1. Negative if it is off that line. */
static float blend_of(Color color, Color from, Color to) {
    int way[3] = {to.r - from.r, to.g - from.g, to.b - from.b};
    int gone[3] = {color.r - from.r, color.g - from.g, color.b - from.b};
    int length = way[0] * way[0] + way[1] * way[1] + way[2] * way[2];
    float blend = (float)(way[0] * gone[0] + way[1] * gone[1] + way[2] * gone[2]) / (float)max_int(length, 1);
    blend = max_float(blend, 0);
    for (int i = 0; i < 3; i++) {
        float miss = (float)gone[i] - blend * (float)way[i];
        if (miss * miss > 4 * NOISE * NOISE)
            return -1;
    }
    return blend;
}

void ink_remove_background(Bitmap *rgba, Color background) {
    ink_remove_color(rgba, background);
    Color ink = ink_commonest_color(rgba, NULL), *colors = colors_of(rgba);
    size_t count = pixel_count(rgba), inked = 0, strays = 0;
    float full = 1;
    for (size_t i = 0; i < count; i++)
        if (colors[i].a) {
            float blend = blend_of(colors[i], background, ink);
            inked++;
            strays += blend < 0;
            full = max_float(full, blend);
        }
    if (strays > inked / 32) /* more than an icon or two */
        return;
    for (size_t i = 0; i < count; i++) {
        float blend = colors[i].a ? blend_of(colors[i], background, ink) : -1;
        if (blend >= 0)
            colors[i] = (Color){255, 255, 255, (uint8_t)(blend / full * 255 + 0.5f)};
    }
}

static bool is_grey_on_dark(const Bitmap *rgba) {
    const Color *colors = colors_of(rgba);
    size_t count = pixel_count(rgba), bright = 0;
    for (size_t i = 0; i < count; i++) {
        Color color = colors[i];
        bool exact = color.r == color.g && color.g == color.b;
        if (color.a != 255 || (UNLIKELY(!exact) && brightest(color) - darkest(color) > NOISE))
            return false;
        bright += color.g >> 7;
    }
    /* Packers fill a page from its top left, so the last pixel is seldom ink. */
    return bright == count || bright <= count / 5 * 3 || colors[count - 1].g < 128;
}

void ink_keep_channel(Bitmap *rgba, int channel) {
    size_t count = pixel_count(rgba);
    uint8_t *pixels = rgba->pixels;
    for (size_t i = 0; i < count; i++)
        pixels[i] = pixels[i * 4 + (size_t)channel];
    uint8_t *smaller = count ? realloc(pixels, count) : NULL;
    rgba->pixels = smaller ? smaller : pixels;
    rgba->channels = 1;
}

void ink_reduce(Bitmap *rgba) {
    if (is_grey_on_dark(rgba))
        ink_keep_channel(rgba, 1);
    else if (ink_is_plain(rgba, region_of(rgba)))
        ink_keep_channel(rgba, 3);
}
