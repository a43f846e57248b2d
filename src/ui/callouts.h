/* The cards that tell of things in a scene. Each stands in a margin of the stage's picture if it
 * can, and never over its subject. At a table it faces whoever asked for it.
 *
 * Several may be open, for several visitors, and a story stays until it is closed or a newer card
 * needs its place. A touch on a card goes no further, and each has a button that closes it. In the
 * attract loop one is open at a time, and is not drawn. */
#pragma once

#include "ui/callout_place.h"
#include "ui/stage.h"

enum { MAX_CALLOUTS = 6 };

/* Its words and its photo are borrowed, and a job may read them: they must last as long as the
 * exhibit. */
struct callout_spec {
	int id; /* of the target that it is about; a newer one with this id takes its place */
	const struct object *object; /* optional; with it, the photo can be enlarged */
	const char *title, *text, *credit;
	const struct asset *photo;
	const struct asset *film; /* that a tap on the photo plays; it needs the `object` */
	struct rect beside;
	struct footprint subject; /* if empty, all of `beside` */
	struct kept_clear spared;
	struct rect room; /* optional: the part of the screen in which the card must stay */
	bool fleeting;    /* it tells no story, and goes by itself in a few seconds */
};

/* What an object's own keys say of it. The id is its index. */
struct callout_spec callout_about(const struct ui *ui, const struct object *object);

/* Whether it has more to show than a title. */
static inline bool callout_is_story(const struct callout_spec *spec)
{
	return spec->text || spec->credit || spec->photo;
}

/* The stage owns it. */
struct callouts *callouts_create(struct stage *stage);

/* Keeps new cards off these places where it can, and no longer off the last that were given. */
void callouts_avoid(struct callouts *callouts, const struct footprint *places);

/* Keeps cards off a part of the screen unless there is nowhere else, and closes those on it. */
void callouts_reserve(struct callouts *callouts, struct rect area, moment now);

void callouts_show(struct callouts *callouts, const struct callout_spec *spec, moment now);
bool callouts_are_about(const struct callouts *callouts, int id);
bool callouts_overlap(const struct callouts *callouts, struct rect area);
struct footprint callouts_footprint(const struct callouts *callouts);

/* Gives the ids of the open cards that are not fleeting, the oldest first, and returns how many. */
int callouts_list(const struct callouts *callouts, int ids[MAX_CALLOUTS]);

struct shown_card {
	const struct object *object;
	struct rect area; /* empty until it has come up */
	int z;
};

/* The same for those of them that tell of an object. */
int callouts_list_cards(const struct callouts *callouts, struct shown_card cards[MAX_CALLOUTS]);

/* The card that was opened last, if it is still open. */
void callouts_describe(const struct callouts *callouts, struct description *description);

/* For a tap on nothing. Closes a card only if the tap is likely to be by the visitor who opened it.
 * Returns its id, or NO_ITEM. */
int callouts_miss(struct callouts *callouts, const struct gesture *tap);

/* Its subject has moved to `beside`, which is empty if it is out of sight. The card stays where it
 * is, and its leader follows or lets go. It is cheap enough for each frame. To move a card off its
 * subject, show it again. */
void callouts_follow(struct callouts *callouts, int id, struct rect beside);

/* Cards that are fading come or go at once, for a frame that has no time to blend them. */
void callouts_skip_fades(struct callouts *callouts, moment now);

/* `id` may be ANY_ITEM. */
void callouts_close(struct callouts *callouts, int id, moment now);

/* Closes any that lies over these places. */
void callouts_uncover(struct callouts *callouts, const struct footprint *places, moment now);
