/* Turns and mirrors planes of bytes. */
#pragma once

#include "raster/yuv.h"

/* Rows become columns first, and then the result is mirrored. */
struct plane_turn {
	bool transposes, mirrors_x, mirrors_y;
};

static inline bool plane_turn_is_none(struct plane_turn turn)
{
	return !turn.transposes && !turn.mirrors_x && !turn.mirrors_y;
}

static inline struct size plane_turn_size(struct plane_turn turn, struct size size)
{
	return size_rotate(size, turn.transposes ? ROTATE_90 : ROTATE_0);
}

/* `turn`, and then `rotation`. */
struct plane_turn plane_turn_further(struct plane_turn turn, enum rotation rotation);

/* `size` is that of `from`. */
void plane_turn_copy(struct plane_turn turn, struct yuv_plane from, struct size size, uint8_t *to,
		     int pitch);
