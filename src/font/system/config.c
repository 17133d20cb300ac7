#include "font/system/config.h"

#ifdef _WIN32
#include "base/file.h"

#include <string.h>
#include <windows.h>

#define FONT_FOLDERS "<dir>WINDOWSFONTDIR</dir>"
#define CACHE_FOLDERS "<cachedir>LOCAL_APPDATA_FONTCONFIG_CACHE</cachedir>"
#else
#define FONT_FOLDERS                                                                                         \
    "<dir>/usr/share/fonts</dir><dir>/usr/local/share/fonts</dir><dir prefix='xdg'>fonts</dir>"              \
    "<dir>~/.fonts</dir><dir>/System/Library/Fonts</dir><dir>/Library/Fonts</dir><dir>~/Library/Fonts</dir>"
#define CACHE_FOLDERS "<cachedir>/var/cache/fontconfig</cachedir><cachedir prefix='xdg'>fontconfig</cachedir>"
#endif

#define CONFIGURATION(elements) ((const FcChar8 *)"<fontconfig>" elements "</fontconfig>")

/* Frees the list. */
static bool is_empty(FcStrList *list) {
    bool empty = !list || !FcStrListNext(list);
    if (list)
        FcStrListDone(list);
    return empty;
}

#ifdef _WIN32

/* Reads the one folder, through the cache. A folder in the configuration would be read with all below it. */
static void add_folder(FcConfig *config, const FcChar8 *folder) {
    FcCache *cache = FcDirCacheRead(folder, FcFalse, config);
    FcFontSet *fonts = cache ? FcCacheCopySet(cache) : NULL;
    for (int i = 0; fonts && i < fonts->nfont; i++)
        if (FcFontSetAdd(FcConfigGetFonts(config, FcSetSystem), fonts->fonts[i]))
            FcPatternReference(fonts->fonts[i]);
    if (fonts)
        FcFontSetDestroy(fonts);
    if (cache)
        FcDirCacheUnload(cache);
}

/* The registry has the paths of fonts outside the Windows folder, such as those installed for one user. */
static void add_registered_folders(FcConfig *config, HKEY root, FcStrSet *seen) {
    HKEY key;
    if (RegOpenKeyExW(root, L"Software\\Microsoft\\Windows NT\\CurrentVersion\\Fonts", 0, KEY_READ, &key) !=
        ERROR_SUCCESS)
        return;
    LSTATUS status = ERROR_SUCCESS;
    for (DWORD i = 0; status == ERROR_SUCCESS || status == ERROR_MORE_DATA; i++) {
        WCHAR name[1024], file[1024] = {0};
        char path[3 * COUNT_OF(file)];
        DWORD name_length = COUNT_OF(name), size = sizeof file - sizeof *file;
        status = RegEnumValueW(key, i, name, &name_length, NULL, NULL, (BYTE *)file, &size);
        if (status != ERROR_SUCCESS ||
            !WideCharToMultiByte(CP_UTF8, 0, file, -1, path, sizeof path, NULL, NULL))
            continue;
        path[path_last_part(path) - path] = 0;
        /* Fontconfig does not know the prefix that marks a long path. */
        FcChar8 *folder =
            *path ? FcStrCopyFilename((FcChar8 *)path + (strncmp(path, "\\\\?\\", 4) ? 0 : 4)) : NULL;
        if (folder && !FcStrSetMember(seen, folder) && FcStrSetAdd(seen, folder))
            add_folder(config, folder);
        FcStrFree(folder);
    }
    RegCloseKey(key);
}

static bool add_registered_fonts(FcConfig *config) {
    FcStrSet *seen = FcStrSetCreate();
    if (!seen)
        return false;
    add_registered_folders(config, HKEY_LOCAL_MACHINE, seen);
    add_registered_folders(config, HKEY_CURRENT_USER, seen);
    FcStrSetDestroy(seen);
    return true;
}

#else

static bool add_registered_fonts(FcConfig *config) {
    (void)config;
    return true;
}

#endif

/* These are the steps of FcInitLoadConfigAndFonts, which would print a line for each missing file. */
FcConfig *fontconfig_start(Error *error) {
    FcConfig *config = FcConfigCreate();
    bool is_configured =
        config && FcConfigParseAndLoad(config, NULL, FcFalse) && !is_empty(FcConfigGetConfigFiles(config));
    bool ok = is_configured ||
              (config && FcConfigParseAndLoadFromMemory(config, CONFIGURATION(FONT_FOLDERS), FcFalse));
    if (ok && is_empty(FcConfigGetCacheDirs(config)))
        ok = FcConfigParseAndLoadFromMemory(config, CONFIGURATION(CACHE_FOLDERS), FcFalse);
    if (ok && FcConfigBuildFonts(config) && (is_configured || add_registered_fonts(config)))
        return config;
    if (config)
        FcConfigDestroy(config);
    return FAIL_NULL(error, "cannot start fontconfig, which finds the system's fonts");
}
