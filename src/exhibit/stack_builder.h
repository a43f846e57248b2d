/* Makes an activity's pieces from a layer stack, which the reader of a format fills in. Private to
 * this folder. */
#pragma once

#include "exhibit/builder.h"
#include "exhibit/stack.h"

enum { MAX_GROUP_DEPTH = 32 };

struct layer_stack *stack_create(struct activity_builder *builder);

/* A visible node, linked in at `place` among the nodes of `parent`; with NULLs, not linked in. */
struct stack_node *stack_add_node(struct activity_builder *builder, struct stack_node *parent,
				  struct stack_node **place);
void stack_name_node(struct activity_builder *builder, struct stack_node *node, const char *name);

/* Gives a named node its picture. The caller says where in the file that is, and sets its `info`.
 */
struct asset *stack_add_asset(struct activity_builder *builder, struct stack_node *node);

/* Sets the stack's `flattened`, if the file has such a picture. */
void stack_find_flattened(struct activity_builder *builder, struct layer_stack *stack,
			  struct archive *archive);

/* For a program whose files do not say whether shading spills: see spills.h. */
void stack_doubt_spills(struct layer_stack *stack);

/* Drops what is hidden, and adds the pieces. If the file is at fault, it returns false and leaves
 * the report to the caller. */
bool builder_add_stack(struct activity_builder *builder, struct layer_stack *stack,
		       struct error *error);
