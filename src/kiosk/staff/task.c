/* A request to whoever runs the kiosk, made off the loop. */
#include "kiosk/staff/page.h"

#include "base/memory.h"

#include <glib.h>

struct staff_task {
	struct staff *staff; /* NULL once it is abandoned */
	const struct staff_options *options;
	struct staff_request request;
	char *answer;
	struct error error;
};

static void task_work(void *data)
{
	struct staff_task *task = data;

	task->answer = task->options->perform(task->options->data, &task->request, &task->error);
}

static void task_finish(void *data, bool cancelled G_GNUC_UNUSED, moment now G_GNUC_UNUSED)
{
	struct staff_task *task = data;
	struct staff *staff = task->staff;

	if (task->answer && task->options->performed)
		task->options->performed(task->options->data, &task->request);
	if (staff) {
		staff->task = NULL;
		staff->last_used = staff_now(staff);
		staff->page->answered(staff, task->answer,
				      task->answer ? NULL : task->error.message);
	}
	g_free(task->answer);
	free(task);
}

void staff_task_start(struct staff *staff)
{
	static const struct job_type type = {.work = task_work, .finish = task_finish};
	struct staff_task *task = memory_create(1, sizeof *task);

	*task = (struct staff_task){
		.staff = staff, .options = staff->options, .request = staff->request};
	staff->task = task;
	jobs_submit_urgent(staff->platform->jobs, &type, task);
}

void staff_task_abandon(struct staff *staff)
{
	if (staff->task)
		staff->task->staff = NULL;
	staff->task = NULL;
}
