#include "ui/animation.h"

#include "base/memory.h"
#include "ui/lists.h"

#include <math.h>

/* All that is bound to one sprite or one layer. */
struct animation {
	struct attachment attachment; /* first, so that the scene's call can get back here */
	struct animations *all;
	GList link;
	struct sprite *sprite; /* one of these two is NULL */
	struct layer *layer;

	bool fades, glides;
	struct tween opacity, x, y;
	struct sprite **discard; /* set if the fade is its last */

	void (*step)(void *data, moment now);
	void (*finish)(void *data);
	void *data;
};

double ease(enum easing easing, double progress)
{
	double done = fmin(fmax(progress, 0), 1);
	double left = 1 - done;

	if (easing == EASE_OUT)
		return 1 - left * left * left;
	return easing == EASE_IN_OUT ? done * done * (3 - 2 * done) : done;
}

struct timing ui_timing(const struct ui *ui, moment start, int milliseconds, enum easing easing)
{
	if (ui->reduced_motion || ui->animations->is_hurried || !milliseconds)
		return (struct timing){0};
	return (struct timing){.start = start, .length = millis(milliseconds), .easing = easing};
}

struct pose pose_towards(struct rect from, struct rect to, double progress)
{
	return (struct pose){
		.scale_x = 1 + progress * ((double)rect_width(to) / rect_width(from) - 1),
		.scale_y = 1 + progress * ((double)rect_height(to) / rect_height(from) - 1),
		.shift_x = progress * (to.x0 - from.x0),
		.shift_y = progress * (to.y0 - from.y0)};
}

struct tween tween_at_rest(double value)
{
	return (struct tween){.from = value, .to = value};
}

void tween_to(struct tween *tween, double to, struct timing timing)
{
	*tween = (struct tween){
		.from = tween_value(tween, timing.start), .to = to, .timing = timing};
}

bool tween_is_moving(const struct tween *tween, moment now)
{
	return now < tween->timing.start + tween->timing.length && tween->from != tween->to;
}

double tween_value(const struct tween *tween, moment now)
{
	const struct timing *timing = &tween->timing;

	if (!tween_is_moving(tween, now))
		return tween->to;

	double progress = (double)(now - timing->start) / (double)moment_later(timing->length, 1);

	return tween->from + (tween->to - tween->from) * ease(timing->easing, progress);
}

void ui_wake_at(const struct ui *ui, moment time)
{
	ui->animations->wake = moment_earlier(ui->animations->wake, time);
}

bool ui_is_due(const struct ui *ui, moment time, moment now)
{
	if (now < time)
		ui_wake_at(ui, time);
	return now >= time;
}

double ui_follow(const struct ui *ui, const struct tween *tween, moment now)
{
	if (tween_is_moving(tween, now))
		ui_wake_at(ui, moment_later(tween->timing.start, now));
	return tween_value(tween, now);
}

static void animation_destroy(struct attachment *attachment)
{
	struct animation *animation = (struct animation *)attachment;

	if (animation->all->current == &animation->link)
		animation->all->current = animation->link.prev;
	g_queue_unlink(&animation->all->queue, &animation->link);
	if (animation->finish)
		animation->finish(animation->data);
	free(animation);
}

static struct animation *animation_of(const struct ui *ui, struct sprite *sprite,
				      struct layer *layer)
{
	struct attachment **place = sprite ? sprite_attachment(sprite) : layer_attachment(layer);

	if (*place)
		return (struct animation *)*place;

	struct animation *animation = memory_create(1, sizeof *animation);

	*animation = (struct animation){.attachment.destroy = animation_destroy,
					.all = ui->animations,
					.link.data = animation,
					.sprite = sprite,
					.layer = layer};
	g_queue_push_tail_link(&ui->animations->queue, &animation->link);
	*place = &animation->attachment;
	return animation;
}

static void show_fade(const struct ui *ui, struct animation *animation, moment now)
{
	int opacity = (int)lround(ui_follow(ui, &animation->opacity, now));

	animation->fades = tween_is_moving(&animation->opacity, now);
	if (animation->layer)
		layer_set_opacity(animation->layer, opacity);
	else if (animation->discard && !animation->fades)
		g_clear_pointer(animation->discard, sprite_destroy);
	else
		sprite_set_opacity(animation->sprite, opacity);
}

