/* Collects a picture's finished rows. When it trims, it holds only what is painted. */
#pragma once

#include "media/picture_types.h"
#include "media/span.h"

struct canvas *canvas_create(struct size size, bool trim);
void canvas_destroy(struct canvas *canvas);

/* Adds the next row, from the top. Returns where the pixels of `span` go, from its first, which
 * is good until the next call. */
uint32_t *canvas_add_row(struct canvas *canvas, struct span span);

/* Hands the picture over, once every row has been added. */
struct picture canvas_take(struct canvas *canvas);
