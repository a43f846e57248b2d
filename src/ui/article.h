/* A title, a story and a credit, set like a wall text straight on the background. What does not fit
 * is never shrunk: it scrolls, by a finger, buttons and keys. Jobs set and draw it. */
#pragma once

#include "ui/article_text.h"

struct article_spec {
	struct article_words words; /* not empty */
	struct rect area;
	enum align down;             /* where it stands, if it is shorter than the area */
	struct article_place *place; /* in the owner's state */

	/* Where its two buttons go. If this is too narrow for them, they take some of the area. */
	struct rect controls;
	/* They are named `previous` and `next`; otherwise `scroll-up` and `scroll-down`. */
	bool is_main;
	bool is_upside_down; /* for the far side of a table; `controls` is then not used */
	int z;

	/* Optional. The visitor has moved on to other lines. */
	void (*moved)(void *data);
	void *data;
};

/* Sets the flag for whoever touched last, and returns whether that changes it. */
bool article_face_visitor(bool *is_upside_down, const struct ui *ui);

/* The first lasts as long as the stage. The second is the caller's to destroy before that. */
struct article *stage_add_article(struct stage *stage, const struct article_spec *spec);
struct article *article_create(const struct stage *stage, const struct article_spec *spec);
void article_destroy(struct article *article); /* accepts NULL */

void article_move(struct article *article, struct point offset); /* from its area */
void article_set_visible(struct article *article, bool visible);
void article_set_opacity(struct article *article, int opacity);

/* False until its text has been set. */
bool article_scrolls(const struct article *article);

/* Takes every gesture of each finger whose PRESS it is given. Returns whether it is a tap on the
 * photo. */
bool article_touch(struct article *article, struct gesture *gesture);

/* Takes the key for up or down, if it can move that way. */
bool article_press(struct article *article, enum press key, moment now);

/* What shows of its photo, on the screen; empty if nothing does. */
struct rect article_photo_area(const struct article *article);

/* Appends a struct shown_text for each of its words that can be seen. */
void article_list_texts(const struct article *article, GArray *texts);
