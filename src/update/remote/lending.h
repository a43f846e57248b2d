/* Lets the studio read one of the kiosk's exhibits, a file at a time. A folder's descriptor would
 * not do: by "..", it would lead out of the studio's sandbox to all that the kiosk can see. */
#pragma once

#include "update/source.h"

/* For the kiosk. Each gives a descriptor, or -1 and errno. `path` is within the exhibit, and may be
 * any text. The first is of a file that holds the items of that folder. */
int lending_list(const char *exhibit, const char *path);
int lending_open(const char *exhibit, const char *path);

/* For the studio: adds the items in such a file to a source's. False and errno on failure. */
bool lending_read_list(int descriptor, GArray *items);
