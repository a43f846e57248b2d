/* The jigsaw: what each thing that a visitor does leads to. The table changes at once, and the view
 * catches up. */
#include "activities/jigsaw/art.h"
#include "activities/jigsaw/controls.h"
#include "activities/jigsaw/hands.h"
#include "activities/jigsaw/pointer.h"
#include "activities/jigsaw/poster.h"
#include "activities/jigsaw/reveal.h"
#include "activities/jigsaw/targets.h"
#include "activities/jigsaw/uncover.h"

enum { GLIDE_MS = 280, FIRST_POINTER_MS = 3000, AIM_MM = 6 };

/* The attract loop starts with all but these in place, so that it reaches the end. */
enum { ATTRACT_PIECES = 16 };

struct jigsaw {
	struct shell *shell;
	int wanted; /* about how many pieces */
	bool is_untouched;
	/* Its positions are for one layout, and are laid out again for another. */
	struct jigsaw_table table;
	struct jigsaw_hands hands;
	struct place_offer offer;

	struct piece_views *views; /* NULL while the pieces are being cut, and offscreen */
	struct jigsaw_reveal reveal;
	struct jigsaw_pointer pointer;
	struct jigsaw_controls controls;
	bool is_news; /* the win is, and so is to be celebrated */
};

static double aim_pixels(const struct jigsaw *jigsaw)
{
	return screen_mm(&jigsaw->shell->ui->screen, AIM_MM);
}

/* NO_PIECE if all are home. */
static int any_loose_piece(struct jigsaw *jigsaw)
{
	const struct jigsaw_table *table = &jigsaw->table;
	int start = random_below(&jigsaw->shell->random, table->count);

	for (int i = 0; i < table->count; i++)
		if (!table_read_group(table, (start + i) % table->count)->is_home)
			return (start + i) % table->count;
	return NO_PIECE;
}

/* The number of pieces stays as the visitor left it. */
static void jigsaw_deal(void *game, moment now G_GNUC_UNUSED)
{
	struct jigsaw *jigsaw = game;
	struct shell *shell = jigsaw->shell;
	const struct jigsaw_art *art = shell->art;
	struct jigsaw_table *table = &jigsaw->table;

	jigsaw->is_untouched = !jigsaw->wanted && !shell->stage.attract;
	if (!jigsaw->wanted)
		jigsaw->wanted = settings_number(shell->activity->settings, "pieces");

	struct jigsaw_layout layout = jigsaw_art_layout(art, jigsaw->wanted);

	table_deal(table, &layout, art->spec.cut.seed, aim_pixels(jigsaw), &shell->random);
	jigsaw->hands = (struct jigsaw_hands){.table = table};
	jigsaw->offer.count = 0;
	while (shell->stage.attract && table->count - table->home_count > ATTRACT_PIECES)
		hands_send_home(&jigsaw->hands, any_loose_piece(jigsaw));
}

static void follow_table(struct jigsaw *jigsaw, moment now)
{
	pieces_follow(jigsaw->views, shell_move_ms(jigsaw->shell, GLIDE_MS), now);
}

/* Everything that follows from a piece being put down. */
static void catch_up(struct jigsaw *jigsaw, enum jigsaw_outcome outcome, moment now)
{
	static const enum effect effects[] = {
		[OUTCOME_PUT_DOWN] = EFFECT_SLIDE, [OUTCOME_CHOSEN] = EFFECT_PRESS,
		[OUTCOME_TURNED] = EFFECT_SLIDE,   [OUTCOME_JOINED] = EFFECT_COLLECT,
		[OUTCOME_HOME] = EFFECT_RIGHT,     [OUTCOME_MISSED] = EFFECT_MISS};
	struct shell *shell = jigsaw->shell;

	follow_table(jigsaw, now);
	if (!table_group(&jigsaw->table, jigsaw->offer.piece)->is_chosen)
		jigsaw->offer.count = 0;
	if (outcome != OUTCOME_NOTHING)
		shell_effect(shell, effects[outcome]);
	if (!table_is_won(&jigsaw->table) || shell->ended)
		return;
	jigsaw->is_news = true;
	shell_allow_reading(shell, shell->activity->settings);
	shell_end(shell, true, now);
}

