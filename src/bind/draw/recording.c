/* win:record and win:drawRecording. */
#include "bind/draw/recording.h"

#include "bind/draw/method_lists.h"
#include "bind/draw/placing.h"

static void release_recording(void *recording) {
    recording_release(recording);
}

static const BoxType recording_type = {"bonsai.Recording", "recording", release_recording};

static int record(lua_State *L) {
    check_window(L, 1);
    if (!lua_isfunction(L, 2))
        raise_type(L, 2, "draw", "a function");
    lua_settop(L, 2);
    Box *box = box_push(L, &recording_type, 0);
    const Box *window = check_window_box(L, 1);
    Recording *recording = NULL;
    Error error;
    if (!recording_begin(window_in(L, window)->renderer, &recording, &error))
        raise_error(L, &error);
    box->object = recording;
    lua_pushvalue(L, 2);
    bool has_raised = lua_pcall(L, 0, 0, 0) != LUA_OK;
    /* Closing the window has closed its open recordings. */
    if (window->object)
        recording_end(((WindowObject *)window->object)->renderer);
    if (has_raised) {
        box_close(box);
        return lua_error(L);
    }
    charge_collector(L, recording_size(recording));
    return 1;
}

int draw_recording_on(lua_State *L, const BackendPath *path) {
    const WindowObject *object = check_window(L, 1);
    Recording *recording = box_check(L, 2, &recording_type);
    bool has_place = value_type(L, 3) > LUA_TNIL || value_type(L, 4) > LUA_TNIL;
    Point at = has_place ? check_point_at(L, 3) : (Point){0, 0};
    Playback playback = {.layouter = module_in(L, object->module)->layouter,
                         .time = (float)window_object_time(object),
                         .path = path};
    size_t size = recording_size(recording);
    Error error;
    if (!draw_recording(object->renderer, recording, at, &playback, &error))
        raise_error(L, &error);
    /* Its quads are cached when it is drawn, and may outweigh its calls. */
    if (recording_size(recording) > size)
        charge_collector(L, recording_size(recording) - size);
    return 0;
}

const luaL_Reg recording_methods[] = {{"record", record}, {NULL, NULL}};

void open_recordings(lua_State *L) {
    box_register(L, &recording_type, NULL);
    lua_pop(L, 1);
}
