#include "activities/puzzle/tiles.h"

#include "activities/puzzle/tile_art.h"
#include "base/memory.h"
#include "pick/pick.h"

enum { SCATTER_PAUSE_MS = 180, SCATTER_MS = 380, NUDGE_MS = 280, NUDGE_SWINGS = 2 };

/* Each tile has a z for its face, its edging, and its number and cross. */
enum { TILE_DEPTH = 3, Z_LIFTED = TILE_DEPTH * GRID_MAX_CELLS, Z_POINTER = 2 * Z_LIFTED, Z_WHOLE };

struct tile {
	struct sprite *face, *edging;
	struct sprite *number, *cross; /* made when first shown */
	struct sprite *target;         /* unseen, and already where the face is going */
	int cell;
	struct tween x, y;
	struct point held;
	struct tween nudge; /* from 1 down to 0 */
	int fingers;
};

struct tiles {
	struct stage *stage;
	const struct ui *ui;
	const struct match *match;
	const struct tile_marks *marks;
	struct rect area;
	struct size tile_size;
	struct layer *layer, *tray;
	struct image *edgings[EDGE_COUNT];
	struct sprite *whole;
	struct tween reveal, shrink;
	struct rect shrunk; /* empty until it shrinks */
	struct image *cross;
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
static struct image *edging_image(struct tiles *tiles, enum tile_edge edging)
{
	if (tiles->edgings[edging])
		return tiles->edgings[edging];

	struct size size = tiles->tile_size;
	g_autofree char *key = g_strdup_printf("edging %dx%d %d", size.width, size.height, edging);
	struct image *image = ui_kept_image(tiles->ui, key);

