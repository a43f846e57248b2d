/* What a picture's file, or an XMP sidecar, says of it in XMP, IPTC or EXIF. Exempi runs in a child
 * process. This is for a curator's tools: the kiosk shows only exhibit.ini's words. */
#pragma once

#include "base/error.h"

#include <glib.h>

enum metadata_field { METADATA_TITLE, METADATA_TEXT, METADATA_CREDIT };

struct metadata_item {
	enum metadata_field field;
	char *language; /* the file's tag in lower case, such as "fr-ca"; NULL for its default */
	char *words;    /* valid UTF-8, and not empty; a very long one is cut, with an ellipsis */
};

void metadata_item_clear(void *item);

/* A new array of struct metadata_item, without what cameras and programs write unasked. It is
 * empty if the file says nothing or is damaged, and NULL only if the library is missing. */
GArray *metadata_read(const char *path, struct error *error);
