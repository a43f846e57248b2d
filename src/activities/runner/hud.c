#include "activities/runner/hud.h"

#include "ui/banner.h"

enum { PLACE_STAR, PLACE_SCORE, PLACE_COUNT };
enum { BECKON_MS = 1000 };

struct hud {
	const struct race *race;
	const struct course *course;
	struct banner banner;
	struct sprite *score, *progress, *hand;
	struct panel *hand_claim; /* keeps the wall label off the hand, while that shows */
	struct rect track;
	struct point hand_at;
	int shown_score;
};

static void show_score(struct hud *hud)
{
	char digits[16];

	g_snprintf(digits, sizeof digits, "%d", hud->shown_score = hud->race->score);
	sprite_destroy(hud->score);
	hud->score = panel_add_text(hud->banner.panel, banner_place(&hud->banner, PLACE_SCORE),
				    &(struct text){.words = digits,
						   .role = TEXT_HEADING,
						   .colour = hud->banner.ui->theme.on_background,
						   .down = ALIGN_CENTRE});
}

/* Frames come for the sake of the race, so it asks for none. */
static void hud_step(void *data, moment now G_GNUC_UNUSED)
{
	struct hud *hud = data;
	const struct ui *ui = hud->banner.ui;
	const struct race *race = hud->race;
	struct rect done = hud->track;
	double beat =
		sin(M_PI * (double)(race->time % millis(BECKON_MS)) / (double)millis(BECKON_MS));
	struct point dip = {0, ui->reduced_motion ? 0 : (int)((1 - beat) * ui->metrics.gap)};

	if (!hud->score || race->score != hud->shown_score)
		show_score(hud);
	done.x1 = done.x0 + (int)(rect_width(done) *
				  fmin((race->distance - race->start) / hud->course->length, 1));
	sprite_set_source(hud->progress, rect_of(rect_size(done)));
	sprite_move(hud->progress, rect_origin(ui_mirror(ui, done, hud->track)));
	sprite_set_visible(hud->hand, race->phase == RACE_WARMING_UP);
	if (race->phase != RACE_WARMING_UP)
		panel_claim(hud->hand_claim, (struct rect){0});
	sprite_move(hud->hand, point_add(hud->hand_at, dip));
}

/* Along the foot of the banner. */
static void add_track(struct hud *hud, const struct ui *ui)
{
	struct rect plate = hud->banner.area;
	int inset = ui->metrics.large_radius;

	hud->track = (struct rect){plate.x0 + inset, plate.y1 - 2 * ui->metrics.line,
				   plate.x1 - inset, plate.y1 - ui->metrics.line};
	layer_add_solid(hud->banner.layer, hud->track,
			colour_mix(ui->theme.background, ui->theme.on_background, 70));
	hud->progress = layer_add_solid(hud->banner.layer, hud->track, ui->theme.accent);
}

/* Low down, and out of the middle, where no message may lie. On a small screen that is the bar. */
static struct point place_hand(const struct ui *ui, const struct stage_side *side,
			       const struct runner_art *art, struct rect banner)
{
	int hand = ui->metrics.control;
	int x = (side->size.width - hand) / 2;
	int lowest = side->room.y1 - hand - ui->metrics.gap;
	int highest = side->size.height * 4 / 5;

	if (ui->screen.is_table)
		return (struct point){x, int_min(lowest, banner.y0 - hand - ui->metrics.wide_gap)};
	if (highest <= side->room.y1 - hand)
		return (struct point){x, int_max(int_min(art->home.y, lowest), highest)};
	if (rect_width(side->bar) < hand)
		return (struct point){x, lowest};
	return (struct point){int_clamp(x, side->bar.x0, side->bar.x1 - hand), side->bar.y0};
}

struct rect hud_show(struct stage *stage, const struct runner_art *art, const struct race *race,
		     const struct course *course, const char *words)
{
	const struct ui *ui = stage->ui;
	struct hud *hud = stage_allocate(stage, 1, sizeof *hud);
	struct stage_side side = stage_near_side(stage);

	*hud = (struct hud){.race = race, .course = course};
	banner_show(
		&hud->banner, stage,
		&(struct banner_spec){.icon = ICON_HAND, .words = words, .places = PLACE_COUNT});

	struct rect place = banner_place(&hud->banner, PLACE_STAR);
	struct bitmap star = bitmap_create(rect_size(place));
	struct bitmap hand =
		badge_render(ui->metrics.control, ICON_HAND, ui->theme.accent, ui->theme.on_accent);

	shape_icon(&star, rect_inset(rect_of(star.size), star.size.width / 6), ICON_STAR,
		   ui->theme.accent);
	layer_add_bitmap(hud->banner.layer, &star, rect_origin(place));
	hud->hand_at = place_hand(ui, &side, art, hud->banner.area);
	hud->hand_claim = stage_add_panel(stage, Z_CARD);
	panel_face(hud->hand_claim, side.facing);
	if (race->phase == RACE_WARMING_UP)
		panel_claim(hud->hand_claim,
			    rect_inset(rect_at(hud->hand_at, hand.size), -ui->metrics.half_gap));
	hud->hand = layer_add_bitmap(hud->banner.layer, &hand, hud->hand_at);
	add_track(hud, ui);
	layer_animate(ui, hud->banner.layer, hud_step, hud, NULL);
	return turn_rect(side.to_screen, place);
}
