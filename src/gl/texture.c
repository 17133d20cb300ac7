/* Textures, which both paths make and bind alike. */
#include "gl/context.h"

void gl_set_filter(GLenum target, bool is_filtered) {
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, is_filtered ? GL_LINEAR : GL_NEAREST);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, is_filtered ? GL_LINEAR : GL_NEAREST);
}

GLuint gl_create_texture(const GlBackend *gl, GLenum target) {
    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(target, name);
    GLint clamp = gl->capabilities.version >= 12 ? GL_CLAMP_TO_EDGE : GL_CLAMP;
    glTexParameteri(target, GL_TEXTURE_WRAP_S, clamp);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, clamp);
    gl_set_filter(target, true);
    return name;
}

const void *gl_unpack(const Bitmap *pixels, Area area) {
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, pixels->width);
    return bitmap_at(pixels, area.x, area.y);
}

void gl_bind_texture(GlBackend *gl, Texture *texture) {
    GLuint *name = &texture->resource.names[NAME_TEXTURE];
    if (*name) {
        glBindTexture(GL_TEXTURE_2D, *name);
        return;
    }
    *name = gl_create_texture(gl, GL_TEXTURE_2D);
    const Image *image = texture->image;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, texture->width, texture->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image ? gl_unpack(&image->bitmap, (Area){0}) : NULL);
    if (image)
        gl->backend.stats.bytes_uploaded += (size_t)texture->width * (size_t)texture->height * 4;
}

void gl_bind_canvas(GlBackend *gl, const Batch *batch, bool is_filtered) {
    gl_bind_texture(gl, batch->canvas);
    gl_set_filter(GL_TEXTURE_2D, is_filtered);
    if (!batch->shrinks_canvas)
        return;
    if (!batch->canvas->has_mipmaps)
        glGenerateMipmap(GL_TEXTURE_2D);
    batch->canvas->has_mipmaps = true;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

void gl_delete_names(Resource *resource) {
    if (resource->kind == RESOURCE_SHADER) {
        glDeleteProgram(resource->names[0]);
    } else {
        glDeleteTextures(1, &resource->names[NAME_TEXTURE]);
        if (resource->names[NAME_FRAMEBUFFER])
            glDeleteFramebuffers(1, &resource->names[NAME_FRAMEBUFFER]);
    }
    memset(resource->names, 0, sizeof resource->names);
}
