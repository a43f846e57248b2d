/* The visible layers and groups of an OpenRaster or Photoshop file, as a tree.
 *
 * A layer or group that is clipped, or has a blend mode, is *shading*: it is baked into the layers
 * beneath, so that those can still move and be touched one by one. Where it lies on nothing, a
 * paint program shows it as ordinary paint, and that part is its *spill*. */
#pragma once

#include "media/blend.h"

#include <stdatomic.h>

struct asset;

enum stack_clip {
	CLIP_NONE,
	CLIP_TO_BASE,    /* to the nearest unclipped node beneath, as in Photoshop */
	CLIP_TO_BENEATH, /* to all that is beneath, as Krita's Inherit Alpha is */
};

/* Something that the paint program draws, and Vitrine does not. */
struct stack_omission {
	const char *what; /* "layer effects" */
	const char *remedy;
};

enum spill_verdict { SPILL_SHOWN, SPILL_IN_DOUBT, SPILL_CLIPPED };

struct stack_node {
	struct layer_stack *stack;
	int number;                /* unique within its stack */
	const char *name;          /* as in the file */
	const struct asset *asset; /* NULL for a group, and for a layer with no pixels */
	struct rect area; /* on the canvas: of its picture, or of all that a group paints */
	double opacity;   /* its own */
	enum blend_mode mode;
	enum stack_clip clip;
	bool is_hidden; /* only while the file is read */
	const struct stack_omission *omission;
	_Atomic enum spill_verdict spill;
	bool spills_under_ground; /* its spill is drawn over the ground, but belongs beneath */

	struct stack_node *parent;
	struct stack_node *above; /* the next node up in the same group */

	/* Of a group. */
	struct stack_node *bottom;
	const struct stack_node *mask; /* a picture whose alpha it is cut to, or NULL */
	bool passes_through;           /* its shading also falls on what is beneath the group */
	bool lets_shading_out;         /* it passes through, and has some */
	int layer_count;               /* at any depth */
};

struct layer_stack {
	struct stack_node root;
	struct size canvas;
	int node_count;
	const struct stack_node *ground;    /* the lowest layer that is no shading */
	const struct stack_node *flattened; /* the paint program's own picture of it all, or NULL */
	const char *remedy; /* for a layer that differs from that picture, for no known reason */
	/* Layers and masks that are baked into others; nodes with an omission. Each ends with NULL.
	 */
	const struct stack_node *const *baked, *const *omitted;
};

static inline bool stack_is_shading(const struct stack_node *node)
{
	return node->clip != CLIP_NONE || node->mode != BLEND_NORMAL;
}

/* Whether it is shading, or in a group that is. */
static inline bool stack_is_in_shading(const struct stack_node *node)
{
	while (node && !stack_is_shading(node))
		node = node->parent;
	return node;
}

/* With that of the groups around it. */
static inline double stack_opacity(const struct stack_node *node)
{
	double opacity = 1;

	for (; node; node = node->parent)
		opacity *= node->opacity;
	return opacity;
}

/* A faded group has an opacity below 1. Loading each of its layers draws those above it again, so
 * the work is quadratic. */
enum { MAX_FADED_LAYERS = 16 };

/* The outermost faded group around a node, or NULL. */
static inline const struct stack_node *stack_faded_group(const struct stack_node *node)
{
	const struct stack_node *faded = NULL;

	for (node = node->parent; node; node = node->parent)
		if (node->opacity < 1)
			faded = node;
	return faded;
}
