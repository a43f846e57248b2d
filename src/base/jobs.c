#include "base/jobs.h"

#include "base/geometry.h"
#include "base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

enum { MAX_WORKERS = 4, WORKER_NICENESS = 5 };

struct job {
	struct job *next;
	struct jobs *jobs;
	const struct job_type *type;
	void *data;
	moment due;
	enum { WAITING, RUNNING, DONE } state;
	bool urgent;
	atomic_bool cancelled;
};

/* The one that this thread is working for. */
static _Thread_local const struct job *current;

struct jobs {
	pthread_mutex_t lock;
	pthread_cond_t submitted, completed;
	struct job *first; /* in order of submission; only the loop links and unlinks */
	enum job_timing timing;
	moment now;
	int descriptor;
	bool stopping;
	int worker_count;
	pthread_t workers[MAX_WORKERS];
};

bool jobs_are_simulated(const struct jobs *jobs)
{
	return jobs->timing == JOBS_SIMULATED;
}

int jobs_core_count(void)
{
	cpu_set_t allowed;

	return sched_getaffinity(0, sizeof allowed, &allowed) ? 1 : CPU_COUNT(&allowed);
}

bool jobs_start_thread(pthread_t *thread, void *(*run)(void *), void *data)
{
	sigset_t all;
	sigset_t before;

	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	bool started = pthread_create(thread, NULL, run, data) == 0;
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	return started;
}

static struct job *next_to_run(const struct jobs *jobs)
{
	struct job *chosen = NULL;

	for (struct job *job = jobs->first; job; job = job->next)
		if (job->state == WAITING && (!chosen || job->urgent > chosen->urgent))
			chosen = job;
	return chosen;
}

static void mark_done(struct job *job)
{
	job->state = DONE;
	pthread_cond_broadcast(&job->jobs->completed);
	eventfd_write(job->jobs->descriptor, 1);
}

/* On Linux, priority belongs to the thread. */
void jobs_lower_priority(void)
{
	setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + WORKER_NICENESS);
}

static void *worker_run(void *data)
{
	struct jobs *jobs = data;

	jobs_lower_priority();
	pthread_mutex_lock(&jobs->lock);
	while (!jobs->stopping) {
		struct job *job = next_to_run(jobs);

		if (!job) {
			pthread_cond_wait(&jobs->submitted, &jobs->lock);
			continue;
		}
		job->state = RUNNING;
		pthread_mutex_unlock(&jobs->lock);
		current = job;
		job->type->work(job->data);
		current = NULL;
		pthread_mutex_lock(&jobs->lock);
		mark_done(job);
	}
	pthread_mutex_unlock(&jobs->lock);
	return NULL;
}

struct jobs *jobs_create(enum job_timing timing)
{
	struct jobs *jobs = memory_create(1, sizeof *jobs);

	pthread_mutex_init(&jobs->lock, NULL);
	pthread_cond_init(&jobs->submitted, NULL);
	pthread_cond_init(&jobs->completed, NULL);
	jobs->timing = timing;
	jobs->descriptor = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
	return jobs;
}

void jobs_destroy(struct jobs *jobs)
{
	if (!jobs)
		return;
	for (struct job *job = jobs->first; job; job = job->next)
		job_cancel(job);
	jobs_drain(jobs);

	pthread_mutex_lock(&jobs->lock);
	jobs->stopping = true;
	pthread_cond_broadcast(&jobs->submitted);
	pthread_mutex_unlock(&jobs->lock);
	for (int i = 0; i < jobs->worker_count; i++)
		pthread_join(jobs->workers[i], NULL);
	close(jobs->descriptor);
	free(jobs);
}

/* Two workers at least, so that one long decode cannot hold up a hint on a single core. */
static void start_workers(struct jobs *jobs)
{
	int wanted = int_clamp(jobs_core_count(), 2, MAX_WORKERS);

	while (jobs->worker_count < wanted &&
	       jobs_start_thread(&jobs->workers[jobs->worker_count], worker_run, jobs))
		jobs->worker_count++;
	if (!jobs->worker_count)
		abort();
}

static struct job *submit(struct jobs *jobs, const struct job_type *type, void *data, bool urgent)
{
	struct job *job = memory_create(1, sizeof *job);
	struct job **link = &jobs->first;

	*job = (struct job){.jobs = jobs, .type = type, .data = data, .urgent = urgent};
	job->due = jobs->now + millis(JOB_SIMULATED_MS);
	if (!jobs->worker_count)
		start_workers(jobs);

