/* What scripts can ask about a font. */
#include "bind/font/methods.h"

#include "bind/text/style.h"
#include "text/unicode/utf8.h"

static int get_size(lua_State *L) {
    const Font *font = box_check(L, 1, &font_type);
    lua_pushnumber(L, font->size);
    return 1;
}

static int with_size(lua_State *L) {
    float size = check_font_size(L, 2, "size");
    Box *box = box_push(L, &font_type, 0);
    Error error;
    box->object = font_at_size(box_check(L, 1, &font_type), size, &error);
    if (!box->object)
        raise_error(L, &error);
    return 1;
}

static int get_metrics(lua_State *L) {
    const Font *font = box_check(L, 1, &font_type);
    float size = lua_isnoneornil(L, 2) ? font->size : check_font_size(L, 2, "size");
    Error error;
    const Source *source = source_at_size(font->source, size, &error);
    if (!source)
        raise_error(L, &error);
    SourceMetrics ems = source->metrics;
    lua_createtable(L, 0, 10);
    set_number(L, "ascent", ems.ascent * size);
    set_number(L, "descent", ems.descent * size + 0.0); /* not -0 */
    set_number(L, "lineGap", ems.line_gap * size);
    set_number(L, "lineHeight", (ems.ascent + ems.descent + ems.line_gap) * size);
    set_number(L, "capHeight", ems.cap_height * size);
    set_number(L, "xHeight", ems.x_height * size);
    set_number(L, "underlineOffset", ems.underline_offset * size);
    set_number(L, "underlineThickness", ems.underline_thickness * size);
    set_number(L, "strikeOffset", ems.strike_offset * size);
    set_number(L, "strikeThickness", ems.strike_thickness * size);
    return 1;
}

/* Pushes a second reference to the font at index 1, which no finaliser can close. */
static Font *push_held_font(lua_State *L) {
    Box *box = box_push(L, &font_type, 0);
    return box->object = font_retain(box_check(L, 1, &font_type));
}

static void push_tag(lua_State *L, hb_tag_t tag) {
    char name[4];
    hb_tag_to_string(tag, name);
    size_t length = sizeof name;
    while (length && name[length - 1] == ' ')
        length--;
    lua_pushlstring(L, name, length);
}

static void push_axes(lua_State *L, const Source *source) {
    hb_ot_var_axis_info_t axes[MAX_FONT_SETTINGS];
    unsigned count = MAX_FONT_SETTINGS;
    hb_ot_var_get_axis_infos(hb_font_get_face(source->shaper), 0, &count, axes);
    lua_newtable(L);
    for (unsigned i = 0; i < count; i++) {
        push_tag(L, axes[i].tag);
        lua_createtable(L, 0, 4);
        set_number(L, "min", axes[i].min_value);
        set_number(L, "default", axes[i].default_value);
        set_number(L, "max", axes[i].max_value);
        set_number(L, "value", source_axis_value(source, &axes[i]));
        lua_rawset(L, -3);
    }
}

static void add_features(lua_State *L, hb_face_t *face, hb_tag_t table) {
    hb_tag_t tag;
    for (unsigned at = 0, count = 1; at < hb_ot_layout_table_get_feature_tags(face, table, at, &count, &tag);
         at++) {
        push_tag(L, tag);
        lua_pushboolean(L, true);
        lua_rawset(L, -3);
    }
}

