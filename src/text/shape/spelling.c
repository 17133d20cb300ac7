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

/* Whether each character of the text became one of as many bytes, as it does in most text. */
static bool keeps_offsets(const char *text, uint32_t length, const CaseMapper *mapper) {
    if (mapper->result.count != length)
        return false;
    for (uint32_t i = 0; i < length; i++) {
        unsigned char given = (unsigned char)text[i], result = (unsigned char)mapper->result.items[i];
        if ((given | result) >= 0x80 &&
            (given < 0x80 || result < 0x80 || U8_IS_TRAIL(given) != U8_IS_TRAIL(result)))
            return false;
    }
    return true;
}

static bool add_in_step(Spelling *spelling, const char *letters, uint32_t start, uint32_t length,
                        Error *error) {
    if (!vec_reserve(&spelling->text, length, error) || !vec_reserve(&spelling->origins, length, error))
        return false;
    uint32_t place = (uint32_t)spelling->text.count;
    memcpy(spelling->text.items + place, letters, length);
    for (uint32_t i = 0; i < length; i++) {
        spelling->origins.items[place + i] = start + i;
        spelling->places.items[start - spelling->start + i] = place + i;
    }
    spelling->origins.count = spelling->text.count += length;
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
    if (!has_pseudo_spelling(job) && keeps_offsets(text + at, end - at, mapper))
        return add_in_step(spelling, mapper->result.items, at, end - at, error);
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
