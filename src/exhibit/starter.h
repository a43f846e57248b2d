/* Generates the starter exhibit.ini for `vitrine new`: a section for each activity and object, with
 * each key explained. Until it is edited, it changes nothing about the exhibit. */
#pragma once

#include "exhibit/exhibit.h"

/* The caller's, to g_free. */
char *starter_text(const struct exhibit *exhibit);
