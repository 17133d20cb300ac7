#include "font/font_file.h"

#include "base/limits.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { LARGE_FILE_BYTES = 4 << 20, BLOCK_BYTES = 16 << 10 };

#if defined(__APPLE__)
#define MODIFIED_NANOSECONDS(status) ((status).st_mtimespec.tv_nsec)
#elif defined(_WIN32)
#define MODIFIED_NANOSECONDS(status) 0
#else
#define MODIFIED_NANOSECONDS(status) ((status).st_mtim.tv_nsec)
#endif

/* Tells one content of one file from any other. */
static bool read_stamp(FILE *stream, uint64_t stamp[STAMP_LENGTH]) {
    struct stat status;
    if (fstat(fileno(stream), &status) != 0)
        return false;
    uint64_t parts[STAMP_LENGTH] = {(uint64_t)status.st_size, status.st_dev, status.st_ino,
                                    (uint64_t)status.st_mtime, (uint64_t)MODIFIED_NANOSECONDS(status)};
    memcpy(stamp, parts, sizeof parts);
    return true;
}

static bool is_large(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && (status.st_mode & S_IFMT) == S_IFREG &&
           status.st_size >= LARGE_FILE_BYTES && status.st_size <= MAX_FILE_BYTES;
}

static bool open_large(FontFile *file, const char *path, Error *error) {
    file->stream = fopen(path, "rb");
    if (!file->stream || setvbuf(file->stream, NULL, _IONBF, 0) != 0 ||
        !read_stamp(file->stream, file->stamp))
        return FAIL(error, "cannot read '%s': %s", path, strerror(errno));
    file->bytes.size = file->stamp[STAMP_SIZE];
    file->bytes.data = allocate(file->bytes.size + 1, 1, error);
    file->has_block = allocate(file->bytes.size / BLOCK_BYTES + 1, sizeof *file->has_block, error);
    return file->bytes.data && file->has_block;
}

FontFile *font_file_open(const char *path, Error *error) {
    FontFile *file = allocate(1, sizeof *file, error);
    if (!file)
        return NULL;
    file->references = 1;
    if (is_large(path) ? open_large(file, path, error) : file_read(path, &file->bytes, error))
        return file;
    font_file_release(file);
    return NULL;
}

FontFile *font_file_copy(const void *data, size_t size, Error *error) {
    if (size > MAX_FILE_BYTES)
        return FAIL_NULL(error, "'data' is larger than the limit of %d MiB", MAX_FILE_BYTES >> 20);
    uint8_t *copy = allocate(size + 1, 1, error);
    FontFile *file = copy ? allocate(1, sizeof *file, error) : NULL;
    if (file)
        *file = (FontFile){.bytes = {memcpy(copy, data, size), size}, .references = 1};
    else
        free(copy);
    return file;
}

void font_file_release(FontFile *file) {
    if (!file || --file->references)
        return;
    if (file->stream)
        fclose(file->stream);
    free(file->has_block);
    free(file->bytes.data);
    free(file);
}

static bool read_at(FontFile *file, size_t start, void *into, size_t size) {
    return fseek(file->stream, (long)start, SEEK_SET) == 0 && fread(into, 1, size, file->stream) == size;
}

/* A file that was only touched or copied over again has the same start, where its tables' checksums are. */
static bool is_unchanged(FontFile *file) {
    uint64_t stamp[STAMP_LENGTH];
    uint8_t start[BLOCK_BYTES];
    if (!read_stamp(file->stream, stamp) || stamp[STAMP_SIZE] != file->bytes.size)
        return false;
    return memcmp(stamp, file->stamp, sizeof stamp) == 0 ||
           (read_at(file, 0, start, sizeof start) && memcmp(start, file->bytes.data, sizeof start) == 0);
}

static bool read_block(FontFile *file, size_t block) {
    size_t start = block * BLOCK_BYTES;
    size_t size = file->bytes.size - start < BLOCK_BYTES ? file->bytes.size - start : BLOCK_BYTES;
    file->has_block[block] = read_at(file, start, file->bytes.data + start, size) && is_unchanged(file);
    return file->has_block[block];
}

const uint8_t *font_file_at(FontFile *file, size_t offset, size_t size) {
    if (offset > file->bytes.size || size > file->bytes.size - offset)
        return NULL;
    for (size_t block = offset / BLOCK_BYTES; file->stream && block * BLOCK_BYTES < offset + size; block++)
        if (!file->has_block[block] && !read_block(file, block))
            return NULL;
    return file->bytes.data + offset;
}

bool font_file_read(FontFile *file, size_t offset, size_t size, void *into) {
    if (file->stream && size >= BLOCK_BYTES)
        return read_at(file, offset, into, size) && is_unchanged(file);
    const uint8_t *bytes = font_file_at(file, offset, size);
    if (bytes)
        memcpy(into, bytes, size);
    return bytes != NULL;
}

bool font_files_equal(const FontFile *a, const FontFile *b) {
    if (a == b)
        return true;
    if (a->stream || b->stream)
        return memcmp(a->stamp, b->stamp, sizeof a->stamp) == 0;
    return a->bytes.size == b->bytes.size && memcmp(a->bytes.data, b->bytes.data, a->bytes.size) == 0;
}