	if (!image) {
		struct bitmap bitmap = tile_art_edging(tiles->ui, size, edging);

		image = ui_keep_image(tiles->ui, key, &bitmap);
	}
	return tiles->edgings[edging] = stage_hold_image(tiles->stage, image);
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
	tile->edging = layer_add_sprite(tiles->layer, edging_image(tiles, EDGE_PLAIN), origin);
}

int tiles_pick(const struct tiles *tiles, struct point at)
{
	struct sprite *sprite = pick_at(tiles->ui->scene, at);

	if (!sprite || sprite_layer(sprite) != tiles->layer)
		return NO_CELL;
	return ((const struct tile *)sprite_owner(sprite))->cell;
}

static void glide(struct tween *tween, int held, int to, moment now, struct timing timing)
{
	if (held)
		*tween = tween_at_rest(tween_value(tween, now) + held);
	if (lround(tween->to) != to || held)
		tween_to(tween, to, timing);
}

void tiles_settle(struct tiles *tiles, moment now, int milliseconds)
{
	struct timing timing = ui_timing(tiles->ui, now, milliseconds, EASE_OUT);

	for (int cell = 0; cell < tiles->count; cell++) {
		struct tile *tile = tile_at(tiles, cell);
		struct point to = rect_origin(tiles_cell_area(tiles, cell));

		glide(&tile->x, tile->held.x, to.x, now, timing);
		glide(&tile->y, tile->held.y, to.y, now, timing);
		tile->held = (struct point){0, 0};
		tile->cell = cell;
		sprite_move(tile->target, to);
		sprite_set_visible(tile->target, is_in_play(tiles, tile));
	}
}

void tiles_scatter(struct tiles *tiles, moment now)
{
	struct timing timing =
		ui_timing(tiles->ui, now + millis(SCATTER_PAUSE_MS), SCATTER_MS, EASE_IN_OUT);

	for (struct tile *tile = tiles->by_number; tile < tiles->by_number + tiles->count; tile++) {
		struct rect home = tiles_cell_area(tiles, home_of(tiles, tile));

		tile->x = (struct tween){.from = home.x0, .to = tile->x.to, .timing = timing};
		tile->y = (struct tween){.from = home.y0, .to = tile->y.to, .timing = timing};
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
	tile_at(tiles, cell)->nudge =
		(struct tween){.from = 1, .timing = {.start = now, .length = millis(NUDGE_MS)}};
}

void tiles_reveal(struct tiles *tiles, bool whole, moment start, int milliseconds)
{
	tween_to(&tiles->reveal, whole ? 255 : 0,
		 ui_timing(tiles->ui, start, milliseconds, EASE_OUT));
}

void tiles_shrink(struct tiles *tiles, struct rect area, moment now, int milliseconds)
{
	if (rect_equal(area, tiles->area))
		return;
	tiles->shrunk = area;
	tween_to(&tiles->shrink, 1, ui_timing(tiles->ui, now, milliseconds, EASE_OUT));
	layer_set_visible(tiles->tray, false);
	layer_set_clip(tiles->layer, rect_union(area, tiles->area));
	sprite_set_hard_edges(tiles->whole, true);
}

bool tiles_are_revealed(const struct tiles *tiles, moment now)
{
	return tween_value(&tiles->reveal, now) >= 255;
}

static struct point position_of(const struct tiles *tiles, const struct tile *tile, moment now)
{
	double nudge = ui_follow(tiles->ui, &tile->nudge, now) * !tiles->ui->reduced_motion;
	double swing = nudge * sin(nudge * NUDGE_SWINGS * 2 * M_PI) *
		       int_max(tiles->tile_size.width / 22, 3);

	return point_add(tile->held,
			 (struct point){(int)lround(ui_follow(tiles->ui, &tile->x, now) + swing),
					(int)lround(ui_follow(tiles->ui, &tile->y, now))});
}

static enum tile_edge edging_of(const struct tiles *tiles, const struct tile *tile, moment now)
{
	const struct tile_marks *marks = tiles->marks;
	bool hinted = tile->cell == marks->hint.from || tile->cell == marks->hint.to;

	if (tile->cell == marks->chosen || (hinted && !tile->fingers))
		return EDGE_MARKED;
	/* With reduced motion, a tile that cannot move stays lit in place of shaking. */
	if (tile->fingers || (tiles->ui->reduced_motion && tween_is_moving(&tile->nudge, now)))
		return EDGE_PRESSED;
	return EDGE_PLAIN;
}

static struct sprite *add_bitmap(struct tiles *tiles, struct bitmap bitmap)
{
	return layer_add_bitmap(tiles->layer, &bitmap, rect_origin(tiles->area));
}

static void place(struct sprite *sprite, struct point at, int z, bool visible)
{
	sprite_move(sprite, at);
	sprite_set_z(sprite, z);
	sprite_set_visible(sprite, visible);
}

static void show_cross(struct tiles *tiles, struct tile *tile, struct point at, int z, bool shown)
{
	if (shown && !tiles->cross)
		tiles->cross =
			stage_add_image(tiles->stage, tile_art_cross(tiles->ui, tiles->tile_size));
	if (shown && !tile->cross)
		tile->cross = layer_add_sprite(tiles->layer, tiles->cross, at);
	if (tile->cross)
		place(tile->cross,
		      rect_origin(rect_centred(image_size(tiles->cross),
					       rect_at(at, tiles->tile_size))),
		      z, shown);
}

static void show_tile(struct tiles *tiles, struct tile *tile, moment now)
{
	int home = home_of(tiles, tile);
	struct point at = position_of(tiles, tile, now);
	bool shown = is_in_play(tiles, tile) && rect_is_empty(tiles->shrunk);
	bool strays = shown && tiles->marks->strays && match_is_astray(tiles->match, tile->cell);
	bool numbered =
		shown && (strays || tiles->marks->numbers || tiles->match->likeness.numbered[home]);
	bool travels = tween_is_moving(&tile->x, now) || tween_is_moving(&tile->y, now);
	bool lifted = tween_is_moving(&tile->nudge, now) ||
		      (tiles->match->swapping && (tile->fingers || travels));
	int z = TILE_DEPTH * home + (lifted ? Z_LIFTED : 0);

	if (numbered && !tile->number)
		tile->number =
			add_bitmap(tiles, tile_art_number(tiles->ui, tiles->tile_size, home + 1));
	sprite_set_image(tile->edging, edging_image(tiles, edging_of(tiles, tile, now)));
	place(tile->face, at, z, shown);
	place(tile->edging, at, z + 1, shown);
	if (tile->number)
		place(tile->number, at, z + 2, numbered);
	show_cross(tiles, tile, at, z + 2, strays);
}

static struct bitmap pointer_for(const struct tiles *tiles, int cell)
{
	struct point heading = board_heading(&tiles->match->board, cell);
	enum rotation across = heading.x > 0 ? ROTATE_0 : ROTATE_180;
	enum rotation down = heading.y > 0 ? ROTATE_90 : ROTATE_270;

	if (tiles->match->swapping)
		return tile_art_pointer(tiles->ui, tiles->tile_size, ICON_SWAP, ROTATE_0);
	return tile_art_pointer(tiles->ui, tiles->tile_size, ICON_NEXT, heading.x ? across : down);
}

static void show_pointers(struct tiles *tiles, struct move hint)
{
	bool changed = hint.from != tiles->hint.from || hint.to != tiles->hint.to;
	int cells[] = {hint.from, tiles->match->swapping ? hint.to : NO_CELL};

	tiles->hint = hint;
	for (int i = 0; i < COUNT_OF(cells); i++) {
		if (changed || cells[i] == NO_CELL)
			g_clear_pointer(&tiles->pointers[i], sprite_destroy);
		if (cells[i] == NO_CELL)
			continue;
		if (!tiles->pointers[i])
			tiles->pointers[i] = add_bitmap(tiles, pointer_for(tiles, cells[i]));

		struct size size = rect_size(sprite_bounds(tiles->pointers[i]));
		struct rect face = sprite_bounds(tile_at(tiles, cells[i])->face);

		place(tiles->pointers[i], rect_origin(rect_centred(size, face)), Z_POINTER, true);
	}
}

static void show_shrinking(struct tiles *tiles, moment now)
{
	double done = ui_follow(tiles->ui, &tiles->shrink, now);
	struct pose pose = pose_towards(tiles->area, tiles->shrunk, done);

	pose.is_draft = done < 1;
	sprite_set_pose(tiles->whole, pose);
}

static void tiles_step(void *data, moment now)
{
	struct tiles *tiles = data;

	for (int i = 0; i < tiles->count; i++)
		show_tile(tiles, &tiles->by_number[i], now);
	show_pointers(tiles, tiles->marks->hint);
	sprite_set_opacity(tiles->whole, (int)lround(ui_follow(tiles->ui, &tiles->reveal, now)));
	if (!rect_is_empty(tiles->shrunk))
		show_shrinking(tiles, now);
}

struct tiles *tiles_create(struct stage *stage, const struct match *match,
			   const struct tile_marks *marks, struct image *picture, struct rect area,
			   int rim)
{
	struct tiles *tiles = stage_allocate(stage, 1, sizeof *tiles);

	*tiles = (struct tiles){.stage = stage,
				.ui = stage->ui,
				.match = match,
				.marks = marks,
				.area = area,
				.layer = stage_add_layer(stage, Z_GAME + 1),
				.count = board_cells(&match->board)};
	tiles->tile_size = rect_size(patch_at(tiles, 0));
	tiles->tray = tile_art_add_tray(stage, area, rim);
	layer_set_clip(tiles->layer, area);
	for (int i = 0; i < tiles->count; i++)
		add_tile(tiles, &tiles->by_number[i], picture);
	tiles->whole = layer_add_sprite(tiles->layer, picture, rect_origin(area));
	sprite_set_z(tiles->whole, Z_WHOLE);
	tiles_settle(tiles, 0, 0);
	layer_animate(stage->ui, tiles->layer, tiles_step, tiles, NULL);
	return tiles;
}
