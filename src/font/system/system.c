#include "font/system/system.h"

#include "font/font_file.h"
#include "font/synthetic.h"

#include <fontconfig/fontconfig.h>
#include <string.h>
#include <unicode/uloc.h>

enum { KEPT_RANKING_COUNT = 16 };

/* Every installed font, best first for a style and a language. */
typedef struct {
    SystemStyle style;
    hb_language_t language;
    FcFontSet *fonts;
} Ranking;

typedef struct {
    const FcPattern *pattern; /* the configuration's own, and so the same in every ranking */
    Hinting hinting;
    bool aliased;
    Source *styles[4]; /* by synthetic bold + 2 * synthetic italic; all NULL if it cannot be opened */
} Fallback;

struct SystemFonts {
    FaceStore *faces;
    FcConfig *config;
    Ranking rankings[KEPT_RANKING_COUNT];
    unsigned next_ranking;
    Vec(Fallback) fallbacks;
};

SystemFonts *system_fonts_create(FaceStore *faces, Error *error) {
    SystemFonts *system = allocate(1, sizeof *system, error);
    if (system)
        system->faces = faces;
    return system;
}

void system_fonts_free(SystemFonts *system) {
    if (!system)
        return;
    for (size_t i = 0; i < system->fallbacks.count; i++)
        for (size_t style = 0; style < COUNT_OF(system->fallbacks.items[i].styles); style++)
            source_release(system->fallbacks.items[i].styles[style]);
    vec_free(&system->fallbacks);
    for (int i = 0; i < KEPT_RANKING_COUNT; i++)
        if (system->rankings[i].fonts)
            FcFontSetDestroy(system->rankings[i].fonts);
    if (system->config)
        FcConfigDestroy(system->config);
    free(system);
}

/* Fontconfig wants a bare language, but knows Chinese by region: "ko-KR" is "ko", and "zh-Hant" is "zh-tw".
 */
static bool add_language(FcPattern *request, hb_language_t language) {
    char given[ULOC_FULLNAME_CAPACITY] = "", likely[ULOC_FULLNAME_CAPACITY] = "",
         bare[ULOC_LANG_CAPACITY] = "";
    UErrorCode status = U_ZERO_ERROR;
    uloc_forLanguageTag(hb_language_to_string(language), given, sizeof given - 1, NULL, &status);
    uloc_addLikelySubtags(given, likely, sizeof likely - 1, &status);
    uloc_getLanguage(given, bare, sizeof bare - 1, &status);
    const char *name = bare;
    if (strstr(likely, "_Hans"))
        name = "zh-cn";
    else if (strstr(likely, "_Hant"))
        name = strstr(likely, "_HK") || strstr(likely, "_MO") ? "zh-hk" : "zh-tw";
    return U_FAILURE(status) || !*name || FcPatternAddString(request, FC_LANG, (const FcChar8 *)name);
}

static FcPattern *create_request(SystemFonts *system, const SystemStyle *style, hb_language_t language,
                                 Error *error) {
    if (!system->config && !(system->config = FcInitLoadConfigAndFonts()))
        return FAIL_NULL(error, "cannot start fontconfig, which finds the system's fonts");
    FcPattern *request = FcPatternBuild(
        NULL, FC_FAMILY, FcTypeString, *style->family ? style->family : "sans-serif", FC_WEIGHT,
        FcTypeInteger, style->bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR, FC_SLANT, FcTypeInteger,
        style->italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN, FC_VARIABLE, FcTypeBool, FcFalse, (char *)NULL);
    if (request && (!language || add_language(request, language)) &&
        FcConfigSubstitute(system->config, request, FcMatchPattern)) {
        FcDefaultSubstitute(request);
        return request;
    }
    if (request)
        FcPatternDestroy(request);
    return FAIL_NULL(error, "out of memory");
}

static int integer_of(const FcPattern *font, const char *property, int otherwise) {
    int value;
    return FcPatternGetInteger(font, property, 0, &value) == FcResultMatch ? value : otherwise;
}

static bool lacks_bold(const FcPattern *font, const SystemStyle *style) {
    return style->bold && integer_of(font, FC_WEIGHT, FC_WEIGHT_REGULAR) < FC_WEIGHT_DEMIBOLD;
}

static bool lacks_italic(const FcPattern *font, const SystemStyle *style) {
    return style->italic && integer_of(font, FC_SLANT, FC_SLANT_ROMAN) == FC_SLANT_ROMAN;
}

static Source *open_installed(SystemFonts *system, const FcPattern *font, FaceOptions options, Error *error) {
    FcChar8 *path;
    if (FcPatternGetString(font, FC_FILE, 0, &path) != FcResultMatch)
        return FAIL_NULL(error, "fontconfig names no file for the font");
    FontFile *file = font_file_open((const char *)path, error);
    options.index = integer_of(font, FC_INDEX, 0);
    Source *source = file ? face_open(system->faces, file, &options, error) : NULL;
    if (file && !source)
        error_prefix(error, "cannot load font '%s'", path);
    font_file_release(file);
    return source;
}

