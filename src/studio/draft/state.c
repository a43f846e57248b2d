/* Revisions: keeps the draft's view of the folder up to date, and tells those who wait. */
#include "studio/draft/keys.h"
#include "studio/draft/shared.h"

void draft_announce(struct draft *draft)
{
	draft->serial++;
	g_cond_broadcast(&draft->changed);
}

void draft_tell_listener(struct draft *draft, const char *ini, enum draft_extent extent)
{
	if (draft->listener)
		draft->listener(draft->listener_data,
				&(struct draft_news){.ini = *ini ? ini : NULL,
						     .files_changed = extent == EXTENT_FILES});
}

void draft_advance(struct draft *draft, struct ini_document *document, enum draft_extent extent)
{
	document_destroy(draft->document);
	draft->document = document ? document : document_parse(draft->ini.text, keys_dialect());
	draft->findings_revision += draft->checked_revision == draft->revision;
	draft->revision = MAX(draft->revision + 1, g_get_real_time() / 1000);
	draft->changed_at = g_get_monotonic_time();
	if (extent != EXTENT_VALUES)
		draft->shape_revision = draft->revision;
	draft_announce(draft);
}

void draft_look_at_ini(struct draft *draft)
{
	if (!saved_ini_read(&draft->ini))
		return;
	draft_advance(draft, NULL, EXTENT_SHAPE);
	draft_tell_listener(draft, draft->ini.text, EXTENT_SHAPE);
}

void draft_note_fingerprint(struct draft *draft, uint64_t fingerprint)
{
	if (fingerprint == draft->fingerprint)
		return;
	draft->fingerprint = fingerprint;
	draft_advance(draft, g_steal_pointer(&draft->document), EXTENT_FILES);
	draft_tell_listener(draft, draft->ini.text, EXTENT_FILES);
}

void draft_look_at_files(struct draft *draft)
{
	draft_note_fingerprint(draft, disk_fingerprint(draft->top, INI_NAME));
}

static bool has_survey(const struct draft *draft, int64_t revision)
{
	return draft->survey && draft->survey->revision >= MAX(revision, draft->moves_revision);
}

/* Takes over `fresh`. */
static void adopt(struct draft *draft, struct survey *fresh)
{
	/* The studio moved files while it looked, or there is a newer one. */
	if (fresh->revision < draft->moves_revision || has_survey(draft, fresh->revision)) {
		survey_unref(fresh);
		return;
	}

	g_autoptr(folder_survey) old = draft->survey;

	draft->survey = fresh;
	if (!old)
		return;

	bool has_same_outline = surveys_have_same_outline(old, fresh);
	bool has_same_findings = has_same_outline && surveys_have_same_findings(old, fresh);

	draft->outline_revision += !has_same_outline;
	draft->findings_revision += !has_same_findings;
	if (!has_same_findings)
		draft_announce(draft);
}

void draft_survey_now(struct draft *draft, int64_t revision)
{
	if (!has_survey(draft, revision))
		adopt(draft, survey_take(draft->folder, draft->ini.text, draft->revision));
}

/* NULL if the latest is too old. `*wanted` gets the revision that it would need. */
static struct survey *latest_survey(struct draft *draft, bool is_exact, int64_t *wanted)
{
	DRAFT_LOCKED(draft);

	draft_look_at_ini(draft);
	*wanted = is_exact ? draft->revision : draft->shape_revision;
	return has_survey(draft, *wanted) ? survey_ref(draft->survey) : NULL;
}

struct survey *draft_survey(struct draft *draft, bool is_exact)
{
	int64_t wanted;
	struct survey *survey = latest_survey(draft, is_exact, &wanted);

	if (survey)
		return survey;
	g_mutex_lock(&draft->survey_lock);
	g_mutex_lock(&draft->lock);
	while (!has_survey(draft, wanted)) {
		g_autofree char *ini = g_strdup(draft->ini.text);
		int64_t revision = draft->revision;

		g_mutex_unlock(&draft->lock);
		survey = survey_take(draft->folder, ini, revision);
		g_mutex_lock(&draft->lock);
		adopt(draft, survey);
	}
	survey = survey_ref(draft->survey);
	g_mutex_unlock(&draft->lock);
	g_mutex_unlock(&draft->survey_lock);
	return survey;
}
