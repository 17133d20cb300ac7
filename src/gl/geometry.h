/* The geometry path: a point for each quad, expanded by the geometry shader, sampling texture arrays. */
#pragma once

#include "gl/program.h"
#include "gl/stream.h"

typedef struct {
    GLuint name;
    GLint to_clip, to_depth, texel, canvas_texel, first_entry;
} Program;

typedef enum { PROGRAM_PLAIN, PROGRAM_GENERAL, PROGRAM_MESH, PROGRAM_COUNT } ProgramKind;

/* What has been set since `begin`, which need not be set again. The uniforms are those of `program`. */
typedef struct {
    GLuint program, vertices;
    ToClip to_clip;
    Point canvas_texel;
    GLint first_entry;
} BoundState;

typedef struct {
    GlBackend gl;
    BoundState bound;
    Program programs[2][PROGRAM_COUNT]; /* the second set is for a linear target, and is linked when needed */
    GLuint vertex_array, copy_framebuffer;
    GLuint pages[FORMAT_COUNT], table_views[2], mesh_view;
    GLuint blank; /* stands in for a canvas, since some drivers complain of a sampler with no texture */
    GLuint viewed_table;
    bool is_filtered[FORMAT_COUNT];
    Stream records; /* each submission is its table and then its quads */
    size_t first_quad;
    uint32_t submitted_flags;
    Stream mesh_vertices, mesh_parts;
} Geometry;

/* geometry_programs.c */

bool geometry_link_programs(Geometry *path, bool is_linear, Error *error);
bool geometry_compile(Backend *backend, Shader *shader, const char *source, Error *error);
/* Finds the uniforms of a linked program. */
Program program_of(GLuint name);
/* Starts the batch with this program. */
void geometry_use_program(Geometry *path, const Program *program, const Batch *batch);
/* Lets the program in use read a table that starts at `first_entry` in the buffer. */
void geometry_use_table(Geometry *path, const Program *program, GLuint buffer, size_t first_entry);

/* geometry_meshes.c */

bool geometry_draw_meshes(Backend *backend, const Batch *batch, const MeshInstance *instances, Error *error);
