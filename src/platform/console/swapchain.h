/* The buffers of one KMS mode. Each goes through the states drawn, queued, flipping and shown. */
#pragma once

#include "platform/console/commit.h"
#include "platform/console/dumb.h"
#include "platform/console/pace.h"
#include "platform/console/scanout.h"

struct swapchain {
	const struct scanout_setup *setup;
	struct pipe pipe;
	struct watch *watch; /* NULL unless started */
	struct pace pace;

	struct dumb buffers[3]; /* the third is made only once frames prove slow */
	bool no_room_for_third;
	struct dumb *drawn, *queued, *flipping, *shown;
	struct frame queued_frame;
	int64_t frames; /* presented */

	moment deadline; /* for the flip, or for the card to accept the queued frame */
	bool paused, broken;
};

/* Sets the mode, with a black picture. Returns 0, or an errno value with nothing to stop. */
int swapchain_start(struct swapchain *swapchain, const struct pipe *pipe,
		    const struct scanout_setup *setup);
void swapchain_stop(struct swapchain *swapchain); /* zeroes it; accepts a zeroed one */

/* A paused swapchain takes no frames. Resuming sets the mode again, with the newest picture, and
 * returns 0 or an errno value. */
void swapchain_pause(struct swapchain *swapchain);
int swapchain_resume(struct swapchain *swapchain);

/* These implement the operations of the same names in struct display_ops. */
moment swapchain_frame_time(struct swapchain *swapchain, moment now);
struct surface swapchain_acquire(struct swapchain *swapchain);
void swapchain_present(struct swapchain *swapchain, const struct frame *frame, moment now);
