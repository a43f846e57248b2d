/* The visible layers and groups of an OpenRaster file, as a tree. Private to this folder.
 *
 * A faded group fades as one picture: its layers do not show through one another. But each layer
 * must stay a sprite of its own, to be touched. So each is drawn with the group's opacity, after
 * losing just as much as would otherwise show through those above it. */
#pragma once

#include "exhibit/exhibit.h"

/* Each layer of a faded group reads those above it again, so the work grows as the square. */
enum { MAX_FADED_LAYERS = 16 };

struct stack_node {
	const struct asset *asset; /* NULL for a group */
	struct point offset;       /* on the canvas */
	double opacity;            /* its own */
	struct stack_node *parent;
	struct stack_node *above;  /* its neighbour in the same group */
	struct stack_node *bottom; /* of a group */
	int layer_count;           /* of a group, at any depth */
};

/* The outermost faded group around a node, or NULL. */
const struct stack_node *stack_faded_group(const struct stack_node *node);

/* Thins the picture of a layer, which was loaded at `size`. */
bool stack_knock_out(const struct stack_node *layer, struct size size, struct picture *picture,
		     struct error *error);
