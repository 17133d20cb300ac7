#include "base/os.h"

#ifdef _WIN32

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include <shellapi.h>

enum { LONGEST_PATH = 32768, SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

/* CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, which older mingw headers lack. */
enum { HIGH_RESOLUTION_TIMER = 2 };

/* A FILETIME counts steps of 100 ns since 1601. */
static const int64_t FILETIME_OF_1970 = 116444736000000000;

/* Passes on the result of a Win32 call, and sets errno if it failed. */
static bool checked(bool succeeded) {
    if (succeeded)
        return true;
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE: errno = ENOENT; break;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: errno = EEXIST; break;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT: errno = EACCES; break;
    case ERROR_SHARING_VIOLATION: errno = EBUSY; break;
    case ERROR_DIRECTORY: errno = ENOTDIR; break;
    case ERROR_DISK_FULL: errno = ENOSPC; break;
    case ERROR_NOT_ENOUGH_MEMORY: errno = ENOMEM; break;
    case ERROR_FILENAME_EXCED_RANGE: errno = ENAMETOOLONG; break;
    case ERROR_NO_UNICODE_TRANSLATION: errno = EILSEQ; break;
    case ERROR_INVALID_NAME: errno = EINVAL; break;
    default: errno = EIO;
    }
    return false;
}

static wchar_t *to_utf16(const char *text) {
    int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0);
    wchar_t *units = checked(count > 0) ? malloc((size_t)count * sizeof *units) : NULL;
    if (units)
        MultiByteToWideChar(CP_UTF8, 0, text, -1, units, count);
    return units;
}

static char *to_utf8(const wchar_t *units) {
    int size = WideCharToMultiByte(CP_UTF8, 0, units, -1, NULL, 0, NULL, NULL);
    char *text = checked(size > 0) ? malloc((size_t)size) : NULL;
    if (text)
        WideCharToMultiByte(CP_UTF8, 0, units, -1, text, size, NULL, NULL);
    return text;
}

/* NULL on failure. Only with backup semantics does a folder open too. */
static HANDLE open_handle(const char *path, DWORD access, DWORD creation) {
    wchar_t *name = to_utf16(path);
    if (!name)
        return NULL;
    HANDLE file = CreateFileW(name, access, SHARE_ALL, NULL, creation, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    bool opened = checked(file != INVALID_HANDLE_VALUE);
    free(name);
    return opened ? file : NULL;
}

/* Takes over the handle, which may be NULL. */
static FILE *stream_of(HANDLE file, const char *mode) {
    int descriptor = file ? _open_osfhandle((intptr_t)file, _O_BINARY) : -1;
    FILE *stream = descriptor >= 0 ? _fdopen(descriptor, mode) : NULL;
    if (!stream && descriptor >= 0)
        _close(descriptor);
    else if (!stream && file)
        CloseHandle(file);
    return stream;
}

static int64_t join_halves(DWORD high, DWORD low) {
    return (int64_t)((uint64_t)high << 32 | low);
}

bool os_file_status(const char *path, FileStatus *status) {
    HANDLE file = open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (!file)
        return false;
    BY_HANDLE_FILE_INFORMATION entry;
    *status = (FileStatus){.kind = FILE_KIND_OTHER};
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &entry)) {
        int64_t time = join_halves(entry.ftLastWriteTime.dwHighDateTime, entry.ftLastWriteTime.dwLowDateTime);
        *status = (FileStatus){
            .kind = entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_KIND_FOLDER : FILE_KIND_REGULAR,
            .read_only = entry.dwFileAttributes & FILE_ATTRIBUTE_READONLY,
            .size = join_halves(entry.nFileSizeHigh, entry.nFileSizeLow),
            .modified = (int64_t)((uint64_t)(time - FILETIME_OF_1970) * 100),
        };
    }
    CloseHandle(file);
    return true;
}

FILE *os_open_to_read(const char *path) {
    return stream_of(open_handle(path, GENERIC_READ, OPEN_EXISTING), "rb");
}

static bool is_in_windows_folder(const char *path) {
    wchar_t folder[MAX_PATH], full[MAX_PATH], *name = to_utf16(path);
    UINT length = GetWindowsDirectoryW(folder, MAX_PATH);
    DWORD full_length = name ? GetFullPathNameW(name, MAX_PATH, full, NULL) : 0;
    free(name);
    return length && length < full_length && full_length < MAX_PATH && full[length] == L'\\' &&
           _wcsnicmp(full, folder, length) == 0;
}

void *os_map_system_file(const char *path, size_t *size) {
    HANDLE file = is_in_windows_folder(path) ? open_handle(path, GENERIC_READ, OPEN_EXISTING) : NULL;
    if (!file)
        return NULL;
    *size = GetFileSize(file, NULL);
    HANDLE mapping = CreateFileMappingW(file, NULL, PAGE_READONLY, 0, 0, NULL);
    void *bytes = mapping ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0) : NULL;
    if (mapping)
        CloseHandle(mapping);
    CloseHandle(file);
    return bytes;
}

