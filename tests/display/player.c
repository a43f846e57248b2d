#include "display/player.h"

#include "base/memory.h"
#include "display/machine.h"

#include <stdlib.h>
#include <string.h>

struct player player;

int player_set_up(void **state)
{
	(void)state;
	machine_reset();
	player = (struct player){.poller = poller_create(), .cost = millis(2)};
	return 0;
}

int player_tear_down(void **state)
{
	(void)state;
	player_close();
	poller_destroy(player.poller);
	free(player.picture.pixels);
	for (int i = 0; i < machine.node_count; i++)
		assert_int_equal(machine.nodes[i]->descriptor, 0);
	assert_false(machine.graphics_mode);
	return 0;
}

void player_open(struct display_request request)
{
	struct error error;

	player_close();
	player.display = display_open_console(player.poller, &request, &error);
	if (!player.display)
		fail_msg("%s", error.message);
}

void player_close(void)
{
	if (player.display)
		player.display->ops->destroy(player.display);
	player.display = NULL;
}

const struct display_mode *player_mode(void)
{
	return player.display->ops->mode(player.display);
}

static uint8_t *pixel_at(const struct surface *surface, int x, int y)
{
	return surface->pixels + (size_t)y * surface->pitch + x * format_bytes(surface->format);
}

static void fit_picture(const struct surface *surface)
{
	struct surface *picture = &player.picture;

	if (size_equal(picture->size, surface->size) && picture->format == surface->format)
		return;
	assert_int_equal(surface->age, 0);
	free(picture->pixels);
	*picture = *surface;
	picture->pixels = memory_create(surface->size.height, surface->pitch);
	memset(picture->pixels, 0x55, (size_t)surface->size.height * surface->pitch);
}

static struct rect change_picture(void)
{
	const struct surface *picture = &player.picture;
	struct point at = {random_next(&player.random) % (picture->size.width - 8),
			   random_next(&player.random) % (picture->size.height - 8)};

	for (int y = 0; y < 8; y++)
		memset(pixel_at(picture, at.x, at.y + y), player.frames % 255 + 1,
		       (size_t)8 * format_bytes(picture->format));
	memmove(player.changes + 1, player.changes, (PLAYER_MEMORY - 1) * sizeof *player.changes);
	return player.changes[0] = rect_at(at, (struct size){8, 8});
}

static void repaint(const struct surface *surface, struct rect area)
{
	for (int y = area.y0; y < area.y1; y++)
		memcpy(pixel_at(surface, area.x0, y), pixel_at(&player.picture, area.x0, y),
		       (size_t)rect_width(area) * format_bytes(surface->format));
}

static void draw(moment promised)
{
	struct surface surface = player.display->ops->acquire(player.display);

	assert_true(promised >= machine.now && promised >= player.promised);
	assert_true(size_equal(surface.size, player_mode()->size));
	fit_picture(&surface);

	struct frame frame = {.clips = {change_picture()}, .clip_count = 1};

	if (!surface.age)
		frame.clips[0] = rect_of(surface.size);
	if (!surface.age || surface.age > PLAYER_MEMORY)
		repaint(&surface, rect_of(surface.size));
	for (int i = 0; i < int_min(surface.age, PLAYER_MEMORY); i++)
		repaint(&surface, player.changes[i]);

	player.began = machine.now;
	player.promised = promised;
	player.frames++;
	machine.now += player.cost;
	player.display->ops->present(player.display, &frame, machine.now);
}

static int play(moment span, bool animated)
{
	const struct display_ops *ops = player.display->ops;
	moment end = machine.now + span;
	int before = player.frames;

	while (machine.now < end) {
		bool wanted = animated || ops->needs_frame(player.display);
		moment promised = wanted ? ops->frame_time(player.display, machine.now) : NEVER;

		if (promised != NEVER)
			draw(promised);
		poller_wait(player.poller, promised == NEVER ? end : machine.now);
	}
	return player.frames - before;
}

int player_animate(moment span)
{
	return play(span, true);
}

int player_rest(moment span)
{
	return play(span, false);
}

void assert_mode(int width, int height)
{
	assert_non_null(player_mode());
	assert_int_equal(player_mode()->size.width, width);
	assert_int_equal(player_mode()->size.height, height);
}

void assert_logged(const char *words)
{
	if (!strstr(machine.log, words))
		fail_msg("no \"%s\" in: %s", words, machine.log);
}

void assert_shows_picture(struct video_memory glass)
{
	assert_non_null(player.picture.pixels);
	assert_int_equal(glass.rows, player.picture.size.height);
	for (int y = 0; y < glass.rows; y++)
		assert_int_equal(memcmp(video_memory_row(&glass, y),
					pixel_at(&player.picture, 0, y), glass.row_bytes),
				 0);
}

char *player_survey(struct display_request request, int problems)
{
	char *report;
	size_t length;
	FILE *out = open_memstream(&report, &length);
	int found = display_survey(out, &request, &player.surveyed);

	fclose(out);
	if (found != problems)
		fail_msg("%d problems in: %s", found, report);
	return report;
}
