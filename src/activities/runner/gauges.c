#include "activities/runner/gauges.h"

#include "activities/layered/banner.h"
#include "base/memory.h"
#include "ui/panel.h"

#include <stdio.h>
#include <stdlib.h>

enum { PLACE_STAR, PLACE_SCORE, PLACE_COUNT };
enum { BECKON_MS = 1000 };

struct gauges {
	const struct ui *ui;
	struct banner *banner;
	struct sprite *score, *progress, *hand;
	struct rect track;
	struct point hand_at;
	int shown_score;
};

/* Along the foot of the banner. */
static void add_track(struct gauges *gauges)
{
	const struct ui *ui = gauges->ui;
	struct layer *layer = banner_layer(gauges->banner);
	struct rect plate = banner_area(gauges->banner);
	int inset = ui->metrics.radius * 3 / 2;
	int line = int_max(ui->metrics.control / 16, 2);

	gauges->track = (struct rect){plate.x0 + inset, plate.y1 - 2 * line, plate.x1 - inset,
				      plate.y1 - line};
	layer_add_solid(layer, gauges->track,
			colour_mix(ui->theme.background, ui->theme.on_background, 70));
	gauges->progress = layer_add_solid(layer, gauges->track, ui->theme.accent);
}

struct gauges *gauges_create(const struct stage *stage, const struct runner_art *art,
			     const char *words)
{
	const struct ui *ui = stage->ui;
	struct gauges *gauges = memory_create(1, sizeof *gauges);
	struct size screen = ui->screen.size;

	*gauges = (struct gauges){.ui = ui, .shown_score = -1};
	gauges->banner = banner_create(
		stage, &(struct banner_spec){ICON_HAND, words, .places = PLACE_COUNT});

	struct rect purse = gauges_purse(gauges);
	struct bitmap star = bitmap_create(rect_size(purse));
	struct bitmap hand =
		badge_render(ui->metrics.control, ICON_HAND, ui->theme.accent, ui->theme.on_accent);

	shape_icon(&star, rect_inset(rect_of(star.size), star.size.width / 6), ICON_STAR,
		   ui->theme.accent);
	layer_add_bitmap(banner_layer(gauges->banner), &star, rect_origin(purse));
	/* Low down, and out of the middle, where no message may lie. */
	gauges->hand_at = (struct point){
		(screen.width - hand.size.width) / 2,
		int_max(int_min(art->home.y, screen.height - hand.size.height - ui->metrics.gap),
			screen.height * 4 / 5)};
	gauges->hand = layer_add_bitmap(banner_layer(gauges->banner), &hand, gauges->hand_at);
	add_track(gauges);
	return gauges;
}

void gauges_destroy(struct gauges *gauges)
{
	if (!gauges)
		return;
	banner_destroy(gauges->banner);
	free(gauges);
}

struct rect gauges_purse(const struct gauges *gauges)
{
	return banner_place(gauges->banner, PLACE_STAR);
}

static void show_score(struct gauges *gauges, int score)
{
	const struct ui *ui = gauges->ui;
	struct rect place = banner_place(gauges->banner, PLACE_SCORE);
	char digits[16];

	snprintf(digits, sizeof digits, "%d", score);

	struct bitmap bitmap =
		ui_render_text(ui, &(struct text){digits, TEXT_HEADING, ui->theme.on_background},
			       rect_size(place));
	struct rect area = rect_centred(bitmap.size, place);

	area = ui_mirror(ui, rect_shift(area, (struct point){place.x0 - area.x0, 0}), place);
	sprite_destroy(gauges->score);
	gauges->score = layer_add_bitmap(banner_layer(gauges->banner), &bitmap, rect_origin(area));
	gauges->shown_score = score;
}

void gauges_show(struct gauges *gauges, const struct race *race, const struct course *course)
{
	const struct ui *ui = gauges->ui;
	struct rect done = gauges->track;
	double beat =
		sin(M_PI * (double)(race->time % millis(BECKON_MS)) / (double)millis(BECKON_MS));

	if (race->score != gauges->shown_score)
		show_score(gauges, race->score);
	done.x1 = done.x0 + (int)(rect_width(done) *
				  fmin((race->distance - race->start) / course->length, 1));
	sprite_set_source(gauges->progress, rect_of(rect_size(done)));
	sprite_move(gauges->progress, rect_origin(ui_mirror(ui, done, gauges->track)));
	sprite_set_visible(gauges->hand, race->phase == RACE_WARMING_UP);
	sprite_move(gauges->hand,
		    point_add(gauges->hand_at,
			      (struct point){0, ui->reduced_motion
							? 0
							: (int)((1 - beat) * ui->metrics.gap)}));
}
