#include "gl/host_fixed_function.h"

static const struct {
    GLenum mode, query;
} matrices[MATRIX_COUNT] = {{GL_PROJECTION, GL_PROJECTION_MATRIX},
                            {GL_TEXTURE, GL_TEXTURE_MATRIX},
                            {GL_MODELVIEW, GL_MODELVIEW_MATRIX}};

/* The attribute stack takes care of all fixed-function state but the matrices and, in Mesa, colour sum. */
void fixed_function_save(FixedFunctionState *state, const Capabilities *capabilities) {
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
        gl_select_unit(capabilities, units);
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

void fixed_function_restore(const FixedFunctionState *state) {
    for (size_t i = 0; i < COUNT_OF(matrices); i++) {
        glMatrixMode(matrices[i].mode);
        glLoadMatrixf(state->matrices[i]);
    }
    glPopAttrib();
    if (state->color_sum)
        glEnable(GL_COLOR_SUM);
}

void client_arrays_save(const Capabilities *capabilities) {
    static const GLenum arrays[] = {GL_NORMAL_ARRAY,    GL_COLOR_ARRAY,           GL_INDEX_ARRAY,
                                    GL_EDGE_FLAG_ARRAY, GL_SECONDARY_COLOR_ARRAY, GL_FOG_COORD_ARRAY};
    int version = capabilities->version;
    if (version >= 30)
        glBindVertexArray(0);
    glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
    /* The last two came in GL 1.4. */
    for (size_t i = 0; i < COUNT_OF(arrays) - (version >= 14 ? 0 : 2); i++)
        glDisableClientState(arrays[i]);
    GLint units = 0, attributes = 0;
    if (version >= 13)
        glGetIntegerv(version >= 20 ? GL_MAX_TEXTURE_COORDS : GL_MAX_TEXTURE_UNITS, &units);
    while (units-- > 0) {
        glClientActiveTexture(GL_TEXTURE0 + (GLenum)units);
        glDisableClientState(GL_TEXTURE_COORD_ARRAY);
    }
    if (version >= 15)
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
    if (version >= 20)
        glGetIntegerv(GL_MAX_VERTEX_ATTRIBS, &attributes);
    while (attributes-- > 0)
        glDisableVertexAttribArray((GLuint)attributes);
}
