/* Reads the IPTC fields that Exempi drops: those in Windows' Western encoding and not in UTF-8,
 * which older cataloguing programs write. */
#pragma once

#include "media/reader.h"

/* Datasets of the application record. */
enum iptc_dataset {
	IPTC_OBJECT_NAME = 5,
	IPTC_BYLINE = 80,
	IPTC_HEADLINE = 105,
	IPTC_CREDIT = 110,
	IPTC_COPYRIGHT = 116,
	IPTC_CAPTION = 120,
};

/* The block of datasets in a JPEG or a TIFF, or NULL. */
GBytes *iptc_find(const struct reader *reader);

/* As UTF-8, to g_free; NULL if there is no such dataset. `block` may be NULL. */
char *iptc_text(GBytes *block, enum iptc_dataset dataset);
