#include "ui/banner_ahead.h"

#include "base/memory.h"

/* Each may take a megabyte. */
enum { MAX_AHEAD = 4 };

struct banner_ahead {
	char *words;
	struct job *job;
	struct image_set *images;
};

struct banners_ahead {
	const struct stage *stage;
	struct banner_ahead all[MAX_AHEAD];
	int next;
};

struct banner_job {
	struct banner_ahead *owner;
	const struct ui *live; /* for the loop alone */
	struct ui ui;          /* a copy, of which only the plain values are of use */
	struct stage stage;
	struct banner_spec spec;
	char *words, *aside;
	struct footprint avoid;
	struct image_set *images;
};

static void banner_job_work(void *data)
{
	struct banner_job *job = data;
	struct ui *ui = ui_create(
		NULL, &job->ui.screen, job->ui.exhibit, job->ui.fonts,
		&(struct ui_style){.language = job->ui.language, .large_text = job->ui.large_text});
	struct banner banner = {0};

	job->stage.ui = ui;
	job->stage.scene = ui->scene;
	banner_show(&banner, &job->stage, &job->spec);
	stage_clear(&job->stage);
	job->images = ui_take_images(ui);
	ui_destroy(ui);
}

static void banner_job_finish(void *data, bool cancelled, moment now G_GNUC_UNUSED)
{
	struct banner_job *job = data;

	if (!cancelled) {
		job->owner->job = NULL;
		job->owner->images = image_set_retain(job->images);
		ui_lend_images(job->live, job->images);
	}
	image_set_release(job->images);
	g_free(job->words);
	g_free(job->aside);
	free(job);
}

static void forget(const struct ui *ui, struct banner_ahead *one)
{
	job_cancel(one->job);
	ui_take_back_images(ui, one->images);
	image_set_release(one->images);
	g_free(one->words);
	*one = (struct banner_ahead){0};
}

static void banners_ahead_finish(void *data)
{
	struct banners_ahead *ahead = data;

	for (int i = 0; i < MAX_AHEAD; i++)
		forget(ahead->stage->ui, &ahead->all[i]);
}

struct banners_ahead *banners_ahead_create(struct stage *stage)
{
	struct banners_ahead *ahead = stage_allocate(stage, 1, sizeof *ahead);

	ahead->stage = stage;
	return stage_own(stage, ahead, banners_ahead_finish);
}

void banners_ahead_add(struct banners_ahead *ahead, const struct banner_spec *spec)
{
	static const struct job_type type = {.work = banner_job_work, .finish = banner_job_finish};
	const struct stage *stage = ahead->stage;

	for (int i = 0; i < MAX_AHEAD; i++)
		if (!g_strcmp0(ahead->all[i].words, spec->words))
			return;

	struct banner_ahead *one = &ahead->all[ahead->next];
	struct banner_job *job = memory_create(1, sizeof *job);

	ahead->next = (ahead->next + 1) % MAX_AHEAD;
	forget(stage->ui, one);
	*job = (struct banner_job){
		.owner = one,
		.live = stage->ui,
		.ui = *stage->ui,
		.stage = {.room = stage->room, .bar = stage->bar, .picture = stage->picture},
		.spec = *spec,
		.words = g_strdup(spec->words),
		.aside = g_strdup(spec->aside)};
	job->spec.words = job->words;
	job->spec.aside = job->aside;
	if (spec->avoid) {
		job->avoid = *spec->avoid;
		job->spec.avoid = &job->avoid;
	}
	one->words = g_strdup(spec->words);
	one->job = jobs_submit_urgent(stage->jobs, &type, job);
}
