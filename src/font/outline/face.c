#include "font/outline/face_internal.h"

#include "base/endian.h"
#include "base/os.h"

#include FT_FONT_FORMATS_H

#include <string.h>

static bool settings_equal(const Settings *a, const Settings *b) {
    for (unsigned i = 0; i < a->count && i < b->count; i++)
        if (a->items[i].tag != b->items[i].tag || a->items[i].value != b->items[i].value)
            return false;
    return a->count == b->count;
}

static int only_strike(FT_Face freetype, float size) {
    if (FT_IS_SCALABLE(freetype) || FT_HAS_COLOR(freetype))
        return -1;
    return size > 0 ? face_strike_for(freetype, size) : 0;
}

static bool face_serves(const Face *face, const FaceOptions *options) {
    const FaceOptions *own = &face->options;
    return face->optical_size == 0 && own->index == options->index && own->weight == options->weight &&
           own->hinting == options->hinting && own->aliased == options->aliased &&
           face->strike == only_strike(face->freetype, options->size) &&
           settings_equal(&own->variations, &options->variations) &&
           settings_equal(&own->features, &options->features);
}

static void free_bytes(const FontFile *file) {
    if (file->is_mapped)
        os_unmap(file->bytes.data, file->bytes.size);
    else
        free(file->bytes.data);
}

static void release_file(FontFile *file) {
    if (--file->references)
        return;
    free_bytes(file);
    free(file);
}

static void destroy_face(Source *source) {
    Face *face = (Face *)source;
    FaceStore *store = face->store;
    Face **link = &store->first_face;
    while (*link && *link != face)
        link = &(*link)->next;
    if (*link)
        *link = face->next;
    face_free_charset(face);
    FT_Done_Face(face->freetype);
    release_file(face->file);
    free(face);
    face_store_release(store);
}

static FT_Error open_freetype(Face *face, const uint8_t *bytes, size_t size, long index) {
    return FT_New_Memory_Face(face->store->freetype, bytes, (FT_Long)size, index, &face->freetype);
}

/* 0 past the end of the file. */
static uint32_t word_at(const FontFile *file, size_t offset) {
    return offset + 4 <= file->bytes.size ? big_endian(file->bytes.data + offset, 4) : 0;
}

static bool is_woff(const FontFile *file) {
    return word_at(file, 0) == HB_TAG('w', 'O', 'F', 'F') || word_at(file, 0) == HB_TAG('w', 'O', 'F', '2');
}

/* FreeType passes over a table that runs off the end, which would lose kerning or glyphs without a word. */
static bool is_cut_short(const FontFile *file, long index) {
    enum { HEADER_BYTES = 12, RECORD_BYTES = 16 };
    uint32_t magic = word_at(file, 0);
    size_t size = file->bytes.size, start = 0;
    if (is_woff(file))
        return word_at(file, 8) > size || size < HEADER_BYTES;
    if (magic == HB_TAG('t', 't', 'c', 'f') && (index & 0xFFFF) < word_at(file, 8))
        start = word_at(file, HEADER_BYTES + 4 * (size_t)(index & 0xFFFF));
    else if (magic != 0x10000 && magic != HB_TAG('O', 'T', 'T', 'O') && magic != HB_TAG('t', 'r', 'u', 'e'))
        return false;
    size_t end = start + HEADER_BYTES + RECORD_BYTES * (size_t)(word_at(file, start + 4) >> 16);
    for (size_t record = start + HEADER_BYTES; record < end && end <= size; record += RECORD_BYTES)
        if ((uint64_t)word_at(file, record + 8) + word_at(file, record + 12) > size &&
            word_at(file, record) != HB_TAG('D', 'S', 'I', 'G'))
            return true;
    return end > size;
}

