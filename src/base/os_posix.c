#include "base/os.h"

#ifndef _WIN32

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#define st_mtim st_mtimespec
#elif defined(__linux__)
#include <sys/auxv.h>
#endif

bool os_file_status(const char *path, FileStatus *status) {
    struct stat entry;
    if (stat(path, &entry) != 0)
        return false;
    *status = (FileStatus){
        .kind = S_ISREG(entry.st_mode)   ? FILE_KIND_REGULAR
                : S_ISDIR(entry.st_mode) ? FILE_KIND_FOLDER
                                         : FILE_KIND_OTHER,
        .read_only = !(entry.st_mode & 0222),
        .size = entry.st_size,
        .modified = (int64_t)((uint64_t)entry.st_mtim.tv_sec * 1000000000 + (uint64_t)entry.st_mtim.tv_nsec),
    };
    return true;
}

FILE *os_open_to_read(const char *path) {
    return fopen(path, "rb");
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

void *os_map_system_file(const char *path, size_t *size) {
    char real[PATH_MAX];
    if (!realpath(path, real) || !(starts_with(real, "/usr/share/") || starts_with(real, "/System/")))
        return NULL;
    int file = open(real, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return NULL;
    struct stat entry;
    *size = fstat(file, &entry) == 0 ? (size_t)entry.st_size : 0;
    void *bytes = mmap(NULL, *size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    return bytes == MAP_FAILED ? NULL : bytes;
}

void os_unmap(void *bytes, size_t size) {
    munmap(bytes, size);
}

FILE *os_create_file(const char *path) {
    return fopen(path, "wbx");
}

FILE *os_open_memory(const void *bytes, size_t size) {
    return fmemopen((void *)bytes, size, "rb");
}

bool os_sync(FILE *stream) {
    return fsync(fileno(stream)) == 0;
}

bool os_replace_file(const char *from, const char *to) {
    struct stat old;
    if (stat(to, &old) == 0)
        chmod(from, old.st_mode & 0777);
    return rename(from, to) == 0;
}

void os_remove_file(const char *path) {
    remove(path);
}

char *os_real_path(const char *path) {
    return realpath(path, NULL);
}

bool os_list_folder(const char *path, bool (*visit)(const char *name, void *context), void *context) {
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    for (const struct dirent *entry = readdir(folder); entry && visit(entry->d_name, context);)
        entry = readdir(folder);
    closedir(folder);
    return true;
}

bool os_change_folder(const char *path) {
    return chdir(path) == 0;
}

void os_sleep(double seconds) {
    time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

char *os_program_path(void) {
#ifdef __APPLE__
    char path[PATH_MAX];
    return _NSGetExecutablePath(path, &(uint32_t){sizeof path}) == 0 ? os_real_path(path) : NULL;
#elif defined(__linux__)
    /* Unlike /proc/self/exe, this needs nothing mounted. NOLINTNEXTLINE(performance-no-int-to-ptr) */
    return os_real_path((const char *)getauxval(AT_EXECFN));
#else
    errno = ENOSYS;
    return NULL;
#endif
}

char *os_argument(int from_last, const char *given) {
    (void)from_last;
    return strdup(given);
}

#endif
