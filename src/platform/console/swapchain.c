#include "platform/console/swapchain.h"

#include "base/log.h"
#include "base/memory.h"
#include "platform/console/modes.h"
#include "platform/console/screen_metrics.h"

#include <assert.h>
#include <errno.h>
#include <string.h>
#include <xf86drm.h>

/* Generous: even a slow SPI panel sends a whole frame in a fifth of this. */
#define FLIP_TIMEOUT seconds(1)
#define BUSY_RETRY millis(4)

static void mark_broken(struct swapchain *swapchain, const char *cause, moment now)
{
	log_line("the display has stopped (%s); opening it again", cause);
	swapchain->broken = true;
	watch_destroy(swapchain->watch);
	swapchain->watch = NULL;
	scanout_report_failure(swapchain->setup, now);
}

static void page_flip_done(int card, unsigned sequence, unsigned tv_sec, unsigned tv_usec,
			   void *data)
{
	struct swapchain *swapchain = data;

	(void)card;
	if (!swapchain->flipping)
		return;
	swapchain->shown = swapchain->flipping;
	swapchain->flipping = NULL;
	/* A card without vblank always reports a sequence number of 0. */
	swapchain->pace.vblank = sequence ? seconds(tv_sec) + tv_usec : 0;
}

static bool read_events(struct swapchain *swapchain)
{
	drmEventContext handlers = {.version = 2, .page_flip_handler = page_flip_done};

	return drmHandleEvent(swapchain->pipe.card, &handlers) == 0 || errno == EAGAIN;
}

static int show_newest(struct swapchain *swapchain)
{
	struct dumb *newest = swapchain->queued ? swapchain->queued : swapchain->flipping;

	newest = newest ? newest : swapchain->shown;

	int cause = commit_mode(&swapchain->pipe, newest->framebuffer);

	if (cause)
		return cause;
	/* The modeset waited for any pending flip. Drain that flip's event now, or it would be
	 * mistaken for the next flip's. */
	read_events(swapchain);
	swapchain->shown = newest;
	swapchain->queued = swapchain->flipping = NULL;
	return 0;
}

/* A frame stays queued, clips and all, until the card takes it, so no damage is ever lost. */
static void submit(struct swapchain *swapchain, moment now)
{
	int cause = commit_flip(&swapchain->pipe, swapchain->queued->framebuffer,
				&swapchain->queued_frame, swapchain);

	if (!cause) {
		swapchain->flipping = swapchain->queued;
		swapchain->queued = NULL;
		swapchain->deadline = now + FLIP_TIMEOUT;
	} else if (!swapchain->pipe.atomic && (cause == EBUSY || cause == EINVAL)) {
		/* No framebuffer is bound, or the driver cannot flip at all. */
		cause = show_newest(swapchain);
	}
	if (cause && (cause != EBUSY || now >= swapchain->deadline))
		mark_broken(swapchain, strerror(cause), now);
}

/* Submits the queued frame, and sets the timer for a flip timeout or a retry after EBUSY. */
static void advance(struct swapchain *swapchain, moment now)
{
	if (swapchain->flipping && now >= swapchain->deadline && !swapchain->paused)
		mark_broken(swapchain, "a page flip never completed", now);
	else if (swapchain->queued && !swapchain->flipping && !swapchain->paused)
		submit(swapchain, now);
	if (swapchain->broken)
		return;

	moment alarm = swapchain->flipping ? swapchain->deadline
		       : swapchain->queued ? now + BUSY_RETRY
					   : NEVER;

	watch_set_alarm(swapchain->watch, swapchain->paused ? NEVER : alarm);
}

static void card_ready(void *data, moment now)
{
	struct swapchain *swapchain = data;

	if (read_events(swapchain))
		advance(swapchain, now);
	else
		mark_broken(swapchain, strerror(errno), now);
}

static int add_buffer(struct swapchain *swapchain, int index)
{
	const struct pipe *pipe = &swapchain->pipe;

	return dumb_init(&swapchain->buffers[index], pipe->card, &pipe->route,
			 mode_size(&pipe->mode));
}

int swapchain_start(struct swapchain *swapchain, const struct pipe *pipe,
		    const struct scanout_setup *setup)
{
	*swapchain = (struct swapchain){
		.setup = setup,
		.pipe = *pipe,
		.pace = {.period = refresh_period(mode_hertz(&pipe->mode))},
		.shown = &swapchain->buffers[0],
	};

	int cause = add_buffer(swapchain, 0);

	cause = cause ? cause : add_buffer(swapchain, 1);
	cause = cause ? cause : show_newest(swapchain);
	if (cause)
		swapchain_stop(swapchain);
	else
		swapchain->watch = poller_watch(setup->poller, pipe->card, card_ready, swapchain);
	return cause;
}

void swapchain_stop(struct swapchain *swapchain)
{
	watch_destroy(swapchain->watch);
	for (int i = 0; i < COUNT_OF(swapchain->buffers); i++)
		dumb_finish(&swapchain->buffers[i], swapchain->pipe.card);
	*swapchain = (struct swapchain){0};
}

void swapchain_pause(struct swapchain *swapchain)
{
	swapchain->paused = true;
}

int swapchain_resume(struct swapchain *swapchain)
{
	int cause = show_newest(swapchain);

	swapchain->paused = cause != 0;
	return cause;
}

static bool has_third_buffer(struct swapchain *swapchain)
{
	if (!swapchain->buffers[2].surface.pixels && !swapchain->no_room_for_third)
		swapchain->no_room_for_third = add_buffer(swapchain, 2) != 0;
	return !swapchain->no_room_for_third;
}

moment swapchain_frame_time(struct swapchain *swapchain, moment now)
{
	if (!swapchain->watch || swapchain->paused || swapchain->queued)
		return NEVER;
	if (swapchain->flipping &&
	    !(pace_wants_triple_buffering(&swapchain->pace) && has_third_buffer(swapchain)))
		return NEVER;
	if (now < swapchain->pace.earliest) {
		watch_set_alarm(swapchain->watch, swapchain->pace.earliest);
		return NEVER;
	}
	return pace_begin(&swapchain->pace, now, swapchain->flipping ? 1 : 0);
}

struct surface swapchain_acquire(struct swapchain *swapchain)
{
	struct dumb *best = NULL;

	/* The panel reads the old buffer until a flip completes. Of the free buffers, the newest
	 * needs the least redrawing. */
	for (int i = 0; i < COUNT_OF(swapchain->buffers); i++) {
		struct dumb *buffer = &swapchain->buffers[i];

		if (buffer->surface.pixels && buffer != swapchain->shown &&
		    buffer != swapchain->flipping && (!best || buffer->frame > best->frame))
			best = buffer;
	}
	assert(best);

	int64_t age = swapchain->frames + 1 - best->frame;

	swapchain->drawn = best;
	best->surface.age = best->frame && age <= INT32_MAX ? (int)age : 0;
	return best->surface;
}

void swapchain_present(struct swapchain *swapchain, const struct frame *frame, moment now)
{
	swapchain->drawn->frame = ++swapchain->frames;
	swapchain->queued = swapchain->drawn;
	swapchain->queued_frame = *frame;
	pace_end(&swapchain->pace, now);
	if (swapchain->flipping) {
		/* The flip may well have completed while this frame was being drawn. */
		card_ready(swapchain, now);
	} else {
		swapchain->deadline = now + FLIP_TIMEOUT;
		advance(swapchain, now);
	}
}
