#include "text/shape/spelling.h"

#include "text/unicode/pseudo.h"
#include "text/unicode/utf8.h"

static bool has_pseudo_spelling(const Job *job) {
    return job->style->pseudo == PSEUDO_LONG || job->style->pseudo == PSEUDO_ACCENTED;
}

static bool add_character(Spelling *spelling, uint32_t c, uint32_t origin, Error *error) {
    if (!vec_reserve(&spelling->text, U8_MAX_LENGTH, error) ||
        !vec_reserve(&spelling->origins, U8_MAX_LENGTH, error))
        return false;
    U8_APPEND_UNSAFE(spelling->text.items, spelling->text.count, c);
    while (spelling->origins.count < spelling->text.count)
        spelling->origins.items[spelling->origins.count++] = origin;
    return true;
}

/* Adds `letters`, which the given character at bytes [origin, origin_end) has become. */
static bool add_letters(Spelling *spelling, const Job *job, RunText letters, uint32_t origin,
                        uint32_t origin_end, Error *error) {
    for (uint32_t at = letters.start; at < letters.end;) {
        bool is_first = !origin && at == letters.start;
        uint32_t spelled[LONGEST_PSEUDO_SPELLING] = {utf8_next(letters.text, &at, letters.end)}, count = 1;
        if (has_pseudo_spelling(job))
            count = pseudo_spell(job->style->pseudo, spelled[0], is_first,
                                 origin_end == job->content->length && at == letters.end, spelled);
        for (uint32_t i = 0; i < count; i++)
            if (!add_character(spelling, spelled[i], origin, error))
                return false;
    }
    return true;
}

/* Bytes [at, end) are in one language. */
static bool add_range(Spelling *spelling, const Job *job, uint32_t at, uint32_t end, Error *error) {
    const char *text = job->content->text;
    TextCase change = job->style->text_case;
    CaseMapper *mapper = &spelling->mapper;
    if (change && !case_map(mapper, text + at, end - at, change,
                            content_language_at(job->content, at, job->style->language), error))
        return false;
    for (uint32_t cased_at = 0; at < end;) {
        uint32_t origin = at, given = utf8_next(text, &at, end);
        RunText letters = {.text = text, .start = origin, .end = at};
        if (change) {
            letters = (RunText){.text = mapper->result.items, .start = cased_at};
            cased_at = letters.end =
                at < end ? case_result_end(mapper, cased_at, given, change) : (uint32_t)mapper->result.count;
        }
        for (uint32_t i = origin; i < at; i++)
            spelling->places.items[i - spelling->start] = (uint32_t)spelling->text.count;
        if (!add_letters(spelling, job, letters, origin, at, error))
            return false;
    }
    return true;
}

bool spelling_start(Spelling *spelling, const Job *job, uint32_t start, uint32_t end, Error *error) {
    spelling->differs = job->style->text_case || has_pseudo_spelling(job);
    if (!spelling->differs)
        return true;
    spelling->start = start;
    spelling->text.count = spelling->origins.count = 0;
    if (!vec_reserve(&spelling->places, end - start + 1, error))
        return false;
    for (uint32_t at = start, range_end; at < end; at = range_end) {
        range_end = content_language_end(job->content, at, end);
        if (!add_range(spelling, job, at, range_end, error))
            return false;
    }
    spelling->places.items[end - start] = (uint32_t)spelling->text.count;
    return true;
}

void spelling_free(Spelling *spelling) {
    vec_free(&spelling->text);
    vec_free(&spelling->origins);
    vec_free(&spelling->places);
    case_mapper_free(&spelling->mapper);
}
