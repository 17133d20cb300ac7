#include "font/system/request.h"

#include "base/compiler.h"

#include <stdlib.h>
#include <string.h>

typedef enum { GENERIC_SANS, GENERIC_SERIF, GENERIC_MONOSPACE, GENERIC_EMOJI, GENERIC_NONE } Generic;

static Generic generic_named(const FcChar8 *family) {
    static const struct {
        const char *name;
        Generic generic;
    } names[] = {{"sans", GENERIC_SANS},   {"sans-serif", GENERIC_SANS},     {"system-ui", GENERIC_SANS},
                 {"serif", GENERIC_SERIF}, {"monospace", GENERIC_MONOSPACE}, {"mono", GENERIC_MONOSPACE},
                 {"emoji", GENERIC_EMOJI}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (FcStrCmpIgnoreCase(family, (const FcChar8 *)names[i].name) == 0)
            return names[i].generic;
    return GENERIC_NONE;
}

bool is_generic_family(const char *family) {
    return generic_named((const FcChar8 *)family) != GENERIC_NONE;
}

/* The families that come with Windows, macOS and Linux. They are asked for after those that the configuration
 * names, so they matter only where it is silent. */
static const char *const generic_families[] = {
    [GENERIC_SANS] = "Segoe UI,Helvetica Neue,Noto Sans,DejaVu Sans,Arial,Liberation Sans,Roboto,Tahoma",
    [GENERIC_SERIF] = "Times New Roman,Noto Serif,DejaVu Serif,Liberation Serif,Georgia,Times",
    [GENERIC_MONOSPACE] = "Consolas,Menlo,DejaVu Sans Mono,Noto Sans Mono,Liberation Mono,Courier New",
    [GENERIC_EMOJI] = "Segoe UI Emoji,Apple Color Emoji,Noto Color Emoji,Twemoji Mozilla",
};
static const char script_families[] =
    "Segoe UI,Nirmala UI,Leelawadee UI,Ebrima,Gadugi,Myanmar Text,Segoe UI Symbol,"
    "Noto Sans Symbols,Noto Sans Symbols2,Noto Sans Math";

static const struct {
    const char *language; /* as fontconfig names it */
    const char *marks;    /* the words of a family's name that stand for the region */
    const char *monospace, *sans, *serif;
} han_regions[] = {
    [HAN_JAPAN] =
        {"ja", " JP J ", "Noto Sans Mono CJK JP",
         "Noto Sans CJK JP,Noto Sans JP,Source Han Sans JP,Yu Gothic UI,Meiryo,MS Gothic,Hiragino Sans",
         "Noto Serif CJK JP,Noto Serif JP,Source Han Serif JP,Yu Mincho,MS Mincho,Hiragino Mincho ProN"},
    [HAN_KOREA] = {"ko", " KR K ", "Noto Sans Mono CJK KR",
                   "Noto Sans CJK KR,Noto Sans KR,Source Han Sans KR,Malgun Gothic,Apple SD Gothic Neo",
                   "Noto Serif CJK KR,Noto Serif KR,Source Han Serif KR,Batang,AppleMyungjo"},
    [HAN_CHINA] = {"zh-cn", " SC CN GB ", "Noto Sans Mono CJK SC",
                   "Noto Sans CJK SC,Noto Sans SC,Source Han Sans CN,Microsoft YaHei,PingFang SC",
                   "Noto Serif CJK SC,Noto Serif SC,Source Han Serif CN,SimSun,Songti SC"},
    [HAN_TAIWAN] = {"zh-tw", " TC TW ", "Noto Sans Mono CJK TC",
                    "Noto Sans CJK TC,Noto Sans TC,Source Han Sans TW,Microsoft JhengHei,PingFang TC",
                    "Noto Serif CJK TC,Noto Serif TC,Source Han Serif TW,PMingLiU,Songti TC"},
    [HAN_HONG_KONG] =
        {"zh-hk", " HK HC ", "Noto Sans Mono CJK HK",
         "Noto Sans CJK HK,Noto Sans HK,Source Han Sans HK,PingFang HK,Noto Sans CJK TC,Microsoft JhengHei",
         "Noto Serif CJK HK,Noto Serif HK,Source Han Serif HK,Noto Serif CJK TC,MingLiU_HKSCS"},
};

HanRegion han_region_of_language(const LikelyTag *tag) {
    if (strcmp(tag->script, "Hant") == 0)
        return strcmp(tag->region, "HK") == 0 || strcmp(tag->region, "MO") == 0 ? HAN_HONG_KONG : HAN_TAIWAN;
    if (strcmp(tag->script, "Hans") == 0)
        return HAN_CHINA;
    return strcmp(tag->language, "ja") == 0   ? HAN_JAPAN
           : strcmp(tag->language, "ko") == 0 ? HAN_KOREA
                                              : HAN_NONE;
}

HanRegion han_region_of_font(const FcPattern *font) {
    FcChar8 *family;
    if (FcPatternGetString(font, FC_FAMILY, 0, &family) != FcResultMatch)
        return HAN_NONE;
    for (const char *word = strchr((const char *)family, ' '); word; word = strchr(word + 1, ' ')) {
        char mark[sizeof " JP "] = "";
        size_t length = strcspn(word + 1, " ");
        if (length < 1 || length > 2)
            continue;
        memcpy(mark, word, length + 1);
        mark[length + 1] = ' ';
        for (HanRegion region = HAN_JAPAN; region <= HAN_HONG_KONG; region++)
            if (strstr(han_regions[region].marks, mark))
                return region;
    }
    return HAN_NONE;
}

bool covers_han_region(const FcPattern *font, HanRegion region) {
    FcLangSet *languages;
    return FcPatternGetLangSet(font, FC_LANG, 0, &languages) == FcResultMatch &&
           FcLangSetHasLang(languages, (const FcChar8 *)han_regions[region].language) == FcLangEqual;
}

static bool add_family(FcPattern *request, const FcChar8 *name) {
    return FcPatternAddWeak(request, FC_FAMILY, (FcValue){FcTypeString, {.s = name}}, FcTrue);
}

static bool add_families(FcPattern *request, const char *list) {
    for (size_t length; *list; list += length + (list[length] == ',')) {
        FcChar8 name[32] = "";
        length = strcspn(list, ",");
        if (!add_family(request, memcpy(name, list, length)))
            return false;
    }
    return true;
}

static bool add_han_families(FcPattern *request, HanRegion region, Generic generic) {
    return !region ||
           ((generic != GENERIC_MONOSPACE || add_families(request, han_regions[region].monospace)) &&
            (generic != GENERIC_SERIF || add_families(request, han_regions[region].serif)) &&
            add_families(request, han_regions[region].sans));
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Adds the installed families that start with `prefix` in the order of their names. Fontconfig would leave
 * them in the order in which it met their files, which differs from one machine to the next. */
static bool add_installed_families(FcPattern *request, const FcFontSet *fonts, const char *prefix) {
    const char **names = (const char **)malloc(((size_t)fonts->nfont + 1) * sizeof *names);
    if (!names)
        return false;
    size_t count = 0;
    for (int i = 0; i < fonts->nfont; i++) {
        FcChar8 *name;
        if (FcPatternGetString(fonts->fonts[i], FC_FAMILY, 0, &name) == FcResultMatch &&
            strncmp((char *)name, prefix, strlen(prefix)) == 0 &&
            !(*prefix && han_region_of_font(fonts->fonts[i])))
            names[count++] = (char *)name;
    }
    qsort((void *)names, count, sizeof *names, compare_names);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = (i && strcmp(names[i - 1], names[i]) == 0) || add_family(request, (const FcChar8 *)names[i]);
    free((void *)names);
    return ok;
}

/* The configuration has put a family's kind after its name, if it knows the family. */
static Generic generic_of(const FcPattern *request) {
    FcChar8 *family;
    for (int i = 0; FcPatternGetString(request, FC_FAMILY, i, &family) == FcResultMatch; i++)
        if (generic_named(family) != GENERIC_NONE)
            return generic_named(family);
    return GENERIC_SANS;
}

static bool add_usual_families(FcPattern *request, const FcFontSet *fonts, Generic generic,
                               HanRegion region) {
    bool ok = add_families(request, generic_families[generic]) &&
              (generic != GENERIC_EMOJI || add_families(request, generic_families[GENERIC_SANS])) &&
              add_han_families(request, region, generic) && add_families(request, script_families);
    /* The fonts for Mongolian and Yi have East Asian punctuation too, in forms of their own. */
    for (HanRegion other = HAN_JAPAN; ok && other <= HAN_HONG_KONG; other++)
        ok = other == region || add_han_families(request, other, generic);
    return ok &&
           add_installed_families(request, fonts, generic == GENERIC_SERIF ? "Noto Serif " : "Noto Sans ") &&
           (generic != GENERIC_EMOJI || FcPatternAddBool(request, FC_COLOR, FcTrue)) &&
           (generic == GENERIC_MONOSPACE ? FcPatternAddInteger(request, FC_SPACING, FC_MONO)
                                         : add_installed_families(request, fonts, ""));
}

static bool add_language(FcPattern *request, const char *language) {
    return !*language || FcPatternAddString(request, FC_LANG, (const FcChar8 *)language);
}

/* FcDefaultSubstitute would add the rest of these, but it also reads the locale, and from version 2.18 loads
 * the configuration a second time. */
static FcPattern *describe_style(const char *family, bool bold, bool italic) {
    return FcPatternBuild(NULL, FC_FAMILY, FcTypeString, family,                               //
                          FC_WEIGHT, FcTypeInteger, bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR, //
                          FC_SLANT, FcTypeInteger, italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN,  //
                          FC_WIDTH, FcTypeInteger, FC_WIDTH_NORMAL,                            //
                          FC_PIXEL_SIZE, FcTypeDouble, 12.5,                                   //
                          FC_FONTVERSION, FcTypeInteger, 0x7FFFFFFF,                           //
                          FC_VARIABLE, FcTypeBool, FcFalse,                                    //
                          FC_DECORATIVE, FcTypeBool, FcFalse,                                  //
                          FC_SYMBOL, FcTypeBool, FcFalse, (char *)NULL);
}

FcPattern *fontconfig_request(FcConfig *config, const FcFontSet *fonts, const char *family, bool bold,
                              bool italic, const LikelyTag *tag) {
    FcPattern *request = describe_style(*family ? family : "sans-serif", bold, italic);
    HanRegion region = han_region_of_language(tag);
    /* "und", for undetermined, keeps fontconfig from adding the languages of the user's locale. */
    bool ok = request && add_language(request, region ? han_regions[region].language : tag->language) &&
              add_language(request, "en") && add_language(request, "und") &&
              FcConfigSubstitute(config, request, FcMatchPattern);
    Generic named = generic_named((const FcChar8 *)family);
    if (ok && add_usual_families(request, fonts, named != GENERIC_NONE ? named : generic_of(request), region))
        return request;
    if (request)
        FcPatternDestroy(request);
    return NULL;
}
