/* The tutorials' way: a texture to each glyph, and a bind and a quad each time it is drawn. ASCII on one
 * line. */
#include "call.h"

#include <GL/gl.h>
#include <ft2build.h>
#include FT_FREETYPE_H

enum { GLYPH_COUNT = 128 };

typedef struct {
    GLuint texture;
    float left, top, width, height, advance;
} Glyph;

static lua_Integer draw_calls;

static Glyph upload_glyph(FT_Face face) {
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    Glyph glyph = {0,
                   (float)face->glyph->bitmap_left,
                   (float)face->size->metrics.ascender / 64 - (float)face->glyph->bitmap_top,
                   (float)bitmap->width,
                   (float)bitmap->rows,
                   (float)face->glyph->advance.x / 64};
    glGenTextures(1, &glyph.texture);
    glBindTexture(GL_TEXTURE_2D, glyph.texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_ALPHA, (GLsizei)bitmap->width, (GLsizei)bitmap->rows, 0, GL_ALPHA,
                 GL_UNSIGNED_BYTE, bitmap->buffer);
    return glyph;
}

static int load_font(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    FT_UInt size = (FT_UInt)luaL_checkinteger(L, 2);
    Glyph *glyphs = lua_newuserdatauv(L, GLYPH_COUNT * sizeof *glyphs, 0);
    FT_Library library;
    FT_Face face;
    if (FT_Init_FreeType(&library) || FT_New_Face(library, path, 0, &face) ||
        FT_Set_Pixel_Sizes(face, 0, size))
        return luaL_error(L, "cannot load %s", path);
    for (int code = 0; code < GLYPH_COUNT; code++) {
        FT_Load_Char(face, code, FT_LOAD_RENDER);
        glyphs[code] = upload_glyph(face);
    }
    FT_Done_FreeType(library);
    return 1;
}

static void draw_glyph(const Glyph *glyph, float x, float y) {
    static const float corners[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    glBindTexture(GL_TEXTURE_2D, glyph->texture);
    glBegin(GL_QUADS);
    for (int i = 0; i < 4; i++) {
        glTexCoord2fv(corners[i]);
        glVertex2f(x + glyph->left + corners[i][0] * glyph->width,
                   y + glyph->top + corners[i][1] * glyph->height);
    }
    glEnd();
    draw_calls++;
}

static int render_text(lua_State *L) {
    Call call = read_call(L);
    glColor3fv(call.color);
    for (size_t i = 0; i < call.length; i++) {
        const Glyph *glyph = (const Glyph *)call.font + (unsigned char)call.text[i] % GLYPH_COUNT;
        if (glyph->width > 0)
            draw_glyph(glyph, call.x, call.y);
        call.x += glyph->advance;
    }
    return 0;
}

static int renderer(lua_State *L) {
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    glLoadIdentity();
    glOrtho(0, viewport[2], viewport[3], 0, -1, 1);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    return push_renderer(L, render_text);
}

static int flush(lua_State *L) {
    lua_pushinteger(L, draw_calls);
    draw_calls = 0;
    return 1;
}

int luaopen_bench_native_naive(lua_State *L) {
    return push_module(L, load_font, renderer, flush);
}
