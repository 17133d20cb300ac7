#include "gl/host.h"

typedef struct {
    GLenum name;
    int since; /* GL version */
} Setting;

/* All are turned off. */
static const Setting switches[] = {
    {GL_CULL_FACE, 11},
    {GL_DEPTH_TEST, 11},
    {GL_STENCIL_TEST, 11},
    {GL_SCISSOR_TEST, 11},
    {GL_DITHER, 11},
    {GL_COLOR_LOGIC_OP, 11},
    {GL_POLYGON_SMOOTH, 11},
    {GL_MULTISAMPLE, 13},
    {GL_RASTERIZER_DISCARD, 30},
    {GL_FRAMEBUFFER_SRGB, 30},
    {GL_PRIMITIVE_RESTART, 31},
    {GL_CLIP_DISTANCE0, 11},
    {GL_CLIP_DISTANCE1, 11},
    {GL_CLIP_DISTANCE2, 11},
    {GL_CLIP_DISTANCE3, 11},
    {GL_CLIP_DISTANCE4, 11},
    {GL_CLIP_DISTANCE5, 11},
    {GL_CLIP_DISTANCE0 + 6, 30},
    {GL_CLIP_DISTANCE0 + 7, 30},
};

/* All are set to 0, but the alignments to 1. */
static const Setting pixel_stores[] = {
    {GL_UNPACK_ALIGNMENT, 11},   {GL_UNPACK_ROW_LENGTH, 11}, {GL_UNPACK_SKIP_ROWS, 11},
    {GL_UNPACK_SKIP_PIXELS, 11}, {GL_UNPACK_SWAP_BYTES, 11}, {GL_UNPACK_IMAGE_HEIGHT, 12},
    {GL_UNPACK_SKIP_IMAGES, 12}, {GL_PACK_ALIGNMENT, 11},    {GL_PACK_ROW_LENGTH, 11},
    {GL_PACK_SKIP_ROWS, 11},     {GL_PACK_SKIP_PIXELS, 11},  {GL_PACK_SWAP_BYTES, 11},
};

typedef struct {
    GLenum target, query;
    int since;
} Binding;

static const Binding buffers[] = {
    {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING, 15},
    {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING, 21},
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING, 21},
    {GL_TEXTURE_BUFFER, GL_TEXTURE_BUFFER, 31},
};

static const Binding textures[] = {
    {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D, 11},
    {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY, 30},
    {GL_TEXTURE_BUFFER, GL_TEXTURE_BINDING_BUFFER, 31},
};

static const GLenum blend_queries[] = {GL_BLEND_SRC_RGB,   GL_BLEND_DST_RGB,      GL_BLEND_SRC_ALPHA,
                                       GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

static const struct {
    GLenum mode, query;
} matrices[] = {{GL_PROJECTION, GL_PROJECTION_MATRIX},
                {GL_TEXTURE, GL_TEXTURE_MATRIX},
                {GL_MODELVIEW, GL_MODELVIEW_MATRIX}};

enum { MOST_DRAW_BUFFERS = 16 };

/* From GL 3.0 each draw buffer has its own switch and mask, and from 4.0 its own blend function. */
typedef struct {
    GLboolean blends, mask[4];
    GLint blend[COUNT_OF(blend_queries)];
} DrawBuffer;

struct HostState {
    DrawBuffer draw_buffers[MOST_DRAW_BUFFERS];
    GLboolean switches[COUNT_OF(switches)], color_sum;
    GLint pixel_stores[COUNT_OF(pixel_stores)], buffers[COUNT_OF(buffers)], draw_buffer_count;
    GLint textures[UNIT_COUNT][COUNT_OF(textures)], samplers[UNIT_COUNT];
    GLint viewport[4], scissor[4], polygon_mode[2];
    GLint active_texture, program, vertex_array, draw_framebuffer, read_framebuffer, clip_origin, clip_depth,
        provoking_vertex;
    GLfloat clear_color[4], matrices[COUNT_OF(matrices)][16];
};

HostState *host_state_create(Error *error) {
    return allocate(1, sizeof(HostState), error);
}

/* Units past the first are used only by shaders. */
static int unit_count(const Capabilities *capabilities) {
    return capabilities->has_shaders ? UNIT_COUNT : 1;
}

static void select_unit(const Capabilities *capabilities, int unit) {
    if (capabilities->version >= 13)
        glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
}

/* The attribute stack takes care of all fixed-function state but the matrices and, in Mesa, colour sum. */
static void save_fixed_function(HostState *state, const Capabilities *capabilities) {
    static const GLenum features[] = {GL_ALPHA_TEST,      GL_LIGHTING,       GL_FOG,
                                      GL_POLYGON_STIPPLE, GL_COLOR_MATERIAL, GL_TEXTURE_GEN_S,
                                      GL_TEXTURE_GEN_T,   GL_TEXTURE_GEN_Q};
    static const GLenum transfers[][2] = {{GL_RED_SCALE, GL_RED_BIAS},
                                          {GL_GREEN_SCALE, GL_GREEN_BIAS},
                                          {GL_BLUE_SCALE, GL_BLUE_BIAS},
                                          {GL_ALPHA_SCALE, GL_ALPHA_BIAS}};
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    GLint units = 1;
    if (capabilities->version >= 13)
        glGetIntegerv(GL_MAX_TEXTURE_UNITS, &units);
    while (units-- > 0) {
        select_unit(capabilities, units);
        glDisable(GL_TEXTURE_1D);
        glDisable(GL_TEXTURE_2D);
        if (capabilities->version >= 13) {
            glDisable(GL_TEXTURE_3D);
            glDisable(GL_TEXTURE_CUBE_MAP);
        }
        if (capabilities->version >= 31)
            glDisable(GL_TEXTURE_RECTANGLE);
    }
    for (size_t i = 0; i < COUNT_OF(features); i++)
        glDisable(features[i]);
    if (capabilities->version >= 14) {
        state->color_sum = glIsEnabled(GL_COLOR_SUM);
        glDisable(GL_COLOR_SUM);
    }
    for (size_t i = 0; i < COUNT_OF(transfers); i++) {
        glPixelTransferf(transfers[i][0], 1);
        glPixelTransferf(transfers[i][1], 0);
    }
    glPixelTransferi(GL_MAP_COLOR, GL_FALSE);
    glShadeModel(GL_SMOOTH);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_MODULATE);
    for (size_t i = 0; i < COUNT_OF(matrices); i++) {
        glGetFloatv(matrices[i].query, state->matrices[i]);
        glMatrixMode(matrices[i].mode);
        glLoadIdentity();
    }
}

