/* Validates a font file that a curator supplied, which may be damaged. Private to text*.c. */
#pragma once

#include "base/error.h"

#include <stdint.h>

/* NULL if it is cut short, has lost its tables, or has no letters to draw. Reads little of a large
 * font, so some of its letters may still be blank. */
struct font_file *font_file_open(const char *path, struct error *error);
void font_file_close(struct font_file *font); /* accepts NULL */

/* Whether the font maps this character to a glyph that has no outline. */
bool font_file_leaves_blank(struct font_file *font, uint32_t letter);
