/* Parses values typed in scripts, options and kiosk.ini. Each function takes the whole of `word`,
 * and on failure says what it expected; the caller adds the location. */
#pragma once

#include "base/error.h"
#include "base/geometry.h"

/* What some editors put at the start of a file. */
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

bool word_number(const char *word, int low, int high, int *number, struct error *error);
bool word_decimal(const char *word, double low, double high, double *number, struct error *error);
bool word_size(const char *word, struct size *size, struct error *error); /* of a screen */
bool word_rotation(const char *word, enum rotation *rotation, struct error *error);
bool word_diagonal(const char *word, double *inches, struct error *error);

/* In any letter case. `choices` ends with NULL. */
bool word_choice(const char *word, const char *const *choices, int *index, struct error *error);
