/* Plays a film in real time through the compositor, for bench_film_playing.py.
 *
 *	film_timer FILM WIDTH HEIGHT play        to its end; prints frames shown and dropped
 *	film_timer FILM WIDTH HEIGHT open COUNT  prints the ms to each first frame
 *	film_timer FILM WIDTH HEIGHT tap COUNT   the same, after a finger has been down for a moment
 *	film_timer FILM WIDTH HEIGHT seek COUNT  prints the ms to the frame for each seek
 *	film_timer FILM WIDTH HEIGHT drag COUNT  the same for rough seeks */
#include "base/memory.h"
#include "compose/compositor.h"
#include "media/film/protocol.h"

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

enum { FINGER_DOWN_MS = 80, BETWEEN_SEEKS_MS = 150 };

struct film_timer {
	const char *path;
	struct film_info info;
	struct size size;
	struct scene *scene;
	struct layer *layer;
	struct compositor *compositor;
	struct sprite *sprite;
	uint8_t *buffers[2];
	int frames;
	struct film *film;
	struct image *drawn;
};

static void require(bool is_well, const struct error *error)
{
	if (is_well)
		return;
	fprintf(stderr, "%s\n", error->message);
	exit(1);
}

static enum film_state show(struct film_timer *timer, moment position)
{
	struct error error;
	enum film_state state = film_advance(timer->film, position, &error);
	struct image *image = film_image(timer->film);

	require(state != FILM_FAILED, &error);
	if (!image || image == timer->drawn)
		return state;
	if (!timer->sprite)
		timer->sprite = layer_add_sprite(timer->layer, image, (struct point){0});
	sprite_set_image(timer->sprite, timer->drawn = image);
	sprite_set_pose(timer->sprite, film_pose(timer->film, timer->size));
	compositor_draw(timer->compositor,
			&(struct surface){.pixels = timer->buffers[timer->frames++ % 2],
					  .pitch = (timer->size.width * 4 + 63) / 64 * 64,
					  .size = timer->size,
					  .age = 2});
	return state;
}

static void await_frame(struct film_timer *timer, moment position)
{
	while (show(timer, position) == FILM_SEEKING)
		g_usleep((gulong)film_wait(timer->film, false));
}

static void open_film(struct film_timer *timer)
{
	struct error error;

	timer->film = film_open(timer->path, &(struct film_options){.size = timer->size}, &error);
	require(timer->film, &error);
	await_frame(timer, 0);
}

static void play(struct film_timer *timer)
{
	open_film(timer);
	for (moment start = clock_monotonic();
	     show(timer, clock_monotonic() - start) != FILM_ENDED;)
		g_usleep((gulong)film_wait(timer->film, true));
	printf("%d %d\n", film_counts(timer->film).shown, film_counts(timer->film).dropped);
}

static void print_since(moment start)
{
	printf("%.1f\n", (double)(clock_monotonic() - start) / 1000);
	fflush(stdout);
}

static void time_opening(struct film_timer *timer, bool warms_up)
{
	film_close(timer->film);
	if (warms_up) {
		film_warm_up();
		g_usleep((gulong)millis(FINGER_DOWN_MS));
	}

	moment start = clock_monotonic();

	open_film(timer);
	print_since(start);
}

static void time_seeks(struct film_timer *timer, int count, bool rough)
{
	open_film(timer);
	for (int i = 1; i <= count; i++) {
		moment position = timer->info.length * (i * 618 % 1000) / 1000;

		g_usleep((gulong)millis(BETWEEN_SEEKS_MS));

		moment start = clock_monotonic();

		film_seek(timer->film, position, rough);
		await_frame(timer, position);
		print_since(start);
	}
}

int main(int argc, char **argv)
{
	if (argc < 5)
		return 2;

	struct film_timer timer = {.path = argv[1], .size = {atoi(argv[2]), atoi(argv[3])}};
	const char *mode = argv[4];
	int count = argc > 5 ? atoi(argv[5]) : 1;
	struct error error;

	/* A kiosk has probed each film long before, and that child has gone. */
	require(film_probe(timer.path, &timer.info, &error), &error);
	child_destroy(child_take(&film_service, &error));
	timer.scene = scene_create(timer.size, ROTATE_0);
	timer.layer = scene_add_layer(timer.scene, 0);
	timer.compositor = compositor_create(timer.scene, 1);
	for (int i = 0; i < 2; i++)
		timer.buffers[i] = memory_create_aligned((size_t)(timer.size.width * 4 + 63) / 64 *
								 64 * (size_t)timer.size.height,
							 64);
	if (g_str_equal(mode, "play"))
		play(&timer);
	else if (g_str_equal(mode, "seek") || g_str_equal(mode, "drag"))
		time_seeks(&timer, count, g_str_equal(mode, "drag"));
	else
		while (count--)
			time_opening(&timer, g_str_equal(mode, "tap"));
	film_close(timer.film);

	/* A child's time is counted as this process's only once it has been reaped. */
	while (wait(NULL) > 0)
		continue;
	return 0;
}
