/* A buffer that is written only where no draw can still be reading, so that no write waits. Sizes are in
 * texels.
 *
 * Writes fill one half and then the other. A half is used again once a fence shows that the GPU has finished
 * with it. If it has not, or a write does not fit, the buffer gets fresh storage, which costs page faults. */
#pragma once

#include "gl/context.h"

typedef struct {
    GLuint name;
    uint32_t generation; /* rises when what it held is dropped */
    size_t first, end;   /* of the last write */
    size_t limit;        /* of the part that is being filled */
    size_t capacity;
    GLsync other_half_done; /* NULL if no draw has read the other half */
} Stream;

static inline bool stream_has_room(const Stream *stream, size_t count) {
    return count <= stream->limit - stream->end;
}

/* Gives it fresh storage, all in one part. The driver keeps the old for as long as draws need it. */
void stream_renew(Stream *stream, size_t capacity);

/* Maps room for `count` more texels, renewing the stream if it lacks that. Unless `count` is larger, the
 * stream then holds at most `most` texels. It stays bound to GL_ARRAY_BUFFER, for the caller to unmap. */
void *stream_map(Stream *stream, size_t count, size_t most, Error *error);

/* Follows a flush's draws. If another write like the last would not fit, it moves on to the other half. */
void stream_end_flush(Stream *stream);

void stream_delete(Stream *stream);
