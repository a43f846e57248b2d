#include "activities/puzzle/planner.h"

#include "activities/puzzle/solver.h"
#include "base/memory.h"

#include <stdlib.h>

struct solver_job {
	struct planner *planner;
	struct board board;
	struct likeness likeness;
	struct path path;
};

static void search_work(void *data)
{
	struct solver_job *search = data;

	likeness_simplify(&search->likeness, &search->board);
	search->path = solver_solve(&search->board);
}

static void search_finish(void *data, bool cancelled, moment now)
{
	struct solver_job *search = data;

	(void)now;
	if (cancelled) {
		path_finish(&search->path);
	} else {
		search->planner->job = NULL;
		match_set_plan(search->planner->match, search->path);
	}
	free(search);
}

static const struct job_type search_job = {.work = search_work, .finish = search_finish};

bool planner_ask(struct planner *planner)
{
	if (match_steps_left(planner->match) > 0)
		return true;
	if (!planner->job) {
		struct solver_job *search = memory_create(1, sizeof *search);

		search->planner = planner;
		search->board = planner->match->board;
		search->likeness = planner->match->likeness;
		planner->job = jobs_submit_urgent(planner->jobs, &search_job, search);
	}
	return false;
}

void planner_cancel(struct planner *planner)
{
	job_cancel(planner->job);
	planner->job = NULL;
}
