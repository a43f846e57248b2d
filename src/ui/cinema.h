/* How the player shows a film: where it lies, its title and credit, and its subtitles. */
#pragma once

#include "ui/clip.h"
#include "ui/stage.h"

struct cinema_spec {
	const struct media_clip *clip;
	const struct settings *settings;
	struct rect room;  /* what the controls leave */
	struct rect inset; /* if not empty, the film lies here, with no title and no ground */
	enum rotation facing;
	int z; /* of the ground; the film's is one more, and the words' two */
};

/* Read the first three freely. */
struct cinema {
	struct layer *film_layer;
	struct rect film_area;
	bool is_under_controls; /* so they ought to fade */

	struct stage *stage;
	struct cinema_spec spec;
	struct stage_side side;
	struct clip_words words;
	struct panel *heading;
	struct layer *subtitle_layer;
	const char *subtitle;
	struct rect band; /* in which subtitles stand, at its foot unless they are below the film */
	bool is_band_below;
	int lift; /* of the subtitles, while the controls show */
};

/* The stage owns it. */
struct cinema *stage_add_cinema(struct stage *stage, const struct cinema_spec *spec);

struct cinema_state {
	moment position;
	bool shows_subtitles;
	int opacity;   /* of the controls */
	bool has_card; /* which says what the heading does */
};

/* For each frame. Returns the position at which the subtitle changes, or NEVER. */
moment cinema_show(struct cinema *cinema, const struct cinema_state *state);
