/* A game engine in miniature: it owns the window and the OpenGL context, draws a spinning cube, and lets a
 * Lua script put the HUD over it.
 *
 * Usage: host core|compatibility script.lua [picture.png]
 * The script gets a table of the host's services for bonsai.attach, and returns a function. That is called
 * each frame with the seconds, the cube's matrix, the picture's path and a list of events, and returns true
 * to quit. With a path there is one frame, and no display is needed. */
#define SDL_MAIN_HANDLED
#include <GL/glew.h>
#include <SDL.h>
#include <lauxlib.h>
#include <lualib.h>

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 640, HEIGHT = 400, VERTEX_COUNT = 36 };

typedef struct {
    GLfloat position[3], color[3];
} Vertex;

typedef struct {
    Vertex vertices[VERTEX_COUNT];
    GLuint program; /* 0 on a compatibility context */
} Cube;

static void shape_cube(Cube *cube) {
    static const GLfloat corners[6][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    static const GLfloat colors[3][3] = {{0.2f, 0.5f, 0.8f}, {0.4f, 0.7f, 0.9f}, {0.1f, 0.3f, 0.6f}};
    for (int i = 0; i < VERTEX_COUNT; i++) {
        Vertex *vertex = &cube->vertices[i];
        int face = i / 6, axis = face / 2;
        vertex->position[axis] = face % 2 ? 1 : -1;
        vertex->position[(axis + 1) % 3] = corners[i % 6][0];
        vertex->position[(axis + 2) % 3] = corners[i % 6][1];
        memcpy(vertex->color, colors[axis], sizeof vertex->color);
    }
}

static void add_shader(GLuint program, GLenum type, const char *source) {
    GLuint shader = glCreateShader(type);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

/* All of this state is set once, and is still there after the HUD has been drawn. */
static void prepare_core(Cube *cube) {
    cube->program = glCreateProgram();
    add_shader(cube->program, GL_VERTEX_SHADER,
               "#version 150\n"
               "uniform mat4 matrix; in vec3 position, color; out vec3 shade;"
               "void main() { gl_Position = matrix * vec4(position, 1.0); shade = color; }");
    add_shader(cube->program, GL_FRAGMENT_SHADER,
               "#version 150\n"
               "in vec3 shade; out vec4 result; void main() { result = vec4(shade, 1.0); }");
    glBindAttribLocation(cube->program, 0, "position");
    glBindAttribLocation(cube->program, 1, "color");
    glLinkProgram(cube->program);
    glUseProgram(cube->program);

    GLuint vertex_array, buffer;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof cube->vertices, cube->vertices, GL_STATIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), NULL);
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), (const void *)offsetof(Vertex, color));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
}

static void prepare_compatibility(const Cube *cube) {
    glVertexPointer(3, GL_FLOAT, sizeof(Vertex), cube->vertices[0].position);
    glColorPointer(3, GL_FLOAT, sizeof(Vertex), cube->vertices[0].color);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
}

/* From the cube to clip space, row by row: turned about y, tilted towards the eye, and seen from 6 away. */
static void spin(float seconds, float aspect, GLfloat matrix[16]) {
    const float tilt = 0.5f, distance = 6, zoom = 2.2f;
    float c = SDL_cosf(seconds), s = SDL_sinf(seconds), ct = SDL_cosf(tilt), st = SDL_sinf(tilt);
    const float x[] = {c, 0, s, 0}, y[] = {st * s, ct, -st * c, 0},
                depth[] = {ct * s, -st, -ct * c, distance};
    for (int i = 0; i < 4; i++) {
        matrix[i] = x[i] * zoom / aspect;
        matrix[4 + i] = y[i] * zoom;
        matrix[8 + i] = i < 3 ? depth[i] : 0;
        matrix[12 + i] = depth[i];
    }
}

static void draw_cube(const Cube *cube, const GLfloat matrix[16]) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (cube->program)
        glUniformMatrix4fv(glGetUniformLocation(cube->program, "matrix"), 1, GL_TRUE, matrix);
    else
        glLoadTransposeMatrixf(matrix);
    glDrawArrays(GL_TRIANGLES, 0, VERTEX_COUNT);
}

/* Each of these sets a field of the table on top of the stack. */

static void set_string(lua_State *L, const char *key, const char *value) {
    lua_pushstring(L, value);
    lua_setfield(L, -2, key);
}

static void set_number(lua_State *L, const char *key, double value) {
    lua_pushnumber(L, value);
    lua_setfield(L, -2, key);
}

static void set_flag(lua_State *L, const char *key, bool value) {
    lua_pushboolean(L, value);
    lua_setfield(L, -2, key);
}