static void show_glide(const struct ui *ui, struct animation *animation, moment now)
{
	struct point at = {(int)lround(ui_follow(ui, &animation->x, now)),
			   (int)lround(ui_follow(ui, &animation->y, now))};

	animation->glides =
		tween_is_moving(&animation->x, now) || tween_is_moving(&animation->y, now);
	if (animation->layer)
		layer_move(animation->layer, at);
	else
		sprite_centre(animation->sprite, at);
}

static void fade(const struct ui *ui, struct animation *animation, int from, int to,
		 struct timing timing, struct sprite **discard)
{
	if (!animation->fades)
		animation->opacity = tween_at_rest(from);
	tween_to(&animation->opacity, to, timing);
	animation->discard = discard;
	show_fade(ui, animation, 0);
}

static void glide(const struct ui *ui, struct animation *animation, struct point from,
		  struct point to, struct timing timing)
{
	if (!animation->glides) {
		animation->x = tween_at_rest(from.x);
		animation->y = tween_at_rest(from.y);
	}
	tween_to(&animation->x, to.x, timing);
	tween_to(&animation->y, to.y, timing);
	show_glide(ui, animation, 0);
}

void sprite_fade(const struct ui *ui, struct sprite *sprite, int opacity, struct timing timing)
{
	fade(ui, animation_of(ui, sprite, NULL), sprite_opacity(sprite), opacity, timing, NULL);
}

void sprite_fade_away(const struct ui *ui, struct sprite **sprite, struct timing timing)
{
	fade(ui, animation_of(ui, *sprite, NULL), sprite_opacity(*sprite), 0, timing, sprite);
}

void layer_fade(const struct ui *ui, struct layer *layer, int opacity, struct timing timing)
{
	fade(ui, animation_of(ui, NULL, layer), layer_opacity(layer), opacity, timing, NULL);
}

void sprite_glide(const struct ui *ui, struct sprite *sprite, struct point centre,
		  struct timing timing)
{
	struct point from = rect_centre(sprite_area(sprite));

	glide(ui, animation_of(ui, sprite, NULL), from, centre, timing);
}

void layer_glide(const struct ui *ui, struct layer *layer, struct point offset,
		 struct timing timing)
{
	glide(ui, animation_of(ui, NULL, layer), layer_offset(layer), offset, timing);
}

int layer_final_opacity(struct layer *layer)
{
	const struct animation *animation = (struct animation *)*layer_attachment(layer);

	return animation && animation->fades ? (int)animation->opacity.to : layer_opacity(layer);
}

bool layer_is_moving(struct layer *layer, moment now)
{
	const struct animation *animation = (struct animation *)*layer_attachment(layer);

	return animation &&
	       (tween_is_moving(&animation->opacity, now) || tween_is_moving(&animation->x, now) ||
		tween_is_moving(&animation->y, now));
}

void layer_animate(const struct ui *ui, struct layer *layer, void (*step)(void *data, moment now),
		   void *data, void (*finish)(void *data))
{
	struct animation *animation = animation_of(ui, NULL, layer);

	animation->step = step;
	animation->data = data;
	animation->finish = finish;
}

void ui_pause_below(const struct ui *ui, int z)
{
	ui->animations->paused_below = z;
}

bool ui_is_paused(const struct ui *ui, int z)
{
	return z < ui->animations->paused_below;
}

/* The place in the queue is kept where animation_destroy can move it back. NULL after the last. */
static struct animation *take_next(struct animations *all)
{
	all->current = all->current ? all->current->next : all->queue.head;
	return all->current ? all->current->data : NULL;
}

moment ui_advance(const struct ui *ui, moment now)
{
	struct animations *all = ui->animations;
	struct animation *animation;

	while ((animation = take_next(all)))
		if (animation->step && !ui_is_paused(ui, layer_z(animation->layer)))
			animation->step(animation->data, now);
	while ((animation = take_next(all))) {
		if (animation->glides)
			show_glide(ui, animation, now);
		if (animation->fades)
			show_fade(ui, animation, now);
	}
	for (const GSList *link = all->twins; link; link = link->next) {
		const struct twin_layers *twins = link->data;

		layer_copy(twins->copy, twins->original);
	}

	moment wake = all->wake;

	all->wake = NEVER;
	return wake;
}
