#include "bind/font/bitmap_options.h"

#include "base/limits.h"
#include "bind/core/color.h"
#include "bind/draw/image.h"

/* Moves the value on top of the stack into the table at `anchors`. */
static void anchor(lua_State *L, int anchors) {
    lua_rawseti(L, anchors, (lua_Integer)lua_rawlen(L, anchors) + 1);
}

/* Reads the top of the stack. An image is replaced by a second reference to it, which no script can close. */
static GivenPage check_page(lua_State *L) {
    if (!box_test(L, -1, &image_type))
        return (GivenPage){.path = check_c_string(L, -1, "an entry of pages")};
    Box *held = box_push(L, &image_type, 0);
    held->object = image_retain(box_check(L, -2, &image_type));
    lua_remove(L, -2);
    return (GivenPage){.image = held->object};
}

static void read_pages(lua_State *L, int list, int anchors, BitmapOptions *options) {
    if (!lua_istable(L, list))
        raise_type(L, list, "pages", "a list of image paths or images");
    size_t count = lua_rawlen(L, list);
    if (count < 1 || count > MAX_FONT_PAGES)
        raise_message(L, "'pages' must list from 1 to %d image paths, got %zu", MAX_FONT_PAGES, count);
    GivenPage *pages = lua_newuserdatauv(L, count * sizeof *pages, 0);
    anchor(L, anchors);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, list, (lua_Integer)i + 1);
        pages[i] = check_page(L);
        anchor(L, anchors);
    }
    options->pages = pages;
    options->page_count = count;
}

static void read_grid(lua_State *L, int table, int anchors, GridOptions *grid) {
    static const char *const keys[] = {"width", "height", "chars", "order", "key", "spacing", NULL};
    static const char *const orders[] = {"auto", "columns", "rows", NULL}; /* as Choice has them */
    check_option_keys(L, table, "grid", keys);
    grid->given = true;
    grid->width = (int)integer_option(L, table, "width", 1, MAX_IMAGE_SIDE, 0);
    grid->height = (int)integer_option(L, table, "height", 1, MAX_IMAGE_SIDE, 0);
    if (!grid->width != !grid->height)
        raise_message(L, "'grid' needs both 'width' and 'height', or neither for a strip with separators");
    grid->by_column = (Choice)choice_option(L, table, "order", orders, CHOICE_GUESS);
    if (push_option(L, table, "spacing")) {
        grid->spacing = (int)check_integer_in(L, -1, "spacing", -MAX_IMAGE_SIDE, MAX_IMAGE_SIDE);
        grid->has_spacing = true;
    }
    if (push_option(L, table, "key")) {
        grid->key = check_color(L, lua_gettop(L), "key");
        grid->has_key = true;
    }
    if (push_option(L, table, "chars")) {
        if (lua_type(L, -1) != LUA_TSTRING)
            raise_type(L, -1, "chars", "a string");
        grid->chars = lua_tolstring(L, -1, &grid->chars_size);
        anchor(L, anchors);
    }
}

static void read_distance_field(lua_State *L, int index, BitmapOptions *options) {
    static const char *const kinds[] = {"sdf", "msdf", "inverted", NULL};
    if (lua_isboolean(L, index)) {
        options->field = lua_toboolean(L, index) ? CHOICE_YES : CHOICE_NO;
        return;
    }
    if (lua_type(L, index) != LUA_TSTRING)
        raise_type(L, index, "distanceField", "true, false, \"sdf\", \"msdf\" or \"inverted\"");
    options->field = CHOICE_YES;
    options->field_inverted = check_choice(L, index, "distanceField", kinds) == 2 ? CHOICE_YES : CHOICE_GUESS;
}

BitmapOptions check_bitmap_options(lua_State *L, int table) {
    BitmapOptions options = {0};
    luaL_checkstack(L, LUA_MINSTACK, "reading options");
    table = lua_absindex(L, table);
    lua_newtable(L);
    int anchors = lua_gettop(L);
    if (push_option(L, table, "pages"))
        read_pages(L, lua_gettop(L), anchors, &options);
    if (push_option(L, table, "grid"))
        read_grid(L, lua_gettop(L), anchors, &options.grid);
    if (push_option(L, table, "distanceField"))
        read_distance_field(L, lua_gettop(L), &options);
    lua_settop(L, anchors);
    return options;
}
