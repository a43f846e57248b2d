#include "kiosk/usage/ballot.h"

#include "base/log.h"
#include "base/memory.h"
#include "kiosk/usage/summary.h"

struct vote {
	int answer;
	moment visit_began, counted;
};

struct ballot {
	struct usage *totals; /* with no periods */
	GHashTable *latest;   /* the last vote in each poll, by its name */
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
	ballot->latest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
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
	g_hash_table_unref(ballot->latest);
	free(ballot);
}

static void count_vote(struct ballot *ballot, struct visit_counter *counter, const char *poll,
		       int answer, int count)
{
	g_autofree char *name = usage_answer_name(poll, answer);

	add_total(ballot->totals, name, count);
	visit_counter_add(counter, MEASURE_VOTES, name, count);
}

void ballot_cast(struct ballot *ballot, struct visit_counter *counter, const char *poll, int answer,
		 moment now)
{
	const struct vote *last = g_hash_table_lookup(ballot->latest, poll);
	struct vote vote = {.answer = answer, .visit_began = counter->began, .counted = now};

	if (last && last->visit_began == counter->began &&
	    now < last->counted + seconds(REVOTE_SECONDS)) {
		count_vote(ballot, counter, poll, last->answer, -1);
		vote.counted = last->counted;
	}
	count_vote(ballot, counter, poll, answer, 1);
	g_hash_table_insert(ballot->latest, g_strdup(poll), g_memdup2(&vote, sizeof vote));
}

/* A torn record may have lost a vote that a later one takes back. */
int64_t ballot_total(const struct ballot *ballot, const char *poll, int answer)
{
	g_autofree char *name = usage_answer_name(poll, answer);
	int64_t total = usage_count(ballot->totals, "", MEASURE_VOTES, name);

	return MAX(total, 0);
}
