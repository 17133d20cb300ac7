#include "font/system/system.h"

#include "font/synthetic.h"

typedef struct {
    const InstalledFont *font;
    Hinting hinting;
    bool aliased;
    Source *styles[4]; /* by added bold + 2 * added italic; all NULL if it cannot be opened */
} OpenFallback;

struct SystemFonts {
    FaceStore *faces;
    InstalledFonts *installed; /* NULL until the first search */
    Vec(OpenFallback) fallbacks;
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
    installed_fonts_free(system->installed);
    free(system);
}

static bool start(SystemFonts *system, Error *error) {
    return system->installed || (system->installed = installed_fonts_create(error));
}

static int integer_of(const InstalledFont *font, const char *property, int otherwise) {
    int value;
    return FcPatternGetInteger(font->pattern, property, 0, &value) == FcResultMatch ? value : otherwise;
}

static bool is_bold(const InstalledFont *font) {
    return integer_of(font, FC_WEIGHT, FC_WEIGHT_REGULAR) >= FC_WEIGHT_DEMIBOLD;
}

static NearestFace nearest_face(Source *source, const InstalledFont *font, const FamilyStyle *style) {
    return (NearestFace){source, style->bold && !is_bold(font),
                         style->italic && integer_of(font, FC_SLANT, FC_SLANT_ROMAN) == FC_SLANT_ROMAN};
}

static Source *open_installed(SystemFonts *system, const InstalledFont *font, FaceOptions options,
                              Error *error) {
    FcChar8 *path;
    if (FcPatternGetString(font->pattern, FC_FILE, 0, &path) != FcResultMatch)
        return FAIL_NULL(error, "fontconfig names no file for the font");
    options.index = integer_of(font, FC_INDEX, 0);
    /* The default instance of a variable font has no number, and may be the family's bold. */
    options.weight = is_bold(font) ? (float)FcWeightToOpenType(integer_of(font, FC_WEIGHT, 0)) : 0;
    return face_open_installed(system->faces, (const char *)path, &options, error);
}

static bool is_of_family(const InstalledFont *font, const char *family) {
    FcChar8 *name;
    for (int i = 0; FcPatternGetString(font->pattern, FC_FAMILY, i, &name) == FcResultMatch; i++)
        if (FcStrCmpIgnoreCase(name, (const FcChar8 *)family) == 0)
            return true;
    return false;
}

/* Fontconfig ranks every font, so its first could be of another family. */
static const InstalledFont *best_of_family(const Ranking *fonts, const char *family) {
    bool takes_any = is_generic_family(family);
    for (size_t i = 0; i < fonts->count; i++)
        if (takes_any || is_of_family(fonts->items[i], family))
            return fonts->items[i];
    return NULL;
}

bool system_open(SystemFonts *system, const FamilyStyle *style, const FaceOptions *options, NearestFace *face,
                 Error *error) {
    const Ranking *fonts = start(system, error)
                               ? installed_fonts_rank(system->installed, style, HB_LANGUAGE_INVALID, error)
                               : NULL;
    if (!fonts)
        return false;
    const InstalledFont *font = best_of_family(fonts, style->family);
    if (!font)
        return FAIL(
            error,
            "no font of the family '%s' is installed: install one, or ship a font file and use loadFont",
            style->family);
    *face = nearest_face(open_installed(system, font, *options, error), font, style);
    return face->source != NULL;
}

/* Opens the font once. One that is damaged or gone is passed over. */
static OpenFallback *open_fallback(SystemFonts *system, const InstalledFont *font,
                                   const FallbackRequest *request, Error *error) {
    for (size_t i = 0; i < system->fallbacks.count; i++) {
        OpenFallback *open = &system->fallbacks.items[i];
        if (open->font == font && open->hinting == request->hinting && open->aliased == request->aliased)
            return open;
    }
    if (!vec_reserve(&system->fallbacks, 1, error))
        return NULL;
    FaceOptions options = {.size = 16, .hinting = request->hinting, .aliased = request->aliased};
    Source *source = open_installed(system, font, options, error);
    if (!source && error_is_memory(error))
        return NULL;
    OpenFallback *fallback = &system->fallbacks.items[system->fallbacks.count++];
    *fallback = (OpenFallback){font, request->hinting, request->aliased, {source}};
    return fallback;
}

static bool charset_has(void *charset, uint32_t codepoint) {
    return FcCharSetHasChar(charset, codepoint);
}

/* Judges by what fontconfig has cached, so that few files are opened. */
static bool might_meet(const InstalledFont *font, Cluster cluster, Need need) {
    return (need > NEED_TEXT || !font->has_color == (need == NEED_TEXT)) &&
           cluster_is_covered(cluster, need, charset_has, font->characters);
}

static bool find_among(SystemFonts *system, const Ranking *fonts, const FallbackRequest *request,
                       Cluster cluster, Need need, Source **found, Error *error) {
    for (size_t i = 0; i < fonts->count && !*found; i++) {
        const InstalledFont *font = fonts->items[i];
        if (!installed_font_is_selected(system->installed, font) || !might_meet(font, cluster, need))
            continue;
        OpenFallback *fallback = open_fallback(system, font, request, error);
        if (!fallback)
            return false;
        bool suits = false;
        if (fallback->styles[0] && !source_suits(fallback->styles[0], cluster, need, &suits, error))
            return false;
        if (!suits)
            continue;
        NearestFace face = nearest_face(fallback->styles[0], font, request->style);
        Source **styled = &fallback->styles[face.lacks_bold + 2 * face.lacks_italic];
        if (!*styled && !(*styled = source_restyle(face.source, face.lacks_bold, face.lacks_italic, error)))
            return false;
        *found = *styled;
    }
    return true;
}

bool system_find(SystemFonts *system, const FallbackRequest *request, Cluster cluster, Need need,
                 Source **found, Error *error) {
    *found = NULL;
    bool has_any;
    cluster.count = need == NEED_BASE ? 1 : cluster.count;
    if (!start(system, error) || !installed_fonts_select(system->installed, cluster, &has_any, error))
        return false;
    if (!has_any)
        return true;
    const Ranking *fonts = installed_fonts_rank(system->installed, request->style, request->language, error);
    /* A character that is not asked for as an emoji is one only if no text font has it. */
    return fonts &&
           (need != NEED_WHOLE || find_among(system, fonts, request, cluster, NEED_TEXT, found, error)) &&
           find_among(system, fonts, request, cluster, need, found, error);
}
