/* A framebuffer device. With room for two pages it pans between them. With one, the compositor
 * writes the damage straight to it: each pixel is written once, so nothing half drawn shows. */
#include "base/memory.h"
#include "platform/console/pace.h"
#include "platform/console/scanout.h"
#include "platform/console/screen_metrics.h"
#include "platform/console/terminal.h"

#include <errno.h>
#include <glib.h>
#include <linux/fb.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

struct fbdev {
	struct scanout scanout;
	const struct scanout_setup *setup;
	char *path;
	int device;
	struct terminal *terminal;
	struct watch *timer;

	struct fb_var_screeninfo original, var;
	bool changed; /* from the original */
	struct display_mode mode;
	uint8_t *mapping; /* NULL until start_output */
	size_t mapping_bytes;
	struct surface first_page;
	int pages, back;
	int pages_drawn;
	struct pace pace;
	bool off, broken;
};

static bool find_format(const struct fb_var_screeninfo *var, enum pixel_format *format)
{
	static const struct {
		uint32_t bits, red, green, green_bits, blue;
	} layouts[] = {
		[FORMAT_XRGB8888] = {.bits = 32, .red = 16, .green = 8, .green_bits = 8, .blue = 0},
		[FORMAT_XBGR8888] = {.bits = 32, .red = 0, .green = 8, .green_bits = 8, .blue = 16},
		[FORMAT_RGB888] = {.bits = 24, .red = 16, .green = 8, .green_bits = 8, .blue = 0},
		[FORMAT_BGR888] = {.bits = 24, .red = 0, .green = 8, .green_bits = 8, .blue = 16},
		[FORMAT_RGB565] = {.bits = 16, .red = 11, .green = 5, .green_bits = 6, .blue = 0},
		[FORMAT_BGR565] = {.bits = 16, .red = 0, .green = 5, .green_bits = 6, .blue = 11},
	};

	for (int i = 0; i < COUNT_OF(layouts); i++) {
		if (var->bits_per_pixel == layouts[i].bits && var->red.offset == layouts[i].red &&
		    var->green.offset == layouts[i].green &&
		    var->green.length == layouts[i].green_bits &&
		    var->blue.offset == layouts[i].blue) {
			*format = (enum pixel_format)i;
			return true;
		}
	}
	return false;
}

/* A driver may report success yet set something else, so the result is read back. */
static void request_format(struct fbdev *fbdev, uint32_t bits, uint32_t pages)
{
	struct fb_var_screeninfo var = fbdev->var;

	var.bits_per_pixel = bits;
	var.yres_virtual = MAX(var.yres_virtual, pages * var.yres);
	var.xoffset = var.yoffset = 0;
	var.activate = FB_ACTIVATE_NOW;
	fbdev->changed |= ioctl(fbdev->device, FBIOPUT_VSCREENINFO, &var) == 0;
	ioctl(fbdev->device, FBIOGET_VSCREENINFO, &fbdev->var);
}

static bool negotiate(struct fbdev *fbdev, enum pixel_format *format)
{
	if (fbdev->setup->request->rgb565)
		request_format(fbdev, 16, 1);
	if (!find_format(&fbdev->var, format))
		request_format(fbdev, 32, 1);
	if (!find_format(&fbdev->var, format))
		request_format(fbdev, 16, 1);
	request_format(fbdev, fbdev->var.bits_per_pixel, 2);
	return find_format(&fbdev->var, format);
}

static bool pan(struct fbdev *fbdev, int page)
{
	struct fb_var_screeninfo var = fbdev->var;

	var.xoffset = 0;
	var.yoffset = page * var.yres;
	var.activate = FB_ACTIVATE_VBL;
	return ioctl(fbdev->device, FBIOPAN_DISPLAY, &var) == 0;
}

static bool can_pan(struct fbdev *fbdev, const struct fb_fix_screeninfo *fix)
{
	const struct fb_var_screeninfo *var = &fbdev->var;

	return fix->ypanstep && var->yres % fix->ypanstep == 0 &&
	       var->yres_virtual >= 2 * var->yres &&
	       fix->smem_len >= 2ULL * var->yres * fix->line_length && pan(fbdev, 0);
}

