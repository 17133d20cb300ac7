/* A script's fragment effect: its uniforms, as the driver reports them and as a batch needs them set. */
#include "gl/program.h"

const char effect_prelude[] = {
#include "shaders/effect.glsl.inc"
};

/* 0 for a type that scripts cannot set. */
static uint32_t component_count(GLenum type) {
    switch (type) {
    case GL_FLOAT:
    case GL_INT:
    case GL_BOOL:
    case GL_SAMPLER_2D: return 1;
    case GL_FLOAT_VEC2: return 2;
    case GL_FLOAT_VEC3: return 3;
    case GL_FLOAT_VEC4: return 4;
    case GL_FLOAT_MAT3: return 9;
    case GL_FLOAT_MAT4: return 16;
    default: return 0;
    }
}

static bool add_uniform(Shader *shader, Uniform uniform, int *image_count, Error *error) {
    uniform.is_texture = uniform.gl_type == GL_SAMPLER_2D;
    uniform.first_value = (uint32_t)shader->values.count;
    uniform.value_count = component_count(uniform.gl_type) * (uint32_t)uniform.array_length;
    bool can_be_array = uniform.gl_type != GL_INT && uniform.gl_type != GL_BOOL && !uniform.is_texture;
    if (!uniform.value_count || uniform.value_count > MOST_UNIFORM_NUMBERS ||
        (uniform.array_length > 1 && !can_be_array))
        return FAIL(
            error,
            "the uniform '%s' must be an int, bool or sampler2D, or a float, vec2, vec3, vec4, mat3 or mat4, "
            "or an array of those with at most %d numbers",
            uniform.name, MOST_UNIFORM_NUMBERS);
    if (uniform.is_texture && ++*image_count > MOST_EFFECT_IMAGES)
        return FAIL(error, "the shader has more than the limit of %d images", MOST_EFFECT_IMAGES);
    if (!vec_reserve(&shader->values, uniform.value_count, error))
        return false;
    memset(shader->values.items + shader->values.count, 0, uniform.value_count * sizeof(UniformValue));
    shader->values.count += uniform.value_count;
    return vec_push(&shader->uniforms, error, uniform);
}

bool effect_adopt(Shader *shader, GLuint program, Error *error) {
    shader->resource.names[0] = program;
    if (!program) {
        error_prefix(error, "the shader, which must define vec4 effect(vec4 color, vec2 uv, vec2 position), "
                            "does not compile");
        return false;
    }
    glUseProgram(0);
    shader->reads_uv = glGetUniformLocation(program, "bonsai_to_uv") >= 0;
    GLint count = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    int image_count = 0;
    for (GLuint i = 0; i < (GLuint)count; i++) {
        Uniform uniform = {0};
        GLsizei length = 0;
        glGetActiveUniform(program, i, sizeof uniform.name, &length, &uniform.array_length, &uniform.gl_type,
                           uniform.name);
        if (!strncmp(uniform.name, "bonsai_", 7) || !strncmp(uniform.name, "gl_", 3) ||
            !strcmp(uniform.name, "resolution"))
            continue;
        if (length >= (GLsizei)sizeof uniform.name - 1)
            return FAIL(error, "the name of the uniform '%s' is longer than the limit of %zu bytes",
                        uniform.name, sizeof uniform.name - 2);
        uniform.location = glGetUniformLocation(program, uniform.name);
        if (length > 3 && !strcmp(uniform.name + length - 3, "[0]"))
            uniform.name[length - 3] = '\0';
        if (!add_uniform(shader, uniform, &image_count, error))
            return false;
    }
    return true;
}

static void set_numbers(const Uniform *uniform, const UniformValue *values) {
    GLfloat numbers[MOST_UNIFORM_NUMBERS] = {0};
    for (uint32_t i = 0; i < uniform->value_count; i++)
        numbers[i] = values[i].number;
    GLint at = uniform->location, count = uniform->array_length;
    switch (uniform->gl_type) {
    case GL_FLOAT: glUniform1fv(at, count, numbers); break;
    case GL_FLOAT_VEC2: glUniform2fv(at, count, numbers); break;
    case GL_FLOAT_VEC3: glUniform3fv(at, count, numbers); break;
    case GL_FLOAT_VEC4: glUniform4fv(at, count, numbers); break;
    case GL_FLOAT_MAT3: glUniformMatrix3fv(at, count, GL_TRUE, numbers); break;
    case GL_FLOAT_MAT4: glUniformMatrix4fv(at, count, GL_TRUE, numbers); break;
    default: glUniform1i(at, (GLint)clamp_float(numbers[0], -2e9f, 2e9f));
    }
}

GLuint effect_use(GlBackend *gl, const Batch *batch, const UniformValue *values) {
    const Shader *shader = batch->shader;
    GLuint program = shader->resource.names[0];
    glUseProgram(program);
    GLint unit = UNIT_FIRST_EFFECT_IMAGE;
    for (size_t i = 0; i < shader->uniforms.count; i++) {
        const Uniform *uniform = &shader->uniforms.items[i];
        if (!uniform->is_texture) {
            set_numbers(uniform, values + uniform->first_value);
            continue;
        }
        Texture *texture = values[uniform->first_value].texture;
        glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
        gl_bind_texture(gl, texture);
        gl_set_filter(GL_TEXTURE_2D, !texture->image || texture->image->smooth);
        glUniform1i(uniform->location, unit++);
    }
    glActiveTexture(GL_TEXTURE0);

    Surface surface = gl->surface;
    Transform to_device = {1, 0, 0, 1, (float)-gl->left, (float)-gl->bottom, 0, 0, 1};
    if (!gl->is_top_down)
        to_device = (Transform){1, 0, 0, -1, (float)-gl->left, (float)(gl->bottom + surface.height), 0, 0, 1};
    Transform to_logical = {.a = 1 / surface.scale, .d = 1 / surface.scale, .w = 1};
    Transform to_position = transform_product(&to_logical, &to_device),
              to_uv = transform_product(&batch->to_uv, &to_device);
    program_set_transform(glGetUniformLocation(program, "bonsai_to_position"), &to_position);
    program_set_transform(glGetUniformLocation(program, "bonsai_to_uv"), &to_uv);
    glUniform1i(glGetUniformLocation(program, "bonsai_is_linear"), gl->is_linear);
    glUniform2f(glGetUniformLocation(program, "resolution"), (float)surface.width / surface.scale,
                (float)surface.height / surface.scale);
    return program;
}
