#include "gl/program.h"

const char output_prelude[] = {
#include "shaders/output.glsl.inc"
};

static bool attach(GLuint program, GLenum type, const char *const *parts, Error *error) {
    if (!parts)
        return true;
    GLsizei count = 0;
    while (parts[count])
        count++;
    GLuint shader = glCreateShader(type);
    glShaderSource(shader, count, parts, NULL);
    glCompileShader(shader);
    GLint has_compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &has_compiled);
    if (has_compiled)
        glAttachShader(program, shader);
    else
        glGetShaderInfoLog(shader, sizeof error->message, NULL, error->message);
    glDeleteShader(shader);
    return has_compiled;
}

GLuint program_link(Stages stages, Error *error) {
    static const char *const samplers[] = {[UNIT_COVERAGE] = "bonsai_coverage",
                                           [UNIT_PICTURES] = "bonsai_pictures",
                                           [UNIT_NUMBERS] = "bonsai_numbers",
                                           [UNIT_COLORS] = "bonsai_colors",
                                           [UNIT_CANVAS] = "bonsai_canvas"};
    GLuint program = glCreateProgram();
    GLint has_linked = GL_FALSE;
    error->message[0] = '\0';
    if (attach(program, GL_VERTEX_SHADER, stages.vertex, error) &&
        attach(program, GL_GEOMETRY_SHADER, stages.geometry, error) &&
        attach(program, GL_FRAGMENT_SHADER, stages.fragment, error)) {
        glBindAttribLocation(program, 0, "quad");
        if (stages.vertex)
            glBindFragDataLocation(program, 0, "bonsai_result");
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &has_linked);
        glGetProgramInfoLog(program, sizeof error->message, NULL, error->message);
    }
    if (!has_linked) {
        glDeleteProgram(program);
        for (size_t length = strlen(error->message); length && error->message[length - 1] == '\n'; length--)
            error->message[length - 1] = '\0';
        return 0;
    }
    glUseProgram(program);
    for (GLint unit = 0; unit < (GLint)COUNT_OF(samplers); unit++)
        glUniform1i(glGetUniformLocation(program, samplers[unit]), unit);
    glUniform1i(glGetUniformLocation(program, "bonsai_meshes"), UNIT_MESHES);
    return program;
}

void program_set_transform(GLint location, const Transform *t) {
    glUniformMatrix3fv(location, 1, GL_FALSE,
                       (GLfloat[]){t->a, t->b, t->p, t->c, t->d, t->q, t->x, t->y, t->w});
}
