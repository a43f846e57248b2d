#include "kiosk/staff/calibrator_loop.h"

#include "kiosk/staff/calibrator.h"

#include <glib.h>

struct calibrator_loop {
	struct platform *platform;
	FILE *out;
	struct fonts *fonts;
	moment end;

	/* NULL while there is no screen. */
	struct scene *scene;
	struct compositor *compositor;
	struct calibrator *calibrator;
};

static moment loop_now(const struct calibrator_loop *loop)
{
	return loop->platform->ops->now(loop->platform);
}

static void on_contact(void *data, const struct contact *contact)
{
	struct calibrator_loop *loop = data;

	if (loop->calibrator)
		calibrator_contact(loop->calibrator, contact);
}

static void on_press(void *data, enum press key)
{
	struct calibrator_loop *loop = data;

	if (loop->calibrator)
		calibrator_press(loop->calibrator, key);
	else if (key == PRESS_BACK)
		loop->end = 0;
}

static void on_screen(void *data, const struct screen *screen)
{
	struct calibrator_loop *loop = data;

	g_clear_pointer(&loop->calibrator, calibrator_destroy);
	g_clear_pointer(&loop->compositor, compositor_destroy);
	g_clear_pointer(&loop->scene, scene_destroy);
	if (!screen)
		return;
	loop->scene = scene_create(screen->size, screen->rotation);
	loop->compositor = compositor_create(loop->scene, 1);
	loop->calibrator = calibrator_create(loop->scene, screen, loop->fonts, NULL, loop->out,
					     loop_now(loop));
}

/* Returns whether a frame is still wanted. */
static bool draw(struct calibrator_loop *loop)
{
	struct platform *platform = loop->platform;

	if (!loop->scene ||
	    !(scene_has_damage(loop->scene) || platform->ops->needs_frame(platform)))
		return false;
	if (platform->ops->frame_time(platform) == NEVER)
		return true;

	struct surface surface = platform->ops->acquire(platform);

	platform->ops->present(platform, compositor_draw(loop->compositor, &surface));
	return false;
}

static bool is_over(struct calibrator_loop *loop)
{
	if (loop->calibrator)
		loop->end = calibrator_end(loop->calibrator);
	return loop_now(loop) >= loop->end;
}

bool calibrator_run(struct platform *platform, FILE *out, struct calibration *result)
{
	struct calibrator_loop loop = {
		.platform = platform, .out = out, .fonts = fonts_create(NULL)};
	const struct platform_listener listener = {
		.data = &loop, .screen = on_screen, .contact = on_contact, .press = on_press};
	bool want_frame = false;

	loop.end = loop_now(&loop) + seconds(CALIBRATOR_PATIENCE_SECONDS);
	while (platform->ops->wait(platform, loop.end, want_frame, &listener) && !is_over(&loop))
		want_frame = draw(&loop);

	const struct calibration *saved =
		loop.calibrator ? calibrator_result(loop.calibrator) : NULL;
	bool is_saved = saved != NULL;

	if (is_saved)
		*result = *saved;
	on_screen(&loop, NULL);
	fonts_destroy(loop.fonts);
	return is_saved;
}
