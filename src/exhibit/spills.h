/* Krita saves a layer that has both a blend mode and Inherit Alpha with the blend mode alone, and
 * GIMP's modes clip unless they are told not to. Only the flattened picture tells whether such a
 * layer spills. For any thread. */
#pragma once

#include "exhibit/flatten.h"

/* If the spill of this layer, or of a group around it, is in doubt, settles every such spill of
 * its stack. The view's scale is not used. */
bool spills_settle(struct stack_view view, const struct stack_node *layer, struct error *error);
