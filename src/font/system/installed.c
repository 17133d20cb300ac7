#include "font/system/installed.h"

#include "font/system/config.h"

#include <string.h>

enum { KEPT_RANKING_COUNT = 16, PAGE_BITS = 8 };

/* The characters that one set has among 256 code points. */
typedef struct {
    FcChar32 bits[FC_CHARSET_MAP_SIZE];
    uint32_t set;
    uint32_t next; /* one more than the place of another set's part of the same page, or 0 */
} SetPage;

typedef struct {
    FamilyStyle style;
    hb_language_t language;
    Ranking fonts;
    bool is_made;
} KeptRanking;

struct InstalledFonts {
    FcConfig *config;
    Vec(InstalledFont) fonts;
    Map place_of; /* from a pattern's address to its place in `fonts` */
    KeptRanking rankings[KEPT_RANKING_COUNT];
    unsigned next_ranking;

    Vec(const FcCharSet *) sets;
    Vec(SetPage) pages;
    Map first_page;   /* from a page's number to one more than a place in `pages` */
    uint8_t *matches; /* by set: how many characters of the selected cluster it has. NULL until indexed */
    uint8_t needed;   /* how many make it selected */
};

static bool add_font(InstalledFonts *installed, const FcPattern *pattern, Map *set_numbers, Error *error) {
    InstalledFont font = {.pattern = pattern};
    FcBool has_color = FcFalse;
    FcPatternGetBool(pattern, FC_COLOR, 0, &has_color);
    FcPatternGetCharSet(pattern, FC_CHARSET, 0, &font.characters);
    const uint64_t *known = map_find(set_numbers, (uintptr_t)font.characters);
    font.has_color = has_color;
    font.set = (uint32_t)(known ? *known : installed->sets.count);
    return (known || (map_put(set_numbers, (uintptr_t)font.characters, font.set, error) &&
                      vec_push(&installed->sets, error, font.characters))) &&
           map_put(&installed->place_of, (uintptr_t)pattern, installed->fonts.count, error) &&
           vec_push(&installed->fonts, error, font);
}

InstalledFonts *installed_fonts_create(Error *error) {
    InstalledFonts *installed = allocate(1, sizeof *installed, error);
    bool ok = installed && (installed->config = fontconfig_start(error));
    const FcFontSet *fonts = ok ? FcConfigGetFonts(installed->config, FcSetSystem) : NULL;
    Map set_numbers = {0};
    for (int i = 0; ok && fonts && i < fonts->nfont; i++)
        ok = add_font(installed, fonts->fonts[i], &set_numbers, error);
    map_free(&set_numbers);
    if (ok)
        return installed;
    installed_fonts_free(installed);
    return NULL;
}

void installed_fonts_free(InstalledFonts *installed) {
    if (!installed)
        return;
    for (int i = 0; i < KEPT_RANKING_COUNT; i++)
        vec_free(&installed->rankings[i].fonts);
    vec_free(&installed->fonts);
    vec_free(&installed->sets);
    vec_free(&installed->pages);
    map_free(&installed->place_of);
    map_free(&installed->first_page);
    free(installed->matches);
    if (installed->config)
        FcConfigDestroy(installed->config);
    free(installed);
}

/* The place of the first font for `region` that is named for `mark`, or the list's length. */
static size_t find_han_font(const Ranking *fonts, HanRegion region, HanRegion mark) {
    size_t at = 0;
    while (at < fonts->count && (han_region_of_font(fonts->items[at]->pattern) != mark ||
                                 !covers_han_region(fonts->items[at]->pattern, region)))
        at++;
    return at;
}

/* A font that is made for another region gives way to one for this region, or for none in particular. */
static void prefer_han_region(Ranking *fonts, HanRegion region) {
    size_t first = 0;
    while (first < fonts->count && !covers_han_region(fonts->items[first]->pattern, region))
        first++;
    if (first == fonts->count || !han_region_of_font(fonts->items[first]->pattern))
        return;
    size_t best = find_han_font(fonts, region, region);
    if (best == fonts->count && region >= HAN_TAIWAN)
        best = find_han_font(fonts, region, region == HAN_TAIWAN ? HAN_HONG_KONG : HAN_TAIWAN);
    if (best == fonts->count)
        best = find_han_font(fonts, region, HAN_NONE);
    for (const InstalledFont *moved; best < fonts->count && best > first; best--) {
        moved = fonts->items[best];
        fonts->items[best] = fonts->items[best - 1];
        fonts->items[best - 1] = moved;
    }
}

