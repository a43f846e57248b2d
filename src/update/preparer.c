#include "update/preparer.h"

#include "activities/preparation.h"
#include "base/jobs.h"
#include "base/log.h"
#include "media/reader.h"

#include <sys/resource.h>

struct preparer {
	/* A queue of its own, since the kiosk sometimes waits for all the jobs of its queue. */
	struct jobs *jobs;
	struct job *job; /* NULL while it is stopped */
	GArray *steps;   /* with assets of their own, since a job may outlast the exhibit */
};

struct preparer_job {
	GArray *steps;
	struct preparation_options options;
};

static void step_clear(void *step)
{
	struct asset *asset = (struct asset *)((struct preparation_step *)step)->asset;

	g_free((char *)asset->shown);
	g_free((char *)asset->path);
	g_free((char *)asset->member);
	g_free(asset);
}

static GArray *copy_steps(const struct exhibit *exhibit)
{
	GArray *steps = preparation_steps(exhibit);

	g_array_set_clear_func(steps, step_clear);
	for (guint i = 0; i < steps->len; i++) {
		struct preparation_step *step = &g_array_index(steps, struct preparation_step, i);
		struct asset copy = {.shown = g_strdup(step->asset->shown),
				     .path = g_strdup(step->asset->path),
				     .member = g_strdup(step->asset->member),
				     .frame = step->asset->frame,
				     .info = step->asset->info,
				     .pyramid_need = step->asset->pyramid_need};

		step->asset = g_memdup2(&copy, sizeof copy);
	}
	return steps;
}

static void drop_other_pyramids(const GArray *steps)
{
	struct picture_source *sources = g_new(struct picture_source, steps->len);
	struct picture_member *members = g_new(struct picture_member, steps->len);
	int count = 0;

	for (guint i = 0; i < steps->len; i++) {
		const struct preparation_step *step =
			&g_array_index(steps, struct preparation_step, i);

		if (!step->thumbnail_size)
			sources[count++] = asset_source(step->asset, &members[i]);
	}
	pyramids_keep_only(sources, count);
	g_free(sources);
	g_free(members);
}

static void prepare(void *data)
{
	const struct preparer_job *job = data;
	struct error error;

	/* What is on the screen, or about to be, comes first. The thread serves nothing else. */
	setpriority(PRIO_PROCESS, 0, PRIO_MAX);
	drop_other_pyramids(job->steps);
	for (guint i = 0; i < job->steps->len && !job_is_abandoned(); i++)
		if (!preparation_take_step(&g_array_index(job->steps, struct preparation_step, i),
					   &job->options, &error) &&
		    !job_is_abandoned())
			log_line("%s", error.message);
}

static void release(void *job, bool cancelled G_GNUC_UNUSED, moment now G_GNUC_UNUSED)
{
	g_array_unref(((struct preparer_job *)job)->steps);
	g_free(job);
}

struct preparer *preparer_create(const struct exhibit *exhibit)
{
	struct preparer *preparer = g_new0(struct preparer, 1);

	preparer->jobs = jobs_create(JOBS_REAL);
	preparer->steps = copy_steps(exhibit);
	return preparer;
}

void preparer_destroy(struct preparer *preparer)
{
	jobs_destroy(preparer->jobs);
	g_array_unref(preparer->steps);
	g_free(preparer);
}

void preparer_follow(struct preparer *preparer, const struct exhibit *exhibit)
{
	preparer_stop(preparer);
	g_array_unref(preparer->steps);
	preparer->steps = copy_steps(exhibit);
}

/* The job is not delivered until the next start, so its handle stays good. */
void preparer_start(struct preparer *preparer, struct screen screen)
{
	static const struct job_type type = {.work = prepare, .finish = release};

	if (preparer->job)
		return;

	struct preparer_job job = {.steps = g_array_ref(preparer->steps),
				   .options = {.screen = screen, .reserves = true}};

	jobs_deliver(preparer->jobs, 0);
	preparer->job = jobs_submit(preparer->jobs, &type, g_memdup2(&job, sizeof job));
}

void preparer_stop(struct preparer *preparer)
{
	job_cancel(g_steal_pointer(&preparer->job));
}
