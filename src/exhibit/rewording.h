/* Gives an open exhibit new words, for an editor that follows each keystroke. That is the one way
 * in which an exhibit changes. Old words stay where they are, so jobs may go on reading them. */
#pragma once

#include "exhibit/exhibit.h"

/* `ini` is the text from which the exhibit was opened. The exhibit must outlast every call but the
 * last. */
struct rewording *rewording_create(struct exhibit *exhibit, const struct exhibit_schema *schema,
				   const char *ini);
void rewording_destroy(struct rewording *rewording); /* accepts NULL */

enum rewording_result {
	REWORDING_NEEDLESS, /* no value differs */
	REWORDING_DONE,
	REWORDING_NOT_ENOUGH, /* more than words differ, so nothing was changed: open it afresh */
};

struct reworded {
	const char *text; /* the exhibit's own */
	size_t same;      /* how many of its first bytes are as before */
};

/* Gives the last text that it changes. The exhibit's findings and line numbers stay as they were.
 */
enum rewording_result rewording_apply(struct rewording *rewording, const char *ini,
				      struct reworded *last);
