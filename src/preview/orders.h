/* What the preview is told, a line each. Words are parted by one space, and names are escaped as in
 * a URL.
 *
 *	screen WIDTHxHEIGHT INCHES wall|table
 *	view WIDTH                               of the browser's picture, in its own pixels
 *	touch down|move|up|cancel FINGER X Y AGE the last in milliseconds
 *	wheel X Y NOTCHES
 *	press KEY                                as in a script
 *	language CODE
 *	show SECTION [KEY]
 *	attract
 *	inspect NUMBER X Y                       answered with that number
 *	sound off|on
 *	seen FRAME
 *	draft ini|files [TEXT]                   what has changed; exhibit.ini in base 64
 */
#pragma once

#include "base/error.h"
#include "input/contact.h"

enum preview_verb {
	VERB_SCREEN,
	VERB_VIEW,
	VERB_TOUCH,
	VERB_WHEEL,
	VERB_PRESS,
	VERB_LANGUAGE,
	VERB_SHOW,
	VERB_ATTRACT,
	VERB_INSPECT,
	VERB_SOUND,
	VERB_SEEN,
	VERB_DRAFT,
};

struct order {
	enum preview_verb verb;
	int choice; /* which of the words that bars part above; an enum press */
	int number, age;
	double decimal;
	struct point at;
	struct size size;
	char *text, *key; /* the order's own, or NULL */
};

/* Finish it either way. */
bool order_parse(struct order *order, const char *line, struct error *error);
void order_finish(struct order *order);
