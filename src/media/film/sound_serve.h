/* The child's side of sound_protocol.h. */
#pragma once

#include "media/child/packet.h"

/* Takes over the request's descriptors, and returns when the parent closes the sound's socket. */
void sound_serve(struct packet *request);
