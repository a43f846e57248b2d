#include "activities/runner/scenery.h"

/* The sky is most of the screen, and it costs nothing while it is still. */
enum { SKY_STEP_MS = 500 };

/* A tall screen's sky goes this many steps of 255 towards the zenith's colour. */
enum { DEEPENING = 90 };

static const uint32_t zenith = 0xff061a4a;

static void pan_sprite(const struct runner_art *art, struct sprite *sprite, double passed)
{
	struct size size = image_size(sprite_image(sprite));
	int x = (int)(llround(passed * art->scale) % size.width);

	sprite_set_source(sprite, (struct rect){x, 0, x + rect_width(art->area), size.height});
}

/* Clouds overhead are nearer, so they pass faster. Each starts at another part of its strip. */
static void pan(const struct scenery *scenery, int index, double distance)
{
	const struct strip_spec *spec = &scenery->art->parts.strips[index];
	double passed = distance * (spec->speed / GROUND_SPEED);

	pan_sprite(scenery->art, scenery->strips[index], passed);
	for (int i = 0; i < scenery->cloud_count; i++)
		if (scenery->clouds[i].strip == index)
			pan_sprite(scenery->art, scenery->clouds[i].sprite,
				   passed * (1.3 + 0.3 * i) + spec->size.width * 0.38 * (i + 1));
}

static void add_high_sky(struct scenery *scenery)
{
	const struct runner_art *art = scenery->art;

	for (int step = 0; step < DEEPENING; step++) {
		struct rect band = {0, art->area.y0 * (DEEPENING - step - 1) / DEEPENING,
				    art->area.x1, art->area.y0 * (DEEPENING - step) / DEEPENING};

		if (!rect_is_empty(band))
			layer_add_solid(scenery->behind, band,
					colour_mix(art->strips[0].top_colour, zenith, step));
	}
}

/* As clouds and birds do: in the upper half, and hanging from nothing. */
static bool floats(const struct runner_art *art, const struct strip *strip)
{
	return strip->top > 0 && strip->solid_from < 0 &&
	       strip->top + image_size(strip->image).height < rect_height(art->area) / 2;
}

static struct sprite *add_strip(struct layer *layer, const struct strip *strip, int y)
{
	struct sprite *sprite = layer_add_sprite(layer, strip->image, (struct point){0, y});

	sprite_set_wrap(sprite, true);
	return sprite;
}

static void add_high_clouds(struct scenery *scenery, int index)
{
	const struct runner_art *art = scenery->art;
	const struct strip *strip = &art->strips[index];
	int rise = int_max(image_size(strip->image).height * 3 / 2, rect_height(art->area) * 2 / 5);

	for (int y = art->area.y0 + strip->top - rise;
	     y > 0 && scenery->cloud_count < MAX_HIGH_CLOUDS; y -= rise)
		scenery->clouds[scenery->cloud_count++] = (struct high_cloud){
			.sprite = add_strip(scenery->behind, strip, y), .strip = index};
}

void scenery_init(struct scenery *scenery, struct stage *stage, const struct runner_art *art)
{
	*scenery = (struct scenery){.art = art,
				    .behind = stage_add_layer(stage, Z_BEHIND_RUNNER),
				    .before = stage_add_layer(stage, Z_BEFORE_RUNNER),
				    .calm = stage->ui->reduced_motion,
				    .beat = -1};
	add_high_sky(scenery);
	for (int i = 0; i < art->parts.strip_count; i++) {
		const struct strip *strip = &art->strips[i];

		if (!strip->image)
			continue;
		scenery->strips[i] =
			add_strip(i > art->parts.ground ? scenery->before : scenery->behind, strip,
				  art->area.y0 + strip->top);
		if (floats(art, strip))
			add_high_clouds(scenery, i);
		pan(scenery, i, 0);
	}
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
