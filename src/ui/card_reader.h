/* Guesses, from touches alone, whose a card is and whether they have finished with it. */
#pragma once

#include "ui/lists.h"
#include "ui/ui.h"

struct card_reader {
	struct latest_touch touch; /* that opened the card; or its subject's middle, if not known */
	moment needs;              /* to read it */
};

/* For a card that is asked for now. `text` may be NULL, and a `fleeting` card tells no story. */
struct card_reader card_reader_of(const struct ui *ui, struct rect subject, const char *text,
				  bool fleeting, moment now);

/* When the card will have been read. */
moment card_reader_done_at(const struct card_reader *reader);

/* Whether they have probably finished, now that `newer` has asked for another card. */
bool card_reader_has_moved_on(const struct card_reader *reader, const struct card_reader *newer,
			      const struct screen *screen);

/* Whether a tap on nothing means that the card should go. `is_alone`: no other card is open. */
bool card_reader_dismisses(const struct card_reader *reader, struct point at, moment now,
			   bool is_alone, const struct screen *screen);