static bool rank(InstalledFonts *installed, KeptRanking *kept, Error *error) {
    LikelyTag tag = likely_tag(kept->language);
    const FamilyStyle *style = &kept->style;
    kept->fonts.count = 0;
    if (!vec_reserve(&kept->fonts, installed->fonts.count, error))
        return false;
    if (!installed->fonts.count)
        return true;
    const FcFontSet *all = FcConfigGetFonts(installed->config, FcSetSystem);
    FcPattern *request =
        fontconfig_request(installed->config, all, style->family, style->bold, style->italic, &tag);
    if (!request)
        return FAIL_MEMORY(error);
    FcFontSet *sorted = FcFontSort(installed->config, request, FcFalse, NULL, &(FcResult){FcResultMatch});
    FcPatternDestroy(request);
    if (!sorted)
        return FAIL_MEMORY(error);
    for (int i = 0; i < sorted->nfont && kept->fonts.count < installed->fonts.count; i++) {
        const uint64_t *place = map_find(&installed->place_of, (uintptr_t)sorted->fonts[i]);
        if (place)
            kept->fonts.items[kept->fonts.count++] = &installed->fonts.items[*place];
    }
    FcFontSetDestroy(sorted);
    /* With no language to go by, every system gives the Japanese forms, which come first in a collection. */
    HanRegion region = han_region_of_language(&tag);
    prefer_han_region(&kept->fonts, region ? region : HAN_JAPAN);
    return true;
}

const Ranking *installed_fonts_rank(InstalledFonts *installed, const FamilyStyle *style,
                                    hb_language_t language, Error *error) {
    for (int i = 0; i < KEPT_RANKING_COUNT; i++) {
        const KeptRanking *kept = &installed->rankings[i];
        if (kept->is_made && kept->language == language && kept->style.bold == style->bold &&
            kept->style.italic == style->italic && strcmp(kept->style.family, style->family) == 0)
            return &kept->fonts;
    }
    KeptRanking *kept = &installed->rankings[installed->next_ranking++ % KEPT_RANKING_COUNT];
    kept->style = *style;
    kept->language = language;
    kept->is_made = rank(installed, kept, error);
    return kept->is_made ? &kept->fonts : NULL;
}

static bool index_set(InstalledFonts *installed, uint32_t set, Error *error) {
    const FcCharSet *characters = installed->sets.items[set];
    SetPage page = {.set = set};
    FcChar32 next, start = characters ? FcCharSetFirstPage(characters, page.bits, &next) : FC_CHARSET_DONE;
    for (; start != FC_CHARSET_DONE; start = FcCharSetNextPage(characters, page.bits, &next)) {
        const uint64_t *first = map_find(&installed->first_page, start >> PAGE_BITS);
        page.next = first ? (uint32_t)*first : 0;
        if (!vec_push(&installed->pages, error, page) ||
            !map_put(&installed->first_page, start >> PAGE_BITS, installed->pages.count, error))
            return false;
    }
    return true;
}

static bool index_characters(InstalledFonts *installed, Error *error) {
    installed->pages.count = 0;
    map_clear(&installed->first_page);
    for (uint32_t set = 0; set < installed->sets.count; set++)
        if (!index_set(installed, set, error))
            return false;
    installed->matches = allocate(installed->sets.count, 1, error);
    return installed->matches != NULL;
}

/* Counts one more match for each set that has the character and has matched so far. */
static bool match_character(InstalledFonts *installed, uint32_t codepoint) {
    const uint64_t *first = map_find(&installed->first_page, codepoint >> PAGE_BITS);
    bool has_any = false;
    for (uint32_t at = first ? (uint32_t)*first : 0; at; at = installed->pages.items[at - 1].next) {
        const SetPage *page = &installed->pages.items[at - 1];
        if (page->bits[codepoint / 32 % FC_CHARSET_MAP_SIZE] >> codepoint % 32 & 1 &&
            installed->matches[page->set] == installed->needed) {
            installed->matches[page->set]++;
            has_any = true;
        }
    }
    return has_any;
}

bool installed_fonts_select(InstalledFonts *installed, Cluster cluster, bool *has_any, Error *error) {
    if (!installed->matches && !index_characters(installed, error))
        return false;
    memset(installed->matches, 0, installed->sets.count);
    installed->needed = 0;
    *has_any = true;
    for (size_t at = 0; *has_any && at < cluster.count; at++) {
        StandIns stand_ins;
        cluster_stand_ins(cluster, at, &stand_ins);
        *has_any = !stand_ins.count;
        for (size_t i = 0; i < stand_ins.count; i++)
            *has_any |= match_character(installed, stand_ins.codepoints[i]);
        installed->needed += stand_ins.count > 0;
    }
    return true;
}

bool installed_font_is_selected(const InstalledFonts *installed, const InstalledFont *font) {
    return font->characters && installed->matches[font->set] == installed->needed;
}
