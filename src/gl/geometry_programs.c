#include "base/hash.h"
#include "gl/geometry.h"

static const char quad_vertex[] = {
#include "shaders/quad.vert.inc"
};
static const char quad_geometry[] = {
#include "shaders/quad.geom.inc"
};
static const char quad_fragment[] = {
#include "shaders/quad.frag.inc"
};
static const char mesh_vertex[] = {
#include "shaders/mesh.vert.inc"
};
static const char mesh_fragment[] = {
#include "shaders/mesh.frag.inc"
};

#define PLAIN "#version 150\n"
#define GENERAL "#version 150\n#define GENERAL\n"

Program program_of(GLuint name) {
    return (Program){name,
                     glGetUniformLocation(name, "bonsai_to_clip"),
                     glGetUniformLocation(name, "bonsai_to_depth"),
                     glGetUniformLocation(name, "bonsai_texel"),
                     glGetUniformLocation(name, "bonsai_canvas_texel"),
                     glGetUniformLocation(name, "bonsai_first_entry")};
}

static GLuint link_quads(const char *header, const char *const *fragment, Error *error) {
    return program_link((Stages){(const char *[]){header, quad_vertex, NULL},
                                 (const char *[]){header, quad_geometry, NULL}, fragment},
                        error);
}

static GLuint link_kind(ProgramKind kind, bool is_linear, Error *error) {
    const char *header = kind == PROGRAM_GENERAL ? GENERAL : PLAIN;
    const char *fragment[] = {header, is_linear ? "#define LINEAR\n" : "", output_prelude,
                              kind == PROGRAM_MESH ? mesh_fragment : quad_fragment, NULL};
    if (kind == PROGRAM_MESH)
        return program_link((Stages){(const char *[]){header, mesh_vertex, NULL}, NULL, fragment}, error);
    return link_quads(header, fragment, error);
}

bool geometry_link_programs(Geometry *path, bool is_linear, Error *error) {
    for (ProgramKind kind = 0; kind < PROGRAM_COUNT; kind++) {
        if (path->programs[is_linear][kind].name)
            continue;
        GLuint name = link_kind(kind, is_linear, error);
        if (!name) {
            error_prefix(error, "the geometry shader failed to link");
            return false;
        }
        path->programs[is_linear][kind] = program_of(name);
    }
    return true;
}

bool geometry_compile(Backend *backend, Shader *shader, const char *source, Error *error) {
    (void)backend;
    const char *fragment[] = {GENERAL,       "#define EFFECT\n", output_prelude, effect_prelude,
                              quad_fragment, EFFECT_LINE_RESET,  source,         NULL};
    return effect_adopt(shader, link_quads(GENERAL, fragment, error), error);
}

void geometry_use_program(Geometry *path, const Program *program, const Batch *batch) {
    BoundState *bound = &path->bound;
    if (bound->program != program->name) {
        *bound = (BoundState){program->name, bound->vertices, .first_entry = -1};
        glUseProgram(program->name);
        glUniform1f(program->texel, 1 / (float)path->gl.backend.page_size);
    }
    ToClip to_clip = gl_start_batch(&path->gl, batch);
    if (!same_bytes(&to_clip, &bound->to_clip, sizeof to_clip)) {
        program_set_transform(program->to_clip, &to_clip.xyw);
        glUniform3f(program->to_depth, to_clip.z.a, to_clip.z.b, to_clip.z.c);
    }
    bound->to_clip = to_clip;
    if (!batch->canvas)
        return;
    glActiveTexture(GL_TEXTURE0 + UNIT_CANVAS);
    gl_bind_canvas(&path->gl, batch, true);
    Point texel = {1 / (float)batch->canvas->width, 1 / (float)batch->canvas->height};
    if (texel.x != bound->canvas_texel.x || texel.y != bound->canvas_texel.y)
        glUniform2f(program->canvas_texel, texel.x, texel.y);
    bound->canvas_texel = texel;
}

void geometry_use_table(Geometry *path, const Program *program, GLuint buffer, size_t first_entry) {
    for (int i = 0; i < 2 && buffer != path->viewed_table; i++) {
        glActiveTexture(GL_TEXTURE0 + (i ? UNIT_COLORS : UNIT_NUMBERS));
        glTexBuffer(GL_TEXTURE_BUFFER, i ? GL_RGBA8 : GL_RGBA32F, buffer);
    }
    path->viewed_table = buffer;
    if (path->bound.first_entry != (GLint)first_entry)
        glUniform1i(program->first_entry, (GLint)first_entry);
    path->bound.first_entry = (GLint)first_entry;
}
