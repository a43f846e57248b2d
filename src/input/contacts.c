#include "input/contacts.h"

#include <string.h>

static int contacts_find(const struct contacts *contacts, int id)
{
	for (int i = 0; i < contacts->count; i++)
		if (contacts->down[i].id == id)
			return i;
	return -1;
}

int contacts_free_id(const struct contacts *contacts)
{
	int id = 0;

	while (contacts_find(contacts, id) >= 0)
		id++;
	return id;
}

bool contacts_follow(struct contacts *contacts, struct contact *contact)
{
	int index = contacts_find(contacts, contact->id);

	if (contact->phase == CONTACT_DOWN) {
		if (index >= 0 || contacts->count == MAX_CONTACTS)
			return false;
		index = contacts->count++;
	}
	if (index < 0)
		return false;

	struct contact *known = &contacts->down[index];

	if (!contact_ends(contact)) {
		*known = *contact;
	} else {
		contact->at = known->at;
		memmove(known, known + 1, (--contacts->count - index) * sizeof *known);
	}
	return true;
}
