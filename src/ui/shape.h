/* Smooth-edged shapes, drawn over what a bitmap holds. Safe from any thread. */
#pragma once

#include "raster/bitmap.h"

enum icon {
	ICON_NONE,
	ICON_HOME,
	ICON_LANGUAGE,
	ICON_ACCESS,
	ICON_TEXT_SIZE,
	ICON_MOTION,
	ICON_MUTE,
	ICON_LOUDER,
	ICON_QUIETER,
	ICON_SPEECH,
	ICON_PREVIOUS,
	ICON_NEXT,
	ICON_TICK,
	ICON_CLOSE,
	ICON_HAND,
	ICON_AGAIN,
	ICON_PEEK,
	ICON_NUMBERS,
	ICON_UNDO,
	ICON_HINT,
	ICON_FINISH,
	ICON_SWAP,
	ICON_PUZZLE,
	ICON_EXPLORE,
	ICON_FIND,
	ICON_SORT,
	ICON_RUN,
	ICON_STAR,
	ICON_PAN_LEFT,
	ICON_PAN_UP,
	ICON_PAN_DOWN,
	ICON_PAN_RIGHT,
	ICON_UP,
	ICON_DOWN,
	ICON_ERASE,
	ICON_LOCK,
	ICON_WARNING,
	ICON_TARGET,
	ICON_SOUND,
	ICON_CLOCK,
	ICON_CHART,
	ICON_STICK,
	ICON_POWER,
	ICON_GALLERY,
	ICON_GRID,
	ICON_ZOOM_IN,
	ICON_ZOOM_OUT,
	ICON_EXPAND,
	ICON_COMPARE,
	ICON_PAGE,
	ICON_JIGSAW,
	ICON_PAIRS,
	ICON_QUIZ,
	ICON_ONE_PLAYER,
	ICON_TWO_PLAYERS,
	ICON_MORE,
	ICON_BACK,
	ICON_BACK_MIRRORED,
	ICON_PLUS,
	ICON_PLAY,
	ICON_PAUSE,
	ICON_FILM,
	ICON_VOICE,
	ICON_SUBTITLES,
};

/* A radius of half the shorter side gives a pill or a disc. */
void shape_rounded(struct bitmap *bitmap, struct rect area, int radius, uint32_t colour);

/* The outline lies inside `area`. */
void shape_outline(struct bitmap *bitmap, struct rect area, int radius, int thickness,
		   uint32_t colour);

/* A soft shadow that reaches `blur` pixels beyond `area`. */
void shape_shadow(struct bitmap *bitmap, struct rect area, int radius, int blur, uint32_t colour);

/* Part of a ring inside the square `area`, clockwise from the top; `fraction` is 0 to 1. */
void shape_arc(struct bitmap *bitmap, struct rect area, int thickness, double fraction,
	       uint32_t colour);

void shape_icon(struct bitmap *bitmap, struct rect area, enum icon icon, uint32_t colour);

/* An icon on a disc with a rim in the icon's colour, which shows against any art. */
struct bitmap badge_render(int side, enum icon icon, uint32_t ground, uint32_t ink);

/* Makes the bitmap's corners transparent. */
void shape_round_corners(struct bitmap *bitmap, int radius);

/* The opaque colour `amount` / 255 of the way from one to the other. */
uint32_t colour_mix(uint32_t from, uint32_t to, int amount);
