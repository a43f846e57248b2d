/* The contacts that are down, for whoever has to keep the promise that each ends exactly once. */
#pragma once

#include "input/contact.h"

/* A zeroed struct is empty. */
struct contacts {
	struct contact down[MAX_CONTACTS]; /* in order of landing */
	int count;
};

/* Notes a contact, and gives one that ends the place where it was last seen. False if it is to be
 * ignored: it lands twice, or is one too many, or never landed. */
bool contacts_follow(struct contacts *contacts, struct contact *contact);

/* The lowest id that is not down. */
int contacts_free_id(const struct contacts *contacts);
