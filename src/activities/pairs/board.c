#include "activities/pairs/board.h"

#include "ui/lazy_picture.h"

enum { FLIP_MS = 300 };

/* Each flipping card is filtered on every frame, so beyond this many they turn at once. */
enum { MOST_FLIPPING = 4 };

struct card_view {
	struct sprite *sprite, *token;
	struct lazy_picture *face; /* NULL until it is asked for */
	struct tween flip;         /* from 0, face down, to 1 */
};

struct pairs_board {
	struct stage *stage;
	const struct pairs_art *art;
	const struct pairs_round *round;
	struct card_view cards[2 * MAX_PAIRS];
};

struct rect pairs_board_card_area(const struct pairs_board *board, int card)
{
	return ui_mirror(board->stage->ui, grid_layout_cell(&board->art->grid, card),
			 board->stage->room);
}

struct rect pairs_board_area(const struct pairs_board *board)
{
	struct rect area = {0};

	for (int i = 0; i < board->round->card_count; i++)
		area = rect_union(area, pairs_board_card_area(board, i));
	return area;
}

int pairs_board_card_at(void *board, struct point at)
{
	const struct pairs_board *own = board;
	int reach = divide_up(own->art->grid.gap, 2);

	for (int i = 0; i < own->round->card_count; i++)
		if (rect_contains(rect_inset(pairs_board_card_area(own, i), -reach), at))
			return i;
	return NO_ITEM;
}

/* The two cards of one picture share it. */
static void load_face(struct pairs_board *board, int index)
{
	const struct pairs_art *art = board->art;
	const struct pairs_card *card = &board->round->cards[index];
	const struct pair *pair = pairs_art_pair(art, card->pair);

	if (board->cards[index].face)
		return;
	board->cards[index].face = lazy_picture_load(
		board->stage,
		&(struct lazy_picture_spec){.asset = pair->pictures[card->half]->frames,
					    .room = art->picture_room,
					    .radius = art->picture_radius,
					    .mount = art->blank});
	if (pair->pictures[0] == pair->pictures[1])
		board->cards[card->twin].face = board->cards[index].face;
}

void pairs_board_preload(struct pairs_board *board)
{
	for (int i = 0; i < board->round->card_count; i++)
		load_face(board, i);
}

/* At a table, each card faces the side that it lies nearer to. */
static void add_card(struct pairs_board *board, int index, moment now)
{
	const struct ui *ui = board->stage->ui;
	struct card_view *view = &board->cards[index];
	struct rect area = pairs_board_card_area(board, index);
	struct rect own = rect_of(rect_size(area));
	struct layer *layer = stage_add_layer(board->stage, Z_GAME);
	struct point foot = {area.x0 + rect_width(area) / 3, area.y1 - rect_height(area) / 3};

	layer_set_turn(layer, turn_into(screen_facing(&ui->screen, foot), area));
	view->flip = tween_at_rest(round_shows_card(board->round, index, now));
	view->sprite = layer_add_sprite(layer, board->art->back, (struct point){0});
	view->token = layer_add_sprite(layer, board->art->tokens[0], (struct point){0});
	sprite_centre(view->sprite, rect_centre(own));

	int inset = image_size(board->art->tokens[0]).width / 4;

	sprite_centre(view->token, (struct point){own.x1 - inset, inset});
}

struct pairs_board *pairs_board_show(struct stage *stage, const struct pairs_art *art,
				     const struct pairs_round *round, moment now)
{
	struct pairs_board *board = stage_allocate(stage, 1, sizeof *board);

	*board = (struct pairs_board){.stage = stage, .art = art, .round = round};
	for (int i = 0; i < round->card_count; i++)
		add_card(board, i, now);
	pairs_board_follow(board, now);
	return board;
}

static void start_flip(struct pairs_board *board, int index, bool up, moment now)
{
	int flipping = 0;

	for (int i = 0; i < board->round->card_count; i++)
		flipping += i != index && tween_is_moving(&board->cards[i].flip, now);
	tween_to(
		&board->cards[index].flip, up,
		ui_timing(board->stage->ui, now, flipping < MOST_FLIPPING ? FLIP_MS : 0, EASE_OUT));
}

/* A card that stands on its edge is nearer to the eye, and so a little taller. */
static void pose_card(struct sprite *sprite, struct image *image, double flip)
{
	struct pose pose = sprite_centred_pose(sprite, 1, 0);

	pose.scale_x = fabs(cos(flip * M_PI));
	pose.scale_y = 1 + 0.1 * sin(flip * M_PI);
	sprite_set_image(sprite, image);
	sprite_set_pose(sprite, flip > 0 && flip < 1 ? pose : POSE_PLAIN);
}

static void follow_card(struct pairs_board *board, int index, moment now)
{
	const struct ui *ui = board->stage->ui;
	const struct pairs_art *art = board->art;
	const struct pairs_card *card = &board->round->cards[index];
	struct card_view *view = &board->cards[index];
	bool up = round_shows_card(board->round, index, now);

	if (up)
		load_face(board, index);
	if (up != (view->flip.to > 0))
		start_flip(board, index, up, now);
	ui_is_due(ui, card->shown_until, now);

	double flip = ui_follow(ui, &view->flip, now);
	struct image *face = view->face && view->face->image ? view->face->image : art->blank;

	pose_card(view->sprite, flip < 0.5 ? art->back : face, flip);
	sprite_set_image(view->token, art->tokens[round_owner(board->round, index)]);
	sprite_set_visible(view->token, card->is_matched && flip >= 1 && !ui->theme.is_plain);
}

void pairs_board_follow(struct pairs_board *board, moment now)
{
	for (int i = 0; i < board->round->card_count; i++)
		follow_card(board, i, now);
}
