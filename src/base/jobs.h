/* A thread pool for slow work. Everything here but `work` runs on the main loop's thread. */
#pragma once

#include "base/error.h"
#include "base/moment.h"

#include <pthread.h>
#include <stdbool.h>

struct job_type {
	/* Runs on a worker thread, and touches only `data` and things that never change. */
	void (*work)(void *data);
	/* Called exactly once, from the loop, and releases `data`. If the job was cancelled, `work`
	 * may not have run, and whoever submitted the job may be gone. */
	void (*finish)(void *data, bool cancelled, moment now);
};

enum job_timing {
	JOBS_REAL,      /* a result arrives when it is ready */
	JOBS_SIMULATED, /* JOB_SIMULATED_MS after submission; the simulated clock waits for it */
};

enum { JOB_SIMULATED_MS = 10 };

/* Workers, one per core, start with the first job, and run below the loop's priority. */
struct jobs *jobs_create(enum job_timing timing);

bool jobs_are_simulated(const struct jobs *jobs);

/* Cancels and finishes whatever is left. */
void jobs_destroy(struct jobs *jobs);

/* Jobs start in order of submission, urgent ones first. The handle is good until `finish`. */
struct job *jobs_submit(struct jobs *jobs, const struct job_type *type, void *data);
struct job *jobs_submit_urgent(struct jobs *jobs, const struct job_type *type, void *data);

/* Never waits: `finish` comes later, with `cancelled` set. Accepts NULL. */
void job_cancel(struct job *job);

/* Whether the calling thread's job has been cancelled, so that `work`, or a part run by
 * jobs_spread, may stop early. Failures after that are not to be reported. False on any other
 * thread. */
bool job_is_abandoned(void);

/* The opposite, for work that then fails: it describes that failure. */
bool job_is_wanted(struct error *error);

/* Whether the calling thread works for a job that is not urgent. */
bool job_can_wait(void);

/* Whether every job has been finished. */
bool jobs_are_idle(const struct jobs *jobs);

/* Calls `finish` for what is done. The loop calls this each time it wakes, before anything that
 * may submit a job, because simulated jobs are timed from the last `now` given here. */
void jobs_deliver(struct jobs *jobs, moment now);

/* Waits for every job and finishes it, as before freeing something that jobs read. */
void jobs_drain(struct jobs *jobs);

/* When jobs_deliver next has something to do on the simulated clock; otherwise NEVER. */
moment jobs_next_due(const struct jobs *jobs);

/* Readable when a real job is done. */
int jobs_descriptor(const struct jobs *jobs);

/* A parallel for: calls `each(data, index)` for every index below `count`, on all cores, and
 * returns when all are done. For a job that is made of independent parts, such as the layers of a
 * scene. */
void jobs_spread(int count, void (*each)(void *data, int index), void *data);

/* The same for parts that can fail. The error is that of the failure with the lowest index, and
 * parts beyond a failure may not be run. */
bool jobs_try_spread(int count, bool (*each)(void *data, int index, struct error *error),
		     void *data, struct error *error);

/* How many cores this process may use. */
int jobs_core_count(void);

/* Starts a thread that takes no signals, which leaves them all to the loop. */
bool jobs_start_thread(pthread_t *thread, void *(*run)(void *), void *data);

/* Puts the calling thread below the loop's priority: slow work must never delay a frame. */
void jobs_lower_priority(void);
