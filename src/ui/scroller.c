#include "ui/scroller.h"

#include "base/memory.h"
#include "ui/widget.h"

enum { GLIDE_MS = 280 };

/* Items that are not yet in view are drawn this many at a time, so that few are in the way of one
 * that comes into view. */
enum { MOST_JOBS_AHEAD = 2 };

struct held_item {
	int index;
	struct sprite *sprite; /* its placeholder, if any, while there is a job */
	struct job *job;
};

struct scroller {
	struct scroller_spec spec;
	const struct ui *ui;
	struct jobs *jobs;
	struct scroller_motion motion;
	int position;
	int longest_item;
	int disorder; /* the furthest that an item starts before an earlier one */
	bool is_visible;
	struct layer *layer, *bar_layer;
	struct sprite *thumb;
	GArray *held; /* of struct held_item */
};

struct item_job {
	struct scroller *scroller;
	int index;
	const struct scroller_painter *painter;
	void *prepared;
	enum rotation rotation;
	struct image *image;
};

static int start_of(const struct scroller *scroller, struct rect area)
{
	return scroller->spec.runs_across ? area.x0 : area.y0;
}

static int length_of(const struct scroller *scroller, struct rect area)
{
	return scroller->spec.runs_across ? rect_width(area) : rect_height(area);
}

static int window_length(const struct scroller *scroller)
{
	return length_of(scroller, scroller->spec.window);
}

/* The gap between an item and the window; negative if it is in view. */
static int distance_of(const struct scroller *scroller, int index)
{
	struct rect area = scroller->spec.items[index].area;
	int start = start_of(scroller, area) - scroller->position;

	return int_max(start - window_length(scroller), -start - length_of(scroller, area));
}

static int first_starting_from(const struct scroller *scroller, int position)
{
	struct index_range range = {.end = scroller->spec.count};

	while (range.first < range.end) {
		int middle = (range.first + range.end) / 2;

		if (start_of(scroller, scroller->spec.items[middle].area) < position)
			range.first = middle + 1;
		else
			range.end = middle;
	}
	return range.first;
}

static struct index_range within_reach(const struct scroller *scroller, int reach)
{
	int from = scroller->position - reach - scroller->longest_item - scroller->disorder;
	int to = scroller->position + window_length(scroller) + reach + scroller->disorder;

	return (struct index_range){.first = first_starting_from(scroller, from),
				    .end = first_starting_from(scroller, to)};
}

struct index_range scroller_in_view(const struct scroller *scroller)
{
	return within_reach(scroller, 0);
}

static struct rect in_layer(const struct scroller *scroller, struct rect area)
{
	struct rect window = scroller->spec.window;

	return ui_mirror(scroller->ui, rect_shift(area, rect_origin(window)), window);
}

struct rect scroller_on_screen(const struct scroller *scroller, struct rect area)
{
	return turn_rect(scroller->spec.turn,
			 rect_shift(in_layer(scroller, area), layer_offset(scroller->layer)));
}

static struct held_item *held_at(const struct scroller *scroller, guint i)
{
	return &g_array_index(scroller->held, struct held_item, i);
}

static struct held_item *find_held(const struct scroller *scroller, int index)
{
	for (guint i = 0; i < scroller->held->len; i++)
		if (held_at(scroller, i)->index == index)
			return held_at(scroller, i);
	return NULL;
}

struct image *scroller_image(const struct scroller *scroller, int index)
{
	const struct held_item *held = find_held(scroller, index);

	return held && !held->job ? sprite_image(held->sprite) : NULL;
}

static void held_item_clear(gpointer data)
{
	struct held_item *held = data;

	job_cancel(held->job);
	sprite_destroy(held->sprite);
}

static void update_items(struct scroller *scroller);

static void item_work(void *data)
{
	struct item_job *job = data;
	struct bitmap bitmap = job->painter->draw(job->prepared);

	job->image = image_create(&bitmap, job->rotation);
}

static void item_finish(void *data, bool cancelled, moment now G_GNUC_UNUSED)
{
	struct item_job *job = data;

	if (!cancelled) {
		struct scroller *scroller = job->scroller;
		struct held_item *held = find_held(scroller, job->index);
		struct rect area = in_layer(scroller, scroller->spec.items[job->index].area);

		sprite_destroy(held->sprite);
		held->sprite = layer_add_sprite(scroller->layer, job->image, rect_origin(area));
		held->job = NULL;
		update_items(scroller);
	}
	image_release(job->image);
	job->painter->release(job->prepared);
	free(job);
}

