/* Canvases and shaders: the objects that belong to one window. */
#include "bind/draw/canvas.h"

#include "bind/core/color.h"
#include "bind/draw/image.h"
#include "bind/text/style.h"

static void release_resource(void *resource) {
    resource_release(resource);
}

const BoxType canvas_type = {"bonsai.Canvas", "canvas", release_resource};
static const BoxType shader_type = {"bonsai.Shader", "shader", release_resource};

/* `owner` is NULL if any open window will do. */
static void *check_resource(lua_State *L, int index, const BoxType *type, const Resources *owner) {
    Resource *resource = box_check(L, index, type);
    if (!resource->owner)
        raise_message(L, "the %s's window is closed", type->noun);
    if (owner && resource->owner != owner)
        raise_message(L, "the %s belongs to another window", type->noun);
    return resource;
}

Texture *check_canvas(lua_State *L, int index, const Resources *owner) {
    return check_resource(L, index, &canvas_type, owner);
}

static int new_canvas(lua_State *L) {
    float width = check_number_in(L, 2, "width", 1, MAX_IMAGE_SIDE),
          height = check_number_in(L, 3, "height", 1, MAX_IMAGE_SIDE);
    Box *box = box_push(L, &canvas_type, 0);
    Error error;
    const Texture *canvas = box->object =
        renderer_create_canvas(check_current_window(L, 1)->renderer, width, height, &error);
    if (!canvas)
        raise_error(L, &error);
    charge_collector(L, (size_t)canvas->width * (size_t)canvas->height * 4);
    return 1;
}

static int set_canvas(lua_State *L) {
    Renderer *renderer = check_current_window(L, 1)->renderer;
    Error error;
    if (!renderer_set_canvas(renderer,
                             lua_isnoneornil(L, 2) ? NULL : check_canvas(L, 2, &renderer->resources), &error))
        raise_error(L, &error);
    return 0;
}

static int canvas_size(lua_State *L) {
    const Texture *canvas = box_check(L, 1, &canvas_type);
    lua_pushinteger(L, (lua_Integer)snapped((float)canvas->width / canvas->scale));
    lua_pushinteger(L, (lua_Integer)snapped((float)canvas->height / canvas->scale));
    return 2;
}

static int new_shader(lua_State *L) {
    const char *source = check_c_string(L, 2, "source");
    Box *box = box_push(L, &shader_type, 0);
    Error error;
    box->object = renderer_create_shader(check_current_window(L, 1)->renderer, source, &error);
    if (!box->object)
        raise_error(L, &error);
    return 1;
}

static int set_shader(lua_State *L) {
    Renderer *renderer = check_window(L, 1)->renderer;
    renderer->stack.top.shader =
        lua_isnoneornil(L, 2) ? NULL : check_resource(L, 2, &shader_type, &renderer->resources);
    renderer_close_batch(renderer);
    return 0;
}

static const Uniform *find_uniform(lua_State *L, const Shader *shader) {
    const char *name = check_c_string(L, 2, "name");
    for (size_t i = 0; i < shader->uniforms.count; i++)
        if (strcmp(shader->uniforms.items[i].name, name) == 0)
            return &shader->uniforms.items[i];
    return NULL;
}

static void set_picture(lua_State *L, Shader *shader, const Uniform *uniform) {
    if (box_test(L, 3, &canvas_type)) {
        shader_set_texture(shader, uniform, check_canvas(L, 3, shader->resource.owner));
        return;
    }
    Image *image = box_check(L, 3, &image_type);
    int most = renderer_of(shader->resource.owner)->backend->max_texture_size;
    if (max_int(image->bitmap.width, image->bitmap.height) > most)
        raise_message(L, "an image for '%s' can be at most %d pixels a side on this hardware", uniform->name,
                      most);
    Error error;
    if (!shader_set_image(shader, uniform, image, &error))
        raise_error(L, &error);
}

static void set_numbers(lua_State *L, Shader *shader, const Uniform *uniform) {
    float numbers[MOST_UNIFORM_NUMBERS];
    uint32_t count = uniform->value_count;
    if (count == 1) {
        numbers[0] = lua_isboolean(L, 3) ? (float)lua_toboolean(L, 3) : check_finite(L, 3, uniform->name);
    } else if ((count == 3 || count == 4) && !(lua_istable(L, 3) && lua_rawlen(L, 3) == count)) {
        Color color = check_color(L, 3, uniform->name);
        memcpy(numbers, (float[]){color.r / 255.0f, color.g / 255.0f, color.b / 255.0f, color.a / 255.0f},
               4 * sizeof(float));
    } else {
        check_numbers(L, uniform->name, (int)count, numbers);
    }
    for (uint32_t i = 0; i < count; i++)
        shader->values.items[uniform->first_value + i].number = numbers[i];
}

static int shader_set(lua_State *L) {
    lua_settop(L, 3);
    Shader *shader = check_resource(L, 1, &shader_type, NULL);
    const Uniform *uniform = find_uniform(L, shader);
    if (!uniform)
        raise_message(L, "the shader has no uniform '%.80s', or never uses it", lua_tostring(L, 2));
    if (uniform->is_texture)
        set_picture(L, shader, uniform);
    else
        set_numbers(L, shader, uniform);
    renderer_close_batch(renderer_of(shader->resource.owner));
    return 0;
}

static int shader_has(lua_State *L) {
    lua_pushboolean(L, find_uniform(L, box_check(L, 1, &shader_type)) != NULL);
    return 1;
}

const luaL_Reg canvas_methods[] = {{"newCanvas", new_canvas},
                                   {"setCanvas", set_canvas},
                                   {"newShader", new_shader},
                                   {"setShader", set_shader},
                                   {NULL, NULL}};

void open_canvases(lua_State *L) {
    static const luaL_Reg of_canvas[] = {{"size", canvas_size}, {NULL, NULL}};
    static const luaL_Reg of_shader[] = {{"set", shader_set}, {"has", shader_has}, {NULL, NULL}};
    box_register(L, &canvas_type, of_canvas);
    box_register(L, &shader_type, of_shader);
    lua_pop(L, 2);
}
