#include "games/runner/scenery.h"

/* The sky is most of the screen, and it costs nothing while it is still. */
enum { SKY_STEP_MS = 500 };

static void pan(const struct scenery *scenery, int index, double distance)
{
	const struct runner_art *art = scenery->art;
	struct size size = image_size(art->strips[index].image);
	double passed = distance * (art->parts.strips[index].speed / GROUND_SPEED);
	int x = (int)(llround(passed * art->scale) % size.width);

	sprite_set_source(scenery->strips[index],
			  (struct rect){x, 0, x + rect_width(art->area), size.height});
}

void scenery_init(struct scenery *scenery, const struct ui *ui, const struct runner_art *art)
{
	*scenery = (struct scenery){.art = art,
				    .behind = scene_add_layer(ui->scene, Z_BEHIND_RUNNER),
				    .before = scene_add_layer(ui->scene, Z_BEFORE_RUNNER),
				    .calm = ui->reduced_motion,
				    .beat = -1};
	if (art->area.y0 > 0)
		layer_add_solid(scenery->behind, (struct rect){0, 0, art->area.x1, art->area.y0},
				art->strips[0].top_colour);
	for (int i = 0; i < art->parts.strip_count; i++) {
		const struct strip *strip = &art->strips[i];

		if (!strip->image)
			continue;
		scenery->strips[i] = layer_add_sprite(
			i > art->parts.ground ? scenery->before : scenery->behind, strip->image,
			(struct point){0, art->area.y0 + strip->top});
		sprite_set_wrap(scenery->strips[i], true);
		pan(scenery, i, 0);
	}
}

void scenery_finish(struct scenery *scenery)
{
	layer_destroy(scenery->behind);
	layer_destroy(scenery->before);
}

void scenery_show(struct scenery *scenery, double distance, moment time)
{
	const struct parts *parts = &scenery->art->parts;
	int64_t beat = time / millis(SKY_STEP_MS);

	for (int i = 0; i < parts->strip_count; i++) {
		bool is_sky = i == 0 && parts->ground > 0;
		/* With reduced motion only a ground that is not the whole picture moves. */
		bool rests = scenery->calm && (i != parts->ground || i == 0);

		if (scenery->strips[i] && !rests && (!is_sky || beat != scenery->beat))
			pan(scenery, i, distance);
	}
	scenery->beat = beat;
}
