/* Makes whole frames from interlaced ones. It loads libavfilter, which no other film needs. */
#pragma once

#include "media/film/ffmpeg.h"

bool deinterlacer_is_needed(const AVFrame *frame);

/* For frames like this one, whose `pts` are positions. NULL on failure. */
struct deinterlacer *deinterlacer_create(const AVFrame *frame, struct error *error);
void deinterlacer_destroy(struct deinterlacer *deinterlacer); /* accepts NULL */
bool deinterlacer_suits(const struct deinterlacer *deinterlacer, const AVFrame *frame);

/* Takes the frame's contents. NULL says that no more will come. */
void deinterlacer_put(struct deinterlacer *deinterlacer, AVFrame *frame);

/* False if it needs more. */
bool deinterlacer_take(struct deinterlacer *deinterlacer, AVFrame *frame);
