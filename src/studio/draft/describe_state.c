#include "studio/draft/descriptions.h"
#include "studio/draft/keys.h"

#include <string.h>

static struct json_object *describe_step(const struct draft_step *step, enum change_side side)
{
	if (!step)
		return NULL;

	struct json_object *object = json_object_new_object();

	json_set_integer(object, "id", step->id);
	json_set_string(object, "label", step->label);
	json_set_string(object, "section", *step->subjects[side] ? step->subjects[side] : NULL);
	json_set_integer(object, "time", step->time);
	return object;
}

struct json_object *describe_state(const struct draft *draft)
{
	struct json_object *state = json_object_new_object();

	json_set_integer(state, "serial", draft->serial);
	json_set_integer(state, "revision", draft->revision);
	json_set_integer(state, "outline", draft->outline_revision);
	json_set_integer(state, "findings", draft->findings_revision);
	for (enum change_side side = SIDE_BEFORE; side <= SIDE_AFTER; side++)
		json_object_object_add(
			state, side == SIDE_BEFORE ? "undo" : "redo",
			describe_step(step_history_next(draft->history, side), side));
	return state;
}

struct json_object *describe_history(const struct draft *draft)
{
	struct json_object *history = json_object_new_object();
	struct json_object *list = json_set_array(history, "steps");
	guint done;
	const GPtrArray *steps = step_history_steps(draft->history, &done);

	for (guint i = 0; i < steps->len; i++)
		json_object_array_add(
			list, describe_step(steps->pdata[i], i < done ? SIDE_AFTER : SIDE_BEFORE));
	json_set_integer(history, "done", done);
	json_set_integer(history, "keptBytes", step_history_kept_bytes(draft->history));
	return history;
}

/* The part that is nearest to it, or NULL. */
static const struct part *part_of_finding(const struct survey *seen, struct source_location at)
{
	const struct part *part = survey_find(seen, at.section);
	g_autofree char *path = g_strdup(at.file ? at.file : "");

	while (!part && *path) {
		const struct surveyed_file *file = survey_find_file(seen, path);
		char *slash = strrchr(path, '/');

		part = file ? file->owner : NULL;
		*(slash ? slash : path) = '\0';
	}
	return part;
}

/* Past "exhibit.ini:7: ". */
static const char *without_line(const char *message)
{
	if (!g_str_has_prefix(message, INI_NAME ":"))
		return message;

	const char *space = strchr(message, ' ');

	return space ? space + 1 : message;
}

static void describe_finding(struct json_object *object, const struct survey *seen,
			     const struct finding *finding, const struct part *part)
{
	struct source_location at = finding->source;
	bool is_in_ini = at.file && g_ascii_strcasecmp(at.file, INI_NAME) == 0;

	json_set_string(object, "severity",
			finding->severity == SEVERITY_ERROR ? "error" : "advice");
	json_set_string(object, "message", finding->message);
	json_set_string(object, "text", without_line(finding->message));
	json_set_string(object, "section", part ? part->section : NULL);
	json_set_string(object, "key", at.key);
	json_set_string(object, "file", is_in_ini ? NULL : at.file);
	if (at.line)
		json_set_integer(object, "line", at.line);
	if (at.key || at.language) {
		const struct key *key =
			part && at.key ? key_set_find(keys_of(part->type, part->kind), at.key)
				       : NULL;
		g_autofree char *language = key_language(key, at.language, seen->languages[0]);

		json_set_string(object, "language", language);
	}
}

/* With `is_old`, those about what has since gone are left out. */
static void describe_some(struct json_object *list, const struct survey *seen,
			  const struct findings *findings, enum severity severity, bool is_old)
{
	for (guint i = 0; i < findings->list->len; i++) {
		const struct finding *finding = findings_at(findings, i);

		if (finding->severity == severity && !(is_old && finding->source.section &&
						       !survey_find(seen, finding->source.section)))
			describe_finding(json_append_object(list), seen, finding,
					 part_of_finding(seen, finding->source));
	}
}

struct json_object *describe_findings(const struct draft *draft)
{
	struct json_object *all = json_object_new_object();
	struct json_object *list = json_set_array(all, "findings");
	bool is_complete = draft->checked_revision == draft->revision;

	for (enum severity severity = SEVERITY_ERROR; severity <= SEVERITY_ADVICE; severity++) {
		describe_some(list, draft->survey, &draft->survey->findings, severity, false);
		describe_some(list, draft->survey, &draft->checked, severity, !is_complete);
	}
	json_set_bool(all, "complete", is_complete);
	return all;
}