static void hold(struct scroller *scroller, int index)
{
	static const struct job_type type = {.work = item_work, .finish = item_finish};
	const struct scroller_spec *spec = &scroller->spec;
	struct rect placeholder = spec->items[index].placeholder;
	struct item_job *job = memory_create(1, sizeof *job);
	struct held_item held = {.index = index};

	*job = (struct item_job){.scroller = scroller,
				 .index = index,
				 .painter = spec->painter,
				 .prepared = spec->painter->prepare(spec->data, index),
				 .rotation = scroller->ui->screen.rotation};
	held.job = jobs_submit(scroller->jobs, &type, job);
	if (!rect_is_empty(placeholder))
		held.sprite = layer_add_solid(scroller->layer, in_layer(scroller, placeholder),
					      scroller->ui->theme.raised);
	g_array_append_val(scroller->held, held);
}

/* Returns how many of the rest are still being drawn. */
static int drop_beyond(struct scroller *scroller, int reach)
{
	int jobs = 0;

	for (guint i = scroller->held->len; i-- > 0;) {
		if (distance_of(scroller, held_at(scroller, i)->index) >= reach)
			g_array_remove_index_fast(scroller->held, i);
		else
			jobs += held_at(scroller, i)->job != NULL;
	}
	return jobs;
}

/* NO_ITEM if all within reach are held. Of those in view, it is the first. */
static int nearest_missing(const struct scroller *scroller, int reach)
{
	struct index_range range = within_reach(scroller, reach);
	int nearest = NO_ITEM;

	for (int i = range.first; i < range.end; i++) {
		int distance = int_max(distance_of(scroller, i), -1);

		if (distance < reach && !rect_is_empty(scroller->spec.items[i].area) &&
		    !find_held(scroller, i)) {
			reach = distance;
			nearest = i;
		}
	}
	return nearest;
}

static void update_items(struct scroller *scroller)
{
	int reach = scroller->is_visible ? window_length(scroller) / 3 : 0;
	int jobs = drop_beyond(scroller, reach);

	if (!scroller->is_visible || scroller->ui->is_offscreen)
		return;
	for (int index; (index = nearest_missing(scroller, reach)) != NO_ITEM; jobs++) {
		if (distance_of(scroller, index) >= 0 && jobs >= MOST_JOBS_AHEAD)
			break;
		hold(scroller, index);
	}
}

static void place_thumb(struct scroller *scroller)
{
	struct rect bar = scroller->spec.bar;
	int spare = rect_height(bar) - rect_height(sprite_bounds(scroller->thumb));
	int last = scroller->motion.last;
	int64_t y = (int64_t)spare * int_clamp(scroller->position, 0, last) / last;

	sprite_move(scroller->thumb, (struct point){bar.x0, bar.y0 + (int)y});
}

static struct point forward_of(const struct scroller *scroller)
{
	return scroller->spec.runs_across ? (struct point){scroller->ui->right_to_left ? -1 : 1, 0}
					  : (struct point){0, 1};
}

static void show_position(struct scroller *scroller, int position)
{
	struct point forward = forward_of(scroller);

	scroller->position = position;
	layer_move(scroller->layer, (struct point){-position * forward.x, -position * forward.y});
	if (scroller->thumb)
		place_thumb(scroller);
	update_items(scroller);
}

static void scroller_step(void *data, moment now)
{
	struct scroller *scroller = data;
	int position = (int)lround(ui_follow(scroller->ui, &scroller->motion.position, now));

	if (position != scroller->position)
		show_position(scroller, position);
}

static void add_bar(struct scroller *scroller)
{
	const struct ui *ui = scroller->ui;
	struct rect bar = scroller->spec.bar;
	int64_t share = (int64_t)rect_height(bar) * window_length(scroller) / scroller->spec.length;
	int least = int_min(ui->metrics.badge, rect_height(bar) / 2);
	struct size size = {rect_width(bar), int_max((int)share, least)};

	layer_add_solid(scroller->bar_layer, bar, ui->theme.raised);
	scroller->thumb = layer_add_solid(scroller->bar_layer, rect_of(size), ui->theme.accent);
}

