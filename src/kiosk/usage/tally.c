#include "kiosk/usage/tally.h"

#include "base/log.h"

#include <glib.h>

void tally_begin(struct tally *tally, const struct platform *platform, const char *path)
{
	struct tm time;

	*tally = (struct tally){.jobs = platform->jobs, .path = path, .began = platform->ops->now(platform)};
	if (platform->ops->local_time(platform, &time))
		strftime(tally->day, sizeof tally->day, "%Y-%m-%d", &time);
	tally_count(tally, MEASURE_VISITS, "");
}

static void add(struct tally *tally, enum measure measure, const char *name, int64_t count)
{
	if (!tally->path)
		return;
	if (!tally->unfiled)
		tally->unfiled = usage_create();
	usage_add(tally->unfiled, (struct usage_row){.period = tally->day, .measure = measure, .name = name, .count = count});
}

void tally_count(struct tally *tally, enum measure measure, const char *name)
{
	add(tally, measure, name, 1);
}

/* Any record may be the visit's last, so a change of language takes the earlier one back. */
static void count_presence(struct tally *tally, struct presence presence, moment now)
{
	moment length = moment_earlier(presence.until, now) - tally->began;
	int64_t whole = (length + seconds(1) / 2) / seconds(1);

	if (whole > tally->seconds || !tally->language) {
		add(tally, MEASURE_SECONDS, "", whole - tally->seconds);
		tally->seconds = whole;
	}
	if (g_strcmp0(presence.language, tally->language) == 0)
		return;
	if (tally->language)
		add(tally, MEASURE_LANGUAGES, tally->language, -1);
	tally->language = g_intern_string(presence.language);
	add(tally, MEASURE_LANGUAGES, tally->language, 1);
}

struct filing {
	struct usage *usage;
	const char *path;
};

static void filing_work(void *data)
{
	const struct filing *filing = data;
	struct error error;

	if (!usage_append(filing->usage, filing->path, &error))
		log_line("%s; this visit is not counted in full", error.message);
}

static void filing_finish(void *data, bool cancelled G_GNUC_UNUSED, moment now G_GNUC_UNUSED)
{
	struct filing *filing = data;

	usage_destroy(filing->usage);
	g_free(filing);
}

/* Urgent, so that it does not queue behind a menu's worth of pictures. */
static void file_counts(struct tally *tally)
{
	static const struct job_type type = {.work = filing_work, .finish = filing_finish};
	struct filing filing = {.usage = g_steal_pointer(&tally->unfiled), .path = tally->path};

	tally->filing_due = 0;
	if (filing.usage)
		jobs_submit_urgent(tally->jobs, &type, g_memdup2(&filing, sizeof filing));
}

moment tally_step(struct tally *tally, struct presence presence, moment now)
{
	if (!tally->path)
		return NEVER;
	count_presence(tally, presence, now);
	if (tally->filing_due && now >= tally->filing_due)
		file_counts(tally);
	if (!tally->filing_due && (tally->unfiled || presence.until > now))
		tally->filing_due = now + seconds(FILING_SECONDS);
	return tally->filing_due ? tally->filing_due : NEVER;
}

void tally_end(struct tally *tally, struct presence presence, moment now)
{
	count_presence(tally, presence, now);
	file_counts(tally);
	*tally = (struct tally){0};
}