static void stop_helping(struct jigsaw *jigsaw, moment now)
{
	jigsaw->is_untouched = false;
	pointer_stop(&jigsaw->pointer);
	reveal_peek(&jigsaw->reveal, false, now);
}

/* The piece that a finger means when it is on none. */
static int piece_near(struct jigsaw *jigsaw, struct point at)
{
	int reach = jigsaw->shell->ui->metrics.near;
	int piece = hands_piece_to_turn(&jigsaw->hands, at);
	int nearest = pieces_pick(jigsaw->views, at, piece == NO_PIECE ? reach : reach / 4);

	return nearest == NO_PIECE ? piece : nearest;
}

static void land(struct jigsaw *jigsaw, struct gesture *finger, int id)
{
	int exact = pieces_pick(jigsaw->views, finger->at, 0);
	int piece = exact == NO_PIECE ? piece_near(jigsaw, finger->at) : exact;

	stop_helping(jigsaw, finger->time);
	hands_press(&jigsaw->hands, id, piece, finger->at, exact != NO_PIECE);
	if (piece == NO_PIECE)
		return;
	finger->item = piece;
	/* Among small pieces, a whole move may be shorter than a tap can roll. */
	finger->slop = int_min(finger->slop, (int)fmax(jigsaw->table.snap, aim_pixels(jigsaw) / 2));
	table_carry(&jigsaw->table, piece, pieces_catch(jigsaw->views, piece));
	follow_table(jigsaw, finger->time);
}

static void lift(struct jigsaw *jigsaw, const struct gesture *finger, int id)
{
	bool is_tap = finger->kind == GESTURE_TAP;
	enum jigsaw_lift how = finger->kind == GESTURE_CANCEL || (is_tap && finger->has_rested)
				       ? LIFT_CANCEL
			       : is_tap ? LIFT_TAP
					: LIFT_DROP;

	follow_table(jigsaw, finger->time);

	enum jigsaw_outcome outcome = hands_lift(&jigsaw->hands, id, how);

	if (outcome == OUTCOME_MISSED && rect_contains(jigsaw->table.layout.board, finger->at))
		shell_mark(jigsaw->shell, finger->at, ICON_CLOSE, finger->time);
	catch_up(jigsaw, outcome, finger->time);
}

static void jigsaw_touch(void *game, struct gesture *finger)
{
	struct jigsaw *jigsaw = game;
	int id = (int)(finger - jigsaw->shell->ui->gestures->by_id);

	if (!jigsaw->views || jigsaw->shell->ended)
		return;
	if (finger->kind == GESTURE_PRESS)
		land(jigsaw, finger, id);
	else if (finger->kind != GESTURE_CANCEL)
		hands_move(&jigsaw->hands, id, finger->at, finger->has_dragged);
	if (!finger->is_down)
		lift(jigsaw, finger, id);
}

static void jigsaw_targets(void *game, struct target_list *targets)
{
	struct jigsaw *jigsaw = game;

	if (jigsaw->views && !jigsaw->shell->ended)
		jigsaw_list_targets(&jigsaw->table, jigsaw->views, &jigsaw->offer,
				    jigsaw->shell->ui->right_to_left, targets);
}

