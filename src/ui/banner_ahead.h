/* Draws in a job the banners that are likely to be shown next, so that the loop finds their images.
 */
#pragma once

#include "ui/banner.h"

/* The stage owns it. */
struct banners_ahead *banners_ahead_create(struct stage *stage);

/* The spec is copied. Only the latest few are kept, and one that is kept is not drawn again. */
void banners_ahead_add(struct banners_ahead *ahead, const struct banner_spec *spec);
