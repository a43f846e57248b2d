/* A film's picture as whole frames in the order shown, each with its position as `pts`. In the
 * child. It decodes by the board's V4L2 hardware where that works, and otherwise in software. */
#pragma once

#include "media/film/demuxer.h"
#include "media/film/frame_pool.h"

struct video_options {
	int threads;
	bool may_use_hardware;
};

/* The demuxer and the pool are borrowed. NULL on failure. */
struct video *video_open(struct demuxer *demuxer, struct frame_pool *pool,
			 struct video_options options, struct error *error);
void video_close(struct video *video); /* accepts NULL */

enum video_result { VIDEO_FRAME, VIDEO_END, VIDEO_FAILED };

/* Passes over a damaged stretch, unless it is long. `frame` must be empty. */
enum video_result video_read(struct video *video, AVFrame *frame, struct error *error);

/* The next frame will be a key frame at or before `position`, or else the film's first. Call it
 * also after anything else has moved the demuxer. */
void video_seek(struct video *video, moment position);

/* Frames before `position` are not wanted, and are left out if no other depends on them. */
void video_hurry(struct video *video, moment position);

/* The last key frame at or before `position`, by the file's index. NEVER if that does not say. */
moment video_key_before(const struct video *video, moment position);

bool video_uses_hardware(const struct video *video);
