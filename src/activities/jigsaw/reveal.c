#include "activities/jigsaw/reveal.h"

enum { PEEK_MS = 4000, PEEK_FADE_MS = 150 };

/* From the last piece's snap. */
enum { SEAMS_END_MS = 600, SEAMS_MS = 420, GROW_START_MS = 600, GROW_MS = 400, NEARLY_MS = 920 };

/* A fade paints every piece in each frame. With more than this, the seams simply go. */
enum { MOST_FADED_PIECES = 150 };

void reveal_show(struct jigsaw_reveal *reveal, struct stage *stage, struct image *picture,
		 struct rect board, struct rect goal)
{
	struct layer *layer = stage_add_layer(stage, Z_JIGSAW_PICTURE);

	*reveal = (struct jigsaw_reveal){
		.ui = stage->ui,
		.sprite = layer_add_sprite(layer, picture, rect_origin(goal)),
		.board = board,
		.goal = goal};
	sprite_set_hard_edges(reveal->sprite, true);
	sprite_set_visible(reveal->sprite, false);
}

void reveal_peek(struct jigsaw_reveal *reveal, bool peeks, moment now)
{
	if (!peeks && !reveal->peek_ends)
		return;
	reveal->peek_ends = peeks ? now + millis(PEEK_MS) : 0;
	tween_to(&reveal->opacity, peeks, ui_timing(reveal->ui, now, PEEK_FADE_MS, EASE_LINEAR));
}

moment reveal_finish(struct jigsaw_reveal *reveal, int piece_count, bool is_news, moment now)
{
	const struct ui *ui = reveal->ui;

	reveal->peek_ends = 0;
	if (!is_news) {
		reveal->opacity = reveal->growth = tween_at_rest(1);
		return 0;
	}

	int fade_ms = piece_count > MOST_FADED_PIECES ? 1 : SEAMS_MS;

	tween_to(&reveal->opacity, 1,
		 ui_timing(ui, now + millis(SEAMS_END_MS - fade_ms), fade_ms, EASE_LINEAR));
	tween_to(&reveal->growth, 1,
		 ui_timing(ui, now + millis(GROW_START_MS), GROW_MS, EASE_IN_OUT));
	return now + millis(NEARLY_MS);
}

/* Keeps to its first value until it starts. */
static double follow(const struct ui *ui, const struct tween *tween, moment now)
{
	return ui_is_due(ui, tween->timing.start, now) ? ui_follow(ui, tween, now) : tween->from;
}

bool reveal_update(struct jigsaw_reveal *reveal, moment now)
{
	if (ui_is_due(reveal->ui, reveal->peek_ends, now))
		reveal_peek(reveal, false, now);

	double opacity = follow(reveal->ui, &reveal->opacity, now);
	double left = 1 - follow(reveal->ui, &reveal->growth, now);
	struct pose pose = pose_towards(reveal->goal, reveal->board, left);

	/* A peek is looked at closely. The ending passes, over every piece and under confetti. */
	pose.is_draft = !reveal->peek_ends;
	sprite_set_visible(reveal->sprite, opacity > 0);
	sprite_set_opacity(reveal->sprite, (int)lround(255 * opacity));
	sprite_set_pose(reveal->sprite, pose);
	return left < 1;
}
