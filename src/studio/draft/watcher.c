/* While a page is open: notices what other programs do to the folder, and surveys it after each
 * change. It polls, since inotify hears nothing of another machine's writes to a shared folder. */
#include "studio/draft/shared.h"

enum {
	TICK_MS = 200,
	QUIET_MS = 300, /* since the last change, before a survey */
	WALK_PAUSE_MS = 800,
	WALK_PAUSE_RATIO = 50, /* a folder that is slow to walk is walked less often */
};

/* Without the lock meanwhile. Returns when to do it next. */
static moment walk_files(struct draft *draft)
{
	int64_t moves_revision = draft->moves_revision;
	uint64_t known = draft->fingerprint;
	moment start = g_get_monotonic_time();

	g_mutex_unlock(&draft->lock);

	uint64_t fingerprint = disk_fingerprint(draft->top, INI_NAME);
	moment end = g_get_monotonic_time();

	g_mutex_lock(&draft->lock);
	if (draft->moves_revision == moves_revision && draft->fingerprint == known)
		draft_note_fingerprint(draft, fingerprint);
	return end + MAX(millis(WALK_PAUSE_MS), WALK_PAUSE_RATIO * (end - start));
}

static void survey_if_quiet(struct draft *draft)
{
	if (!draft->survey || draft->survey->revision == draft->revision ||
	    g_get_monotonic_time() < draft->changed_at + millis(QUIET_MS))
		return;
	g_mutex_unlock(&draft->lock);
	survey_unref(draft_survey(draft, true));
	g_mutex_lock(&draft->lock);
}

void *draft_watch(void *data)
{
	struct draft *draft = data;
	moment next_tick = 0, next_walk = 0;

	g_mutex_lock(&draft->lock);
	while (!draft->is_closing) {
		moment now = g_get_monotonic_time();

		if (now > draft->watched_until) {
			g_cond_wait(&draft->changed, &draft->lock);
		} else if (now < next_tick) {
			g_cond_wait_until(&draft->changed, &draft->lock, next_tick);
		} else {
			next_tick = now + millis(TICK_MS);
			draft_look_at_ini(draft);
			if (now >= next_walk)
				next_walk = walk_files(draft);
			survey_if_quiet(draft);
		}
	}
	g_mutex_unlock(&draft->lock);
	return NULL;
}
