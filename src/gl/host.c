#include "gl/host.h"

#include "gl/host_fixed_function.h"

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
    {GL_POLYGON_OFFSET_FILL, 11},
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

enum { MOST_DRAW_BUFFERS = 16 };

/* From GL 3.0 each draw buffer has its own switch and mask, and from 4.0 its own blend function. */
typedef struct {
    GLboolean blends, mask[4];
    GLint blend[COUNT_OF(blend_queries)];
} DrawBuffer;

struct HostState {
    DrawBuffer draw_buffers[MOST_DRAW_BUFFERS];
    GLenum attachments[MOST_DRAW_BUFFERS]; /* of the draw buffers */
    bool has_changed_attachments;
    GLuint program_keeper; /* a pipeline object, while the host's program is one that it has deleted */
    GLint pipeline, depth_function;
    GLboolean switches[COUNT_OF(switches)], depth_mask, encodes_srgb;
    GLint pixel_stores[COUNT_OF(pixel_stores)], buffers[COUNT_OF(buffers)], draw_buffer_count;
    GLint textures[UNIT_COUNT][COUNT_OF(textures)], samplers[UNIT_COUNT];
    GLint viewport[4], scissor[4], polygon_mode[2];
    GLint active_texture, program, vertex_array, draw_framebuffer, read_framebuffer, clip_origin, clip_depth,
        provoking_vertex;
    GLfloat clear_color[4];
    FixedFunctionState fixed_function;
};

HostState *host_state_create(Error *error) {
    return allocate(1, sizeof(HostState), error);
}

/* Units past the first are used only by shaders. */
static int unit_count(const Capabilities *capabilities) {
    return capabilities->has_shaders ? UNIT_COUNT : 1;
}

/* A program that was deleted while in use would be destroyed as soon as we used another. A pipeline object
 * can keep it alive meanwhile. Where that is not possible, the host gets no program back. */
static void save_program(HostState *state, const Capabilities *capabilities) {
    glGetIntegerv(GL_CURRENT_PROGRAM, &state->program);
    GLuint program = (GLuint)state->program;
    GLint is_deleted = GL_FALSE, is_linked = GL_TRUE;
    if (program) {
        glGetProgramiv(program, GL_DELETE_STATUS, &is_deleted);
        glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    }
    if (!is_linked || (is_deleted && !capabilities->has_pipelines)) {
        state->program = 0;
    } else if (is_deleted) {
        glGenProgramPipelines(1, &state->program_keeper);
        glActiveShaderProgram(state->program_keeper, program);
    }
    glUseProgram(0);
    if (capabilities->has_pipelines)
        glGetIntegerv(GL_PROGRAM_PIPELINE_BINDING, &state->pipeline);
    if (state->pipeline)
        glBindProgramPipeline(0);
}

static void restore_program(HostState *state) {
    glUseProgram((GLuint)state->program);
    if (state->pipeline)
        glBindProgramPipeline((GLuint)state->pipeline);
    if (state->program_keeper)
        glDeleteProgramPipelines(1, &state->program_keeper);
    state->program_keeper = 0;
}

