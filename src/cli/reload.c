#include "cli/reload.h"

#include "base/log.h"
#include "base/memory.h"
#include "platform/folder_watch.h"
#include "platform/live.h"

#include <stdlib.h>

struct reload {
	struct jobs *jobs;
	struct kiosk *kiosk;
	const char *folder;
	struct folder_watch *watch;
	struct job *job;
};

struct reload_job {
	struct reload *reload;
	const char *folder;
	const struct exhibit_schema *schema;
	struct exhibit *exhibit;
	struct error error;
};

static void read_exhibit(void *data)
{
	struct reload_job *reading = data;

	reading->exhibit = exhibit_open(reading->folder, reading->schema, &reading->error);
}

static void finish_reading(void *data, bool cancelled, moment now)
{
	struct reload_job *reading = data;

	(void)now;
	if (cancelled) {
		exhibit_close(reading->exhibit);
	} else {
		reading->reload->job = NULL;
		if (reading->exhibit)
			kiosk_switch_exhibit(reading->reload->kiosk, reading->exhibit);
		else
			log_line("%s", reading->error.message);
	}
	free(reading);
}

static void folder_changed(void *data)
{
	static const struct job_type type = {.work = read_exhibit, .finish = finish_reading};
	struct reload *reload = data;
	struct reload_job *reading = memory_create(1, sizeof *reading);

	*reading = (struct reload_job){
		.reload = reload, .folder = reload->folder, .schema = kiosk_schema()};
	job_cancel(reload->job);
	reload->job = jobs_submit(reload->jobs, &type, reading);
}

struct reload *reload_create(struct platform *platform, struct kiosk *kiosk, const char *folder)
{
	struct reload *reload = memory_create(1, sizeof *reload);
	struct error error;

	*reload = (struct reload){.jobs = platform->jobs, .kiosk = kiosk, .folder = folder};
	reload->watch =
		folder_watch_create(live_poller(platform), folder, folder_changed, reload, &error);
	if (!reload->watch)
		log_line("%s", error.message);
	return reload;
}

void reload_destroy(struct reload *reload)
{
	if (!reload)
		return;
	job_cancel(reload->job);
	folder_watch_destroy(reload->watch);
	free(reload);
}
