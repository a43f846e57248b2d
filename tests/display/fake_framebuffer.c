#include "display/fake_framebuffer.h"

#include "support/test.h"

#include <errno.h>

static int put(struct fake_framebuffer *framebuffer, const struct fb_var_screeninfo *var)
{
	if (var->bits_per_pixel != framebuffer->var.bits_per_pixel ||
	    (var->yres_virtual > var->yres && framebuffer->paging == PAGING_REFUSED))
		return EINVAL;
	if (framebuffer->paging == PAGING_GRANTED)
		framebuffer->var = *var;
	return 0;
}

static int pan(struct fake_framebuffer *framebuffer, const struct fb_var_screeninfo *var)
{
	assert_true(var->yoffset + var->yres <= framebuffer->var.yres_virtual);
	framebuffer->var.yoffset = var->yoffset;
	framebuffer->pans++;
	framebuffer->panned_at = machine.now;
	return 0;
}

static int framebuffer_ioctl(void *device, unsigned long request, void *argument)
{
	struct fake_framebuffer *framebuffer = device;

	switch (request) {
	case FBIOGET_VSCREENINFO:
		*(struct fb_var_screeninfo *)argument = framebuffer->var;
		return 0;
	case FBIOGET_FSCREENINFO:
		*(struct fb_fix_screeninfo *)argument = (struct fb_fix_screeninfo){
			.id = "fake",
			.smem_len = video_memory_size(&framebuffer->memory),
			.visual = FB_VISUAL_TRUECOLOR,
			.ypanstep = 1,
			.line_length = framebuffer->memory.pitch,
		};
		return 0;
	case FBIOPUT_VSCREENINFO:
		return put(framebuffer, argument);
	case FBIOPAN_DISPLAY:
		return pan(framebuffer, argument);
	default:
		assert_int_equal(request, FBIOBLANK);
		framebuffer->blank = (int)(intptr_t)argument;
		return 0;
	}
}

static void framebuffer_open(void *device)
{
	struct fake_framebuffer *framebuffer = device;
	const struct fb_var_screeninfo *var = &framebuffer->var;

	video_memory_init(&framebuffer->memory, var->xres * var->bits_per_pixel / 8,
			  var->yres * (framebuffer->paging == PAGING_GRANTED ? 2 : 1));
}

static void framebuffer_close(void *device)
{
	video_memory_finish(&((struct fake_framebuffer *)device)->memory);
}

static int framebuffer_memory(void *device, int64_t offset, size_t length)
{
	const struct video_memory *memory = &((struct fake_framebuffer *)device)->memory;

	assert_true(offset == 0 && length <= video_memory_size(memory));
	return memory->descriptor;
}

static moment framebuffer_tick(void *device)
{
	(void)device;
	return NEVER;
}

void fake_framebuffer_init(struct fake_framebuffer *framebuffer, int bits, int red, int green,
			   int blue)
{
	static const struct driver driver = {framebuffer_open, framebuffer_close, framebuffer_ioctl,
					     framebuffer_memory, framebuffer_tick};

	*framebuffer = (struct fake_framebuffer){
		.node = {.path = "/dev/fb0", .driver = &driver, .device = framebuffer},
		.var = {.xres = 160, .yres = 120, .yres_virtual = 120, .width = -1, .height = -1},
	};
	framebuffer->var.bits_per_pixel = bits;
	framebuffer->var.red.offset = red;
	framebuffer->var.green = (struct fb_bitfield){green, bits == 16 ? 6 : 8};
	framebuffer->var.blue.offset = blue;
	machine_add(&framebuffer->node);
}

struct video_memory fake_framebuffer_glass(const struct fake_framebuffer *framebuffer)
{
	struct video_memory page = framebuffer->memory;

	page.bytes = video_memory_row(&page, framebuffer->var.yoffset);
	page.rows = framebuffer->var.yres;
	return page;
}