	pthread_mutex_lock(&jobs->lock);
	while (*link)
		link = &(*link)->next;
	*link = job;
	pthread_cond_signal(&jobs->submitted);
	pthread_mutex_unlock(&jobs->lock);
	return job;
}

struct job *jobs_submit(struct jobs *jobs, const struct job_type *type, void *data)
{
	return submit(jobs, type, data, false);
}

struct job *jobs_submit_urgent(struct jobs *jobs, const struct job_type *type, void *data)
{
	return submit(jobs, type, data, true);
}

void job_cancel(struct job *job)
{
	if (!job)
		return;
	pthread_mutex_lock(&job->jobs->lock);
	job->cancelled = true;
	if (job->state == WAITING)
		mark_done(job);
	pthread_mutex_unlock(&job->jobs->lock);
}

bool job_is_abandoned(void)
{
	return current && current->cancelled;
}

bool job_is_wanted(struct error *error)
{
	return !job_is_abandoned() || error_set(error, "is no longer wanted");
}

bool job_can_wait(void)
{
	return current && !current->urgent;
}

bool jobs_are_idle(const struct jobs *jobs)
{
	return !jobs->first;
}

/* Unlinks the first job that is done, waiting for any that is due by `wait_until`. */
static struct job *take_done(struct jobs *jobs, moment wait_until, bool take_early)
{
	struct job **link = &jobs->first;

	pthread_mutex_lock(&jobs->lock);
	while (*link && (*link)->due > wait_until && !(take_early && (*link)->state == DONE))
		link = &(*link)->next;

	struct job *job = *link;

	while (job && job->state != DONE)
		pthread_cond_wait(&jobs->completed, &jobs->lock);
	if (job)
		*link = job->next;
	pthread_mutex_unlock(&jobs->lock);
	return job;
}

static void finish_done(struct jobs *jobs, moment wait_until, bool take_early)
{
	struct job *job;

	while ((job = take_done(jobs, wait_until, take_early))) {
		job->type->finish(job->data, job->cancelled, jobs->now);
		free(job);
	}
}

void jobs_deliver(struct jobs *jobs, moment now)
{
	eventfd_t count;

	jobs->now = now;
	if (jobs->timing == JOBS_SIMULATED)
		finish_done(jobs, now, false);
	else if (eventfd_read(jobs->descriptor, &count) == 0)
		finish_done(jobs, INT64_MIN, true);
}

void jobs_drain(struct jobs *jobs)
{
	finish_done(jobs, NEVER, true);
}

moment jobs_next_due(const struct jobs *jobs)
{
	return jobs->timing == JOBS_SIMULATED && jobs->first ? jobs->first->due : NEVER;
}

int jobs_descriptor(const struct jobs *jobs)
{
	return jobs->descriptor;
}

struct parallel_for {
	void (*each)(void *data, int index);
	void *data;
	const struct job *job;
	int count;
	atomic_int next;
};

static void *spread_run(void *data)
{
	struct parallel_for *spread = data;

	current = spread->job;
	for (int index; (index = atomic_fetch_add(&spread->next, 1)) < spread->count;)
		spread->each(spread->data, index);
	return NULL;
}

void jobs_spread(int count, void (*each)(void *data, int index), void *data)
{
	struct parallel_for spread = {.each = each, .data = data, .job = current, .count = count};
	int wanted = int_min(int_min(jobs_core_count(), MAX_WORKERS), count) - 1;
	pthread_t helpers[MAX_WORKERS];
	int started = 0;

	while (started < wanted && jobs_start_thread(&helpers[started], spread_run, &spread))
		started++;
	spread_run(&spread);
	while (started)
		pthread_join(helpers[--started], NULL);
}

struct attempts {
	bool (*each)(void *data, int index, struct error *error);
	void *data;
	pthread_mutex_t lock;
	atomic_int first_failure;
	struct error *error;
};

static void attempt_one(void *data, int index)
{
	struct attempts *attempts = data;
	struct error error;

	if (index > attempts->first_failure || attempts->each(attempts->data, index, &error))
		return;
	pthread_mutex_lock(&attempts->lock);
	if (index < attempts->first_failure) {
		attempts->first_failure = index;
		*attempts->error = error;
	}
	pthread_mutex_unlock(&attempts->lock);
}

bool jobs_try_spread(int count, bool (*each)(void *data, int index, struct error *error),
		     void *data, struct error *error)
{
	struct attempts attempts = {.each = each,
				    .data = data,
				    .lock = PTHREAD_MUTEX_INITIALIZER,
				    .first_failure = count,
				    .error = error};

	jobs_spread(count, attempt_one, &attempts);
	return attempts.first_failure == count;
}
