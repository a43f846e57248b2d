#include "activities/quiz/next_page.h"

#include "base/memory.h"

struct page_job {
	struct next_page *next;
	struct image_set *images;
	bool is_shown; /* the page is on the screen already */

	/* Copies, for the worker. Only the plain values of `ui` are of use. */
	struct ui ui;
	bool attract;
	struct quiz_page_spec spec;
};

static void page_work(void *data)
{
	struct page_job *job = data;
	struct ui_style style = {.language = job->ui.language, .large_text = job->ui.large_text};
	struct ui *ui = ui_create(NULL, &job->ui.screen, job->ui.exhibit, job->ui.fonts, &style);

	quiz_page_destroy(
		quiz_page_create(&(struct stage){.ui = ui, .attract = job->attract}, &job->spec));
	job->images = ui_take_images(ui);
	ui_destroy(ui);
}

static void page_finish(void *data, bool cancelled, moment now G_GNUC_UNUSED)
{
	struct page_job *job = data;
	struct next_page *next = job->next;

	if (!cancelled) {
		next->job = NULL;
		*(job->is_shown ? &next->shown_images : &next->images) =
			image_set_retain(job->images);
		ui_lend_images(next->stage->ui, job->images);
	}
	if (!cancelled && !job->is_shown) {
		next->page = quiz_page_create(next->stage, &job->spec);
		quiz_page_set_visible(next->page, false);
	}
	image_set_release(job->images);
	free(job);
}

static void drop_images(const struct next_page *next, struct image_set **images)
{
	if (*images)
		ui_take_back_images(next->stage->ui, *images);
	g_clear_pointer(images, image_set_release);
}

static void drop_page(struct next_page *next)
{
	g_clear_pointer(&next->job, job_cancel);
	g_clear_pointer(&next->page, quiz_page_destroy);
	drop_images(next, &next->images);
}

static void start_job(struct next_page *next, const struct stage *stage,
		      const struct quiz_page_spec *spec, bool is_shown)
{
	static const struct job_type type = {.work = page_work, .finish = page_finish};
	struct page_job *job = memory_create(1, sizeof *job);

	drop_page(next);
	*job = (struct page_job){.next = next,
				 .is_shown = is_shown,
				 .ui = *stage->ui,
				 .attract = stage->attract,
				 .spec = *spec};
	next->stage = stage;
	next->job = jobs_submit_urgent(stage->jobs, &type, job);
}

void next_page_prepare(struct next_page *next, const struct stage *stage,
		       const struct quiz_page_spec *spec)
{
	start_job(next, stage, spec, false);
}

void next_page_draw_verdicts(struct next_page *next, const struct stage *stage,
			     const struct quiz_page_spec *spec)
{
	drop_images(next, &next->shown_images);
	start_job(next, stage, spec, true);
}

struct quiz_page *next_page_take(struct next_page *next)
{
	if (!next->page)
		return NULL;
	drop_images(next, &next->shown_images);
	next->shown_images = g_steal_pointer(&next->images);
	quiz_page_set_visible(next->page, true);
	return g_steal_pointer(&next->page);
}

void next_page_finish(struct next_page *next)
{
	drop_page(next);
	drop_images(next, &next->shown_images);
}