/* bonsai's names for keys are SDL's in lower case. */
static void set_key(lua_State *L, const char *key, const char *sdl_name) {
    char name[32];
    SDL_strlcpy(name, sdl_name, sizeof name);
    for (char *letter = name; *letter; letter++)
        if (*letter >= 'A' && *letter <= 'Z')
            *letter += 'a' - 'A';
    set_string(L, key, name);
}

static void set_position(lua_State *L, int x, int y) {
    set_number(L, "x", x);
    set_number(L, "y", y);
}

/* Fills in the table as bonsai's event, and returns its type; NULL if bonsai has no such event. */
static const char *describe_event(lua_State *L, const SDL_Event *event) {
    static const char *const mouse_buttons[] = {"left", "middle", "right", "back", "forward"};
    bool is_key = event->type == SDL_KEYDOWN || event->type == SDL_KEYUP;
    unsigned held = is_key ? event->key.keysym.mod : SDL_GetModState();
    set_flag(L, "shift", held & KMOD_SHIFT);
    set_flag(L, "ctrl", held & KMOD_CTRL);
    set_flag(L, "alt", held & KMOD_ALT);
    set_flag(L, "gui", held & KMOD_GUI);
    int x, y;
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        set_key(L, "key", SDL_GetKeyName(event->key.keysym.sym));
        set_key(L, "scancode", SDL_GetScancodeName(event->key.keysym.scancode));
        set_flag(L, "isRepeat", event->key.repeat);
        return event->key.state ? "keydown" : "keyup";
    case SDL_TEXTINPUT: set_string(L, "text", event->text.text); return "text";
    case SDL_TEXTEDITING:
        set_string(L, "text", event->edit.text);
        set_number(L, "caret", (double)strlen(event->edit.text) + 1);
        set_number(L, "selectionEnd", (double)strlen(event->edit.text) + 1);
        return "compose";
    case SDL_MOUSEMOTION:
        set_position(L, event->motion.x, event->motion.y);
        set_number(L, "dx", event->motion.xrel);
        set_number(L, "dy", event->motion.yrel);
        return "mousemove";
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button > SDL_arraysize(mouse_buttons))
            return NULL;
        set_position(L, event->button.x, event->button.y);
        set_string(L, "button", mouse_buttons[event->button.button - 1]);
        set_number(L, "clicks", event->button.clicks);
        return event->button.state ? "mousedown" : "mouseup";
    case SDL_MOUSEWHEEL:
        SDL_GetMouseState(&x, &y);
        set_position(L, x, y);
        set_number(L, "dx", event->wheel.preciseX);
        set_number(L, "dy", event->wheel.preciseY);
        return "wheel";
    case SDL_WINDOWEVENT:
        if (event->window.event != SDL_WINDOWEVENT_FOCUS_GAINED &&
            event->window.event != SDL_WINDOWEVENT_FOCUS_LOST)
            return NULL;
        set_flag(L, "focused", event->window.event == SDL_WINDOWEVENT_FOCUS_GAINED);
        return "focus";
    case SDL_CONTROLLERDEVICEADDED:
        set_number(L, "controller", SDL_JoystickGetDeviceInstanceID(event->cdevice.which));
        set_string(L, "name", SDL_GameControllerNameForIndex(event->cdevice.which));
        return "controlleradded";
    case SDL_CONTROLLERDEVICEREMOVED:
        set_number(L, "controller", event->cdevice.which);
        return "controllerremoved";
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        set_number(L, "controller", event->cbutton.which);
        set_string(L, "button", SDL_GameControllerGetStringForButton(event->cbutton.button));
        return event->cbutton.state ? "controllerdown" : "controllerup";
    case SDL_CONTROLLERAXISMOTION:
        set_number(L, "controller", event->caxis.which);
        set_string(L, "axis", SDL_GameControllerGetStringForAxis(event->caxis.axis));
        set_number(L, "value", event->caxis.value / 32768.0);
        return "controlleraxis";
    default: return NULL;
    }
}

/* Pushes the frame's events as a list, and tells whether the user has asked to quit. */
static bool push_events(lua_State *L) {
    bool quits = false;
    int count = 0;
    lua_newtable(L);
    for (SDL_Event event; SDL_PollEvent(&event);) {
        quits |= event.type == SDL_QUIT;
        if (event.type == SDL_CONTROLLERDEVICEADDED)
            SDL_GameControllerOpen(event.cdevice.which);
        if (event.type == SDL_CONTROLLERDEVICEREMOVED)
            SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event.cdevice.which));
        lua_newtable(L);
        const char *type = describe_event(L, &event);
        set_string(L, "type", type);
        if (type)
            lua_rawseti(L, -2, ++count);
        else
            lua_pop(L, 1);
    }
    return quits;
}

