/* Whether an exhibit is fit to take the place of one that plays. */
#pragma once

#include "exhibit/exhibit.h"
#include "update/observer.h"

#include <glib.h>

/* Decodes every picture that a key names and loads every activity, since a good header says
 * nothing of the rest of a file. Adds a new string to `problems` for each mistake. False if the
 * observer gave up. */
bool exhibit_vet(const struct exhibit *exhibit, const struct observer *observer,
		 GPtrArray *problems);
