#include "studio/draft/change.h"

#include "exhibit/names.h"
#include "studio/draft/keys.h"
#include "studio/draft/shared.h"

#include <stdio.h>
#include <string.h>

enum { MAX_REQUEST_BYTES = 200 };

/* After the studio has moved files. */
static void note_moves(struct draft *draft)
{
	saved_ini_read(&draft->ini);
	draft->fingerprint = disk_fingerprint(draft->top, INI_NAME);
	draft_advance(draft, NULL, EXTENT_FILES);
	draft->moves_revision = draft->revision;
	draft_tell_listener(draft, draft->ini.text, EXTENT_FILES);
}

struct change *change_begin(struct draft *draft, const char *request, const char *label)
{
	struct change *change = g_new(struct change, 1);
	bool has_moved;

	*change = (struct change){
		.draft = draft,
		.request = request && *request ? g_utf8_make_valid(request, -1) : NULL,
		.step = draft_step_create(label),
		.claimed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
	g_mutex_lock(&draft->lock);
	change->has_failed = !step_history_settle(draft->history, &has_moved, &change->refusal);
	if (has_moved)
		note_moves(draft);
	draft_look_at_ini(draft);
	change->document = document_copy(draft->document);
	if (request && strlen(request) > MAX_REQUEST_BYTES)
		change_refuse(change, REFUSED_INVALID, "The name of the request is too long.");

	const char *answer = step_history_answer(draft->history, change->request);

	change->is_repeat = answer;
	if (answer)
		change_set_subjects(change, answer, answer);
	return change;
}

void change_end(struct change *change)
{
	if (!change)
		return;
	g_mutex_unlock(&change->draft->lock);
	g_free(change->request);
	draft_step_destroy(change->step);
	document_destroy(change->document);
	g_hash_table_unref(change->claimed);
	g_free(change);
}

bool change_is_repeat(const struct change *change)
{
	return change->is_repeat;
}

void change_refuse(struct change *change, enum refusal_cause cause, const char *format, ...)
{
	va_list arguments;

	if (change_is_over(change))
		return;
	change->has_failed = true;
	change->refusal = (struct refusal){.cause = cause};
	va_start(arguments, format);
	vsnprintf(change->refusal.error.message, sizeof change->refusal.error.message, format,
		  arguments);
	va_end(arguments);
}

void change_set_label(struct change *change, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);

	g_autofree char *label = g_strdup_vprintf(format, arguments);

	va_end(arguments);
	g_free(change->step->label);
	change->step->label = name_of_file(label);
}

void change_set_subjects(struct change *change, const char *before, const char *after)
{
	char *subjects[] = {name_clean(before), name_clean(after)};

	for (int side = 0; side < 2; side++) {
		g_free(change->step->subjects[side]);
		change->step->subjects[side] = subjects[side];
	}
}

void change_set_subject(struct change *change, const char *section)
{
	if (!change->is_repeat)
		change_set_subjects(change, section, section);
}

const char *change_subject(const struct change *change)
{
	return change->step->subjects[SIDE_AFTER];
}

const struct survey *change_survey(struct change *change)
{
	if (!change->has_looked)
		draft_look_at_files(change->draft);
	change->has_looked = true;
	draft_survey_now(change->draft, change->draft->revision);
	return change->draft->survey;
}

const struct survey *change_outline(struct change *change)
{
	draft_survey_now(change->draft, change->draft->shape_revision);
	return change->draft->survey;
}

const struct part *change_find(struct change *change, const struct survey *survey,
			       const char *section)
{
	const struct part *part = survey_find(survey, section);
	g_autofree char *shown = name_excerpt(section ? section : "");

	if (!part)
		change_refuse(
			change, REFUSED_MISSING,
			"“%s” is not in the exhibit. It may have been renamed or deleted elsewhere.",
			shown);
	return part;
}

const struct surveyed_file *change_find_file(struct change *change, const struct survey *survey,
					     const char *path)
{
	const struct surveyed_file *file = survey_find_file(survey, path);
	g_autofree char *shown = name_excerpt(path ? path : "");

	if (!file)
		change_refuse(change, REFUSED_MISSING, "The exhibit has no file “%s”.", shown);
	return file;
}

