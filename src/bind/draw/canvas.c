/* Canvases and shaders: the objects that belong to one window. */
#include "bind/draw/canvas.h"

#include "bind/core/color.h"
#include "bind/draw/image.h"
#include "bind/draw/method_lists.h"
#include "bind/draw/recording.h"
#include "bind/text/style.h"
#include "render/frame.h"
#include "render/state.h"

/* What a driver keeps for a linked program, and for a framebuffer beside its pixels, as measured on Mesa. */
enum { SHADER_BYTES = 512 << 10, FRAMEBUFFER_BYTES = 8 << 10 };

static void release_resource(void *resource) {
    resource_release(resource);
}

const BoxType canvas_type = {"bonsai.Canvas", "canvas", release_resource};
static const BoxType shader_type = {"bonsai.Shader", "shader", release_resource};

/* `owner` is NULL if any open window will do. */
static void *check_resource(lua_State *L, int index, const BoxType *type, const Resources *owner) {
    Resource *resource = box_check(L, index, type);
    Error error;
    if (!resource->owner)
        raise_message(L, "the %s's window is closed", type->noun);
    if (owner && !resources_own(owner, resource, type->noun, &error))
        raise_error(L, &error);
    return resource;
}

Texture *check_canvas(lua_State *L, int index, const Resources *owner) {
    return check_resource(L, index, &canvas_type, owner);
}

int new_canvas_on(lua_State *L, const BackendPath *path) {
    float width = check_number_in(L, 2, "width", 1, MAX_IMAGE_SIDE),
          height = check_number_in(L, 3, "height", 1, MAX_IMAGE_SIDE);
    Box *box = box_push(L, &canvas_type, 0);
    Error error;
    const WindowObject *object = check_current_window(L, 1);
    const Texture *canvas = box->object =
        renderer_create_canvas(object->renderer, path, width, height, &error);
    window_object_leave(object);
    if (!canvas)
        raise_error(L, &error);
    charge_collector(L, FRAMEBUFFER_BYTES + (size_t)canvas->width * (size_t)canvas->height * 4);
    return 1;
}

int set_canvas_on(lua_State *L, const BackendPath *path) {
    Renderer *renderer = check_window(L, 1)->renderer;
    refuse_while_recording(L, renderer, "setCanvas");
    Error error;
    Texture *canvas = lua_isnoneornil(L, 2) ? NULL : check_canvas(L, 2, &renderer->resources);
    const WindowObject *object = check_current_window(L, 1);
    bool is_set = renderer_set_canvas(renderer, path, canvas, &error);
    window_object_leave(object);
    if (!is_set)
        raise_error(L, &error);
    return 0;
}

static int canvas_size(lua_State *L) {
    const Texture *canvas = box_check(L, 1, &canvas_type);
    lua_pushinteger(L, (lua_Integer)snapped((float)canvas->width / canvas->scale));
    lua_pushinteger(L, (lua_Integer)snapped((float)canvas->height / canvas->scale));
    return 2;
}

int new_shader_on(lua_State *L, const BackendPath *path) {
    const char *source = check_c_string(L, 2, "source");
    Box *box = box_push(L, &shader_type, 0);
    Error error;
    const WindowObject *object = check_current_window(L, 1);
    box->object = renderer_create_shader(object->renderer, path, source, &error);
    window_object_leave(object);
    if (!box->object)
        raise_error(L, &error);
    charge_collector(L, SHADER_BYTES);
    return 1;
}

static int set_shader(lua_State *L) {
    Renderer *renderer = check_window(L, 1)->renderer;
    Error error;
    if (!state_shader(renderer, lua_isnoneornil(L, 2) ? NULL : box_check(L, 2, &shader_type), &error))
        raise_error(L, &error);
    return 0;
}

static const Uniform *find_uniform(lua_State *L, const Shader *shader) {
    const char *name = check_c_string(L, 2, "name");
    for (size_t i = 0; i < shader->uniforms.count; i++)
        if (strcmp(shader->uniforms.items[i].name, name) == 0)
            return &shader->uniforms.items[i];
    return NULL;
}

static Texture *check_picture(lua_State *L, Resources *owner, const Uniform *uniform) {
    if (box_test(L, 3, &canvas_type))
        return check_canvas(L, 3, owner);
    Image *image = box_check(L, 3, &image_type);
    int most = renderer_of(owner)->backend->max_texture_size;
    if (max_int(image->bitmap.width, image->bitmap.height) > most)
        raise_message(L, "an image for '%s' can be at most %d pixels a side on this hardware", uniform->name,
                      most);
    Error error;
    Texture *texture = image_texture(owner, image, &error);
    if (!texture)
        raise_error(L, &error);
    return texture;
}

static void check_uniform_numbers(lua_State *L, const Uniform *uniform, UniformValue *values) {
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
    /* Batches compare values as bytes, and a number fills only part of one. */
    memset(values, 0, count * sizeof *values);
    for (uint32_t i = 0; i < count; i++)
        values[i].number = numbers[i];
}

static int shader_set(lua_State *L) {
    lua_settop(L, 3);
    Shader *shader = check_resource(L, 1, &shader_type, NULL);
    const Uniform *uniform = find_uniform(L, shader);
    if (!uniform)
        raise_message(L, "the shader has no uniform '%.80s', or never uses it", lua_tostring(L, 2));
    UniformValue values[MOST_UNIFORM_NUMBERS];
    if (uniform->is_texture)
        values->texture = check_picture(L, shader->resource.owner, uniform);
    else
        check_uniform_numbers(L, uniform, values);
    Error error;
    if (!state_uniform(renderer_of(shader->resource.owner), shader, uniform, values, &error))
        raise_error(L, &error);
    return 0;
}

static int shader_has(lua_State *L) {
    lua_pushboolean(L, find_uniform(L, box_check(L, 1, &shader_type)) != NULL);
    return 1;
}

const luaL_Reg shader_choice_methods[] = {{"setShader", set_shader}, {NULL, NULL}};

void open_canvases(lua_State *L) {
    static const luaL_Reg of_canvas[] = {{"size", canvas_size}, {NULL, NULL}};
    static const luaL_Reg of_shader[] = {{"set", shader_set}, {"has", shader_has}, {NULL, NULL}};
    box_register(L, &canvas_type, of_canvas);
    box_register(L, &shader_type, of_shader);
    lua_pop(L, 2);
}
