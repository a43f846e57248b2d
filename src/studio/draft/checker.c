/* While a page is open: runs `vitrine check` whenever the curator pauses, and ends it at the next
 * change. */
#include "studio/draft/shared.h"
#include "studio/draft/vitrine_call.h"
#include "studio/http/json.h"

#include <string.h>

enum { QUIET_MS = 1500, PATIENCE_SECONDS = 3600 };

struct check_run {
	struct draft *draft;
	int64_t revision;
	struct checked_screen screen;
};

static bool is_outdated(const struct check_run *run)
{
	const struct draft *draft = run->draft;

	return draft->is_closing || draft->check_pauses || draft->revision != run->revision ||
	       !checked_screens_equal(draft->screen, run->screen);
}

static bool is_unwanted(void *data)
{
	const struct check_run *run = data;
	DRAFT_LOCKED(run->draft);

	return is_outdated(run) || g_get_monotonic_time() > run->draft->watched_until;
}

static char **arguments_of(const struct check_run *run)
{
	g_autoptr(GStrvBuilder) line = g_strv_builder_new();
	g_autofree char *size =
		g_strdup_printf("%dx%d", run->screen.size.width, run->screen.size.height);
	char inches[G_ASCII_DTOSTR_BUF_SIZE];

	g_strv_builder_add_many(line, "check", run->draft->folder, "--json", NULL);
	if (run->screen.size.width)
		g_strv_builder_add_many(line, "--size", size, NULL);
	if (run->screen.diagonal > 0)
		g_strv_builder_add_many(
			line, "--diagonal",
			g_ascii_formatd(inches, sizeof inches, "%.2f", run->screen.diagonal), NULL);
	if (run->screen.is_table)
		g_strv_builder_add(line, "--table");
	return g_strv_builder_end(line);
}

static void add_line(struct findings *findings, GHashTable *known, const char *line)
{
	g_autoptr(json_object) object = json_parse_object(line, strlen(line));
	const char *message = json_string_at(object, "message");
	struct source_location source = {.file = json_string_at(object, "file"),
					 .line = (int)json_integer_at(object, "line", 0),
					 .section = json_string_at(object, "section"),
					 .key = json_string_at(object, "key"),
					 .language = json_string_at(object, "language")};
	bool is_error = g_strcmp0(json_string_at(object, "severity"), "error") == 0;

	if (message && !g_hash_table_contains(known, message))
		findings_add(findings, is_error ? SEVERITY_ERROR : SEVERITY_ADVICE, source, "%s",
			     message);
}

static void add_output(struct findings *findings, const struct survey *seen, GBytes *output)
{
	g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
	g_autofree char *text = g_strndup(g_bytes_get_data(output, NULL), g_bytes_get_size(output));
	g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);

	for (guint i = 0; i < seen->findings.list->len; i++)
		g_hash_table_add(known, (char *)findings_at(&seen->findings, i)->message);
	for (char **line = lines; *line; line++)
		add_line(findings, known, *line);
}

static void check_once(struct check_run *run)
{
	struct draft *draft = run->draft;
	g_autoptr(folder_survey) seen = draft_survey(draft, true);
	g_auto(GStrv) arguments = arguments_of(run);
	const struct vitrine_call call = {.arguments = (const char **)arguments,
					  .patience = seconds(PATIENCE_SECONDS),
					  .is_background = true,
					  .is_unwanted = is_unwanted,
					  .data = run};
	struct error error;
	int status;
	g_autoptr(GBytes) output = vitrine_call_run(&call, &status, &error);
	DRAFT_LOCKED(draft);
	int limit = draft->checked.limit;

	if (is_outdated(run) || (!output && g_get_monotonic_time() > draft->watched_until))
		return;
	findings_finish(&draft->checked);
	findings_init(&draft->checked, limit);
	if (output && status <= 1)
		add_output(&draft->checked, seen, output);
	else
		findings_add(&draft->checked, SEVERITY_ADVICE, (struct source_location){0},
			     "The exhibit could not be played through to check it: %s.",
			     output ? "the check failed" : error.message);
	draft->checked_revision = run->revision;
	draft->findings_revision++;
	draft_announce(draft);
}

void *draft_check(void *data)
{
	struct draft *draft = data;

	g_mutex_lock(&draft->lock);
	while (!draft->is_closing) {
		moment now = g_get_monotonic_time(), due = draft->changed_at + millis(QUIET_MS);
		struct check_run run = {draft, draft->revision, draft->screen};

		if (now > draft->watched_until || draft->check_pauses ||
		    draft->checked_revision == draft->revision) {
			g_cond_wait(&draft->changed, &draft->lock);
		} else if (now < due) {
			g_cond_wait_until(&draft->changed, &draft->lock, due);
		} else {
			g_mutex_unlock(&draft->lock);
			check_once(&run);
			g_mutex_lock(&draft->lock);
		}
	}
	g_mutex_unlock(&draft->lock);
	return NULL;
}
