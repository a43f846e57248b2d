#include "preview/follower.h"

#include "base/memory.h"
#include "exhibit/ini.h"
#include "kiosk/kiosk.h"

struct opening {
	struct follower *follower;
	const char *folder;
	char *ini_path, *ini; /* the second is NULL to read the first */
	struct exhibit *exhibit;
	struct rewording *rewording; /* NULL if there is no exhibit.ini */
	struct error error;
};

struct follower {
	const char *folder;
	char *ini_path;
	struct jobs *jobs;
	struct follower_listener listener;
	struct watch *timer;
	struct rewording *rewording;

	struct job *job;
	struct opening *done; /* for the timer to pass on */

	/* What has come since the last opening began. */
	bool has_news, files_changed;
	char *ini;
};

static void open_exhibit(void *data)
{
	struct opening *opening = data;

	/* If that fails, the exhibit's own reading says why. */
	if (!opening->ini)
		ini_load(opening->ini_path, &opening->ini, &opening->error);
	opening->exhibit =
		exhibit_open_draft(opening->folder, kiosk_schema(), opening->ini, &opening->error);
	if (opening->exhibit && opening->ini)
		opening->rewording =
			rewording_create(opening->exhibit, kiosk_schema(), opening->ini);
}

static void opening_destroy(struct opening *opening)
{
	if (!opening)
		return;
	rewording_destroy(opening->rewording);
	exhibit_close(opening->exhibit);
	g_free(opening->ini_path);
	g_free(opening->ini);
	free(opening);
}

static struct opening *opening_create(struct follower *follower)
{
	struct opening *opening = memory_create(1, sizeof *opening);

	*opening = (struct opening){.follower = follower,
				    .folder = follower->folder,
				    .ini_path = g_strdup(follower->ini_path),
				    .ini = g_steal_pointer(&follower->ini)};
	return opening;
}

/* This may come while a visit is being taken down, so the listener hears of it later. */
static void finish_opening(void *data, bool cancelled, moment now G_GNUC_UNUSED)
{
	struct opening *opening = data;

	if (cancelled) {
		opening_destroy(opening);
		return;
	}
	opening->follower->job = NULL;
	opening->follower->done = opening;
	watch_set_alarm(opening->follower->timer, 0);
}

/* NULL if it has failed. */
static struct exhibit *take_exhibit(struct follower *follower, struct opening *opening)
{
	rewording_destroy(follower->rewording);
	follower->rewording = g_steal_pointer(&opening->rewording);
	if (opening->exhibit && opening->exhibit->ini_path) {
		g_free(follower->ini_path);
		follower->ini_path = g_strdup(opening->exhibit->ini_path);
	}
	return g_steal_pointer(&opening->exhibit);
}

static enum rewording_result reword(struct follower *follower, struct reworded *last)
{
	if (follower->files_changed || !follower->rewording)
		return REWORDING_NOT_ENOUGH;
	if (!follower->ini)
		ini_load(follower->ini_path, &follower->ini, &(struct error){0});
	return follower->ini ? rewording_apply(follower->rewording, follower->ini, last)
			     : REWORDING_NOT_ENOUGH;
}

/* An opening is never cancelled for a newer one, or steady typing would show nothing. */
static void catch_up(void *data, moment now G_GNUC_UNUSED)
{
	static const struct job_type type = {.work = open_exhibit, .finish = finish_opening};
	struct follower *follower = data;
	const struct follower_listener *listener = &follower->listener;
	struct opening *done = g_steal_pointer(&follower->done);

	if (done) {
		struct exhibit *exhibit = take_exhibit(follower, done);

		if (exhibit)
			listener->opened(listener->data, exhibit);
		else
			listener->failed(listener->data, &done->error);
		opening_destroy(done);
	}
	if (follower->job || !follower->has_news)
		return;

	struct reworded last = {0};
	enum rewording_result result = reword(follower, &last);

	follower->has_news = follower->files_changed = false;
	if (result == REWORDING_NOT_ENOUGH)
		follower->job = jobs_submit_urgent(follower->jobs, &type, opening_create(follower));
	g_clear_pointer(&follower->ini, g_free);
	if (result == REWORDING_DONE)
		listener->reworded(listener->data, last);
}

struct follower *follower_create(const char *folder, struct jobs *jobs, struct poller *poller,
				 struct follower_listener listener, struct exhibit **exhibit,
				 struct error *error)
{
	struct follower *follower = memory_create(1, sizeof *follower);

	*follower = (struct follower){.folder = folder,
				      .ini_path = g_build_filename(folder, INI_NAME, NULL),
				      .jobs = jobs,
				      .listener = listener,
				      .timer = poller_watch(poller, -1, catch_up, follower)};

	struct opening *opening = opening_create(follower);

	open_exhibit(opening);
	*error = opening->error;
	*exhibit = take_exhibit(follower, opening);
	opening_destroy(opening);
	if (!*exhibit)
		g_clear_pointer(&follower, follower_destroy);
	return follower;
}

void follower_destroy(struct follower *follower)
{
	if (!follower)
		return;
	job_cancel(follower->job);
	opening_destroy(follower->done);
	watch_destroy(follower->timer);
	rewording_destroy(follower->rewording);
	g_free(follower->ini_path);
	g_free(follower->ini);
	free(follower);
}

void follower_follow(struct follower *follower, char *ini, bool files_changed)
{
	g_free(follower->ini);
	follower->ini = ini;
	follower->has_news = true;
	follower->files_changed |= files_changed;
	watch_set_alarm(follower->timer, 0);
}

bool follower_is_behind(const struct follower *follower)
{
	return follower->has_news || follower->job || follower->done;
}
