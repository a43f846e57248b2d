/* Draws the layers of a stack together, as a paint program does. For any thread. Pictures and
 * rectangles here are placed on the scaled canvas. */
#pragma once

#include "base/error.h"
#include "exhibit/stack.h"
#include "media/picture_types.h"

struct stack_view {
	double scale_x, scale_y;
	bool rounds_sizes_up; /* as the levels of a pyramid do; otherwise edges are rounded */
	/* Makes a picture of what a layer paints within `part`, were the layer scaled to `whole`.
	 */
	bool (*read)(void *data, const struct stack_node *layer, struct rect whole,
		     struct rect part, struct picture *picture, struct error *error);
	void *data;
};

struct rect stack_view_place(const struct stack_view *view, struct rect on_canvas);

static inline struct rect picture_area(const struct picture *picture)
{
	return rect_at(picture->offset, picture->bitmap.size);
}

static inline int opacity_level(double opacity)
{
	return (int)(opacity * 255 + 0.5);
}

/* Transparent. Fails, and leaves it empty, if the memory budget has no room for it. */
bool flatten_start(struct picture *picture, struct rect area, struct error *error);

enum flatten_choice {
	FLATTEN_ALL,
	FLATTEN_OBJECTS,  /* leave out the shading */
	FLATTEN_SHADING,  /* only the shading, and only where there is paint already */
	FLATTEN_NO_SPILL, /* as if every node whose spill is in doubt were clipped */
};

/* Draws the nodes of one group from `first` upwards, up to but without `end`, which may be NULL. */
bool flatten_nodes(const struct stack_view *view, const struct stack_node *first,
		   const struct stack_node *end, enum flatten_choice choice, struct picture *onto,
		   struct error *error);

/* Draws all that a node's shading would fall on. */
bool flatten_backdrop(const struct stack_view *view, const struct stack_node *node,
		      struct picture *onto, struct error *error);

/* Cuts a picture of `node` to the node's mask, and shades it with the layers clipped to it. */
bool flatten_attachments(const struct stack_view *view, const struct stack_node *node,
			 struct picture *picture, struct error *error);

/* A new picture of one node within `part`, without its own opacity. Finish it even on failure. */
bool flatten_node(const struct stack_view *view, const struct stack_node *node, struct rect part,
		  struct picture *picture, struct error *error);
