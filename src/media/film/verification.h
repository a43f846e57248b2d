/* Looks for damage in a film's picture and sound. In the child. */
#pragma once

#include "media/film/session.h"

/* Checks every packet's framing. It decodes all that the request's `position`, a span of processor
 * time, allows, in stretches that are spread evenly through the file. */
bool verification_run(struct film_session *session, struct error *error);
