#include "update/remote/capture.h"

#include "scene/damage.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

enum { BANDS = 8 };

struct capture_task {
	struct screen_capture *capture;
	struct kiosk *kiosk;
	struct surface surface;
	int row; /* the first that has yet to be painted */
};

static enum call_result look(void *data)
{
	const struct capture_task *task = data;
	struct screen screen = kiosk_screen(task->kiosk);

	task->capture->showing = kiosk_showing(task->kiosk);
	task->capture->panel = size_rotate(screen.size, screen.rotation);
	task->capture->rotation = screen.rotation;
	return CALL_DONE;
}

static enum call_result paint_band(void *data)
{
	struct capture_task *task = data;
	struct size size = task->surface.size;
	int height = (size.height / BANDS / TILE_HEIGHT + 1) * TILE_HEIGHT;
	struct rect band = {0, task->row, size.width, int_min(task->row + height, size.height)};

	look(task);
	if (task->capture->showing != SHOWING_EXHIBIT || !size_equal(task->capture->panel, size))
		return CALL_DONE;
	if (!kiosk_repaint(task->kiosk, &task->surface, band))
		return CALL_LATER;
	task->row = band.y1;
	return task->row < size.height ? CALL_AGAIN : CALL_DONE;
}

static bool refuse_busy(struct error *error)
{
	return error_set(error, "the kiosk is too busy to show its screen: try again");
}

/* The pages are written here first, so that the loop takes no faults. */
static bool paint(struct capture_task *task, struct loop_caller *caller, int file,
		  struct error *error)
{
	struct size size = task->capture->panel;
	size_t length = (size_t)bitmap_bytes(size);
	void *pixels = file >= 0 && fallocate(file, 0, 0, (off_t)length) == 0
			       ? mmap(NULL, length, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
			       : MAP_FAILED;

	if (pixels == MAP_FAILED)
		return error_set(error, "the kiosk cannot copy its screen: %s", g_strerror(errno));
	task->surface = (struct surface){.pixels = memset(pixels, 0, length),
					 .pitch = size.width * format_bytes(FORMAT_XRGB8888),
					 .size = size,
					 .format = FORMAT_XRGB8888};

	bool is_over = loop_call(caller, paint_band, task);

	munmap(pixels, length);
	return (is_over &&
		(task->row == size.height || task->capture->showing != SHOWING_EXHIBIT)) ||
	       refuse_busy(error);
}

bool screen_capture_take(struct screen_capture *capture, struct loop_caller *caller,
			 struct kiosk *kiosk, struct error *error)
{
	struct capture_task task = {.capture = capture, .kiosk = kiosk};

	capture->pixels = -1;
	if (!loop_call(caller, look, &task))
		return refuse_busy(error);
	if (capture->showing != SHOWING_EXHIBIT)
		return true;

	int file = memfd_create("screen", MFD_CLOEXEC);
	bool painted = paint(&task, caller, file, error);

	if (painted && capture->showing == SHOWING_EXHIBIT)
		capture->pixels = file;
	else if (file >= 0)
		close(file);
	return painted;
}