/* By keys, a piece rights itself on its way. */
static void jigsaw_select(void *game, const struct gesture *tap)
{
	struct jigsaw *jigsaw = game;
	struct place_offer *offer = &jigsaw->offer;
	int place = tap->item - FIRST_PLACE_ID;

	stop_helping(jigsaw, tap->time);
	if (place < 0) {
		struct piece_group *group = table_group(&jigsaw->table, tap->item);

		*offer = place_offer_draw(&jigsaw->table, group->handled, &jigsaw->shell->random);
		group->is_chosen = true;
		catch_up(jigsaw, OUTCOME_CHOSEN, tap->time);
	} else if (place == offer->piece) {
		hands_send_home(&jigsaw->hands, place);
		catch_up(jigsaw, OUTCOME_HOME, tap->time);
	} else {
		place_offer_remove(offer, place);
		shell_mark(jigsaw->shell, tap->at, ICON_CLOSE, tap->time);
		catch_up(jigsaw, OUTCOME_MISSED, tap->time);
	}
}

static void point_out(struct jigsaw *jigsaw, int piece, moment start)
{
	pointer_start(&jigsaw->pointer, table_centre(&jigsaw->table, piece),
		      table_home(&jigsaw->table, piece), start);
}

/* For the piece that was chosen last, or else for any, which is then chosen. */
static void give_hint(struct jigsaw *jigsaw, moment now)
{
	struct jigsaw_table *table = &jigsaw->table;
	const struct piece_group *latest = NULL;

	for (int i = 0; i < table->count; i++)
		if (table->groups[i].is_chosen &&
		    (!latest || table->groups[i].order > latest->order))
			latest = &table->groups[i];

	int piece = latest ? latest->handled : any_loose_piece(jigsaw);

	stop_helping(jigsaw, now);
	table_group(table, piece)->is_chosen = true;
	point_out(jigsaw, piece, now);
}

static void obey(void *game, int command, moment now)
{
	struct jigsaw *jigsaw = game;

	if (command == JIGSAW_MORE)
		jigsaw->wanted = jigsaw_art_more_pieces(jigsaw->shell->art, jigsaw->wanted);
	if (command == JIGSAW_AGAIN || command == JIGSAW_MORE)
		shell_play_again(jigsaw->shell, now);
	else if (command == JIGSAW_HINT && !jigsaw->shell->ended)
		give_hint(jigsaw, now);
	else if (!jigsaw->shell->ended)
		reveal_peek(&jigsaw->reveal, !jigsaw->reveal.peek_ends, now);
}

static int pick_group(void *game, struct point at)
{
	struct jigsaw *jigsaw = game;
	int piece = jigsaw->views ? pieces_pick(jigsaw->views, at, 0) : NO_PIECE;

	return piece == NO_PIECE ? NO_ITEM : jigsaw->table.group_of[piece];
}

static void show_pieces(void *game, const struct piece_set *set)
{
	struct jigsaw *jigsaw = game;

	jigsaw->views = pieces_create(&jigsaw->shell->stage, &jigsaw->table, set);
}

/* The fingers of the last view are gone, so what they held is put down where it was. */
static void fit_table(struct jigsaw *jigsaw)
{
	const struct jigsaw_art *art = jigsaw->shell->art;

	hands_let_go(&jigsaw->hands);
	if (!rect_equal(art->table, jigsaw->table.layout.table)) {
		struct jigsaw_layout layout = jigsaw_art_layout(art, jigsaw->wanted);

		table_rearrange(&jigsaw->table, &layout, aim_pixels(jigsaw),
				&jigsaw->shell->random);
	}
	table_uncover(&jigsaw->table);
}

/* Shadows and dark pieces would not show on a dark background. */
static void add_mat(struct stage *stage, const struct jigsaw_art *art)
{
	const struct theme *theme = &stage->ui->theme;
	struct rect area = stage->room;

	if (!rect_is_empty(art->strip))
		area.y1 = art->strip.y0;
	if (!theme->is_pale && !stage->attract)
		layer_add_solid(stage_add_layer(stage, Z_JIGSAW_MAT), area, theme->raised);
}

