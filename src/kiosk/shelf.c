#include "kiosk/shelf.h"

#include "base/memory.h"

#include <malloc.h>
#include <stdlib.h>

struct load {
	struct shelf *shelf;
	const struct game_type *type;
	struct art_request request;
	void *art;
	struct error error;
};

static void load_work(void *data)
{
	struct load *load = data;

	/* The small blocks of the last activity, and then of the decoders, lie in the heaps of
	 * several threads, where glibc would keep them for good. */
	malloc_trim(0);
	load->art = load->type->load(&load->request, &load->error);
	malloc_trim(0);
}

static void load_finish(void *data, bool cancelled, moment now)
{
	struct load *load = data;

	(void)now;
	if (!cancelled) {
		load->shelf->job = NULL;
		load->shelf->art = load->art;
		load->shelf->failed = !load->art;
		load->shelf->error = load->error;
	} else if (load->art) {
		load->type->unload(load->art);
	}
	free(load);
}

static const struct job_type load_job = {.work = load_work, .finish = load_finish};

void shelf_fetch(struct shelf *shelf, struct jobs *jobs, const struct art_request *request)
{
	if (shelf->request.activity == request->activity &&
	    screen_equal(&shelf->request.screen, &request->screen))
		return;

	struct load *load = memory_create(1, sizeof *load);

	shelf_clear(shelf);
	load->shelf = shelf;
	load->type = game_of(request->activity);
	load->request = shelf->request = *request;
	shelf->job = jobs_submit_urgent(jobs, &load_job, load);
}

void shelf_clear(struct shelf *shelf)
{
	job_cancel(shelf->job);
	if (shelf->art)
		game_of(shelf->request.activity)->unload(shelf->art);
	*shelf = (struct shelf){0};
}
