/* Dear ImGui's draw list and its own OpenGL 3 backend, with none of its widgets. */
extern "C" {
#include "call.h"
}

#include <GL/gl.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>
#include <stb_truetype.h>

static ImDrawList *list;
static float wrap_width, outline_width;

/* ImGui's size is from ascent to descent; the other engines' is the em. */
static float height_for_em(const ImFontConfig &config, float em) {
    stbtt_fontinfo info;
    const unsigned char *data = static_cast<const unsigned char *>(config.FontData);
    stbtt_InitFont(&info, data, stbtt_GetFontOffsetForIndex(data, 0));
    return stbtt_ScaleForMappingEmToPixels(&info, em) / stbtt_ScaleForPixelHeight(&info, 1);
}

static int load_font(lua_State *L) {
    static ImWchar ideographs[] = {0x4E00, 0, 0};
    if (!ImGui::GetCurrentContext()) {
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
        ImGui_ImplOpenGL3_Init("#version 150");
    }
    ImFontAtlas *atlas = ImGui::GetIO().Fonts;
    if (list) { /* the last scene's fonts */
        ImGui::EndFrame();
        ImGui_ImplOpenGL3_DestroyFontsTexture();
        atlas->Clear();
        list = nullptr;
    }
    lua_Integer ideograph_count = luaL_checkinteger(L, 3);
    if (ideograph_count)
        ideographs[1] = static_cast<ImWchar>(ideographs[0] + ideograph_count - 1);
    ImFont *font =
        atlas->AddFontFromFileTTF(luaL_checkstring(L, 1), 1, nullptr, ideograph_count ? ideographs : nullptr);
    ImFontConfig &config = atlas->ConfigData.back();
    config.SizePixels = height_for_em(config, static_cast<float>(luaL_checknumber(L, 2)));
    lua_pushlightuserdata(L, font);
    return 1;
}

static void add_text(const Call &call, float dx, float dy, ImU32 color) {
    const ImFont *font = static_cast<const ImFont *>(call.font);
    list->AddText(font, font->FontSize, ImVec2(call.x + dx, call.y + dy), color, call.text,
                  call.text + call.length, wrap_width);
}

static int render_text(lua_State *L) {
    Call call = read_call(L);
    if (outline_width > 0) {
        add_text(call, -outline_width, 0, IM_COL32_BLACK);
        add_text(call, outline_width, 0, IM_COL32_BLACK);
        add_text(call, 0, -outline_width, IM_COL32_BLACK);
        add_text(call, 0, outline_width, IM_COL32_BLACK);
    }
    add_text(call, 0, 0, ImColor(call.color[0], call.color[1], call.color[2]));
    return 0;
}

static void start_frame() {
    ImGui::NewFrame();
    list = ImGui::GetBackgroundDrawList();
}

static int renderer(lua_State *L) {
    wrap_width = static_cast<float>(luaL_checknumber(L, 1));
    outline_width = static_cast<float>(luaL_checknumber(L, 2));
    GLfloat viewport[4];
    glGetFloatv(GL_VIEWPORT, viewport);
    ImGui::GetIO().DisplaySize = ImVec2(viewport[2], viewport[3]);
    ImGui_ImplOpenGL3_NewFrame();
    if (!ImGui::GetIO().Fonts->IsBuilt())
        ImGui_ImplOpenGL3_CreateFontsTexture();
    start_frame();
    return push_renderer(L, render_text);
}

static int flush(lua_State *L) {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    lua_pushinteger(L, list->CmdBuffer.Size);
    lua_pushinteger(L, list->VtxBuffer.size_in_bytes() + list->IdxBuffer.size_in_bytes());
    start_frame();
    return 2;
}

extern "C" int luaopen_bench_native_imgui(lua_State *L) {
    return push_module(L, load_font, renderer, flush);
}
