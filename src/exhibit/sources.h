/* Tells by their names the file that art was made in from the export that lies beside it, as
 * fish.svg or fish.psd from fish.png, so that the two are not played as two. */
#pragma once

#include <stdbool.h>

struct listed_name {
	const char *file;
	const char *stem; /* folded */
	bool is_folder;
	bool may_be_export; /* it is a picture, or a folder or an OpenRaster file of layers */
};

/* Whether a file is of a kind that could be a source. */
bool name_may_be_source(const char *file);

/* `folder` is the folded name of the folder that holds them, or NULL if they are activities. Gives
 * for each the index of its export, or -1, in an array to g_free. */
int *sources_find_exports(const struct listed_name *names, int count, const char *folder);
