#include "kiosk/usage/ballot.h"

#include "base/log.h"
#include "base/memory.h"
#include "kiosk/usage/summary.h"

struct ballot {
	struct usage *totals; /* with no periods */
	struct job *job;
};

struct ballot_job {
	struct ballot *ballot;
	const char *path;
	struct usage *totals;
};

static void add_total(struct usage *totals, const char *name, int64_t count)
{
	usage_add(totals,
		  (struct usage_row){
			  .period = "", .measure = MEASURE_VOTES, .name = name, .count = count});
}

/* `usage` may be NULL. */
static void add_votes(struct usage *totals, const struct usage *usage)
{
	int count = 0;
	g_autofree struct usage_row *rows = usage ? usage_rows(usage, &count) : NULL;

	for (int i = 0; i < count; i++)
		if (rows[i].measure == MEASURE_VOTES)
			add_total(totals, rows[i].name, rows[i].count);
}

static void read_work(void *data)
{
	const struct ballot_job *job = data;
	struct error error;
	struct usage *usage = usage_read_own(job->path, &error);

	if (!usage)
		log_line("%s; polls show only the votes from now on", error.message);
	add_votes(job->totals, usage);
	usage_destroy(usage);
}

static void read_finish(void *data, bool cancelled, moment now G_GNUC_UNUSED)
{
	struct ballot_job *job = data;

	if (!cancelled) {
		add_votes(job->totals, job->ballot->totals);
		usage_destroy(job->ballot->totals);
		job->ballot->totals = g_steal_pointer(&job->totals);
		job->ballot->job = NULL;
	}
	usage_destroy(job->totals);
	g_free(job);
}

struct ballot *ballot_create(const struct visit_counter *counter)
{
	static const struct job_type type = {.work = read_work, .finish = read_finish};
	struct ballot *ballot = memory_create(1, sizeof *ballot);

	ballot->totals = usage_create();
	/* A visit outlasts a reload of the exhibit, and may have voted before it. */
	add_votes(ballot->totals, counter->unsaved);
	if (!counter->path)
		return ballot;

	struct ballot_job job = {.ballot = ballot, .path = counter->path, .totals = usage_create()};

	ballot->job = jobs_submit_urgent(counter->jobs, &type, g_memdup2(&job, sizeof job));
	return ballot;
}

void ballot_destroy(struct ballot *ballot)
{
	if (!ballot)
		return;
	job_cancel(ballot->job);
	usage_destroy(ballot->totals);
	free(ballot);
}

void ballot_cast(struct ballot *ballot, struct visit_counter *counter, const char *poll, int answer)
{
	g_autofree char *name = usage_answer_name(poll, answer);

	add_total(ballot->totals, name, 1);
	visit_counter_count(counter, MEASURE_VOTES, name);
}

int64_t ballot_total(const struct ballot *ballot, const char *poll, int answer)
{
	g_autofree char *name = usage_answer_name(poll, answer);
	int64_t total = usage_count(ballot->totals, "", MEASURE_VOTES, name);

	/* The file's format allows a negative count. */
	return MAX(total, 0);
}
