/* The player's row of buttons, with its seek bar. It lies in the kiosk's bar if it fits there, and
 * else just above. A table has one on each side. */
#pragma once

#include "ui/playback.h"
#include "ui/seek_bar.h"

enum player_command {
	PLAYER_PLAY,
	PLAYER_PAUSE,
	PLAYER_REPLAY,
	PLAYER_SUBTITLES,
	PLAYER_CLOSE,
	PLAYER_ENLARGE,
};

struct player_controls_spec {
	struct seek_bar_spec bar; /* its `data` is also for `obey` */
	void (*obey)(void *data, int command, moment now);
	bool can_close, has_subtitles;
	/* The row lies at the foot of the room, which is a film's own area, and faces one way. It
	 * ends with a button that enlarges the film. */
	bool is_inset;
	enum rotation facing;
	int z;
};

/* Takes from `room` whatever the row needs of it. The stage owns the result. */
struct player_controls *stage_add_player_controls(struct stage *stage, struct rect *room,
						  const struct player_controls_spec *spec);

struct player_controls_state {
	enum playback_state playback;
	moment position;
	bool shows_subtitles;
	/* At 0, only pause can be pressed: a visitor who remembers its place need not touch twice.
	 */
	int opacity;
};

/* Returns the position at which they will next look different, or NEVER. */
moment player_controls_show(struct player_controls *controls, struct player_controls_state state);

bool player_controls_are_held(const struct player_controls *controls);
