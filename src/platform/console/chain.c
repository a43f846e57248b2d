#include "platform/console/chain.h"

#include "base/log.h"
#include "base/memory.h"
#include "platform/console/figures.h"
#include "platform/console/modes.h"

#include <assert.h>
#include <errno.h>
#include <string.h>
#include <xf86drm.h>

/* A slow SPI panel takes a fifth of this over a whole frame. */
#define FLIP_PATIENCE seconds(1)
#define BUSY_RETRY millis(4)

static void break_down(struct chain *chain, const char *cause, moment now)
{
	log_line("the display has stopped (%s); opening it again", cause);
	chain->broken = true;
	watch_destroy(chain->watch);
	chain->watch = NULL;
	scanout_report_trouble(chain->setup, now);
}

static void flipped(int card, unsigned sequence, unsigned whole, unsigned micro, void *data)
{
	struct chain *chain = data;

	(void)card;
	if (!chain->flipping)
		return;
	chain->shown = chain->flipping;
	chain->flipping = NULL;
	/* A card without a vertical blank counts none. */
	chain->pace.blank = sequence ? seconds(whole) + micro : 0;
}

static bool read_events(struct chain *chain)
{
	drmEventContext handlers = {.version = 2, .page_flip_handler = flipped};

	return drmHandleEvent(chain->pipe.card, &handlers) == 0 || errno == EAGAIN;
}

static int show_newest(struct chain *chain)
{
	struct dumb *newest = chain->queued ? chain->queued : chain->flipping;

	newest = newest ? newest : chain->shown;

	int cause = commit_mode(&chain->pipe, newest->framebuffer);

	if (cause)
		return cause;
	/* That waited for any flip, whose event must not be taken for the next one's. */
	read_events(chain);
	chain->shown = newest;
	chain->queued = chain->flipping = NULL;
	return 0;
}

/* A frame stays queued, clips and all, until the card takes it, so no damage is ever lost. */
static void submit(struct chain *chain, moment now)
{
	int cause =
		commit_flip(&chain->pipe, chain->queued->framebuffer, &chain->queued_frame, chain);

	if (!cause) {
		chain->flipping = chain->queued;
		chain->queued = NULL;
		chain->deadline = now + FLIP_PATIENCE;
	} else if (!chain->pipe.atomic && (cause == EBUSY || cause == EINVAL)) {
		/* No framebuffer is bound, or the driver cannot flip at all. */
		cause = show_newest(chain);
	}
	if (cause && (cause != EBUSY || now >= chain->deadline))
		break_down(chain, strerror(cause), now);
}

/* Moves frames along, and sets the alarm for whatever no event will announce. */
static void advance(struct chain *chain, moment now)
{
	if (chain->flipping && now >= chain->deadline && !chain->paused)
		break_down(chain, "a page flip never completed", now);
	else if (chain->queued && !chain->flipping && !chain->paused)
		submit(chain, now);
	if (chain->broken)
		return;

	moment alarm = chain->flipping ? chain->deadline : chain->queued ? now + BUSY_RETRY : NEVER;

	watch_set_alarm(chain->watch, chain->paused ? NEVER : alarm);
}

static void card_ready(void *data, moment now)
{
	struct chain *chain = data;

	if (read_events(chain))
		advance(chain, now);
	else
		break_down(chain, strerror(errno), now);
}

static int add_buffer(struct chain *chain, int index)
{
	const struct pipe *pipe = &chain->pipe;

	return dumb_init(&chain->buffers[index], pipe->card, &pipe->route, mode_size(&pipe->mode));
}

int chain_start(struct chain *chain, const struct pipe *pipe, const struct scanout_setup *setup)
{
	*chain = (struct chain){
		.setup = setup,
		.pipe = *pipe,
		.pace = {.period = refresh_period(mode_hertz(&pipe->mode))},
		.shown = &chain->buffers[0],
	};

	int cause = add_buffer(chain, 0);

	cause = cause ? cause : add_buffer(chain, 1);
	cause = cause ? cause : show_newest(chain);
	if (cause)
		chain_stop(chain);
	else
		chain->watch = poller_watch(setup->poller, pipe->card, card_ready, chain);
	return cause;
}

void chain_stop(struct chain *chain)
{
	watch_destroy(chain->watch);
	for (int i = 0; i < COUNT_OF(chain->buffers); i++)
		dumb_finish(&chain->buffers[i], chain->pipe.card);
	*chain = (struct chain){0};
}

void chain_pause(struct chain *chain)
{
	chain->paused = true;
}

int chain_resume(struct chain *chain)
{
	int cause = show_newest(chain);

	chain->paused = cause != 0;
	return cause;
}

static bool has_third_buffer(struct chain *chain)
{
	if (!chain->buffers[2].surface.pixels && !chain->no_room_for_third)
		chain->no_room_for_third = add_buffer(chain, 2) != 0;
	return !chain->no_room_for_third;
}

moment chain_frame_time(struct chain *chain, moment now)
{
	if (!chain->watch || chain->paused || chain->queued)
		return NEVER;
	if (chain->flipping && !(pace_wants_head_start(&chain->pace) && has_third_buffer(chain)))
		return NEVER;
	if (now < chain->pace.earliest) {
		watch_set_alarm(chain->watch, chain->pace.earliest);
		return NEVER;
	}
	return pace_begin(&chain->pace, now, chain->flipping ? 1 : 0);
}

struct surface chain_acquire(struct chain *chain)
{
	struct dumb *best = NULL;

	/* The panel reads the old buffer until a flip completes. Of the others, the newest has
	 * missed the least. */
	for (int i = 0; i < COUNT_OF(chain->buffers); i++) {
		struct dumb *buffer = &chain->buffers[i];

		if (buffer->surface.pixels && buffer != chain->shown && buffer != chain->flipping &&
		    (!best || buffer->frame > best->frame))
			best = buffer;
	}
	assert(best);

	int64_t age = chain->frames + 1 - best->frame;

	chain->drawn = best;
	best->surface.age = best->frame && age <= INT32_MAX ? (int)age : 0;
	return best->surface;
}

void chain_present(struct chain *chain, const struct frame *frame, moment now)
{
	chain->drawn->frame = ++chain->frames;
	chain->queued = chain->drawn;
	chain->queued_frame = *frame;
	pace_end(&chain->pace, now);
	if (chain->flipping) {
		/* The flip may well have completed while this frame was being drawn. */
		card_ready(chain, now);
	} else {
		chain->deadline = now + FLIP_PATIENCE;
		advance(chain, now);
	}
}