static void save_bindings(HostState *state, const Capabilities *capabilities) {
    int version = capabilities->version;
    for (size_t i = 0; i < COUNT_OF(buffers) && version >= buffers[i].since; i++) {
        glGetIntegerv(buffers[i].query, &state->buffers[i]);
        glBindBuffer(buffers[i].target, 0);
    }
    for (int unit = unit_count(capabilities) - 1; unit >= 0; unit--) {
        select_unit(capabilities, unit);
        for (size_t i = 0; i < COUNT_OF(textures) && version >= textures[i].since; i++)
            glGetIntegerv(textures[i].query, &state->textures[unit][i]);
        if (version >= 33) {
            glGetIntegerv(GL_SAMPLER_BINDING, &state->samplers[unit]);
            glBindSampler((GLuint)unit, 0);
        }
    }
    if (version >= 20) {
        glGetIntegerv(GL_CURRENT_PROGRAM, &state->program);
        glUseProgram(0);
    }
    if (version >= 30)
        glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &state->vertex_array);
    if (capabilities->has_framebuffers) {
        glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &state->draw_framebuffer);
        glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &state->read_framebuffer);
    }
}

static void save_draw_buffers(HostState *state, int version) {
    DrawBuffer *first = state->draw_buffers;
    first->blends = glIsEnabled(GL_BLEND);
    glGetBooleanv(GL_COLOR_WRITEMASK, first->mask);
    for (size_t k = 0; k < COUNT_OF(blend_queries) && version >= 20; k++)
        glGetIntegerv(blend_queries[k], &first->blend[k]);
    if (version >= 30)
        glGetIntegerv(GL_MAX_DRAW_BUFFERS, &state->draw_buffer_count);
    state->draw_buffer_count = min_int(state->draw_buffer_count, MOST_DRAW_BUFFERS);
    for (GLuint i = 1; i < (GLuint)state->draw_buffer_count; i++) {
        DrawBuffer *buffer = &state->draw_buffers[i];
        buffer->blends = glIsEnabledi(GL_BLEND, i);
        glGetBooleani_v(GL_COLOR_WRITEMASK, i, buffer->mask);
        for (size_t k = 0; k < COUNT_OF(blend_queries) && version >= 40; k++)
            glGetIntegeri_v(blend_queries[k], i, &buffer->blend[k]);
    }
}