static void jigsaw_show(void *game, moment now)
{
	struct jigsaw *jigsaw = game;
	struct shell *shell = jigsaw->shell;
	struct stage *stage = &shell->stage;
	const struct jigsaw_art *art = shell->art;
	struct rect goal = stage->attract ? rect_centred(image_size(art->picture), art->table)
					  : ui_mirror(stage->ui, art->ending.picture, art->table);

	fit_table(jigsaw);
	stage->picture = art->table;
	shell->picker = (struct picker){.pick = pick_group, .data = jigsaw};
	jigsaw->views = NULL;
	jigsaw->is_news = false;
	jigsaw->controls = (struct jigsaw_controls){.shell = shell, .obey = obey};
	add_mat(stage, art);
	reveal_show(&jigsaw->reveal, stage, art->picture, jigsaw->table.layout.board, goal);
	pointer_show(&jigsaw->pointer, stage);
	if (!stage->ui->is_offscreen && !shell->ended)
		jigsaw_art_fetch(art, &jigsaw->table.cut, stage, show_pieces, jigsaw);
	if (jigsaw->is_untouched)
		point_out(jigsaw, jigsaw->table.count / 2, now + millis(FIRST_POINTER_MS));
}

static void jigsaw_show_controls(void *game, moment now G_GNUC_UNUSED)
{
	jigsaw_controls_show(&((struct jigsaw *)game)->controls);
}

static void jigsaw_show_ending(void *game, struct ending *ending, moment now)
{
	struct jigsaw *jigsaw = game;
	struct shell *shell = jigsaw->shell;

	stop_helping(jigsaw, now);

	moment due = reveal_finish(&jigsaw->reveal, jigsaw->table.count, jigsaw->is_news, now);

	if (!shell->stage.attract)
		jigsaw_controls_show_story(&jigsaw->controls,
					   jigsaw_art_more_pieces(shell->art, jigsaw->wanted), due,
					   now);
	ending->has_own_card = true;
	ending->finale.near = jigsaw->table.layout.board;
}

static void jigsaw_update(void *game, moment now)
{
	struct jigsaw *jigsaw = game;
	bool has_left_board = reveal_update(&jigsaw->reveal, now);

	pointer_update(&jigsaw->pointer, now);
	jigsaw_controls_update(&jigsaw->controls, now);
	if (!jigsaw->views)
		return;
	table_uncover(&jigsaw->table);
	follow_table(jigsaw, now);
	if (has_left_board)
		pieces_hide(jigsaw->views);
}

/* clang-format off */
static const struct key keys[] = {
	{.name = "pieces", .kind = VALUE_NUMBER, .low = JIGSAW_MIN_PIECES, .high = JIGSAW_MAX_PIECES,
	 .default_value = "12", .help = "About how many pieces; a win offers twice as many",
	 .example = "24"},
	{.name = "turn", .kind = VALUE_FLAG, .default_value = "no",
	 .help = "Deal the pieces turned, to be righted by a tap or two fingers", .example = "yes"},
	{.name = "guide", .kind = VALUE_FLAG, .default_value = "yes",
	 .help = "Show a faint picture on the board; without it, a Peek button shows the picture",
	 .example = "no"},
	{0},
};
/* clang-format on */

const struct activity_type jigsaw_type = {
	.kind = {.name = "jigsaw", .keys = keys},
	.invitation = "jigsaw",
	.praise = "jigsaw-won",
	.icon = ICON_JIGSAW,
	.attract = {.first_ms = 1200, .step_ms = 1000, .move_ms = 750},
	.load = jigsaw_art_load,
	.unload = jigsaw_art_unload,
	.poster = jigsaw_poster,
	.review = jigsaw_art_review,
	.size = sizeof(struct jigsaw),
	.deal = jigsaw_deal,
	.show = jigsaw_show,
	.show_controls = jigsaw_show_controls,
	.show_ending = jigsaw_show_ending,
	.update = jigsaw_update,
	.targets = jigsaw_targets,
	.select = jigsaw_select,
	.touch = jigsaw_touch,
	.has_story_last = true,
};
