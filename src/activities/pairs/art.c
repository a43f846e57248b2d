#include "activities/pairs/art.h"

#include "base/memory.h"
#include "ui/wall_label.h"

/* A card's width, in percent of its height. */
enum { UPRIGHT = 80, SQUARE = 100, WIDE = 130 };

/* The side's share of the room, in percent. */
enum { ROOMY_SIDE = 32, NARROW_SIDE = 20 };

enum { LARGEST_CARD = 4 }; /* in controls */

struct card_style {
	struct theme theme;
	struct size size;
	int radius, shadow, border, line;
};

/* The shape that suits most of the pictures. At a table a card may lie either way. */
static int card_shape(const struct art_request *request)
{
	const struct activity *activity = request->activity;
	int lean = 0;

	for (int i = 0; i < activity->piece_count; i++) {
		struct size size = activity->pieces[i].frames->info.size;

		lean += (size.width * 5 > size.height * 6) - (size.height * 5 > size.width * 6);
	}
	if (request->screen.is_table || 2 * abs(lean) <= activity->piece_count)
		return SQUARE;
	return lean > 0 ? WIDE : UPRIGHT;
}

/* Full rows look better, and are worth cards that are a little smaller. */
static struct grid_layout fit_cards(struct rect area, int count, int shape,
				    const struct metrics *metrics)
{
	struct grid_layout best = {.cell = size_square(1)};
	int best_worth = 0;

	for (int columns = 1; columns <= count; columns++) {
		struct grid_layout grid = grid_layout_fill(area, columns, divide_up(count, columns),
							   metrics->wide_gap);

		grid.cell = size_fit((struct size){shape, SQUARE}, grid.cell);

		int worth = grid.cell.width * (count % columns ? 8 : 10);

		if (worth > best_worth) {
			best = grid;
			best_worth = worth;
		}
	}
	if (size_shorter(best.cell) > LARGEST_CARD * metrics->control)
		best.cell = size_fit(best.cell, size_square(LARGEST_CARD * metrics->control));
	best.count = count;
	return best;
}

/* The side takes what the cards leave. On a tall screen it goes on top, so that they are in reach.
 */
static void lay_out(struct pairs_art *art, const struct art_request *request, int side_percent)
{
	struct metrics metrics = metrics_of(&request->screen);
	struct rect room = rect_inset(request->room, metrics.margin);
	struct rect board = room;
	bool is_tall = rect_height(room) > rect_width(room);

	/* Otherwise the wall label goes in the bar, which a table has on both sides. */
	art->has_label_strip =
		!request->screen.is_table && (rect_height(room) >= metrics.column ||
					      settings_has(request->activity->settings, "credit"));
	if (art->has_label_strip)
		board.y1 -= wall_label_height(&request->screen);
	if (is_tall)
		board.y0 += rect_height(room) * side_percent / 100;
	else
		board.x1 -= rect_width(room) * side_percent / 100;
	art->grid = fit_cards(board, 2 * art->count, card_shape(request), &metrics);
	art->is_cramped = size_shorter(art->grid.cell) < metrics.control;
	art->side = room;

	struct rect first = grid_layout_cell(&art->grid, 0);

	if (is_tall) {
		art->grid.area = rect_shift(board, (struct point){0, first.y0 - board.y0});
		art->side.y1 = 2 * first.y0 - board.y0 - metrics.card_gap;
	} else {
		int slack = first.x0 - board.x0;
		int shift = int_min(slack, metrics.thumbnail);

		art->grid.area = rect_shift(board, (struct point){-shift, 0});
		art->side.x0 = board.x1 - slack - shift + metrics.card_gap;
	}
}

static struct bitmap draw_blank(const struct card_style *style, uint32_t colour)
{
	const struct theme *theme = &style->theme;
	struct bitmap card =
		bitmap_create(rect_size(rect_inset(rect_of(style->size), -style->shadow)));
	struct rect area = rect_inset(rect_of(card.size), style->shadow);
	int drop = style->shadow / 3;

	if (!theme->is_plain)
		shape_shadow(&card, rect_shift(area, (struct point){0, drop}), style->radius,
			     style->shadow - drop, 0x50000000);
	shape_rounded(&card, area, style->radius, colour);
	if (theme->is_plain || theme->is_pale)
		shape_outline(&card, area, style->radius, 1, theme->rule);
	return card;
}

/* Fine diagonal lines that cross, as on the back of a playing card. */
static struct bitmap draw_lattice(struct size size, uint32_t ground, uint32_t ink)
{
	struct bitmap field = bitmap_create(size);
	double pitch = fmax(size_shorter(size) / 6.0, 6);

	for (int y = 0; y < size.height; y++)
		for (int x = 0; x < size.width; x++) {
			double across = x - (size.width - 1) / 2.0;
			double down = y - (size.height - 1) / 2.0;
			double distance = fmin(fabs(remainder(across + down, pitch)),
					       fabs(remainder(across - down, pitch)));
			double cover = CLAMP(pitch / 24 + 0.6 - distance * M_SQRT1_2, 0, 1);

			bitmap_row(&field, y)[x] = colour_mix(ground, ink, (int)(cover * 44));
		}
	return field;
}

/* Empty if the exhibit has none, or it cannot be read. */
static struct bitmap load_logo(const struct exhibit *exhibit, struct size room)
{
	const struct asset *asset = settings_picture(exhibit->settings, "logo");

