/* What a file holds, learnt without decoding it. In the child. */
#pragma once

#include "media/film/demuxer.h"
#include "media/film/plane_turn.h"
#include "media/film/protocol.h"

/* Refuses what cannot be played, as far as the header shows. It leaves `length` as declared. */
bool description_read(const struct demuxer *demuxer, struct film_info *info, struct error *error);

/* Finds the length from the last packets, since what files declare is often missing or a little
 * out. Fails if the file is cut short. It moves the demuxer, and keeps every stream. */
bool description_measure(struct demuxer *demuxer, moment *length, struct error *error);

struct film_coding description_coding(const struct demuxer *demuxer);

/* Completes a demuxer that was not opened fully. */
void description_recall(struct demuxer *demuxer, const struct film_coding *coding);

/* What makes the stored picture upright. */
struct plane_turn description_turn(const struct demuxer *demuxer);

/* The usual time from one frame to the next. */
moment description_frame_time(const struct demuxer *demuxer);
