/* The child's side of playing: decodes a few frames ahead of the kiosk, and follows its seeks. */
#pragma once

#include "media/film/session.h"

/* Returns when the kiosk has gone, or false when the film fails. */
bool streamer_play(struct film_session *session, struct error *error);