/* FreeType's error does not tell: a newer one calls any text a damaged BDF font. */
static bool starts_as_a_font(const Bytes *bytes) {
    static const char *const starts[] = {"OTTO",  "true",      "ttcf", "wOFF",   "wOF2",    "typ1",
                                         "\1fcp", "STARTFONT", "%!",   "\x80\1", "\x1F\x8B"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (bytes->size >= strlen(starts[i]) && memcmp(bytes->data, starts[i], strlen(starts[i])) == 0)
            return true;
    return bytes->size >= 4 && big_endian(bytes->data, 4) == 0x10000;
}

static bool explain_failure(Face *face, FT_Error failure, Error *error) {
    if (failure == FT_Err_Out_Of_Memory)
        return FAIL_MEMORY(error);
    const Bytes *bytes = &face->file->bytes;
    long index = face->options.index & 0xFFFF;
    if (open_freetype(face, bytes->data, bytes->size, -1) == 0 && index >= face->freetype->num_faces)
        return FAIL(error, "'face' is %ld, but the file has only %ld", index + 1, face->freetype->num_faces);
    if (!starts_as_a_font(bytes))
        return FAIL(error, "it is not a font in a known format (TrueType, OpenType, WOFF, WOFF2, BDF, PCF, "
                           "BMFont, or a picture with the 'grid' option)");
#ifndef FT_CONFIG_OPTION_USE_BROTLI
    if (word_at(face->file, 0) == HB_TAG('w', 'O', 'F', '2'))
        return FAIL(error, "it is WOFF2, and this FreeType was built without Brotli; convert it to TrueType");
#endif
    return FAIL(error, "the font is damaged or cut short (FreeType error 0x%02X)", (unsigned)failure);
}

static bool open_file(Face *face, Error *error) {
    const Bytes *bytes = &face->file->bytes;
    if (!bytes->size)
        return FAIL(error, "the file is empty");
    if (is_cut_short(face->file, face->options.index))
        return FAIL(error, "the file is truncated: copy or export it again");
    FT_Error failure = open_freetype(face, bytes->data, bytes->size, face->options.index);
    if (failure)
        return explain_failure(face, failure, error);
    face->source.new_bytes += is_woff(face->file) ? face->freetype->stream->size : 0;
    return true;
}

/* FreeType has unpacked a WOFF file into a font of one face, which saves unpacking it again. */
static bool open_like(Face *face, const Face *base, Error *error) {
    if (!is_woff(face->file))
        return open_file(face, error);
    FT_Stream unpacked = base->freetype->stream;
    FT_Error failure = open_freetype(face, unpacked->base, unpacked->size, face->options.index & ~0xFFFFL);
    return !failure || explain_failure(face, failure, error);
}

static bool load_face(Face *face, const Face *base, Error *error) {
    if (!(base ? open_like(face, base, error) : open_file(face, error)))
        return false;
    FT_Face freetype = face->freetype;
    if (freetype->num_glyphs <= 0 || !(FT_IS_SCALABLE(freetype) || FT_HAS_FIXED_SIZES(freetype)))
        return FAIL(error, "the font has no glyphs");

    Source *source = &face->source;
    face->strike = only_strike(freetype, face->options.size);
    source->glyph_count = (uint32_t)freetype->num_glyphs;
    source->native_size = face->strike >= 0 ? face_strike_size(freetype, face->strike) : 0;
    source->pixel_art = face->strike >= 0 || (face->options.aliased && !FT_HAS_COLOR(freetype));
    source->pixel_size = source->native_size;
    source->has_color = FT_HAS_COLOR(freetype);
    source->only_pictures = source->has_color && !FT_IS_SCALABLE(freetype);
    source->other_face_count = (int)freetype->num_faces - 1;
    source->family = freetype->family_name;
    source->style = freetype->style_name;
    source->format = FT_Get_Font_Format(freetype);
    return face_prepare_shaping(face, base, error);
}

/* Loads a face whose kind, store, file and options are those of `model`. */
static Source *create_face(const Face *model, const Face *base, Error *error) {
    enum { TYPICAL_FACE_BYTES = 64 << 10 }; /* what FreeType and HarfBuzz keep beside the file */
    Face *face = allocate(1, sizeof *face, error);
    if (!face)
        return NULL;
    *face = *model;
    source_init(&face->source, model->source.kind);
    face->source.new_bytes = TYPICAL_FACE_BYTES;
    face->store->references++;
    face->file->references++;
    bool is_loaded = load_face(face, base, error);
    if (!face_store_had_memory(face->store, error) || !is_loaded) {
        source_release(&face->source);
        return NULL;
    }
    face->next = face->store->first_face;
    face->store->first_face = face;
    return &face->source;
}

static Source *at_optical_size(Source *source, float size, Error *error) {
    const Face *base = (Face *)source;
    Face model = {.source.kind = source->kind,
                  .store = base->store,
                  .file = base->file,
                  .options = base->options,
                  .optical_size = size};
    return create_face(&model, base, error);
}

static const SourceKind face_kind = {face_can_draw, face_bounds,     face_rasterise,
                                     face_contours, at_optical_size, destroy_face};

const FaceOptions *face_options(const Source *source) {
    return source->kind == &face_kind ? &((const Face *)source)->options : NULL;
}

static Source *open_shared(FaceStore *store, FontFile *file, const FaceOptions *options, Error *error) {
    for (Face *open = store->first_face; open; open = open->next)
        if (open->file == file && face_serves(open, options))
            return source_retain(&open->source);
    Face model = {.source.kind = &face_kind, .store = store, .file = file, .options = *options};
    return create_face(&model, NULL, error);
}

/* Takes over the bytes, even on failure. */
static Source *open_new_file(FaceStore *store, FontFile given, const FaceOptions *options, Error *error) {
    FontFile *file = allocate(1, sizeof *file, error);
    if (!file) {
        free_bytes(&given);
        return NULL;
    }
    *file = given;
    file->references = 1;
    Source *source = open_shared(store, file, options, error);
    if (source && !file->is_mapped)
        source->new_bytes += file->bytes.size;
    release_file(file);
    return source;
}

Source *face_open(FaceStore *store, uint8_t *data, size_t size, const FaceOptions *options, Error *error) {
    for (Face *open = store->first_face; open; open = open->next) {
        const Bytes *known = &open->file->bytes;
        if (known->size == size && memcmp(known->data, data, size) == 0) {
            free(data);
            return open_shared(store, open->file, options, error);
        }
    }
    return open_new_file(store, (FontFile){.bytes = {data, size}}, options, error);
}

static FontFile *find_installed(const FaceStore *store, const char *path) {
    for (Face *open = store->first_face; open; open = open->next)
        if (open->file->installed_path && strcmp(open->file->installed_path, path) == 0)
            return open->file;
    return NULL;
}

/* Reading a large fallback whole would cost the frame that first needs it 20 ms. */
static Source *map_or_read(FaceStore *store, const char *path, const FaceOptions *options, Error *error) {
    Bytes bytes = {0};
    if ((bytes.data = os_map_system_file(path, &bytes.size)))
        return open_new_file(store, (FontFile){.bytes = bytes, .is_mapped = true}, options, error);
    return file_read(path, &bytes, error) ? face_open(store, bytes.data, bytes.size, options, error) : NULL;
}

Source *face_open_installed(FaceStore *store, const char *path, const FaceOptions *options, Error *error) {
    FontFile *file = find_installed(store, path);
    Source *source =
        file ? open_shared(store, file, options, error) : map_or_read(store, path, options, error);
    if (source)
        ((Face *)source)->file->installed_path = path;
    else
        error_prefix(error, "cannot load font '%s'", path);
    return source;
}

Source *face_vary_style(Source *source, bool *bold, bool *italic, Error *error) {
    if (!face_options(source))
        return source_retain(source);
    Face *face = (Face *)source;
    FaceOptions options = face->options;
    face_choose_style_axes(face, bold, italic, &options.variations);
    return open_shared(face->store, face->file, &options, error);
}
