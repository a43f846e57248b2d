#include "ui/drawn_ahead.h"

#include "base/memory.h"

struct drawing_job {
	struct drawn_ahead *ahead;
	const struct drawing_type *type;
	void *order;
	struct ui ui; /* a copy, of which only the plain values are of use */
	struct image_set *images;
};

static void drawing_work(void *data)
{
	struct drawing_job *job = data;
	struct ui_style style = {.language = job->ui.language, .large_text = job->ui.large_text};
	struct ui *ui = ui_create(NULL, &job->ui.screen, job->ui.exhibit, job->ui.fonts, &style);

	job->type->draw(job->order, ui);
	job->images = ui_take_images(ui);
	ui_destroy(ui);
}

static void drawing_finish(void *data, bool cancelled, moment now)
{
	struct drawing_job *job = data;

	if (!cancelled) {
		job->ahead->job = NULL;
		job->ahead->images = g_steal_pointer(&job->images);
		ui_lend_images(job->ahead->ui, job->ahead->images);
		if (job->type->done)
			job->type->done(job->order, now);
	}
	image_set_release(job->images);
	job->type->destroy(job->order);
	free(job);
}

void drawn_ahead_start(struct drawn_ahead *ahead, const struct ui *ui, struct jobs *jobs,
		       const struct drawing_type *type, void *order)
{
	static const struct job_type drawing = {.work = drawing_work, .finish = drawing_finish};
	struct drawing_job *job = memory_create(1, sizeof *job);

	drawn_ahead_finish(ahead);
	*job = (struct drawing_job){.ahead = ahead, .type = type, .order = order, .ui = *ui};
	ahead->ui = ui;
	ahead->job = type->is_urgent ? jobs_submit_urgent(jobs, &drawing, job)
				     : jobs_submit(jobs, &drawing, job);
}

void drawn_ahead_finish(struct drawn_ahead *ahead)
{
	job_cancel(ahead->job);
	if (ahead->images)
		ui_take_back_images(ahead->ui, ahead->images);
	image_set_release(ahead->images);
	*ahead = (struct drawn_ahead){0};
}
