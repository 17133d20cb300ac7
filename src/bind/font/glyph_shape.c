/* A glyph's outline and triangles, for scripts. */
#include "bind/font/methods.h"

#include "font/outline/mesh.h"

static void release_mesh(void *mesh) {
    glyph_mesh_free(mesh);
    free(mesh);
}

const BoxType glyph_mesh_type = {"bonsai.GlyphMesh", "glyph mesh", release_mesh};

/* The second argument is a character, or the id of one of the font's own glyphs. */
static uint32_t check_glyph(lua_State *L, Font *font, Source **source) {
    *source = font->source;
    if (lua_type(L, 2) == LUA_TNUMBER)
        return (uint32_t)check_integer_in(L, 2, "id", 0, (lua_Integer)font->source->glyph_count - 1);
    uint32_t codepoints[MAX_CLUSTER_LENGTH], glyph;
    Cluster cluster = check_cluster(L, 2, codepoints);
    *source = check_source_for(L, font, cluster, HB_LANGUAGE_INVALID);
    bool is_single;
    Error error;
    if (!source_single_glyph(*source, cluster, &glyph, &is_single, &error))
        raise_error(L, &error);
    if (!is_single)
        raise_message(L, "'character' does not make exactly one glyph: ask for each by its id");
    return glyph;
}

/* Pushes a box that owns the mesh of the arguments' glyph, with its vertices in pixels. */
static const GlyphMesh *push_mesh(lua_State *L) {
    static const char *const keys[] = {"grow", "tolerance", NULL};
    float grow = 0, tolerance = 0.05f;
    if (!lua_isnoneornil(L, 3)) {
        check_option_keys(L, 3, "a glyph's options", keys);
        grow = number_option(L, 3, "grow", 0, MAX_EFFECT_WIDTH, grow);
        tolerance = number_option(L, 3, "tolerance", 0.0001, MAX_FONT_SIZE, tolerance);
    }
    lua_settop(L, 2);
    Box *box = box_push(L, &glyph_mesh_type, 0);
    Font *font = box_check(L, 1, &font_type);
    Source *source;
    uint32_t glyph = check_glyph(L, font, &source);

    Error error;
    bool found;
    GlyphMesh *mesh = box->object = allocate(1, sizeof *mesh, &error);
    if (!mesh || !glyph_mesh(source, glyph, grow / font->size, tolerance / font->size, mesh, &found, &error))
        raise_error(L, &error);
    if (!found)
        raise_message(L, "the glyph is a picture, which has no outline");
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        mesh->vertices.items[i].x *= font->size;
        mesh->vertices.items[i].y *= font->size;
    }
    return mesh;
}

/* Makes the point number `position`, from 0, of the flat list on top of the stack. */
static void set_point(lua_State *L, size_t position, Point point) {
    lua_pushnumber(L, point.x);
    lua_rawseti(L, -2, (lua_Integer)position * 2 + 1);
    lua_pushnumber(L, point.y);
    lua_rawseti(L, -2, (lua_Integer)position * 2 + 2);
}

static int get_outline(lua_State *L) {
    const GlyphMesh *mesh = push_mesh(L);
    lua_createtable(L, (int)mesh->boundary_ends.count, 0);
    for (size_t loop = 0, start = 0; loop < mesh->boundary_ends.count;
         start = mesh->boundary_ends.items[loop++]) {
        size_t count = mesh->boundary_ends.items[loop] - start;
        lua_createtable(L, (int)count * 2, 0);
        for (size_t i = 0; i < count; i++)
            set_point(L, i, mesh->vertices.items[mesh->boundary.items[start + i]]);
        lua_rawseti(L, -2, (lua_Integer)loop + 1);
    }
    return 1;
}

static int get_triangles(lua_State *L) {
    const GlyphMesh *mesh = push_mesh(L);
    lua_createtable(L, (int)mesh->indices.count * 2, 0);
    for (size_t i = 0; i < mesh->indices.count; i++)
        set_point(L, i, mesh->vertices.items[mesh->indices.items[i]]);
    return 1;
}

const luaL_Reg font_shape_methods[] = {
    {"glyphOutline", get_outline}, {"glyphTriangles", get_triangles}, {NULL, NULL}};
