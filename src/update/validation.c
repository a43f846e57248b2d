#include "update/validation.h"

#include "base/budget.h"
#include "check/trial.h"
#include "raster/bitmap.h"
#include "raster/store.h"

/* What a child holds before its room begins, besides two screens of pixels. */
enum { CHILD_BYTES = 16 << 20 };

/* What passes must still fit on a day when the heap lies a little differently. */
enum { SAFETY_BYTES = 4 << 20 };

struct validation {
	const struct observer *observer;
	const char *stage;
	bool was_stopped;
};

static void begin_stage(void *validation, enum trial_stage stage)
{
	((struct validation *)validation)->stage =
		stage == TRIAL_PREPARING ? PREPARATION_STAGE : VALIDATION_STAGE;
}

static bool tell(void *data, double done)
{
	struct validation *validation = data;

	validation->was_stopped = !observer_report(validation->observer, validation->stage, done);
	return !validation->was_stopped;
}

/* What the kiosk would have, once it had let go of the exhibit that plays. */
static int64_t room_alone(void)
{
	int64_t left = headroom_least(budget_settled_headroom());

	return MAX(left + (int64_t)store_bytes_held() - SAFETY_BYTES, 0);
}

/* What is left of the board while the kiosk plays on, perhaps into its largest activity. */
static int64_t room_beside(const struct screen *screen)
{
	int64_t child = CHILD_BYTES + 2 * bitmap_bytes(screen->size);
	int64_t growth = (int64_t)store_most_bytes_held() - (int64_t)store_bytes_held();
	int64_t left = budget_settled_headroom().shared;

	return MAX(left - child - growth, 0);
}

/* The kiosk is disturbed only if the two exhibits cannot share the board. */
static bool hold_trial(struct trial_plan *plan, struct validation *validation,
		       struct trial_result *result, struct error *error)
{
	const struct observer *observer = validation->observer;
	int64_t alone = room_alone();

	plan->room = MIN(alone, room_beside(&plan->screen));
	plan->ends_when_short = plan->room < alone;
	if (!trial_run(plan, result, error))
		return false;
	if (!plan->ends_when_short || !result->was_short)
		return true;
	validation->was_stopped = !observer->host->make_room(observer->data);
	if (validation->was_stopped)
		return false;
	trial_result_finish(result);
	plan->room = room_alone();
	plan->ends_when_short = false;
	return trial_run(plan, result, error);
}

bool exhibit_validate(const char *folder, const struct observer *observer, struct outcome *outcome)
{
	static const struct error stopped = {UPDATE_STOPPED};
	const struct trial_host *host = observer->host;
	struct validation validation = {.observer = observer, .stage = VALIDATION_STAGE};
	struct trial_plan plan = {.program = host->program,
				  .folder = folder,
				  .screen = host->screen(observer->data),
				  .is_update = true,
				  .begin_stage = begin_stage,
				  .progress = tell,
				  .data = &validation};
	struct trial_result result;
	struct error error;
	bool held = hold_trial(&plan, &validation, &result, &error);
	bool passed = held && !result.problems->len;

	if (!held) {
		outcome_fail(outcome, validation.was_stopped ? &stopped : &error);
	} else if (!passed) {
		outcome->verdict = VERDICT_REFUSED;
		g_ptr_array_extend_and_steal(outcome->problems, g_steal_pointer(&result.problems));
	}
	trial_result_finish(&result);
	return passed;
}
