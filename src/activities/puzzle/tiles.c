#include "activities/puzzle/tiles.h"

#include "activities/puzzle/trim.h"
#include "base/memory.h"
#include "pick/pick.h"
#include "ui/tween.h"

#include <stdlib.h>

enum { SCATTER_PAUSE_MS = 180, SCATTER_MS = 380, NUDGE_MS = 280, NUDGE_SWINGS = 2 };

/* Each tile has a z for its face, its edging and its number. */
enum { TILE_DEPTH = 3, Z_LIFTED = TILE_DEPTH * GRID_MAX_CELLS, Z_POINTER = 2 * Z_LIFTED, Z_WHOLE };

struct tile {
	struct sprite *face, *edging;
	struct sprite *number; /* made when first shown */
	struct sprite *target; /* unseen, and already where the face is going */
	int cell;
	struct tween x, y;
	struct point held;
	struct tween nudge; /* from 1 down to 0 */
	int fingers;
};

struct tiles {
	struct ui *ui;
	const struct match *match;
	struct rect area;
	struct size tile_size;
	struct layer *tray, *layer;
	struct image *edgings[EDGING_COUNT];
	struct sprite *whole;
	struct tween reveal;
	struct move hint;
	struct sprite *pointers[2];
	int count;
	struct tile by_number[GRID_MAX_CELLS];
};

static struct rect patch_at(const struct tiles *tiles, int cell)
{
	const struct board *board = &tiles->match->board;

	return patch_of(rect_size(tiles->area), (struct size){board->columns, board->rows}, cell);
}

struct rect tiles_cell_area(const struct tiles *tiles, int cell)
{
	return rect_shift(patch_at(tiles, cell), rect_origin(tiles->area));
}

static struct tile *tile_at(struct tiles *tiles, int cell)
{
	return &tiles->by_number[tiles->match->board.tiles[cell]];
}

static bool is_in_play(const struct tiles *tiles, const struct tile *tile)
{
	return tile != tiles->by_number || tiles->match->swapping;
}

static int home_of(const struct tiles *tiles, const struct tile *tile)
{
	return board_home(&tiles->match->board, (int)(tile - tiles->by_number));
}

/* Each is drawn when first needed, so that no one frame pays for them all. */
static struct image *edging_image(struct tiles *tiles, enum edging edging)
{
	if (!tiles->edgings[edging])
		tiles->edgings[edging] = trim_edging(tiles->ui, tiles->tile_size, edging);
	return tiles->edgings[edging];
}

static void add_tile(struct tiles *tiles, struct tile *tile, struct image *picture)
{
	struct point origin = rect_origin(tiles->area);
	struct rect patch = patch_at(tiles, home_of(tiles, tile));

	tile->target = layer_add_sprite(tiles->layer, picture, origin);
	sprite_set_source(tile->target, patch);
	sprite_set_opacity(tile->target, 0);
	sprite_set_touch(tile->target, TOUCH_TARGET);
	sprite_set_owner(tile->target, tile);
	tile->face = layer_add_sprite(tiles->layer, picture, origin);
	sprite_set_source(tile->face, patch);
	tile->edging = layer_add_sprite(tiles->layer, edging_image(tiles, EDGING_PLAIN), origin);
}

struct tiles *tiles_create(struct ui *ui, const struct match *match, struct image *picture,
			   struct rect area, int rim)
{
	struct tiles *tiles = memory_create(1, sizeof *tiles);

	tiles->ui = ui;
	tiles->match = match;
	tiles->area = area;
	tiles->tile_size = rect_size(patch_at(tiles, 0));
	tiles->count = board_cells(&match->board);
	tiles->hint = (struct move){NO_CELL, NO_CELL};
	tiles->tray = scene_add_layer(ui->scene, Z_GAME);
	trim_add_tray(ui, tiles->tray, area, rim);
	tiles->layer = scene_add_layer(ui->scene, Z_GAME + 1);
	layer_set_clip(tiles->layer, area);
	for (int i = 0; i < tiles->count; i++)
		add_tile(tiles, &tiles->by_number[i], picture);
	tiles->whole = layer_add_sprite(tiles->layer, picture, rect_origin(area));
	sprite_set_z(tiles->whole, Z_WHOLE);
	tiles_settle(tiles, 0, 0);
	return tiles;
}

