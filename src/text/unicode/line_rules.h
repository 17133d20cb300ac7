/* What is decided about a line break without ICU. Each function is asked about offset `at`, which is strictly
 * inside the paragraph [start, end). */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { NO_BREAK, BREAK, UNSURE } Verdict;

/* ICU's answer by its default rules, where the characters nearby are enough to tell it. */
Verdict line_verdict(const char *text, uint32_t start, uint32_t end, uint32_t at);

/* Whether a break would part a quotation mark from what it quotes, as in French « mot ». These are rules
 * LB15a and LB15b of Unicode 15.1, which ICU has from version 74. */
bool line_strands_quote(const char *text, uint32_t start, uint32_t end, uint32_t at);

/* Whether a break would fall inside a word of an East Asian script, where spaces mark the words. */
bool line_splits_word(const char *text, uint32_t start, uint32_t end, uint32_t at);