void change_move(struct change *change, const char *from, const char *to)
{
	struct file_move move = {.paths = {(char *)from, (char *)to}};

	for (int side = 0; side < 2; side++) {
		const char *path = move.paths[side];

		if (path && (!disk_path_is_plain(path) || strlen(disk_name_of(path)) > NAME_MAX))
			change_refuse(
				change, REFUSED_INVALID,
				"A file cannot have that name. Try a shorter or a plainer one.");
	}
	if (change_is_over(change) || g_strcmp0(from, to) == 0)
		return;
	move = (struct file_move){.paths = {g_strdup(from), g_strdup(to)}};
	g_array_append_val(change->step->moves, move);
}

char *change_ini(struct change *change)
{
	return document_text(change->document);
}

void change_set_ini(struct change *change, const char *text)
{
	document_destroy(change->document);
	change->document = document_parse(text, keys_dialect());
	change->extent = EXTENT_SHAPE;
}

void change_set(struct change *change, const char *section, const char *key, const char *language,
		const char *value)
{
	if (change_is_over(change))
		return;

	const struct survey *seen = change_outline(change);
	const struct part *part = survey_find(seen, section);
	g_autofree char *code = key_language(keys_find_anywhere(key), language, seen->languages[0]);
	g_autofree char *heading = name_of_file(section);

	change->extent = EXTENT_SHAPE;
	blocks_set(change, (struct section_key){seen, part, part ? part->section : heading}, key,
		   code, value);
}

/* Returns whether to go on. */
static bool may_commit(struct change *change, struct refusal *refusal)
{
	if (change->has_failed)
		*refusal = change->refusal;
	return !change_is_over(change);
}

bool change_commit(struct change *change, struct refusal *refusal)
{
	if (!may_commit(change, refusal))
		return !change->has_failed;

	struct draft *draft = change->draft;
	g_autofree char *text = document_text(change->document);
	bool moves_files = change->step->moves->len;
	struct draft_step *step = change->step;

	if (!moves_files && g_str_equal(text, draft->ini.text))
		return true;
	change->step = draft_step_create("");
	change_set_subject(change, step->subjects[SIDE_AFTER]);
	change->is_repeat = true;
	if (!moves_files)
		draft_tell_listener(draft, text, change->extent);

	bool is_made = step_history_make(draft->history, step, text, change->request, refusal);

	if (moves_files)
		note_moves(draft);
	else if (is_made && g_str_equal(text, draft->ini.text))
		draft_advance(draft, document_copy(change->document), change->extent);
	else if (is_made)
		draft_advance(draft, NULL, EXTENT_SHAPE);
	if (!moves_files && (!is_made || !*text))
		draft_tell_listener(draft, draft->ini.text, EXTENT_SHAPE);
	return is_made;
}

bool change_turn(struct change *change, struct turn_request *turn, struct refusal *refusal)
{
	struct draft *draft = change->draft;
	const struct draft_step *step = step_history_next(draft->history, turn->side);
	const char *verb = turn->side == SIDE_BEFORE ? "undo" : "redo";

	if (!may_commit(change, refusal))
		return !change->has_failed;
	if (!step)
		return refusal_set(refusal, REFUSED_CONFLICT, "There is nothing to %s.", verb);
	if (turn->id && turn->id != step->id)
		return refusal_set(
			refusal, REFUSED_CONFLICT,
			"The exhibit has been changed in another tab. The step to %s is now: %s.",
			verb, step->label);

	bool moves_files = step->moves->len;

	change_set_subject(change, step->subjects[turn->side]);

	bool is_turned = step_history_turn(draft->history, turn->side, turn->skips, change->request,
					   refusal);

	turn->is_blocked = !is_turned && refusal->cause == REFUSED_CONFLICT;
	if (moves_files) {
		note_moves(draft);
	} else if (is_turned) {
		draft_advance(draft, NULL, EXTENT_SHAPE);
		draft_tell_listener(draft, draft->ini.text, EXTENT_SHAPE);
	}
	return is_turned;
}

bool change_forget_history(struct change *change, struct refusal *refusal)
{
	if (!may_commit(change, refusal))
		return !change->has_failed;
	draft_announce(change->draft);
	return step_history_forget(change->draft->history, refusal);
}