void tiles_destroy(struct tiles *tiles)
{
	if (!tiles)
		return;
	layer_destroy(tiles->tray);
	layer_destroy(tiles->layer);
	for (int edging = 0; edging < EDGING_COUNT; edging++)
		image_release(tiles->edgings[edging]);
	free(tiles);
}

int tiles_pick(const struct tiles *tiles, struct point at)
{
	struct sprite *sprite = pick_at(tiles->ui->scene, at);

	if (!sprite || sprite_layer(sprite) != tiles->layer)
		return NO_CELL;
	return ((const struct tile *)sprite_owner(sprite))->cell;
}

static void glide(struct tween *tween, int held, int to, moment now, moment length)
{
	if (held)
		*tween = tween_at_rest(tween_value(tween, now) + held);
	if (lround(tween->to) != to || held)
		tween_to(tween, to, now, length, EASE_OUT);
}

void tiles_settle(struct tiles *tiles, moment now, moment length)
{
	length = ui_duration(tiles->ui, length);
	for (int cell = 0; cell < tiles->count; cell++) {
		struct tile *tile = tile_at(tiles, cell);
		struct point to = rect_origin(tiles_cell_area(tiles, cell));

		glide(&tile->x, tile->held.x, to.x, now, length);
		glide(&tile->y, tile->held.y, to.y, now, length);
		tile->held = (struct point){0, 0};
		tile->cell = cell;
		sprite_move(tile->target, to);
		sprite_set_visible(tile->target, is_in_play(tiles, tile));
	}
}

void tiles_scatter(struct tiles *tiles, moment now)
{
	moment start = now + millis(SCATTER_PAUSE_MS);

	if (tiles->ui->reduced_motion)
		return;
	for (struct tile *tile = tiles->by_number; tile < tiles->by_number + tiles->count; tile++) {
		struct rect home = tiles_cell_area(tiles, home_of(tiles, tile));

		tile->x =
			(struct tween){home.x0, tile->x.to, start, millis(SCATTER_MS), EASE_IN_OUT};
		tile->y =
			(struct tween){home.y0, tile->y.to, start, millis(SCATTER_MS), EASE_IN_OUT};
	}
}

void tiles_hold(struct tiles *tiles, int cell, struct point offset)
{
	tile_at(tiles, cell)->held = offset;
}

void tiles_press(struct tiles *tiles, int tile, bool pressed)
{
	tiles->by_number[tile].fingers += pressed ? 1 : -1;
}

void tiles_nudge(struct tiles *tiles, int cell, moment now)
{
	tile_at(tiles, cell)->nudge = (struct tween){1, 0, now, millis(NUDGE_MS), EASE_LINEAR};
}

void tiles_reveal(struct tiles *tiles, bool whole, moment start, moment length)
{
	length = ui_duration(tiles->ui, length);
	tween_to(&tiles->reveal, whole ? 255 : 0, length ? start : 0, length, EASE_OUT);
}

bool tiles_are_revealed(const struct tiles *tiles, moment now)
{
	return tween_value(&tiles->reveal, now) >= 255;
}

static struct point position_of(const struct tiles *tiles, const struct tile *tile, moment now)
{
	double nudge = tiles->ui->reduced_motion ? 0 : tween_value(&tile->nudge, now);
	double swing = nudge * sin(nudge * NUDGE_SWINGS * 2 * M_PI) *
		       int_max(tiles->tile_size.width / 22, 3);

	return point_add(tile->held, (struct point){(int)lround(tween_value(&tile->x, now) + swing),
						    (int)lround(tween_value(&tile->y, now))});
}

