#include "kiosk/visit/art_loader.h"

#include "base/memory.h"

#include <malloc.h>
#include <stdatomic.h>
#include <stdlib.h>

struct art_load {
	struct art_loader *loader;
	const struct activity_type *type;
	struct art_request request;
	_Atomic(void *) art;
	struct error error;
};

/* The worker and the loop both try this for an abandoned load, so its art goes at once whether it
 * was abandoned before or after the work ended. */
static void discard_art(struct art_load *load)
{
	void *art = atomic_exchange(&load->art, NULL);

	if (art && load->type->unload)
		load->type->unload(art);
}

static void load_work(void *data)
{
	/* An abandoned load has let go of everything before the next begins. */
	static pthread_mutex_t one_load = PTHREAD_MUTEX_INITIALIZER;
	struct art_load *load = data;

	pthread_mutex_lock(&one_load);
	/* The small blocks of the last activity, and then of the decoders, lie in the heap,
	 * where glibc would keep them for good. */
	malloc_trim(0);
	/* A kind with nothing to load still needs art that is not NULL. */
	load->art = load->type->load ? load->type->load(&load->request, &load->error)
				     : (void *)load->type;
	if (job_is_abandoned())
		discard_art(load);
	malloc_trim(0);
	pthread_mutex_unlock(&one_load);
}

static void load_finish(void *data, bool cancelled, moment now)
{
	struct art_load *load = data;

	(void)now;
	if (!cancelled)
		*load->loader = (struct art_loader){.request = load->request,
						    .art = load->art,
						    .failed = !load->art,
						    .error = load->error};
	free(load);
}

static const struct job_type load_job = {.work = load_work, .finish = load_finish};

bool art_loader_holds(const struct art_loader *loader, const struct art_request *request)
{
	return loader->request.activity == request->activity &&
	       screen_equal(&loader->request.screen, &request->screen) &&
	       rect_equal(loader->request.room, request->room);
}

void art_loader_fetch(struct art_loader *loader, struct jobs *jobs,
		      const struct art_request *request)
{
	if (art_loader_holds(loader, request))
		return;

	struct art_load *load = memory_create(1, sizeof *load);

	art_loader_clear(loader);
	load->loader = loader;
	load->type = activity_type_of(request->activity);
	load->request = loader->request = *request;
	loader->load = load;
	loader->job = jobs_submit_urgent(jobs, &load_job, load);
}

void art_loader_clear(struct art_loader *loader)
{
	job_cancel(loader->job);
	if (loader->load)
		discard_art(loader->load);
	if (loader->art && activity_type_of(loader->request.activity)->unload)
		activity_type_of(loader->request.activity)->unload(loader->art);
	*loader = (struct art_loader){0};
}
