/* The words of a recording, in a column that follows the voice. What is being said is lit. A finger
 * can scroll it, and it follows again with the first new words after a few seconds. Jobs set and
 * draw it. */
#pragma once

#include "ui/clip.h"
#include "ui/stage.h"

struct transcript_spec {
	struct clip_words words;  /* there are some */
	const char *introduction; /* optional, and the exhibit's own; it comes first */
	struct rect area;         /* before the turn */
	struct quarter_turn turn;
	int z;
};

/* The space between the words and the sides of the column. */
int transcript_padding(const struct ui *ui);

/* The stage owns it. */
struct transcript *stage_add_transcript(struct stage *stage, const struct transcript_spec *spec);

/* For each frame. Returns the position at which other words are lit, or NEVER. */
moment transcript_follow(struct transcript *transcript, moment position, moment now);

/* Takes every gesture of each finger whose PRESS it is given. For a tap on some words, it returns
 * the position at which they are said; else NEVER. */
moment transcript_touch(struct transcript *transcript, struct gesture *gesture);

/* The position of the words before (-1) or after (1) those at `position`; NEVER if there are
 * none. */
moment transcript_step(const struct transcript *transcript, moment position, int way);
