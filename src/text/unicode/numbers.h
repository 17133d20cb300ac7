/* Numbers as a language writes them, and its plural categories, from ICU. */
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef enum { NUMBER_DECIMAL, NUMBER_PERCENT, NUMBER_COMPACT } NumberStyle;

enum { MAX_NUMBER_DIGITS = 20, NUMBER_TEXT_SIZE = 4096 /* holds the largest double in any script */ };

/* It is compared as bytes, so it has no padding. */
typedef struct {
    char language[32]; /* a BCP 47 tag, padded with NULs */
    uint8_t style;
    uint8_t least_digits;                 /* before the decimal point */
    int8_t least_decimals, most_decimals; /* a negative `most_decimals` leaves them to the style */
    bool ungrouped, always_signed;
    bool ordinal; /* for plural categories: 1st and 2nd, not one and two */
} NumberFormat;

typedef struct {
    bool is_integer;
    int64_t integer;
    double real;
} Number;

/* The formats that were used last, since ICU takes long to prepare one. */
typedef struct Formatters Formatters;

Formatters *formatters_create(Error *error);
void formatters_destroy(Formatters *formatters);

/* Each writes UTF-8 and a NUL into `text`. */
bool number_format(Formatters *formatters, Number number, const NumberFormat *format,
                   char text[NUMBER_TEXT_SIZE], Error *error);
/* The category of the number as it is written in that format, since "1" and "1.0" may differ. */
bool number_plural(Formatters *formatters, Number number, const NumberFormat *format,
                   char text[NUMBER_TEXT_SIZE], Error *error);
