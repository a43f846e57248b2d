/* How the names of films end, in small letters and with spaces between. */
#pragma once

#define FILM_ENDINGS \
	"mp4 m4v mov qt mkv webm avi mpg mpeg mpe m2v vob ts mts m2ts wmv ogv flv 3gp mxf dv"
