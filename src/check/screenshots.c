#include "check/screenshots.h"

#include "media/encoders.h"

enum { SCREEN_SIDE = 1280, DETAIL_SIDE = 800, QUALITY = 72 };

static void screenshot_finish(void *data)
{
	struct screenshot *shot = data;

	g_free((char *)shot->caption.title);
	g_bytes_unref(shot->jpeg);
}

struct screenshots *screenshots_create(void)
{
	struct screenshots *screenshots = g_new0(struct screenshots, 1);

	screenshots->shots = g_array_new(FALSE, FALSE, sizeof(struct screenshot));
	g_array_set_clear_func(screenshots->shots, screenshot_finish);
	return screenshots;
}

void screenshots_destroy(struct screenshots *screenshots)
{
	if (!screenshots)
		return;

	g_array_unref(screenshots->shots);
	g_free(screenshots);
}

struct size screenshot_size(struct size screen, enum screenshot_kind kind)
{
	int side = kind == SCREENSHOT_DETAIL ? DETAIL_SIDE : SCREEN_SIDE;

	return int_max(screen.width, screen.height) > side
		       ? size_fit(screen, (struct size){side, side})
		       : screen;
}

int screenshots_add(struct screenshots *screenshots, const struct bitmap *picture,
		    const struct screenshot_caption *caption)
{
	if (caption->kind == SCREENSHOT_DETAIL && screenshots->details == MAX_DETAILS) {
		screenshots->details_left_out++;
		return 0;
	}

	struct screenshot shot = {.caption = *caption,
				  .size = screenshot_size(picture->size, caption->kind)};
	struct bitmap small = picture_scale(picture, shot.size);

	shot.caption.title = g_strdup(caption->title);
	shot.jpeg =
		bitmap_encode_jpeg(&small, rect_of(small.size),
				   (struct jpeg_settings){.quality = QUALITY, .is_compact = true});
	bitmap_finish(&small);
	g_array_append_val(screenshots->shots, shot);
	screenshots->details += caption->kind == SCREENSHOT_DETAIL;
	return (int)screenshots->shots->len;
}

int screenshots_find(const struct screenshots *screenshots, const struct screenshot_caption *wanted)
{
	int first = 0;

	for (int number = 1; number <= (int)screenshots->shots->len; number++) {
		const struct screenshot_caption *caption =
			&screenshots_at(screenshots, number)->caption;

		if (caption->activity != wanted->activity ||
		    g_strcmp0(caption->language, wanted->language) != 0)
			continue;
		if (!wanted->title || strcmp(caption->title, wanted->title) == 0)
			return number;
		first = first ? first : number;
	}
	return first;
}