static void push_pages(lua_State *L, const Source *source) {
    lua_newtable(L);
    for (size_t i = 0; i < source->page_file_count; i++) {
        lua_pushstring(L, source->page_files[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

static int get_info(lua_State *L) {
    const Font *font = push_held_font(L);
    const Source *source = font->source;
    lua_createtable(L, 0, 12);
    set_string(L, "family", source->family ? source->family : "");
    set_string(L, "style", source->style ? source->style : "");
    set_string(L, "format", source->format ? source->format : "");
    set_integer(L, "glyphs", source->glyph_count);
    set_integer(L, "faces", source->other_face_count + 1);
    set_boolean(L, "color", source->has_color);
    if (source->native_size > 0)
        set_number(L, "nativeSize", source->native_size);
    if (source->pixel_size > 0)
        set_number(L, "pixelSize", source->pixel_size);
    set_boolean(L, "isPixel", source->pixel_size > 0 && source_has_hard_edges(source, font->size));
    if (source->unsupported)
        set_string(L, "unsupported", source->unsupported);
    push_pages(L, source);
    lua_setfield(L, -2, "pages");
    push_axes(L, source);
    lua_setfield(L, -2, "axes");
    lua_newtable(L);
    add_features(L, hb_font_get_face(source->shaper), HB_OT_TAG_GSUB);
    add_features(L, hb_font_get_face(source->shaper), HB_OT_TAG_GPOS);
    lua_setfield(L, -2, "features");
    return 1;
}

typedef struct {
    const char *bytes;
    uint32_t size, at;
} Characters;

static Characters check_characters(lua_State *L, int index, const char *name) {
    int32_t size;
    const char *bytes = check_text_bytes(L, index, name, &size);
    return (Characters){bytes, (uint32_t)size, 0};
}

static uint32_t next_character(Characters *characters) {
    return utf8_next(characters->bytes, &characters->at, characters->size);
}

Source *check_source_for(lua_State *L, Font *font, Cluster cluster, hb_language_t language) {
    Error error;
    Source *source = font_source_for(font, cluster.codepoints, cluster.count, language, &error);
    if (!source)
        raise_error(L, &error);
    return source;
}

static int has(lua_State *L) {
    Font *font = box_check(L, 1, &font_type);
    Characters characters = check_characters(L, 2, "text");
    bool all = true;
    while (all && characters.at < characters.size)
        all = source_meets(font->source, (Cluster){(uint32_t[]){next_character(&characters)}, 1}, NEED_WHOLE);
    lua_pushboolean(L, all);
    return 1;
}

static int list_missing(lua_State *L) {
    enum { SEEN = 4, LIST };
    Characters characters = check_characters(L, 2, "text");
    lua_settop(L, 2);
    Font *font = push_held_font(L);
    lua_newtable(L);
    lua_newtable(L);
    for (lua_Integer count = 0; characters.at < characters.size; lua_settop(L, LIST)) {
        uint32_t codepoint = next_character(&characters);
        Cluster cluster = {&codepoint, 1};
        if (lua_rawgeti(L, SEEN, codepoint) != LUA_TNIL)
            continue;
        lua_pushboolean(L, true);
        lua_rawseti(L, SEEN, codepoint);
        if (!source_meets(check_source_for(L, font, cluster, HB_LANGUAGE_INVALID), cluster, NEED_WHOLE)) {
            uint8_t bytes[U8_MAX_LENGTH];
            size_t length = 0;
            U8_APPEND_UNSAFE(bytes, length, codepoint);
            lua_pushlstring(L, (const char *)bytes, length);
            lua_rawseti(L, LIST, ++count);
        }
    }
    return 1;
}

Cluster check_cluster(lua_State *L, int index, uint32_t *codepoints) {
    Characters characters = check_characters(L, index, "character");
    size_t count = 0;
    while (count < MAX_CLUSTER_LENGTH && characters.at < characters.size)
        codepoints[count++] = next_character(&characters);
    if (!count || characters.at < characters.size)
        raise_message(L, "'character' must be one character, got %u bytes", characters.size);
    return (Cluster){codepoints, count};
}

static int family_for(lua_State *L) {
    LayoutStyle style = {0};
    lua_settop(L, 3);
    if (!lua_isnil(L, 3))
        read_language(L, &style);
    hb_language_t language = hb_language_from_string(style.language, -1);
    uint32_t codepoints[MAX_CLUSTER_LENGTH];
    Cluster cluster = check_cluster(L, 2, codepoints);
    const Source *source = check_source_for(L, box_check(L, 1, &font_type), cluster, language);
    char family[256]; /* pushing may run a finaliser that closes the font */
    snprintf(family, sizeof family, "%s", source->family ? source->family : "");
    lua_pushstring(L, family);
    return 1;
}

const luaL_Reg font_query_methods[] = {
    {"size", get_size}, {"withSize", with_size},   {"metrics", get_metrics},  {"info", get_info},
    {"has", has},       {"missing", list_missing}, {"familyFor", family_for}, {NULL, NULL}};