static int clipboard(lua_State *L) {
    char *text = SDL_GetClipboardText();
    lua_pushstring(L, text);
    SDL_free(text);
    return 1;
}

static int set_clipboard(lua_State *L) {
    SDL_SetClipboardText(luaL_checkstring(L, 1));
    return 0;
}

static int set_text_input(lua_State *L) {
    (lua_toboolean(L, 1) ? SDL_StartTextInput : SDL_StopTextInput)();
    return 0;
}

static int set_text_area(lua_State *L) {
    SDL_SetTextInputRect(&(SDL_Rect){(int)lua_tointeger(L, 1), (int)lua_tointeger(L, 2),
                                     (int)lua_tointeger(L, 3), (int)lua_tointeger(L, 4)});
    return 0;
}

/* Leaves the script's function on the stack, or an error's message. */
static bool load_script(lua_State *L, const char *path) {
    static const luaL_Reg services[] = {{"clipboard", clipboard},
                                        {"setClipboard", set_clipboard},
                                        {"setTextInput", set_text_input},
                                        {"setTextArea", set_text_area},
                                        {NULL, NULL}};
    luaL_openlibs(L);
    if (luaL_loadfile(L, path) != LUA_OK)
        return false;
    luaL_newlib(L, services);
    return lua_pcall(L, 1, 1, 0) == LUA_OK;
}

/* The script's function and the table for the matrix are on the stack. */
static bool draw_hud(lua_State *L, float seconds, const GLfloat matrix[16], const char *picture,
                     bool *quits) {
    for (int i = 0; i < 16; i++) {
        lua_pushnumber(L, matrix[i]);
        lua_rawseti(L, 2, i + 1);
    }
    lua_pushvalue(L, 1);
    lua_pushnumber(L, seconds);
    lua_pushvalue(L, 2);
    lua_pushstring(L, picture);
    *quits = push_events(L);
    if (lua_pcall(L, 4, 1, 0) != LUA_OK)
        return false;
    *quits |= lua_toboolean(L, -1);
    lua_pop(L, 1);
    return true;
}

static bool run(lua_State *L, SDL_Window *window, bool is_core, const char *script, const char *picture) {
    Cube cube = {0};
    shape_cube(&cube);
    if (is_core)
        prepare_core(&cube);
    else
        prepare_compatibility(&cube);
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.06f, 0.09f, 0.13f, 1);

    if (!load_script(L, script))
        return false;
    lua_createtable(L, 16, 0);
    bool quits = false;
    do {
        int width, height;
        SDL_GL_GetDrawableSize(window, &width, &height);
        glViewport(0, 0, width, height);
        GLfloat seconds = picture ? 0.6f : (float)SDL_GetTicks() / 1000, matrix[16];
        spin(seconds, (float)width / (float)height, matrix);
        draw_cube(&cube, matrix);
        if (!draw_hud(L, seconds, matrix, picture, &quits))
            return false;
        SDL_GL_SwapWindow(window);
    } while (!picture && !quits);
    return true;
}

static SDL_Window *open_window(bool is_core, bool is_headless) {
#ifdef __linux__
    if (is_headless)
        SDL_setenv("SDL_VIDEODRIVER", "offscreen", 1);
#endif
    if (SDL_Init(SDL_INIT_VIDEO | (is_headless ? 0 : SDL_INIT_GAMECONTROLLER)) != 0)
        return NULL;
    if (is_core) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 2);
    }
    return SDL_CreateWindow("Host", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT,
                            SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | (is_headless ? SDL_WINDOW_HIDDEN : 0));
}

int main(int argc, char **argv) {
    bool is_core = argc > 1 && strcmp(argv[1], "core") == 0;
    if (argc < 3 || argc > 4 || (!is_core && strcmp(argv[1], "compatibility") != 0)) {
        fprintf(stderr, "usage: %s core|compatibility script.lua [picture.png]\n", argv[0]);
        return 2;
    }
    SDL_Window *window = open_window(is_core, argc == 4);
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;
    lua_State *L = context ? luaL_newstate() : NULL;
    bool has_run = false;
    if (L) {
        glewInit();
        SDL_GL_SetSwapInterval(1);
        has_run = run(L, window, is_core, argv[2], argv[3]);
        if (!has_run)
            fprintf(stderr, "%s\n", lua_isstring(L, -1) ? lua_tostring(L, -1) : "the script failed");
        /* Before the context goes, so that the HUD can delete its textures. */
        lua_close(L);
    } else {
        fprintf(stderr, "cannot start: %s\n", SDL_GetError());
    }
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return !has_run;
}