void os_unmap(void *bytes, size_t size) {
    (void)size;
    UnmapViewOfFile(bytes);
}

FILE *os_create_file(const char *path) {
    return stream_of(open_handle(path, GENERIC_WRITE, CREATE_NEW), "wb");
}

/* Windows has no streams in memory, and its tmpfile needs the right to write to the drive's root. */
FILE *os_open_memory(const void *bytes, size_t size) {
    wchar_t folder[MAX_PATH + 1], name[MAX_PATH + 1];
    if (!checked(GetTempPathW(MAX_PATH + 1, folder) && GetTempFileNameW(folder, L"bon", 0, name)))
        return NULL;
    HANDLE file = CreateFileW(name, GENERIC_READ | GENERIC_WRITE, 0, NULL, CREATE_ALWAYS,
                              FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
    FILE *stream = checked(file != INVALID_HANDLE_VALUE) ? stream_of(file, "w+b") : NULL;
    if (stream && (fwrite(bytes, 1, size, stream) != size || fseek(stream, 0, SEEK_SET) != 0)) {
        fclose(stream);
        return NULL;
    }
    return stream;
}

bool os_sync(FILE *stream) {
    return _commit(_fileno(stream)) == 0;
}

bool os_replace_file(const char *from, const char *to) {
    wchar_t *old_name = to_utf16(from), *new_name = to_utf16(to);
    bool moved = old_name && new_name && checked(MoveFileExW(old_name, new_name, MOVEFILE_REPLACE_EXISTING));
    free(old_name);
    free(new_name);
    return moved;
}

void os_remove_file(const char *path) {
    wchar_t *name = to_utf16(path);
    if (name)
        DeleteFileW(name);
    free(name);
}

/* The final name starts with \\?\, after which neither slashes nor ".." are understood. */
static wchar_t *without_prefix(wchar_t *name) {
    if (wcsncmp(name, L"\\\\?\\UNC\\", 8) == 0) {
        name[6] = L'\\';
        return name + 6;
    }
    return wcsncmp(name, L"\\\\?\\", 4) == 0 ? name + 4 : name;
}

char *os_real_path(const char *path) {
    HANDLE file = open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (!file)
        return NULL;
    wchar_t name[LONGEST_PATH];
    bool named = checked(GetFinalPathNameByHandleW(file, name, LONGEST_PATH, 0) > 0);
    CloseHandle(file);
    return named ? to_utf8(without_prefix(name)) : NULL;
}

bool os_list_folder(const char *path, bool (*visit)(const char *name, void *context), void *context) {
    size_t room = strlen(path) + sizeof "/*";
    char *pattern = malloc(room);
    if (!pattern)
        return false;
    snprintf(pattern, room, "%s/*", path);
    wchar_t *wide_pattern = to_utf16(pattern);
    free(pattern);
    if (!wide_pattern)
        return false;

    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide_pattern, &entry);
    bool ok = checked(search != INVALID_HANDLE_VALUE);
    free(wide_pattern);
    if (!ok)
        return false;
    for (bool more = true; more;) {
        char *name = to_utf8(entry.cFileName);
        ok = name != NULL;
        more = ok && visit(name, context) && FindNextFileW(search, &entry);
        free(name);
    }
    FindClose(search);
    return ok;
}

bool os_change_folder(const char *path) {
    wchar_t *name = to_utf16(path);
    bool changed = name && _wchdir(name) == 0;
    free(name);
    return changed;
}

/* Sleep waits for the scheduler's next tick, up to 16 ms, so a frame's pacing needs the finer timer. */
void os_sleep(double seconds) {
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION_TIMER, TIMER_ALL_ACCESS);
    LARGE_INTEGER from_now = {.QuadPart = -(LONGLONG)(seconds * 1e7)};
    if (timer && SetWaitableTimer(timer, &from_now, 0, NULL, NULL, FALSE))
        WaitForSingleObject(timer, INFINITE);
    else
        Sleep((DWORD)(seconds * 1e3));
    if (timer)
        CloseHandle(timer);
}

char *os_program_path(void) {
    wchar_t name[LONGEST_PATH];
    return checked(GetModuleFileNameW(NULL, name, LONGEST_PATH) > 0) ? to_utf8(name) : NULL;
}

char *os_argument(int from_last, const char *given) {
    int count = 0;
    wchar_t **words = CommandLineToArgvW(GetCommandLineW(), &count);
    char *word = words && from_last < count ? to_utf8(words[count - from_last]) : _strdup(given);
    LocalFree(words);
    return word;
}

#endif
