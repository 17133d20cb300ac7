#include "base/file.h"

#include "base/limits.h"
#include "base/os.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FAIL_READ(error, path, reason) FAIL(error, "cannot read '%s': %s", path, reason)
#define FAIL_WRITE(error, path, reason) FAIL(error, "cannot write '%s': %s", path, reason)

/* Why the entry cannot serve as a file, or NULL. */
static const char *irregularity(const FileStatus *status) {
    if (status->kind == FILE_KIND_REGULAR)
        return NULL;
    return status->kind == FILE_KIND_FOLDER ? "it is a folder, not a file" : "it is not a regular file";
}

bool file_exists(const char *path) {
    FileStatus status;
    return os_file_status(path, &status) && !irregularity(&status);
}

bool file_read(const char *path, Bytes *bytes, Error *error) {
    *bytes = (Bytes){0};
    FileStatus status; /* before opening, which would block on a pipe */
    if (!os_file_status(path, &status))
        return FAIL_READ(error, path, strerror(errno));
    if (irregularity(&status))
        return FAIL_READ(error, path, irregularity(&status));
    if (status.size > MAX_FILE_BYTES)
        return FAIL(error, "cannot read '%s': it is larger than the limit of %d MiB", path,
                    MAX_FILE_BYTES >> 20);

    FILE *stream = os_open_to_read(path);
    if (!stream)
        return FAIL_READ(error, path, strerror(errno));
    uint8_t *data = malloc((size_t)status.size + 1);
    size_t size = data ? fread(data, 1, (size_t)status.size, stream) : 0;
    if (data)
        data[size] = 0;
    bool ok = (data || FAIL_MEMORY(error)) && (!ferror(stream) || FAIL_READ(error, path, strerror(errno)));
    fclose(stream);
    if (ok)
        *bytes = (Bytes){data, size};
    else
        free(data);
    return ok;
}

/* Creates a file beside `file->path` under a name that nothing has. NULL, with errno set, on failure. */
static FILE *create_temporary(StagedFile *file) {
    size_t room = strlen(file->path) + sizeof ".999.tmp";
    char *name = malloc(room);
    for (int attempt = 0; name && attempt < 1000; attempt++) {
        snprintf(name, room, "%s.%d.tmp", file->path, attempt);
        FILE *stream = os_create_file(name);
        if (stream) {
            file->temporary = name;
            return stream;
        }
        if (errno != EEXIST)
            break;
    }
    free(name);
    return NULL;
}

/* Closes the stream. 0, or the reason for failure. */
static int write_and_close(FILE *stream, const void *data, size_t size) {
    bool written = fwrite(data, 1, size, stream) == size && fflush(stream) == 0 && os_sync(stream);
    int reason = written ? 0 : errno;
    return fclose(stream) != 0 && written ? errno : reason;
}

bool file_stage(StagedFile *file, const char *path, const void *data, size_t size, Error *error) {
    *file = (StagedFile){0};
    FileStatus old;
    bool replaces = os_file_status(path, &old);
    if (replaces && irregularity(&old))
        return FAIL_WRITE(error, path, irregularity(&old));
    if (replaces && old.read_only)
        return FAIL_WRITE(error, path, "it is read-only");

    /* A link stays a link. */
    file->path = replaces ? os_real_path(path) : strdup(path);
    FILE *stream = file->path ? create_temporary(file) : NULL;
    int reason = stream ? write_and_close(stream, data, size) : errno;
    if (!stream || reason) {
        file_discard(file);
        return FAIL_WRITE(error, path, strerror(reason));
    }
    return true;
}

bool file_commit(StagedFile *file, Error *error) {
    bool ok = os_replace_file(file->temporary, file->path) || FAIL_WRITE(error, file->path, strerror(errno));
    if (ok) {
        free(file->temporary);
        file->temporary = NULL;
    }
    file_discard(file);
    return ok;
}

void file_discard(StagedFile *file) {
    if (file->temporary)
        os_remove_file(file->temporary);
    free(file->temporary);
    free(file->path);
    *file = (StagedFile){0};
}

bool file_write(const char *path, const void *data, size_t size, Error *error) {
    StagedFile file;
    return file_stage(&file, path, data, size, error) && file_commit(&file, error);
}

const char *path_last_part(const char *path) {
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\')
            path = at + 1;
    return path;
}
