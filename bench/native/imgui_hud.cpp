/* The HUD of scenes/hud.lua from Dear ImGui's widgets, with no script. Its panels are groups in one window,
 * which takes one draw call, and is quicker than a window for each. */
extern "C" {
#include <lauxlib.h>
#include <lua.h>
}

#include <cstdio>
#include <imgui.h>

enum { MOST_PANELS = 400, PANELS_IN_ROW = 8 };

static struct Unit {
    char name[16];
    int health, mana, level, gold;
} units[MOST_PANELS];

static int panel_count, every, frame;

static void draw_panel(const Unit &unit, ImVec2 at) {
    const ImVec2 bar(130, 11), end(at.x + 146, at.y + 86);
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->AddRectFilled(at, end, IM_COL32(17, 24, 39, 224), 10);
    list->AddRect(at, end, IM_COL32(255, 255, 255, 36), 10);
    ImGui::SetCursorScreenPos(ImVec2(at.x + 8, at.y + 8));
    ImGui::BeginGroup();
    ImGui::TextUnformatted(unit.name);
    ImGui::ProgressBar(static_cast<float>(unit.health) / 100, bar, "");
    ImGui::ProgressBar(static_cast<float>(unit.mana) / 100, bar, "");
    ImGui::TextDisabled("Level");
    ImGui::SameLine();
    ImGui::Text("%d", unit.level);
    ImGui::SameLine();
    ImGui::Text("%d", unit.gold);
    ImGui::EndGroup();
}

static int draw(lua_State *) {
    frame++;
    for (int i = every ? frame % every : panel_count; i < panel_count; i += every) {
        units[i].health = (units[i].health + 99) % 100;
        units[i].gold = (units[i].gold + 7) % 9000 + 1000;
    }
    ImGui::SetNextWindowPos(ImVec2(0, 0));
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::Begin("HUD", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground);
    for (int i = 0; i < panel_count; i++) {
        int row = i / PANELS_IN_ROW, column = i % PANELS_IN_ROW;
        draw_panel(units[i],
                   ImVec2(static_cast<float>(24 + 154 * column), static_cast<float>(24 + 94 * row)));
    }
    ImGui::End();
    return 0;
}

/* Takes the count of panels and how many frames lie between a unit's changes. Returns what draws a frame. */
static int start(lua_State *L) {
    panel_count = static_cast<int>(luaL_checkinteger(L, 1));
    every = static_cast<int>(luaL_optinteger(L, 2, 0));
    luaL_argcheck(L, panel_count <= MOST_PANELS, 1, "too many panels");
    for (int i = 1; i <= panel_count; i++) {
        units[i - 1] = Unit{"", 99 - i % 50, 40 + i % 50, i % 50, 1000 + i};
        snprintf(units[i - 1].name, sizeof units[0].name, "Unit %d", i);
    }
    ImGui::GetStyle().FrameRounding = 4;
    ImGui::GetStyle().FrameBorderSize = 1;
    lua_pushcfunction(L, draw);
    return 1;
}

extern "C" int luaopen_imgui_hud(lua_State *L) {
    lua_pushcfunction(L, start);
    return 1;
}
