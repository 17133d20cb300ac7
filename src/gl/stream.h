/* A buffer that is only ever appended to, so that no write waits for an earlier draw. Sizes are in texels. */
#pragma once

#include "gl/context.h"

typedef struct {
    GLuint name;
    uint32_t generation; /* rises when what it held is dropped */
    size_t first, end;   /* of the last write */
    size_t capacity;
} Stream;

static inline bool stream_has_room(const Stream *stream, size_t count) {
    return count <= stream->capacity - stream->end;
}

/* Gives it fresh storage. The driver keeps the old for as long as draws need it. */
void stream_renew(Stream *stream, size_t capacity);

/* Maps room for `count` more texels, renewing the stream if it lacks that. Unless `count` is larger, the
 * stream then holds at most `most` texels. It stays bound to GL_ARRAY_BUFFER, for the caller to unmap. */
void *stream_map(Stream *stream, size_t count, size_t most, Error *error);
