/* Has the solver find a match's way home, off the frame loop. */
#pragma once

#include "activities/puzzle/match.h"
#include "base/jobs.h"

/* Set the first two and zero the rest. */
struct planner {
	struct jobs *jobs;
	struct match *match;
	struct job *job;
};

/* Whether the match knows its next step. If not, it will when the job that this starts is done. */
bool planner_ask(struct planner *planner);

/* Call when the board changes, and before the match goes. */
void planner_cancel(struct planner *planner);