static bool map_pages(struct fbdev *fbdev, enum pixel_format format)
{
	const struct fb_var_screeninfo *var = &fbdev->var;
	struct size size = {var->xres, var->yres};
	struct fb_fix_screeninfo fix;

	if (ioctl(fbdev->device, FBIOGET_FSCREENINFO, &fix))
		return false;
	fbdev->pages = can_pan(fbdev, &fix) ? 2 : 1;

	uint64_t row = (uint64_t)size.width * format_bytes(format);
	uint64_t start = fbdev->pages > 1 ? 0
					  : (uint64_t)var->yoffset * fix.line_length +
						    (uint64_t)var->xoffset * format_bytes(format);
	/* The mapping starts on a page boundary, but the framebuffer memory may not. */
	size_t page_offset = fix.smem_start % getpagesize();

	errno = ENOTSUP;
	if (fix.visual != FB_VISUAL_TRUECOLOR || !size_is_supported(size) ||
	    fix.line_length < row ||
	    start + (size.height - 1ULL) * fix.line_length + row > fix.smem_len)
		return false;

	uint8_t *mapping = mmap(NULL, page_offset + fix.smem_len, PROT_READ | PROT_WRITE,
				MAP_SHARED, fbdev->device, 0);

	if (mapping == MAP_FAILED)
		return false;
	fbdev->mapping = mapping;
	fbdev->mapping_bytes = page_offset + fix.smem_len;
	fbdev->first_page = (struct surface){.pixels = mapping + page_offset + start,
					     .pitch = fix.line_length,
					     .size = size,
					     .format = format,
					     .age = 0};
	return true;
}

static double refresh_rate(const struct fb_var_screeninfo *var)
{
	double htotal = var->xres + var->left_margin + var->right_margin + var->hsync_len;
	double vtotal = var->yres + var->upper_margin + var->lower_margin + var->vsync_len;

	return var->pixclock ? 1e12 / (var->pixclock * htotal * vtotal) : 0;
}

static enum device_status start_output(struct fbdev *fbdev, struct error *why)
{
	enum pixel_format format;

	fbdev->terminal = terminal_take();
	bool known = negotiate(fbdev, &format);

	if (!known || !map_pages(fbdev, format)) {
		error_describe(why, "%s: %s; set 16, 24 or 32 bits of true colour with `fbset`",
			       fbdev->path, known ? strerror(errno) : "unknown pixel format");
		return DEVICE_MODESET_FAILED;
	}
	ioctl(fbdev->device, FBIOBLANK, FB_BLANK_UNBLANK);
	fbdev->back = fbdev->pages - 1;
	fbdev->mode.size = fbdev->first_page.size;
	fbdev->mode.diagonal = panel_diagonal((struct size){fbdev->var.width, fbdev->var.height},
					      fbdev->mode.size);
	fbdev->mode.period = fbdev->pace.period = refresh_period(refresh_rate(&fbdev->var));
	fbdev->timer = poller_waker(fbdev->setup->poller);
	return DEVICE_ACTIVE;
}

static enum device_status fbdev_probe(struct scanout *scanout, struct error *why)
{
	struct fbdev *fbdev = (struct fbdev *)scanout;
	struct fb_var_screeninfo var;

	if (fbdev->broken || ioctl(fbdev->device, FBIOGET_VSCREENINFO, &var))
		return DEVICE_ABSENT;
	if (!fbdev->mapping) {
		fbdev->original = fbdev->var = var;
		return start_output(fbdev, why);
	}

	bool same = var.xres == fbdev->var.xres && var.yres == fbdev->var.yres &&
		    var.bits_per_pixel == fbdev->var.bits_per_pixel;

	/* If another program has changed the mode, do not restore ours on closing. The device is
	 * then opened again as a new one. */
	fbdev->changed &= same;
	return same ? DEVICE_ACTIVE : DEVICE_ABSENT;
}