static enum edging edging_of(const struct tiles *tiles, const struct tile *tile,
			     const struct marks *marks, moment now)
{
	bool hinted = tile->cell == marks->hint.from || tile->cell == marks->hint.to;

	if (tile->cell == marks->chosen || (hinted && !tile->fingers))
		return EDGING_MARKED;
	/* With reduced motion, a tile that cannot move stays lit in place of shaking. */
	if (tile->fingers || (tiles->ui->reduced_motion && tween_value(&tile->nudge, now) > 0))
		return EDGING_PRESSED;
	return EDGING_PLAIN;
}

static struct sprite *add_image(struct tiles *tiles, struct image *image)
{
	struct sprite *sprite = layer_add_sprite(tiles->layer, image, rect_origin(tiles->area));

	image_release(image);
	return sprite;
}

static void place(struct sprite *sprite, struct point at, int z, bool visible)
{
	sprite_move(sprite, at);
	sprite_set_z(sprite, z);
	sprite_set_visible(sprite, visible);
}

static moment advance_tile(struct tiles *tiles, struct tile *tile, const struct marks *marks,
			   moment now)
{
	int home = home_of(tiles, tile);
	struct point at = position_of(tiles, tile, now);
	bool shown = is_in_play(tiles, tile);
	bool numbered = shown && (marks->numbers || tiles->match->likeness.numbered[home]);
	moment nudge_wake = tween_wake(&tile->nudge, now);
	bool lifted = nudge_wake != NEVER || (tiles->match->swapping && tile->fingers);
	moment wake = moment_earlier(tween_wake(&tile->x, now), tween_wake(&tile->y, now));
	int z = TILE_DEPTH * home;

	if (lifted || (tiles->match->swapping && wake != NEVER))
		z += Z_LIFTED;
	if (numbered && !tile->number)
		tile->number = add_image(tiles, trim_number(tiles->ui, tiles->tile_size, home + 1));
	sprite_set_image(tile->edging, edging_image(tiles, edging_of(tiles, tile, marks, now)));
	place(tile->face, at, z, shown);
	place(tile->edging, at, z + 1, shown);
	if (tile->number)
		place(tile->number, at, z + 2, numbered);
	return moment_earlier(wake, nudge_wake);
}

static struct image *pointer_for(const struct tiles *tiles, int cell)
{
	struct point heading = board_heading(&tiles->match->board, cell);
	enum rotation across = heading.x > 0 ? ROTATE_0 : ROTATE_180;
	enum rotation down = heading.y > 0 ? ROTATE_90 : ROTATE_270;

	if (tiles->match->swapping)
		return trim_pointer(tiles->ui, tiles->tile_size, ICON_SWAP, ROTATE_0);
	return trim_pointer(tiles->ui, tiles->tile_size, ICON_NEXT, heading.x ? across : down);
}

static void advance_pointers(struct tiles *tiles, struct move hint)
{
	bool changed = hint.from != tiles->hint.from || hint.to != tiles->hint.to;
	int cells[] = {hint.from, tiles->match->swapping ? hint.to : NO_CELL};

	tiles->hint = hint;
	for (int i = 0; i < COUNT_OF(cells); i++) {
		if (changed || cells[i] == NO_CELL) {
			sprite_destroy(tiles->pointers[i]);
			tiles->pointers[i] = NULL;
		}
		if (cells[i] == NO_CELL)
			continue;
		if (!tiles->pointers[i])
			tiles->pointers[i] = add_image(tiles, pointer_for(tiles, cells[i]));

		struct size size = rect_size(sprite_bounds(tiles->pointers[i]));
		struct rect face = sprite_bounds(tile_at(tiles, cells[i])->face);

		place(tiles->pointers[i], rect_origin(rect_centred(size, face)), Z_POINTER, true);
	}
}

moment tiles_advance(struct tiles *tiles, const struct marks *marks, moment now)
{
	moment wake = tween_wake(&tiles->reveal, now);

	for (int i = 0; i < tiles->count; i++)
		wake = moment_earlier(wake, advance_tile(tiles, &tiles->by_number[i], marks, now));
	advance_pointers(tiles, marks->hint);
	sprite_set_opacity(tiles->whole, (int)lround(tween_value(&tiles->reveal, now)));
	return wake;
}
