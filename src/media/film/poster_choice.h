/* Chooses the frame that stands for a film: not black, not a fade, and not a title. In the child.
 */
#pragma once

#include "media/film/session.h"

/* Answers with that frame, upright and of the requested size. */
bool poster_choice_send(struct film_session *session, struct error *error);
