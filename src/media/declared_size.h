/* Finds a cut in the containers whose length FFmpeg takes from what is left of the file. */
#pragma once

#include <stdbool.h>

/* False if an Ogg, CAF or RIFF file is shorter than its headers say, or the file cannot be read. */
bool file_has_declared_size(const char *path);
