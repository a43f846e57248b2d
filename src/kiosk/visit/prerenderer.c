#include "kiosk/visit/prerenderer.h"

#include "base/memory.h"

struct view_job {
	struct prerenderer *prerenderer;
	struct chrome_parts parts;
	struct activity_list activities; /* a copy, of which only `playable` is filled in */
	struct view_spec view;
	struct game_source game;
	struct image_set *known, *drawn;
};

/* Held by a job for as long as it reads a game's art. */
static pthread_mutex_t reading_art = PTHREAD_MUTEX_INITIALIZER;

static bool share_images(const struct view_spec *one, const struct view_spec *other)
{
	return one->state.choices.language == other->state.choices.language &&
	       one->state.choices.large_text == other->state.choices.large_text;
}

static bool look_alike(const struct view_spec *one, const struct view_spec *other)
{
	const struct chrome_state *a = &one->state;
	const struct chrome_state *b = &other->state;

	return share_images(one, other) && one->activity == other->activity &&
	       a->place == b->place && a->sheet == b->sheet && a->page == b->page &&
	       a->submenu == b->submenu && a->facing == b->facing &&
	       a->choices.reduced_motion == b->choices.reduced_motion &&
	       a->choices.strip == b->choices.strip && a->choices.muted == b->choices.muted &&
	       a->choices.volume == b->choices.volume &&
	       (a->reset_at == NEVER) == (b->reset_at == NEVER);
}

static void draw_game(const struct view_job *job, const struct stage *stage)
{
	pthread_mutex_lock(&reading_art);
	if (!job_is_abandoned())
		shell_prerender(job->view.activity, job->game.art, stage, job->game.seed);
	pthread_mutex_unlock(&reading_art);
}

static void view_work(void *data)
{
	struct view_job *job = data;
	struct chrome_state state = job->view.state;
	struct chrome *chrome = chrome_create(&job->parts, &state, 0);

	ui_lend_images(chrome_stage(chrome).ui, job->known);
	/* A swipe gives no warning of which page of the menu is next. */
	for (int turn = -1; turn <= 1; turn++) {
		state.page = job->view.state.page + turn;
		chrome_update(chrome, &state, 0);
	}
	/* Nor does a touch from across a table, which turns the menu round. */
	if (job->parts.screen.is_table && state.place == PLACE_MENU) {
		state.page = job->view.state.page;
		state.facing = facing_opposite(state.facing);
		chrome_update(chrome, &state, 0);
	}

	struct stage stage = chrome_stage(chrome);

	if (job->view.activity)
		draw_game(job, &stage);
	job->drawn = ui_take_images(stage.ui);
	chrome_destroy(chrome);
}

static void view_finish(void *data, bool cancelled, moment now G_GNUC_UNUSED)
{
	struct view_job *job = data;

	if (!cancelled) {
		job->prerenderer->job = NULL;
		job->prerenderer->next.images = image_set_retain(job->drawn);
	}
	image_set_release(job->drawn);
	image_set_release(job->known);
	g_free(job->activities.playable);
	free(job);
}

static void drop_next(struct prerenderer *prerenderer)
{
	g_clear_pointer(&prerenderer->job, job_cancel);
	g_clear_pointer(&prerenderer->next.images, image_set_release);
	prerenderer->has_next = false;
}

void prerenderer_start(struct prerenderer *prerenderer, const struct chrome_parts *parts,
		       const struct view_spec *view, struct game_source game, moment now)
{
	static const struct job_type type = {.work = view_work, .finish = view_finish};
	const struct prerendered *shown = &prerenderer->shown;
	const struct activity_list *activities = parts->activities;

	if ((prerenderer->has_next && look_alike(view, &prerenderer->next.view)) ||
	    (shown->images && look_alike(view, &shown->view)))
		return;

	struct view_job *job = memory_create(1, sizeof *job);

	*job = (struct view_job){
		.prerenderer = prerenderer,
		.parts = {.screen = parts->screen,
			  .fonts = parts->fonts,
			  .activities = &job->activities},
		.activities = {.exhibit = activities->exhibit,
			       .playable = g_memdup2(activities->playable,
						     activities->count * sizeof(struct activity *)),
			       .count = activities->count},
		.view = *view,
		.game = game,
		.known = share_images(view, &shown->view) ? image_set_retain(shown->images) : NULL};
	job->view.state.notice = NULL; /* its words may not last */
	drop_next(prerenderer);
	prerenderer->next.view = *view;
	prerenderer->has_next = true;
	prerenderer->started = now;
	prerenderer->job = jobs_submit_urgent(parts->jobs, &type, job);
}

void prerenderer_stop(struct prerenderer *prerenderer)
{
	if (prerenderer->job)
		drop_next(prerenderer);
	pthread_mutex_lock(&reading_art);
	pthread_mutex_unlock(&reading_art);
}

void prerenderer_clear(struct prerenderer *prerenderer)
{
	prerenderer_stop(prerenderer);
	drop_next(prerenderer);
	g_clear_pointer(&prerenderer->shown.images, image_set_release);
}

void prerenderer_lend(struct prerenderer *prerenderer, const struct ui *ui,
		      const struct view_spec *view)
{
	struct prerendered *shown = &prerenderer->shown;
	bool has_come = prerenderer->next.images && look_alike(view, &prerenderer->next.view);

	if (has_come || !share_images(view, &shown->view) ||
	    view->state.place != shown->view.state.place) {
		ui_take_back_images(ui, shown->images);
		g_clear_pointer(&shown->images, image_set_release);
	}
	if (has_come) {
		*shown = prerenderer->next;
		prerenderer->next.images = NULL;
		prerenderer->has_next = false;
	}
	ui_lend_images(ui, shown->images);
}
