/* Collects a picture's output rows. With `trim`, it stores only the part that is not
 * transparent. */
#pragma once

#include "media/picture_types.h"
#include "media/span.h"

struct canvas *canvas_create(struct size size, bool trim);
void canvas_destroy(struct canvas *canvas);

/* Adds the next row, from the top. Returns where to write the pixels of `span`; the pointer is
 * valid until the next call. */
uint32_t *canvas_add_row(struct canvas *canvas, struct span span);

/* Hands the picture over, once every row has been added. */
struct picture canvas_take(struct canvas *canvas);