static void save_bindings(HostState *state, const Capabilities *capabilities) {
    int version = capabilities->version;
    for (size_t i = 0; i < COUNT_OF(buffers) && version >= buffers[i].since; i++) {
        glGetIntegerv(buffers[i].query, &state->buffers[i]);
        glBindBuffer(buffers[i].target, 0);
    }
    for (int unit = unit_count(capabilities) - 1; unit >= 0; unit--) {
        gl_select_unit(capabilities, unit);
        for (size_t i = 0; i < COUNT_OF(textures) && version >= textures[i].since; i++)
            glGetIntegerv(textures[i].query, &state->textures[unit][i]);
        if (version >= 33) {
            glGetIntegerv(GL_SAMPLER_BINDING, &state->samplers[unit]);
            glBindSampler((GLuint)unit, 0);
        }
    }
    if (version >= 20)
        save_program(state, capabilities);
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

/* Our one colour goes to the first attachment that the host draws on, and to no other. */
static void draw_on_one_attachment(HostState *state) {
    GLenum first = GL_NONE;
    state->has_changed_attachments = false;
    for (int i = 0; i < state->draw_buffer_count && state->draw_framebuffer; i++) {
        GLint attachment;
        glGetIntegerv(GL_DRAW_BUFFER0 + (GLenum)i, &attachment);
        state->attachments[i] = (GLenum)attachment;
        state->has_changed_attachments |= i > 0 && attachment != GL_NONE;
        first = first == GL_NONE ? (GLenum)attachment : first;
    }
    if (state->has_changed_attachments)
        glDrawBuffer(first);
}

/* A test passes where we are as near as the scene, or nearer, whichever way the host's depths run. */
static void save_depth(HostState *state) {
    glGetIntegerv(GL_DEPTH_FUNC, &state->depth_function);
    glGetBooleanv(GL_DEPTH_WRITEMASK, &state->depth_mask);
    bool is_reversed = state->depth_function == GL_GREATER || state->depth_function == GL_GEQUAL;
    glDepthFunc(is_reversed ? GL_GEQUAL : GL_LEQUAL);
    glDepthMask(GL_FALSE);
}

void host_save(HostState *state, const Capabilities *capabilities) {
    int version = capabilities->version;
    if (version >= 13)
        glGetIntegerv(GL_ACTIVE_TEXTURE, &state->active_texture);
    if (capabilities->has_fixed_function)
        fixed_function_save(&state->fixed_function, capabilities);
    save_bindings(state, capabilities);
    state->encodes_srgb = version >= 30 && glIsEnabled(GL_FRAMEBUFFER_SRGB);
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
    draw_on_one_attachment(state);
    save_depth(state);
    if (version >= 14)
        glBlendEquation(GL_FUNC_ADD);
    if (version >= 32)
        glGetIntegerv(GL_PROVOKING_VERTEX, &state->provoking_vertex);
    if (version >= 45) {
        glGetIntegerv(GL_CLIP_ORIGIN, &state->clip_origin);
        glGetIntegerv(GL_CLIP_DEPTH_MODE, &state->clip_depth);
        glClipControl(GL_LOWER_LEFT, (GLenum)state->clip_depth);
    }
    glGetIntegerv(GL_VIEWPORT, state->viewport);
    glGetIntegerv(GL_SCISSOR_BOX, state->scissor);
    glGetIntegerv(GL_POLYGON_MODE, state->polygon_mode);
    glGetFloatv(GL_COLOR_CLEAR_VALUE, state->clear_color);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

static void restore_bindings(HostState *state, const Capabilities *capabilities) {
    int version = capabilities->version;
    if (capabilities->has_framebuffers) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)state->draw_framebuffer);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)state->read_framebuffer);
    }
    if (version >= 30)
        glBindVertexArray((GLuint)state->vertex_array);
    if (version >= 20)
        restore_program(state);
    for (size_t i = 0; i < COUNT_OF(buffers) && version >= buffers[i].since; i++)
        glBindBuffer(buffers[i].target, (GLuint)state->buffers[i]);
    for (int unit = unit_count(capabilities) - 1; unit >= 0; unit--) {
        gl_select_unit(capabilities, unit);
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

void host_restore(HostState *state, const Capabilities *capabilities) {
    int version = capabilities->version;
    restore_bindings(state, capabilities);
    if (state->has_changed_attachments)
        glDrawBuffers(state->draw_buffer_count, state->attachments);
    glDepthFunc((GLenum)state->depth_function);
    glDepthMask(state->depth_mask);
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
    if (capabilities->has_fixed_function)
        fixed_function_restore(&state->fixed_function);
    restore_draw_buffers(state, version);
    if (version >= 13)
        glActiveTexture((GLenum)state->active_texture);
}

void host_find_target(const HostState *state, GlBackend *gl) {
    gl->framebuffer = (GLuint)state->draw_framebuffer;
    gl->left = state->viewport[0];
    gl->bottom = state->viewport[1];
    /* An sRGB attachment must have linear light encoded for it. Many windows' buffers could encode, so there
     * the host's own switch tells whether this one does. */
    bool encodes = gl->is_linear ? gl->framebuffer || state->encodes_srgb
                                 : gl->host_target.color_space == COLOR_SPACE_RAW && state->encodes_srgb;
    if (encodes && gl->capabilities.version >= 30)
        glEnable(GL_FRAMEBUFFER_SRGB);
}
