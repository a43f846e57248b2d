/* Buffers of shared memory, which the decoder fills and the kiosk draws from, with no copy between.
 * In the child. Safe from the decoder's threads. */
#pragma once

#include "media/film/ffmpeg.h"
#include "media/film/protocol.h"

struct frame_pool *frame_pool_create(void);
void frame_pool_destroy(struct frame_pool *pool); /* once no frame is left in it; accepts NULL */

/* Gives a frame planes of 8-bit YUV 4:2:0 with room for `size`. False for lack of memory. */
bool frame_pool_fill(struct frame_pool *pool, AVFrame *frame, struct size size);

/* Makes a decoder use the pool for frames of that kind. It takes the codec's `opaque`. */
void frame_pool_serve(struct frame_pool *pool, AVCodecContext *codec);

bool frame_pool_holds(struct frame_pool *pool, const AVFrame *frame);

/* Sends a frame that the pool holds, after filling in the answer's buffer and layout. */
bool frame_pool_send(struct frame_pool *pool, const AVFrame *frame, struct film_answer *answer,
		     int socket);
