/* A film or a long recording, with its controls and its subtitles or transcript, over the whole
 * activity. The shell holds one, so that it outlasts a view; an activity finds it on its stage. */
#pragma once

#include "ui/playback.h"

/* All is the exhibit's own, so it lasts. */
struct player_subject {
	/* Or a recording. If it is the `film` of the settings, it follows a change of language. */
	const struct asset *film;
	const struct settings *settings; /* `title`, `text`, `credit`, and a recording's `photo` */
};

/* Starts to play, in place of any narration, with a button that closes it. It also closes itself
 * soon after the end. In the attract loop and offscreen, it does nothing. */
void player_open(struct player *player, struct player_subject subject, moment now);

/* The same within an activity that carries on, such as a gallery. The film fills `area`, which has
 * its shape, and the controls take a row beneath it. It stays at the end, and has a button that
 * makes it cover the activity for a while. With an empty `area`, it does so throughout. Call the
 * second from `show`, with the new area. */
void player_open_within(struct player *player, struct player_subject subject, struct rect area,
			moment now);
void player_place(struct player *player, struct rect area, moment now);

/* For an activity that is nothing else: it has no such button, and stays at the end. Any `film` of
 * the settings takes the clip's place. It gets its view from the next player_show. */
void player_open_own(struct player *player, const struct media_clip *clip,
		     const struct settings *settings, moment now);

void player_close(struct player *player);
bool player_is_open(const struct player *player);

/* The rest is for the shell. */

/* Above all else of the activity's but the lightbox. */
enum { Z_PLAYER = Z_CARD + 91 };

/* With no `changed`, nobody is there. */
struct player_listener {
	struct track_output output;
	/* It has begun to play, with its first frame; or has paused, ended or failed. It is closed
	 * after a failure. */
	void (*changed)(void *data, enum playback_state state, moment position);
	void *data;
};

/* `stage` is borrowed, and read only between player_show and player_hide. */
struct player *player_create(const struct stage *stage, struct player_listener listener);
void player_destroy(struct player *player); /* accepts NULL */

/* It plays on between a hide and the next show. To stop that, hold it. */
void player_show(struct player *player, moment now);
void player_hide(struct player *player);

/* While it is held, it waits, as when something hides the whole screen. */
void player_hold(struct player *player, bool is_held, moment now);

/* For each frame. Controls on which the keys' focus may lie do not fade. */
void player_update(struct player *player, bool shows_focus, moment now);

/* Whether a visitor is watching or listening: it is open, and neither paused, held nor over. */
bool player_is_playing(const struct player *player);

/* Whether a film fills the screen, with nothing of the player's own over it but subtitles. */
bool player_is_bare(const struct player *player);

/* Whether it is open, and not within the activity. It then has the only targets, and takes every
 * gesture that no panel took. Otherwise it only watches those. */
bool player_covers(const struct player *player);

void player_touch(struct player *player, struct gesture *gesture);
bool player_press(struct player *player, enum press key, moment now);
void player_list_targets(const struct player *player, struct target_list *targets);
void player_select(struct player *player, int id, moment now);