static bool is_generic(const char *family) {
    static const char *const names[] = {"sans", "sans-serif", "serif", "monospace",
                                        "mono", "system-ui",  "emoji"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (FcStrCmpIgnoreCase((const FcChar8 *)family, (const FcChar8 *)names[i]) == 0)
            return true;
    return false;
}

static bool is_of_family(const FcPattern *font, const char *family) {
    FcChar8 *name;
    for (int i = 0; FcPatternGetString(font, FC_FAMILY, i, &name) == FcResultMatch; i++)
        if (FcStrCmpIgnoreCase(name, (const FcChar8 *)family) == 0)
            return true;
    return false;
}

/* Fontconfig ranks every font, so that its first could quietly be of another family. */
static const FcPattern *best_of_family(const FcFontSet *fonts, const char *family) {
    for (int i = 0; i < fonts->nfont; i++)
        if (is_generic(family) || is_of_family(fonts->fonts[i], family))
            return fonts->fonts[i];
    return NULL;
}

static const FcFontSet *ranking_for(SystemFonts *system, const SystemStyle *style, hb_language_t language,
                                    Error *error) {
    for (int i = 0; i < KEPT_RANKING_COUNT; i++) {
        const Ranking *kept = &system->rankings[i];
        if (kept->fonts && kept->language == language && kept->style.bold == style->bold &&
            kept->style.italic == style->italic && strcmp(kept->style.family, style->family) == 0)
            return kept->fonts;
    }
    FcPattern *request = create_request(system, style, language, error);
    if (!request)
        return NULL;
    FcResult result;
    FcFontSet *fonts = FcFontSort(system->config, request, FcFalse, NULL, &result);
    FcPatternDestroy(request);
    if (!fonts)
        return FAIL_NULL(error, "out of memory");
    Ranking *ranking = &system->rankings[system->next_ranking++ % KEPT_RANKING_COUNT];
    if (ranking->fonts)
        FcFontSetDestroy(ranking->fonts);
    *ranking = (Ranking){*style, language, fonts};
    return fonts;
}

Source *system_open(SystemFonts *system, const SystemStyle *style, FaceOptions options, Source **plain,
                    Error *error) {
    const FcFontSet *fonts = ranking_for(system, style, HB_LANGUAGE_INVALID, error);
    if (!fonts)
        return NULL;
    const FcPattern *font = best_of_family(fonts, style->family);
    *plain = font ? open_installed(system, font, options, error)
                  : FAIL_NULL(error,
                              "no font of the family '%s' is installed: install one, or ship a font file "
                              "and use loadFont",
                              style->family);
    Source *source =
        *plain ? synthetic_create(*plain, lacks_bold(font, style), lacks_italic(font, style), error) : NULL;
    if (!source) {
        source_release(*plain);
        *plain = NULL;
    }
    return source;
}

/* Opens the font once. One that is damaged or gone is passed over. */
static Fallback *fallback_for(SystemFonts *system, const FcPattern *font, const SystemStyle *style,
                              Error *error) {
    for (size_t i = 0; i < system->fallbacks.count; i++) {
        Fallback *open = &system->fallbacks.items[i];
        if (open->pattern == font && open->hinting == style->hinting && open->aliased == style->aliased)
            return open;
    }
    if (!vec_reserve(&system->fallbacks, 1, error))
        return NULL;
    FaceOptions options = {.size = 16, .hinting = style->hinting, .aliased = style->aliased};
    Source *source = open_installed(system, font, options, error);
    if (!source && error_is_memory(error))
        return NULL;
    Fallback *fallback = &system->fallbacks.items[system->fallbacks.count++];
    *fallback = (Fallback){font, style->hinting, style->aliased, {source}};
    return fallback;
}

static bool charset_has(void *charset, uint32_t codepoint) {
    return FcCharSetHasChar(charset, codepoint);
}

/* Judges by what fontconfig has cached, so that few files are opened. */
static bool might_meet(const FcPattern *font, Cluster cluster, Need need) {
    FcBool colored = FcFalse;
    FcCharSet *charset;
    FcPatternGetBool(font, FC_COLOR, 0, &colored);
    return (need > NEED_TEXT || !colored == (need == NEED_TEXT)) &&
           FcPatternGetCharSet(font, FC_CHARSET, 0, &charset) == FcResultMatch &&
           cluster_is_covered(cluster, need, charset_has, charset);
}

static bool find_among(SystemFonts *system, const FcFontSet *fonts, const SystemStyle *style, Cluster cluster,
                       Need need, Source **found, Error *error) {
    for (int i = 0; i < fonts->nfont && !*found; i++) {
        const FcPattern *font = fonts->fonts[i];
        if (!might_meet(font, cluster, need))
            continue;
        Fallback *fallback = fallback_for(system, font, style, error);
        if (!fallback)
            return false;
        bool suits = false;
        if (fallback->styles[0] && !source_suits(fallback->styles[0], cluster, need, &suits, error))
            return false;
        if (!suits)
            continue;
        bool bold = lacks_bold(font, style), italic = lacks_italic(font, style);
        Source **styled = &fallback->styles[bold + 2 * italic];
        if (!*styled && !(*styled = synthetic_create(fallback->styles[0], bold, italic, error)))
            return false;
        *found = *styled;
    }
    return true;
}

bool system_find(SystemFonts *system, const SystemStyle *style, hb_language_t language, Cluster cluster,
                 Need need, Source **found, Error *error) {
    *found = NULL;
    const FcFontSet *fonts = ranking_for(system, style, language, error);
    /* A character that is not asked for as an emoji is one only if no text font has it. */
    return fonts &&
           (need != NEED_WHOLE || find_among(system, fonts, style, cluster, NEED_TEXT, found, error)) &&
           find_among(system, fonts, style, cluster, need, found, error);
}
