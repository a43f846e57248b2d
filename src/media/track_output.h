/* A track as the mixer sees it. */
#pragma once

#include "media/recording.h"
#include "media/track.h"

/* From now on its clock waits for its sound, and it lasts until track_detach even if it is
 * destroyed. False, with nothing done, if it has no sound. */
bool track_attach(struct track *track);
void track_detach(struct track *track);

/* The rest are for the audio thread. */

/* The frames that will be heard from `heard_at`, which sets the clock. They fade out and in around
 * a pause or a seek. RECORDING_LATE stands for any silence, and RECORDING_ENDED for a track that
 * has been destroyed. */
enum recording_state track_render(struct track *track, moment heard_at, struct sound_frame *frames,
				  int count, moment patience);

/* No card will play it for now, so its clock stops waiting. */
void track_go_unheard(struct track *track, moment now);

bool track_is_destroyed(struct track *track);
