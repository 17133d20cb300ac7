/* All that differs between operating systems: os_posix.c and os_windows.c each define these functions.
 * Paths are UTF-8 everywhere. A function that fails sets errno, and the caller frees any string. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef enum { FILE_KIND_REGULAR, FILE_KIND_FOLDER, FILE_KIND_OTHER } FileKind;

typedef struct {
    FileKind kind;
    bool read_only;
    int64_t size;
    int64_t modified; /* in nanoseconds since 1970 */
} FileStatus;

bool os_file_status(const char *path, FileStatus *status);

/* Other programs may replace or delete the file while it is open. */
FILE *os_open_to_read(const char *path);
/* Maps a file that came with the system into memory. NULL for any other file, which someone might overwrite
 * in place: a package manager only ever replaces one. */
void *os_map_system_file(const char *path, size_t *size);
void os_unmap(void *bytes, size_t size);
/* Fails with EEXIST if the name is taken. */
FILE *os_create_file(const char *path);
/* A stream that reads these bytes, for a library that takes nothing else. They must outlive it. */
FILE *os_open_memory(const void *bytes, size_t size);
/* Waits until a flushed stream is on the disk. */
bool os_sync(FILE *stream);

/* In one step, so that `to` is always whole. It keeps the permissions that it had. */
bool os_replace_file(const char *from, const char *to);
void os_remove_file(const char *path);
/* An absolute path with no links in it. */
char *os_real_path(const char *path);

/* Calls `visit` with each name in a folder, until it returns false. */
bool os_list_folder(const char *path, bool (*visit)(const char *name, void *context), void *context);
bool os_change_folder(const char *path);

/* A signal may cut it short. */
void os_sleep(double seconds);

/* The running program's file. Ask before the working folder changes. */
char *os_program_path(void);
/* An argument of the process in UTF-8, counted from 1 for the last. `given` is what `main` received for it,
 * which Windows has already squeezed into a code page. */
char *os_argument(int from_last, const char *given);
