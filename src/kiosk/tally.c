#include "kiosk/tally.h"

#include "base/log.h"

#include <glib.h>

void tally_begin(struct tally *tally, const struct platform *platform, const char *path)
{
	struct tm time;

	*tally = (struct tally){path ? usage_create() : NULL, path,
				.began = platform->ops->now(platform)};
	if (platform->ops->local_time(platform, &time))
		strftime(tally->day, sizeof tally->day, "%Y-%m-%d", &time);
	tally_count(tally, MEASURE_VISITS, "");
}

void tally_count(struct tally *tally, enum measure measure, const char *name)
{
	if (tally->usage)
		usage_add(tally->usage, (struct usage_row){tally->day, measure, name, 1});
}

static void file_work(void *data)
{
	const struct tally *tally = data;
	struct error error;

	if (!usage_append(tally->usage, tally->path, &error))
		log_line("%s; this visit is not counted", error.message);
}

static void file_finish(void *data, bool cancelled, moment now)
{
	struct tally *tally = data;

	(void)cancelled;
	(void)now;
	usage_destroy(tally->usage);
	g_free(tally);
}

static const struct job_type file_job = {.work = file_work, .finish = file_finish};

void tally_end(struct tally *tally, struct jobs *jobs, const char *language, moment last_seen)
{
	if (!tally->usage)
		return;

	int64_t length = (last_seen - tally->began + seconds(1) / 2) / seconds(1);

	usage_add(tally->usage, (struct usage_row){tally->day, MEASURE_SECONDS, "", length});
	tally_count(tally, MEASURE_LANGUAGES, language);
	jobs_submit(jobs, &file_job, g_memdup2(tally, sizeof *tally));
	*tally = (struct tally){0};
}