void host_save(HostState *state, const Capabilities *capabilities) {
    int version = capabilities->version;
    if (version >= 13)
        glGetIntegerv(GL_ACTIVE_TEXTURE, &state->active_texture);
    if (capabilities->has_fixed_function)
        save_fixed_function(state, capabilities);
    save_bindings(state, capabilities);
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        if (version >= switches[i].since) {
            state->switches[i] = glIsEnabled(switches[i].name);
            glDisable(switches[i].name);
        }
    }
    for (size_t i = 0; i < COUNT_OF(pixel_stores); i++) {
        GLenum name = pixel_stores[i].name;
        if (version >= pixel_stores[i].since) {
            glGetIntegerv(name, &state->pixel_stores[i]);
            glPixelStorei(name, name == GL_UNPACK_ALIGNMENT || name == GL_PACK_ALIGNMENT);
        }
    }
    save_draw_buffers(state, version);
    if (version >= 14)
        glBlendEquation(GL_FUNC_ADD);
    if (version >= 32)
        glGetIntegerv(GL_PROVOKING_VERTEX, &state->provoking_vertex);
    if (version >= 45) {
        glGetIntegerv(GL_CLIP_ORIGIN, &state->clip_origin);
        glGetIntegerv(GL_CLIP_DEPTH_MODE, &state->clip_depth);
        glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    }
    glGetIntegerv(GL_VIEWPORT, state->viewport);
    glGetIntegerv(GL_SCISSOR_BOX, state->scissor);
    glGetIntegerv(GL_POLYGON_MODE, state->polygon_mode);
    glGetFloatv(GL_COLOR_CLEAR_VALUE, state->clear_color);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

static void restore_bindings(const HostState *state, const Capabilities *capabilities) {
    int version = capabilities->version;
    if (capabilities->has_framebuffers) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)state->draw_framebuffer);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)state->read_framebuffer);
    }
    if (version >= 30)
        glBindVertexArray((GLuint)state->vertex_array);
    if (version >= 20)
        glUseProgram((GLuint)state->program);
    for (size_t i = 0; i < COUNT_OF(buffers) && version >= buffers[i].since; i++)
        glBindBuffer(buffers[i].target, (GLuint)state->buffers[i]);
    for (int unit = unit_count(capabilities) - 1; unit >= 0; unit--) {
        select_unit(capabilities, unit);
        for (size_t i = 0; i < COUNT_OF(textures) && version >= textures[i].since; i++)
            glBindTexture(textures[i].target, (GLuint)state->textures[unit][i]);
        if (version >= 33)
            glBindSampler((GLuint)unit, (GLuint)state->samplers[unit]);
    }
}

static void restore_draw_buffers(const HostState *state, int version) {
    const GLboolean *mask = state->draw_buffers->mask;
    const GLint *blend = state->draw_buffers->blend;
    (state->draw_buffers->blends ? glEnable : glDisable)(GL_BLEND);
    glColorMask(mask[0], mask[1], mask[2], mask[3]);
    if (version >= 20) {
        glBlendFuncSeparate((GLenum)blend[0], (GLenum)blend[1], (GLenum)blend[2], (GLenum)blend[3]);
        glBlendEquationSeparate((GLenum)blend[4], (GLenum)blend[5]);
    }
    for (GLuint i = 1; i < (GLuint)state->draw_buffer_count; i++) {
        mask = state->draw_buffers[i].mask;
        blend = state->draw_buffers[i].blend;
        (state->draw_buffers[i].blends ? glEnablei : glDisablei)(GL_BLEND, i);
        glColorMaski(i, mask[0], mask[1], mask[2], mask[3]);
        if (version >= 40) {
            glBlendFuncSeparatei(i, (GLenum)blend[0], (GLenum)blend[1], (GLenum)blend[2], (GLenum)blend[3]);
            glBlendEquationSeparatei(i, (GLenum)blend[4], (GLenum)blend[5]);
        }
    }
}

void host_restore(const HostState *state, const Capabilities *capabilities) {
    int version = capabilities->version;
    restore_bindings(state, capabilities);
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (version >= switches[i].since)
            (state->switches[i] ? glEnable : glDisable)(switches[i].name);
    for (size_t i = 0; i < COUNT_OF(pixel_stores); i++)
        if (version >= pixel_stores[i].since)
            glPixelStorei(pixel_stores[i].name, state->pixel_stores[i]);
    const GLint *viewport = state->viewport, *scissor = state->scissor;
    if (version >= 32)
        glProvokingVertex((GLenum)state->provoking_vertex);
    if (version >= 45)
        glClipControl((GLenum)state->clip_origin, (GLenum)state->clip_depth);
    glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
    glScissor(scissor[0], scissor[1], scissor[2], scissor[3]);
    glPolygonMode(GL_FRONT_AND_BACK, (GLenum)state->polygon_mode[0]);
    glClearColor(state->clear_color[0], state->clear_color[1], state->clear_color[2], state->clear_color[3]);
    if (capabilities->has_fixed_function) {
        for (size_t i = 0; i < COUNT_OF(matrices); i++) {
            glMatrixMode(matrices[i].mode);
            glLoadMatrixf(state->matrices[i]);
        }
        glPopAttrib();
        if (state->color_sum)
            glEnable(GL_COLOR_SUM);
    }
    restore_draw_buffers(state, version);
    if (version >= 13)
        glActiveTexture((GLenum)state->active_texture);
}

void host_target(const HostState *state, GLuint *framebuffer, int *left, int *bottom) {
    *framebuffer = (GLuint)state->draw_framebuffer;
    *left = state->viewport[0];
    *bottom = state->viewport[1];
}
