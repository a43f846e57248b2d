#include "input/fingers.h"

#include <string.h>

int fingers_find(const struct fingers *fingers, int id)
{
	for (int i = 0; i < fingers->count; i++)
		if (fingers->down[i].id == id)
			return i;
	return -1;
}

int fingers_free_id(const struct fingers *fingers)
{
	int id = 0;

	while (fingers_find(fingers, id) >= 0)
		id++;
	return id;
}

bool fingers_follow(struct fingers *fingers, struct contact *contact)
{
	int index = fingers_find(fingers, contact->id);

	if (contact->phase == CONTACT_DOWN) {
		if (index >= 0 || fingers->count == MAX_CONTACTS)
			return false;
		index = fingers->count++;
	}
	if (index < 0)
		return false;

	struct contact *known = &fingers->down[index];

	if (!contact_ends(contact)) {
		*known = *contact;
	} else {
		contact->at = known->at;
		memmove(known, known + 1, (--fingers->count - index) * sizeof *known);
	}
	return true;
}
