/* An fbdev device, answering ioctls. */
#pragma once

#include "display/machine.h"
#include "display/video_memory.h"

#include <linux/fb.h>

enum fake_paging {
	PAGING_REFUSED,
	PAGING_PRETENDED, /* says yes, and keeps one page */
	PAGING_GRANTED,
};

struct fake_framebuffer {
	struct node node;
	enum fake_paging paging;
	struct fb_var_screeninfo var;
	struct video_memory memory; /* while open */
	int blank, pans;
	moment panned_at;
};

/* 160 by 120, with this depth and these offsets of red, green and blue. */
void fake_framebuffer_init(struct fake_framebuffer *framebuffer, int bits, int red, int green,
			   int blue);

/* The page that the screen shows. */
struct video_memory fake_framebuffer_glass(const struct fake_framebuffer *framebuffer);
