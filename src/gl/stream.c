#include "gl/stream.h"

enum { LEAST_SPARE_TEXELS = 4096, MOST_HALVED_TEXELS = 1 << 18 };

static void drop_fence(Stream *stream) {
    if (stream->other_half_done)
        glDeleteSync(stream->other_half_done);
    stream->other_half_done = NULL;
}

void stream_renew(Stream *stream, size_t capacity) {
    drop_fence(stream);
    glBindBuffer(GL_ARRAY_BUFFER, stream->name);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(capacity * sizeof(Texel)), NULL, GL_STREAM_DRAW);
    *stream = (Stream){
        .name = stream->name, .generation = stream->generation + 1, .limit = capacity, .capacity = capacity};
}

/* A half has room for about two such writes, unless they are huge. */
static void renew_for(Stream *stream, size_t count, size_t most) {
    size_t half = count * 2 + count / 4 + LEAST_SPARE_TEXELS;
    half = half > stream->capacity / 2 ? half : stream->capacity / 2;
    half = half < most / 2 ? half : most / 2;
    bool has_halves = count <= half && count <= MOST_HALVED_TEXELS;
    stream_renew(stream, has_halves ? 2 * half : count);
    stream->limit = has_halves ? half : count;
}

void stream_end_flush(Stream *stream) {
    size_t last = stream->end - stream->first, half = stream->capacity / 2;
    if (stream_has_room(stream, last + last / 8) || last > half)
        return;
    if (stream->other_half_done && glClientWaitSync(stream->other_half_done, 0, 0) == GL_TIMEOUT_EXPIRED)
        return;
    drop_fence(stream);
    stream->other_half_done = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    stream->first = stream->end = stream->limit == half ? half : 0;
    stream->limit = stream->end + half;
}

void stream_delete(Stream *stream) {
    drop_fence(stream);
    glDeleteBuffers(1, &stream->name);
}

void *stream_map(Stream *stream, size_t count, size_t most, Error *error) {
    if (stream_has_room(stream, count))
        glBindBuffer(GL_ARRAY_BUFFER, stream->name);
    else
        renew_for(stream, count, most);
    stream->first = stream->end;
    stream->end += count;
    /* Some drivers make glBufferSubData wait until the GPU has finished with any part of the buffer. */
    void *room = glMapBufferRange(GL_ARRAY_BUFFER, (GLintptr)(stream->first * sizeof(Texel)),
                                  (GLsizeiptr)(count * sizeof(Texel)),
                                  GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT | GL_MAP_INVALIDATE_RANGE_BIT);
    if (room)
        return room;
    stream->capacity = stream->limit = stream->first = stream->end = 0;
    return FAIL_NULL(error, "OpenGL has no memory for %zu bytes of quads", count * sizeof(Texel));
}
