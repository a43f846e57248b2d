/* An article's words, set in one column: where each paragraph lies, and the slices in which the
 * column is drawn. */
#pragma once

#include "ui/scroller.h"

/* Any may be NULL. They are shown in this order, and are the exhibit's own, so they last. */
struct article_words {
	const char *title, *date, *text;
	const struct asset *photo;
	const struct asset *film; /* the photo is marked as its poster */
	const char *note, *prompt, *credit;
	bool has_large_title;
};

bool article_words_are_empty(const struct article_words *words);

/* The longest line that is comfortable to read. */
int article_measure(const struct ui *ui);

/* The space to leave at the sides of a room that holds articles and pictures, and what is left. */
int article_margin(struct rect room, const struct metrics *metrics);
struct rect article_margins(struct rect room, const struct metrics *metrics);

/* How high they will be at this width, judged without shaping them, and seldom too low. */
int article_words_height(const struct ui *ui, const struct article_words *words, int width);

/* Where a reader is. It holds no pixels, so it suits any language and size. Zeroed, the start. */
struct article_place {
	double paragraphs; /* that lie before it */
	int paragraph_count;
};

/* It never changes, and is shared by counting references. */
struct article_text {
	int height;
	const struct scroller_item *slices;
	int slice_count;
	struct rect photo; /* empty if there is none */
};

/* Slow, so for a job. It reads only the plain values and the fonts of `ui`. A photo is no higher
 * than `room`, but the text may be. */
struct article_text *article_text_create(const struct ui *ui, const struct article_words *words,
					 struct size room);
void article_text_release(struct article_text *text); /* before its fonts; accepts NULL */

/* Draws the slices. Its data is the text. */
extern const struct scroller_painter article_text_painter;

/* Tells the ui's watcher of any fault in it. */
void article_text_review(const struct article_text *text, const struct ui *ui, struct rect area);

/* The top of the line that `y` cuts, or else `y` itself. */
int article_text_line_top(const struct article_text *text, int y);

struct article_place article_text_place_at(const struct article_text *text, int y);
int article_text_find_place(const struct article_text *text, struct article_place place);

/* Where one of the words that it was made from lies in the column; empty for any others. */
struct rect article_text_area_of(const struct article_text *text, const void *words);