static void measure_items(struct scroller *scroller)
{
	int furthest = 0;

	for (int i = 0; i < scroller->spec.count; i++) {
		struct rect area = scroller->spec.items[i].area;

		furthest = int_max(furthest, start_of(scroller, area));
		scroller->disorder =
			int_max(scroller->disorder, furthest - start_of(scroller, area));
		scroller->longest_item = int_max(scroller->longest_item, length_of(scroller, area));
	}
}

struct scroller *scroller_create(const struct stage *stage, const struct scroller_spec *spec)
{
	struct scroller *scroller = memory_create(1, sizeof *scroller);
	const struct ui *ui = stage->ui;

	*scroller = (struct scroller){.spec = *spec,
				      .ui = ui,
				      .jobs = stage->jobs,
				      .layer = scene_add_layer(ui->scene, spec->z),
				      .bar_layer = scene_add_layer(ui->scene, spec->z),
				      .held = g_array_new(FALSE, FALSE, sizeof(struct held_item))};
	g_array_set_clear_func(scroller->held, held_item_clear);
	measure_items(scroller);

	int last = int_max(spec->length - window_length(scroller), 0);

	scroller->motion = (struct scroller_motion){
		.forward = turn_vector(spec->turn.rotation, forward_of(scroller)),
		.last = last,
		.stretch = last ? ui->metrics.control : 0,
		.reduced_motion = ui->reduced_motion};
	if (last && !rect_is_empty(spec->bar))
		add_bar(scroller);
	scroller_set_turn(scroller, spec->turn);
	layer_animate(ui, scroller->layer, scroller_step, scroller, NULL);
	scroller_jump_to(scroller, spec->position, 0);
	scroller_set_visible(scroller, !spec->is_hidden);
	return scroller;
}

void scroller_destroy(struct scroller *scroller)
{
	if (!scroller)
		return;
	g_array_unref(scroller->held);
	layer_destroy(scroller->layer);
	layer_destroy(scroller->bar_layer);
	free(scroller);
}

/* A finger that was dragging it may lift unheard while it is hidden, so it lets go now. */
void scroller_set_visible(struct scroller *scroller, bool visible)
{
	scroller->is_visible = visible;
	layer_set_visible(scroller->layer, visible);
	layer_set_visible(scroller->bar_layer, visible);
	scroller_jump_to(scroller, scroller->position, 0);
}

void scroller_set_turn(struct scroller *scroller, struct quarter_turn turn)
{
	scroller->spec.turn = turn;
	layer_set_turn(scroller->layer, turn);
	layer_set_turn(scroller->bar_layer, turn);
	layer_set_clip(scroller->layer, turn_rect(turn, scroller->spec.window));
}

void scroller_set_opacity(struct scroller *scroller, int opacity)
{
	layer_set_opacity(scroller->layer, opacity);
	layer_set_opacity(scroller->bar_layer, opacity);
}

bool scroller_touch(struct scroller *scroller, struct gesture *gesture)
{
	return scroller_motion_touch(&scroller->motion, gesture);
}

void scroller_glide_to(struct scroller *scroller, int position, moment now)
{
	scroller_motion_go_to(&scroller->motion, position, GLIDE_MS, now);
}

void scroller_jump_to(struct scroller *scroller, int position, moment now)
{
	scroller_motion_go_to(&scroller->motion, position, 0, now);
	show_position(scroller, scroller_goal(scroller));
}

int scroller_position(const struct scroller *scroller)
{
	return scroller->position;
}

int scroller_goal(const struct scroller *scroller)
{
	return scroller_motion_goal(&scroller->motion);
}

int scroller_last(const struct scroller *scroller)
{
	return scroller->motion.last;
}

int scroller_fade_height(const struct ui *ui, struct rect window)
{
	return int_min((int)ui_capital(ui, TEXT_BODY), rect_height(window) / 8);
}

struct sprite *scroller_add_fade(const struct ui *ui, struct layer *layer, struct rect window,
				 bool at_top)
{
	struct size size = {rect_width(window), scroller_fade_height(ui, window)};
	struct bitmap bitmap = bitmap_create(size);

	for (int y = 0; y < size.height; y++) {
		int opacity = 255 * (at_top ? size.height - y : y + 1) / size.height;

		bitmap_fill(&bitmap, (struct rect){0, y, size.width, y + 1},
			    pixel_scale(ui->theme.background, opacity));
	}
	return layer_add_bitmap(
		layer, &bitmap,
		(struct point){window.x0, at_top ? window.y0 : window.y1 - size.height});
}
