/* Reads an SVG file as one document that needs no other file. For the picture child alone. */
#pragma once

#include "media/decoder.h"

/* Unpacked, and with the pictures that it links to embedded. NULL after a failure, which a link
 * that cannot be followed is, since the drawing would be shown with a hole in it. */
GBytes *svg_read_text(const struct decoder *decoder);

/* A bit for each enum drawing_omission. */
unsigned svg_find_omissions(GBytes *text);
