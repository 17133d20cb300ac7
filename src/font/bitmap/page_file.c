#include "font/bitmap/page_file.h"

#include "base/os.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unicode/ustring.h>

enum { LONGEST_NAME = 255, LONGEST_PATH = 4095 };

typedef struct {
    char text[LONGEST_PATH + 1];
} PagePath;

typedef struct {
    PageFile *file;
    const FileReader *reader;
    Error *error;
    bool has_failed;
} PageSearch;

/* True if the search is over: the file is read, or reading has failed. */
static bool try_path(PageSearch *search, const char *path) {
    const FileReader *reader = search->reader;
    Bytes *bytes = &search->file->bytes;
    search->has_failed = reader->read ? !reader->read(reader->context, path, bytes, search->error)
                                      : file_exists(path) && !file_read(path, bytes, search->error);
    if (bytes->data && !(search->file->path = strdup(path)))
        search->has_failed = !FAIL_MEMORY(search->error);
    return search->has_failed || bytes->data;
}

/* Empty if the result is too long. */
static void join(PagePath *path, const char *folder, size_t folder_length, const char *name,
                 size_t name_length) {
    if (folder_length + name_length > LONGEST_PATH)
        folder_length = name_length = 0;
    memmove(path->text, folder, folder_length);
    memmove(path->text + folder_length, name, name_length);
    path->text[folder_length + name_length] = 0;
}

static void append(PagePath *path, const char *name, size_t length) {
    join(path, path->text, strlen(path->text), name, length);
}

static bool equal_in_any_case(const char *a, const char *b, size_t b_length) {
    UChar wide[2][LONGEST_NAME + 1];
    int32_t lengths[2] = {0};
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(wide[0], LONGEST_NAME, &lengths[0], a, -1, &status);
    u_strFromUTF8(wide[1], LONGEST_NAME, &lengths[1], b, (int32_t)b_length, &status);
    return U_SUCCESS(status) && u_strCaseCompare(wide[0], lengths[0], wide[1], lengths[1], 0, &status) == 0;
}

typedef struct {
    const char *name;
    size_t length;
    char best[LONGEST_NAME + 1];
} NameSearch;

/* The best is the name as it is written, and else the first in order of those that match. */
static bool consider_entry(const char *entry, void *context) {
    NameSearch *search = context;
    bool is_exact = strlen(entry) == search->length && memcmp(entry, search->name, search->length) == 0;
    if (is_exact || (equal_in_any_case(entry, search->name, search->length) &&
                     (!*search->best || strcmp(entry, search->best) < 0)))
        snprintf(search->best, sizeof search->best, "%s", entry);
    return !is_exact;
}

static void append_as_on_disk(PagePath *folder, const char *name, size_t length) {
    NameSearch search = {name, length, ""};
    os_list_folder(*folder->text ? folder->text : ".", consider_entry, &search);
    append(folder, *search.best ? search.best : name, *search.best ? strlen(search.best) : length);
}

/* Archives do not know "." and "..". False if the name is neither, or there is no folder to leave. */
static bool follow_dots(PagePath *folder, const char *name, size_t length) {
    if (length > 2 || strspn(name, ".") < length)
        return false;
    size_t end = strlen(folder->text);
    if (length < 2)
        return true;
    if (end < 2 || folder->text[end - 2] == '.')
        return false;
    folder->text[end - 1] = 0;
    folder->text[path_last_part(folder->text) - folder->text] = 0;
    return true;
}

/* The path of `name` from the descriptor's folder. */
static void resolve(PagePath *path, const PageSearch *search, const char *font_path, const char *name,
                    bool in_any_case) {
    join(path, font_path, (size_t)(path_last_part(font_path) - font_path), "", 0);
    for (size_t length; *name; name += length + (name[length] == '/')) {
        length = strcspn(name, "/");
        if (search->reader->read && follow_dots(path, name, length))
            continue;
        (in_any_case ? append_as_on_disk : append)(path, name, length);
        append(path, "/", name[length] == '/');
    }
}

/* A reader's folders cannot be listed, so it is asked for the likely spellings: lower case, and the
 * descriptor's own name with the rest in lower case. */
static bool try_likely_cases(PageSearch *search, const char *font_path, const char *name) {
    PagePath lower, path;
    join(&lower, "", 0, name, strlen(name));
    for (char *at = lower.text; *at; at++)
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
    resolve(&path, search, font_path, lower.text, false);
    if (strcmp(lower.text, name) != 0 && try_path(search, path.text))
        return true;
    const char *own = path_last_part(font_path);
    size_t stem = strcspn(own, ".");
    join(&path, "", 0, own, stem);
    if (strlen(lower.text) < stem || !equal_in_any_case(path.text, name, stem) ||
        !memcmp(lower.text, own, stem))
        return false;
    memcpy(lower.text, own, stem);
    resolve(&path, search, font_path, lower.text, false);
    return try_path(search, path.text);
}

/* Most fonts are made on Windows or macOS, where a name's letter case does not matter. */
static bool try_beside(PageSearch *search, const char *font_path, const char *name, bool in_any_case) {
    if (in_any_case && search->reader->read)
        return try_likely_cases(search, font_path, name);
    PagePath path;
    resolve(&path, search, font_path, name, in_any_case);
    return try_path(search, path.text);
}

/* Exporters write paths that only their own machine has, so the name's last part is tried too. */
bool page_file_find(PageFile *file, const FileReader *reader, const char *name, bool is_given,
                    const char *font_path, Error *error) {
    *file = (PageFile){0};
    PageSearch search = {file, reader, error, false};
    const char *last = path_last_part(name);
    bool is_over = is_given && try_path(&search, name);
    for (int in_any_case = 0; !is_over && in_any_case < 2; in_any_case++)
        is_over = try_beside(&search, font_path, name, in_any_case) ||
                  (last != name && try_beside(&search, font_path, last, in_any_case)) ||
                  (name[0] == '/' && !in_any_case && try_path(&search, name));
    if (is_over)
        return !search.has_failed;
    if (is_given)
        return FAIL(error, "there is no file '%s', which 'pages' names", name);
    return FAIL(error,
                "its page '%.*s%s' is missing; put the image there, or name it with the 'pages' option",
                (int)(path_last_part(font_path) - font_path), font_path, last);
}
