#include "kiosk/usage/visit_counter.h"

#include "base/log.h"

#include <glib.h>

void visit_counter_begin(struct visit_counter *counter, const struct platform *platform,
			 const char *path)
{
	struct tm time;

	*counter = (struct visit_counter){
		.jobs = platform->jobs, .path = path, .began = platform->ops->now(platform)};
	if (platform->ops->local_time(platform, &time))
		strftime(counter->day, sizeof counter->day, "%Y-%m-%d", &time);
	visit_counter_count(counter, MEASURE_VISITS, "");
}

static void add(struct visit_counter *counter, enum measure measure, const char *name,
		int64_t count)
{
	if (!counter->path)
		return;
	if (!counter->unsaved)
		counter->unsaved = usage_create();
	usage_add(counter->unsaved, (struct usage_row){.period = counter->day,
						       .measure = measure,
						       .name = name,
						       .count = count});
}

void visit_counter_count(struct visit_counter *counter, enum measure measure, const char *name)
{
	add(counter, measure, name, 1);
}

/* The visit's length and language are kept up to date in case the power is cut. A change of
 * language subtracts the count for the previous one. */
static void count_presence(struct visit_counter *counter, struct presence presence, moment now)
{
	moment length = moment_earlier(presence.until, now) - counter->began;
	int64_t whole = (length + seconds(1) / 2) / seconds(1);

	if (whole > counter->seconds || !counter->language) {
		add(counter, MEASURE_SECONDS, "", whole - counter->seconds);
		counter->seconds = whole;
	}
	if (g_strcmp0(presence.language, counter->language) == 0)
		return;
	if (counter->language)
		add(counter, MEASURE_LANGUAGES, counter->language, -1);
	counter->language = g_intern_string(presence.language);
	add(counter, MEASURE_LANGUAGES, counter->language, 1);
}

struct save_job {
	struct usage *usage;
	const char *path;
};

static void save_work(void *data)
{
	const struct save_job *job = data;
	struct error error;

	if (!usage_append(job->usage, job->path, &error))
		log_line("%s; this visit is not counted in full", error.message);
}

static void save_finish(void *data, bool cancelled G_GNUC_UNUSED, moment now G_GNUC_UNUSED)
{
	struct save_job *job = data;

	usage_destroy(job->usage);
	g_free(job);
}

/* The job is urgent so that the save is not delayed by picture loads already in the queue. */
static void save_counts(struct visit_counter *counter)
{
	static const struct job_type type = {.work = save_work, .finish = save_finish};
	struct save_job job = {.usage = g_steal_pointer(&counter->unsaved), .path = counter->path};

	counter->save_due = 0;
	if (job.usage)
		jobs_submit_urgent(counter->jobs, &type, g_memdup2(&job, sizeof job));
}

moment visit_counter_step(struct visit_counter *counter, struct presence presence, moment now)
{
	if (!counter->path)
		return NEVER;
	count_presence(counter, presence, now);
	if (counter->save_due && now >= counter->save_due)
		save_counts(counter);
	if (!counter->save_due && (counter->unsaved || presence.until > now))
		counter->save_due = now + seconds(SAVE_DELAY_SECONDS);
	return counter->save_due ? counter->save_due : NEVER;
}

void visit_counter_end(struct visit_counter *counter, struct presence presence, moment now)
{
	count_presence(counter, presence, now);
	save_counts(counter);
	*counter = (struct visit_counter){0};
}
