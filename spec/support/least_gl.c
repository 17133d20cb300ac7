/* Linked into a copy of the module with --wrap, so that the driver's limits read as GL 3.2's minimums. */
#include <GL/glew.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
void __real_glGetIntegerv(GLenum name, GLint *values);

__attribute__((used)) void __wrap_glGetIntegerv(GLenum name, GLint *values) {
    switch (name) {
    case GL_MAX_TEXTURE_SIZE: *values = 1024; break;
    case GL_MAX_ARRAY_TEXTURE_LAYERS: *values = 256; break;
    case GL_MAX_TEXTURE_BUFFER_SIZE: *values = 65536; break;
    default: __real_glGetIntegerv(name, values);
    }
}
/* NOLINTEND(bugprone-reserved-identifier) */
