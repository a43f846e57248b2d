/* What a picture's file says of it, in XMP, IPTC or EXIF. Exempi runs in this process, so this is
 * for a curator's tools and never for the kiosk. */
#pragma once

#include "base/error.h"

#include <glib.h>

enum description_field { DESCRIPTION_TITLE, DESCRIPTION_TEXT, DESCRIPTION_CREDIT };

struct description_item {
	enum description_field field;
	char *language; /* the file's tag in lower case, such as "fr-ca"; NULL for its default */
	char *words;    /* valid UTF-8, and not empty */
};

/* A new array of struct description_item, without what cameras and programs write unasked. It is
 * empty if the file says nothing or is damaged, and NULL only if the library is missing. */
GArray *description_read(const char *path, struct error *error);
