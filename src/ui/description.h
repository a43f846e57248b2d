/* What is on the screen, in words, for Read aloud. It is asked for afresh at each frame, and the
 * phrases that were not there before are spoken. So a view says only how things stand. */
#pragma once

#include "ui/ui.h"

#include <glib.h>

struct phrase {
	char *words;
	const char *language;
	const struct settings *recorded; /* if not NULL, their `sound` says this */
	int serial;
};

struct description {
	const struct ui *ui;
	GArray *phrases;
	/* Given to the phrases that follow. With another number, the same words are news again.
	 * While it is 0, words are not added twice. */
	int serial;
};

void description_init(struct description *description, const struct ui *ui);
void description_finish(struct description *description); /* accepts a zeroed one */
bool description_has(const struct description *description, const struct phrase *phrase);

/* All of these copy the words, and pass over NULL. */
void description_add(struct description *description, const char *words);
void description_add_in(struct description *description, const char *words, const char *language);
void description_add_label(struct description *description, const char *name);

/* A label with a number for its {1}, or the number alone if `name` is NULL; and "3 / 12". */
void description_add_number(struct description *description, const char *name, int number);
void description_add_count(struct description *description, int number, int total);

/* Words that may be from these settings: if they lack a translation, they keep their language. */
void description_add_from(struct description *description, const struct settings *settings,
			  const char *words);
void description_add_key(struct description *description, const struct settings *settings,
			 const char *key);

/* The same for a title and a text, or else the `sound` that reads them. */
void description_add_story(struct description *description, const struct settings *settings,
			   const char *title, const char *text);

/* Makes one phrase of all, in the language of the first. */
void description_join(struct description *description);
