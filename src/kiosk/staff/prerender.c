/* Draws the pages' buttons and words in a job, before they are needed. See ui/images.h. */
#include "kiosk/staff/page.h"

#include "base/memory.h"

/* Late enough that a passing touch in a corner costs nothing. */
enum { BEFORE_OPENING_MS = 1000 };

/* Those that are slow to draw, and that can be built without being entered. */
static const struct staff_page *const pages[] = {&pin_page,   &staff_menu_page, &rotate_page,
						 &clock_page, &sound_page,      &power_page};

struct pages_job {
	struct staff *staff;
	struct staff copy; /* of what never changes, for the pages to be built on */
	struct image_set *images;
};

static moment stopped_clock(const struct platform *platform G_GNUC_UNUSED)
{
	return 0;
}

static void pages_work(void *data)
{
	static const struct platform_ops ops = {.now = stopped_clock};
	struct platform platform = {.ops = &ops};
	struct pages_job *job = data;
	struct staff copy = job->copy;

	copy.platform = &platform;
	copy.view = staff_view_create(NULL, &copy.screen, copy.exhibit, copy.fonts,
				      staff_language(&copy), NULL, NULL);
	for (int i = 0; i < COUNT_OF(pages) && !job_is_abandoned(); i++) {
		memset(&copy.state, 0, sizeof copy.state);
		staff_view_clear(copy.view);
		pages[i]->build(&copy, copy.view);
	}
	job->images = ui_take_images(copy.view->ui);
	staff_view_destroy(copy.view);
}

static void pages_finish(void *data, bool cancelled, moment now G_GNUC_UNUSED)
{
	struct pages_job *job = data;
	struct staff *staff = job->staff;

	if (!cancelled) {
		staff->prerender_job = NULL;
		staff->images = image_set_retain(job->images);
		if (staff->view)
			ui_lend_images(staff->view->ui, staff->images);
	}
	image_set_release(job->images);
	free(job);
}

static void start(struct staff *staff)
{
	static const struct job_type type = {.work = pages_work, .finish = pages_finish};
	struct pages_job *job = memory_create(1, sizeof *job);

	*job = (struct pages_job){.staff = staff,
				  .copy = {.kiosk = staff->kiosk,
					   .options = staff->options,
					   .screen = staff->screen,
					   .exhibit = staff->exhibit,
					   .fonts = staff->fonts}};
	staff->prerender_job = jobs_submit_urgent(staff->platform->jobs, &type, job);
}

void staff_prerender_forget(struct staff *staff)
{
	g_clear_pointer(&staff->prerender_job, job_cancel);
	g_clear_pointer(&staff->images, image_set_release);
}

moment staff_prerender_step(struct staff *staff, moment now)
{
	moment due = staff->hold.is_held ? staff->hold.due - millis(BEFORE_OPENING_MS) : NEVER;
	bool is_wanted = now >= due || staff->page == &pin_page || staff->is_unlocked;

	if (is_wanted && staff->scene && !staff->images && !staff->prerender_job)
		start(staff);
	if (!is_wanted && !staff->view)
		staff_prerender_forget(staff);
	return now < due ? due : NEVER;
}
