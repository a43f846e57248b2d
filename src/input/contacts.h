/* Tracks the contacts that are down, so that a source can end each one exactly once. */
#pragma once

#include "input/contact.h"

/* A zeroed struct is empty. */
struct contacts {
	struct contact down[MAX_CONTACTS]; /* in order of landing */
	int count;
};

/* Records an event. On UP or CANCEL, sets `contact->at` to its last position. False if the event
 * must be ignored: a second DOWN, one contact too many, or an id that is not down. */
bool contacts_follow(struct contacts *contacts, struct contact *contact);

/* The lowest id that is not down. */
int contacts_free_id(const struct contacts *contacts);
