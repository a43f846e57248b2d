/* How the player shows a recording: its photograph, its title and credit, its `text` and its
 * transcript. With neither photograph nor transcript, an emblem stands beside the words. */
#pragma once

#include "ui/article.h"
#include "ui/transcript.h"

struct listening_spec {
	const struct media_clip *clip;
	const struct settings *settings;
	struct rect room;
	enum rotation facing;
	struct article_place *place; /* in the owner's state */
	int z;
};

/* Areas are on the screen. Whatever it lacks is NULL or empty. */
struct listening {
	const struct asset *photo;
	struct rect photo_area;
	struct transcript *transcript;
	struct rect transcript_area;
	struct article *article;
};

/* The stage owns it. */
struct listening *stage_add_listening(struct stage *stage, const struct listening_spec *spec);