static const struct display_mode *fbdev_mode(const struct display *display)
{
	return &((const struct fbdev *)display)->mode;
}

static moment fbdev_frame_time(struct display *display, moment now)
{
	struct fbdev *fbdev = (struct fbdev *)display;

	if (fbdev->off || fbdev->broken)
		return NEVER;
	if (now >= fbdev->pace.earliest)
		return pace_begin(&fbdev->pace, now, 0);
	watch_set_alarm(fbdev->timer, fbdev->pace.earliest);
	return NEVER;
}

static bool fbdev_needs_frame(const struct display *display)
{
	return !((const struct fbdev *)display)->pages_drawn;
}

static struct surface fbdev_acquire(struct display *display)
{
	struct fbdev *fbdev = (struct fbdev *)display;
	struct surface page = fbdev->first_page;

	page.pixels += (size_t)fbdev->back * page.size.height * page.pitch;
	page.age = fbdev->pages_drawn == fbdev->pages ? fbdev->pages : 0;
	return page;
}

/* A driver with deferred I/O notices the written memory pages and sends them by itself. */
static void fbdev_present(struct display *display, const struct frame *frame, moment now)
{
	struct fbdev *fbdev = (struct fbdev *)display;

	(void)frame;
	fbdev->pages_drawn = int_min(fbdev->pages_drawn + 1, fbdev->pages);
	pace_end(&fbdev->pace, now);
	if (fbdev->pages > 1) {
		fbdev->broken = !pan(fbdev, fbdev->back);
		fbdev->back = !fbdev->back;
		/* No event says when the old page is free, but within one refresh it is. */
		fbdev->pace.earliest = now + fbdev->pace.period;
	}
	if (fbdev->broken)
		scanout_report_failure(fbdev->setup, now);
}

/* Many framebuffers cannot be switched off, so the picture is blacked out as well. */
static void fbdev_set_power(struct display *display, bool on)
{
	struct fbdev *fbdev = (struct fbdev *)display;
	const struct surface *page = &fbdev->first_page;

	for (int y = 0; !on && y < fbdev->pages * page->size.height; y++)
		memset(page->pixels + (size_t)y * page->pitch, 0,
		       (size_t)page->size.width * format_bytes(page->format));
	ioctl(fbdev->device, FBIOBLANK, on ? FB_BLANK_UNBLANK : FB_BLANK_POWERDOWN);
	fbdev->off = !on;
	fbdev->pages_drawn = 0;
}

static void fbdev_destroy(struct display *display)
{
	struct fbdev *fbdev = (struct fbdev *)display;

	watch_destroy(fbdev->timer);
	if (fbdev->mapping)
		munmap(fbdev->mapping, fbdev->mapping_bytes);
	if (fbdev->off)
		ioctl(fbdev->device, FBIOBLANK, FB_BLANK_UNBLANK);
	if (fbdev->changed)
		ioctl(fbdev->device, FBIOPUT_VSCREENINFO, &fbdev->original);
	terminal_release(fbdev->terminal);
	close(fbdev->device);
	g_free(fbdev->path);
	free(fbdev);
}

static const struct display_ops fbdev_ops = {
	.mode = fbdev_mode,
	.frame_time = fbdev_frame_time,
	.needs_frame = fbdev_needs_frame,
	.acquire = fbdev_acquire,
	.present = fbdev_present,
	.set_power = fbdev_set_power,
	.destroy = fbdev_destroy,
};

struct scanout *fbdev_create(int descriptor, const char *path, const struct scanout_setup *setup)
{
	struct fbdev *fbdev = memory_create(1, sizeof *fbdev);

	fbdev->scanout = (struct scanout){.display = {.ops = &fbdev_ops}, .probe = fbdev_probe};
	fbdev->setup = setup;
	fbdev->path = g_strdup(path);
	fbdev->device = descriptor;
	return &fbdev->scanout;
}