	if (!asset)
		return (struct bitmap){0};
	return asset_load_optional(
		asset, &(struct picture_request){.size = size_fit(asset->info.size, room)});
}

/* Whichever of the exhibit's two grounds the logo stands out from. */
static uint32_t ground_for(const struct bitmap *logo, const struct theme *theme)
{
	int64_t lead = 0;

	for (int64_t i = 0; logo->pixels && i < rect_area(rect_of(logo->size)); i += 7)
		if (pixel_alpha(logo->pixels[i]) == 255)
			lead += colour_contrast(logo->pixels[i], theme->panel) >
						colour_contrast(logo->pixels[i], theme->background)
					? 1
					: -1;
	return lead > 0 ? theme->panel : theme->background;
}

static void draw_emblem(struct bitmap *card, const struct card_style *style,
			const struct exhibit *exhibit)
{
	const struct theme *theme = &style->theme;
	int side = size_shorter(style->size) * 2 / 5;
	struct size room = {int_max(style->size.width * 11 / 20, 1), int_max(side, 1)};
	struct bitmap logo = load_logo(exhibit, room);
	struct rect area =
		rect_centred(logo.pixels ? logo.size : size_square(side), rect_of(card->size));
	struct rect plate = logo.pixels ? rect_inset(area, -side / 6) : area;
	int radius = logo.pixels ? style->radius : side / 2;

	shape_rounded(card, plate, radius, ground_for(&logo, theme));
	if (!theme->is_plain)
		shape_outline(card, plate, radius, style->line, theme->panel);
	if (logo.pixels)
		bitmap_draw(card, &logo, rect_origin(area), 255);
	else
		shape_icon(card, rect_inset(area, side / 5), ICON_PAIRS, theme->on_background);
	bitmap_finish(&logo);
}

static struct bitmap draw_back(const struct card_style *style, const struct exhibit *exhibit)
{
	const struct theme *theme = &style->theme;
	struct bitmap card = draw_blank(style, theme->is_plain ? theme->accent : theme->panel);
	struct rect field = rect_inset(rect_of(card.size), style->shadow + style->border);

	if (theme->is_plain) {
		shape_outline(&card, field, 0, 1, theme->on_accent);
	} else if (!rect_is_empty(field)) {
		struct bitmap lattice =
			draw_lattice(rect_size(field), theme->accent, theme->on_accent);

		shape_round_corners(&lattice, style->radius / 2);
		bitmap_draw(&card, &lattice, rect_origin(field), 255);
		bitmap_finish(&lattice);
	}
	draw_emblem(&card, style, exhibit);
	return card;
}

struct bitmap player_badge(const struct theme *theme, int player, int side)
{
	return player ? badge_render(side, ICON_JIGSAW, theme->panel, theme->on_panel)
		      : badge_render(side, ICON_STAR, theme->accent, theme->on_accent);
}

static struct image *prepare(struct bitmap bitmap, const struct screen *screen)
{
	struct image *image = image_create(&bitmap, screen->rotation);

	image_prepare_for_poses(image);
	return image;
}

static void draw_cards(struct pairs_art *art, const struct art_request *request)
{
	const struct screen *screen = &request->screen;
	struct theme theme = theme_of(request->exhibit);
	struct metrics metrics = metrics_in_theme(screen, &theme);
	int side = size_shorter(art->grid.cell);
	struct card_style style = {.theme = theme,
				   .size = art->grid.cell,
				   .radius = int_min(metrics.radius, side / 10),
				   .shadow = metrics.shadow,
				   .border = side / 24 + 1,
				   .line = side / 80 + 1};

	art->blank = prepare(draw_blank(&style, theme.panel), screen);
	art->back = prepare(draw_back(&style, request->exhibit), screen);
	art->picture_room = rect_size(rect_inset(rect_of(style.size), style.border));
	art->picture_radius = style.radius / 2;
	for (int i = 0; i < MAX_PLAYERS; i++)
		art->tokens[i] = prepare(
			player_badge(&theme, i, int_clamp(side / 4, 2, metrics.near)), screen);
}

void *pairs_art_load(const struct art_request *request, struct error *error G_GNUC_UNUSED)
{
	struct pairs_art *art = memory_create(1, sizeof *art);

	art->pairs = pairing_find(request->activity, NULL);
	art->count = int_min(settings_number(request->activity->settings, "count"),
			     (int)art->pairs->len);
	lay_out(art, request, ROOMY_SIDE);
	if (art->is_cramped)
		lay_out(art, request, NARROW_SIDE);
	draw_cards(art, request);
	return art;
}

void pairs_art_unload(void *art)
{
	struct pairs_art *own = art;

	g_array_unref(own->pairs);
	image_release(own->back);
	image_release(own->blank);
	for (int i = 0; i < MAX_PLAYERS; i++)
		image_release(own->tokens[i]);
	free(own);
}

void pairs_art_review(const struct activity *activity, const void *art, struct review *review)
{
	const struct pairs_art *own = art;

	for (int i = 0; i < 2 * own->count; i++)
		review->target(review, "the cards", grid_layout_cell(&own->grid, i));
	if (own->is_cramped)
		review->advise(
			review,
			"%d pairs make cards smaller than a finger on this screen; lower \"count\"",
			own->count);
	for (int i = 0; i < activity->piece_count && !rect_is_empty(rect_of(own->picture_room));
	     i++) {
		const struct asset *asset = activity->pieces[i].frames;

		review->picture(review, asset, size_fit(asset->info.size, own->picture_room));
	}
}
