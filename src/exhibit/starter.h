/* The first exhibit.ini of a folder: a section for each activity and object, with each key
 * explained. As it stands it changes nothing. */
#pragma once

#include "exhibit/exhibit.h"

/* The caller's, to g_free. */
char *starter_text(const struct exhibit *exhibit);
