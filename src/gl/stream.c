#include "gl/stream.h"

enum { LEAST_SPARE_TEXELS = 8192, MOST_SPARE_TEXELS = 1 << 18 };

void stream_renew(Stream *stream, size_t capacity) {
    glBindBuffer(GL_ARRAY_BUFFER, stream->name);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(capacity * sizeof(Texel)), NULL, GL_STREAM_DRAW);
    *stream = (Stream){.name = stream->name, .generation = stream->generation + 1, .capacity = capacity};
}

static size_t capacity_for(const Stream *stream, size_t count, size_t most) {
    if (count * 2 <= stream->capacity && stream->capacity <= most)
        return stream->capacity;
    size_t spare = count * 3 < MOST_SPARE_TEXELS ? count * 3 + LEAST_SPARE_TEXELS : MOST_SPARE_TEXELS;
    return count + spare <= most ? count + spare : count;
}

void *stream_map(Stream *stream, size_t count, size_t most, Error *error) {
    if (stream_has_room(stream, count) && stream->end + count <= most)
        glBindBuffer(GL_ARRAY_BUFFER, stream->name);
    else
        stream_renew(stream, capacity_for(stream, count, most));
    stream->first = stream->end;
    stream->end += count;
    /* Some drivers make glBufferSubData wait until the GPU has finished with any part of the buffer. */
    void *room = glMapBufferRange(GL_ARRAY_BUFFER, (GLintptr)(stream->first * sizeof(Texel)),
                                  (GLsizeiptr)(count * sizeof(Texel)),
                                  GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT | GL_MAP_INVALIDATE_RANGE_BIT);
    if (room)
        return room;
    stream->capacity = stream->end = 0;
    return FAIL_NULL(error, "OpenGL has no memory for %zu bytes of quads", count * sizeof(Texel));
}
