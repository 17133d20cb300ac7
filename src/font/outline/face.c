#include "font/outline/face_internal.h"

#include "base/endian.h"

#include FT_FONT_FORMATS_H
#include FT_TRUETYPE_TABLES_H

#include <string.h>

bool settings_put(Settings *settings, hb_tag_t tag, float value) {
    unsigned at = 0;
    while (at < settings->count && settings->items[at].tag < tag)
        at++;
    if (at == settings->count || settings->items[at].tag != tag) {
        if (settings->count == MAX_FONT_SETTINGS)
            return false;
        memmove(&settings->items[at + 1], &settings->items[at],
                (settings->count++ - at) * sizeof *settings->items);
    }
    settings->items[at] = (hb_variation_t){tag, value};
    return true;
}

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
    return own->index == options->index && own->hinting == options->hinting &&
           own->aliased == options->aliased && face->strike == only_strike(face->freetype, options->size) &&
           settings_equal(&own->variations, &options->variations) &&
           settings_equal(&own->features, &options->features);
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
    font_file_release(face->file);
    free(face);
    face_store_release(store);
}

static const SourceKind face_kind = {face_can_draw, face_bounds, face_rasterise, face_contours, destroy_face};

const FaceOptions *face_options(const Source *source) {
    return source->kind == &face_kind ? &((const Face *)source)->options : NULL;
}

bool face_is_italic(const Source *source) {
    return face_options(source) && ((const Face *)source)->freetype->style_flags & FT_STYLE_FLAG_ITALIC;
}

static unsigned long read_stream(FT_Stream stream, unsigned long offset, unsigned char *buffer,
                                 unsigned long count) {
    if (!count) /* a seek, for which 0 means success */
        return offset > stream->size;
    if (offset < stream->size && count > stream->size - offset)
        count = stream->size - offset;
    return font_file_read(stream->descriptor.pointer, offset, count, buffer) ? count : 0;
}

static FT_Error open_freetype(Face *face, long index) {
    FontFile *file = face->file;
    face->stream = (FT_StreamRec){.size = file->bytes.size, .descriptor.pointer = file, .read = read_stream};
    FT_Open_Args arguments = {.flags = file->stream ? FT_OPEN_STREAM : FT_OPEN_MEMORY,
                              .memory_base = file->bytes.data,
                              .memory_size = (FT_Long)file->bytes.size,
                              .stream = &face->stream};
    return FT_Open_Face(face->store->freetype, &arguments, index, &face->freetype);
}

/* 0 past the end of the file. */
static uint32_t word_at(FontFile *file, size_t offset) {
    const uint8_t *bytes = font_file_at(file, offset, 4);
    return bytes ? big_endian(bytes, 4) : 0;
}

/* FreeType passes over a table that runs off the end, which would lose kerning or glyphs without a word. */
static bool is_cut_short(FontFile *file, long index) {
    enum { HEADER_BYTES = 12, RECORD_BYTES = 16 };
    uint32_t magic = word_at(file, 0);
    size_t size = file->bytes.size, start = 0;
    if (magic == HB_TAG('w', 'O', 'F', 'F') || magic == HB_TAG('w', 'O', 'F', '2'))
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

static bool explain_failure(Face *face, FT_Error failure, Error *error) {
    if (failure == FT_Err_Out_Of_Memory)
        return FAIL_MEMORY(error);
    long index = face->options.index & 0xFFFF;
    if (open_freetype(face, -1) == 0 && index >= face->freetype->num_faces)
        return FAIL(error, "'face' is %ld, but the file has only %ld", index + 1, face->freetype->num_faces);
    if (failure == FT_Err_Unknown_File_Format || face->file->bytes.size < 256)
        return FAIL(error, "it is not a font in a known format (TrueType, OpenType, WOFF, WOFF2, BDF, PCF, "
                           "BMFont, or a picture with the 'grid' option)");
    return FAIL(error, "the font is damaged or cut short (FreeType error 0x%02X)", (unsigned)failure);
}

static bool has_table(FT_Face freetype, hb_tag_t tag) {
    FT_ULong size = 0;
    return FT_Load_Sfnt_Table(freetype, tag, 0, NULL, &size) == 0;
}

static bool load_face(Face *face, Error *error) {
    if (!face->file->bytes.size)
        return FAIL(error, "the file is empty");
    if (is_cut_short(face->file, face->options.index))
        return FAIL(error, "the file is truncated: copy or export it again");
    FT_Error failure = open_freetype(face, face->options.index);
    if (failure)
        return explain_failure(face, failure, error);
    FT_Face freetype = face->freetype;
    if (freetype->num_glyphs <= 0 || !(FT_IS_SCALABLE(freetype) || FT_HAS_FIXED_SIZES(freetype)))
        return FAIL(error, "the font has no glyphs");

    Source *source = &face->source;
    face->strike = only_strike(freetype, face->options.size);
    face->has_foreign_glyphs =
        has_table(freetype, HB_TAG('C', 'O', 'L', 'R')) || has_table(freetype, HB_TAG('S', 'V', 'G', ' '));
    source->glyph_count = (uint32_t)freetype->num_glyphs;
    source->native_size = face->strike >= 0 ? face_strike_size(freetype, face->strike) : 0;
    source->whole_pixels = source->pixel_art =
        face->strike >= 0 || (face->options.aliased && !FT_HAS_COLOR(freetype));
    source->has_color = FT_HAS_COLOR(freetype);
    source->other_face_count = (int)freetype->num_faces - 1;
    source->family = freetype->family_name;
    source->style = freetype->style_name;
    source->format = FT_Get_Font_Format(freetype);
    return face_prepare_shaping(face, error);
}

Source *face_open(FaceStore *store, FontFile *file, const FaceOptions *options, Error *error) {
    for (Face *open = store->first_face; open; open = open->next) {
        if (!font_files_equal(open->file, file))
            continue;
        if (face_serves(open, options))
            return source_retain(&open->source);
        file = open->file;
    }

    Face *face = allocate(1, sizeof *face, error);
    if (!face)
        return NULL;
    source_init(&face->source, &face_kind);
    face->store = store;
    face->file = file;
    face->options = *options;
    store->references++;
    file->references++;
    bool is_loaded = load_face(face, error);
    if (!face_store_had_memory(store, error) || !is_loaded) {
        source_release(&face->source);
        return NULL;
    }
    face->next = store->first_face;
    store->first_face = face;
    return &face->source;
}

bool face_open_bolder(Source *source, Source **bolder, Error *error) {
    enum { BOLD = 700, STEP = 300, LEAST_STEP = 100 };
    *bolder = NULL;
    hb_ot_var_axis_info_t axis;
    if (!face_options(source) ||
        !hb_ot_var_find_axis_info(hb_font_get_face(source->shaper), HB_OT_TAG_VAR_AXIS_WEIGHT, &axis))
        return true;
    float weight = source_axis_value(source, &axis);
    float wanted = min_float(max_float(weight + STEP, BOLD), axis.max_value);
    Face *face = (Face *)source;
    FaceOptions options = face->options;
    if (wanted < weight + LEAST_STEP || !settings_put(&options.variations, axis.tag, wanted))
        return true;
    *bolder = face_open(face->store, face->file, &options, error);
    return *bolder != NULL;
}
