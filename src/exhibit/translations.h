/* Which keys want a translation. `check` advises on these, and the studio counts them as gaps. */
#pragma once

#include "exhibit/exhibit.h"

/* Whether the key is set, but not in the exhibit's language of that index, where it should be. */
bool translation_is_missing(const struct exhibit *exhibit, const struct settings *settings,
			    const struct key *key, int language);
