/* A film as a picture: the one frame that stands for it. */
#pragma once

#include "media/decoder.h"

extern const struct format poster_format;
