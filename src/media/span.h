/* A horizontal range of pixels: the part of a row outside which it is fully transparent. */
#pragma once

#include "base/geometry.h"

/* Excludes its far end. */
struct span {
	int x0, x1;
};

static inline bool span_is_empty(struct span span)
{
	return span.x0 >= span.x1;
}

static inline int span_width(struct span span)
{
	return span.x1 - span.x0;
}

/* An empty span adds nothing. */
static inline struct span span_union(struct span a, struct span b)
{
	if (span_is_empty(a) || span_is_empty(b))
		return span_is_empty(a) ? b : a;
	return (struct span){int_min(a.x0, b.x0), int_max(a.x1, b.x1)};
}
