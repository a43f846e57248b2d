/* A turn makes, undoes or redoes one step:
 *
 *   1. the new exhibit.ini is written beside the old, and the turn goes into the journal;
 *   2. the step's files are gathered from the side that it leaves;
 *   3. RECORD_COMMIT goes into the journal;
 *   4. the files are spread to the other side, and exhibit.ini is replaced;
 *   5. RECORD_END goes into the journal.
 *
 * Each is durable before the next. After a power cut, the journal so tells to which side the files
 * that are still in their slots belong. A failure is taken back by cutting the journal short. */
#include "studio/draft/history.h"

#include "studio/draft/journal.h"

#include <fcntl.h>
#include <string.h>

enum record_kind { RECORD_MAKE, RECORD_UNDO, RECORD_REDO, RECORD_SKIP, RECORD_COMMIT, RECORD_END };

#define STEP "(xxssssb" MOVES PATCH ")"

/* The kind; and for a turn its request, its step, and the patch from exhibit.ini as it then is. */
#define RECORD "(usm" STEP "m" PATCH ")"

#define CANNOT_RECORD "Cannot record this step"

enum { RUN_PAUSE_SECONDS = 120, REMEMBERED_REQUESTS = 256, SLACK_BYTES = 2 << 20 };

struct history_turn {
	enum record_kind kind;
	char *request;
	struct draft_step *step;
	GVariant *patch; /* NULL if exhibit.ini stays */
	int64_t start;   /* in the journal */
	int64_t commit;  /* where RECORD_COMMIT starts, or 0 */
};

struct step_history {
	struct saved_ini *ini;
	struct journal journal;
	int64_t compact_length; /* of the journal, when it was last rewritten */
	GPtrArray *steps;
	guint done;
	int64_t last_id;
	bool is_in_run;           /* the last thing to happen was the making of a step */
	GQueue answers;           /* string vectors of a request and a subject, the latest last */
	struct history_turn turn; /* under way if it has a step */
};

struct draft_step *draft_step_create(const char *label)
{
	struct draft_step *step = g_new(struct draft_step, 1);

	*step = (struct draft_step){.label = g_utf8_make_valid(label, -1),
				    .subjects = {g_strdup(""), g_strdup("")},
				    .run = g_strdup(""),
				    .moves = moves_create()};
	return step;
}

void draft_step_destroy(struct draft_step *step)
{
	if (!step)
		return;
	g_free(step->label);
	g_free(step->subjects[SIDE_BEFORE]);
	g_free(step->subjects[SIDE_AFTER]);
	g_free(step->run);
	g_array_unref(step->moves);
	g_clear_pointer(&step->patch, g_variant_unref);
	g_free(step);
}

static GVariant *step_pack(const struct draft_step *step)
{
	return g_variant_new("(xxssssb@" MOVES "@" PATCH ")", step->id, step->time, step->label,
			     step->subjects[0], step->subjects[1], step->run, step->creates_ini,
			     moves_pack(step->moves), step->patch);
}

static struct draft_step *step_unpack(GVariant *packed)
{
	struct draft_step *step = g_new(struct draft_step, 1);
	g_autoptr(GVariant) moves = NULL;
	gboolean creates_ini;

	g_variant_get(packed, "(xxssssb@" MOVES "@" PATCH ")", &step->id, &step->time, &step->label,
		      &step->subjects[0], &step->subjects[1], &step->run, &creates_ini, &moves,
		      &step->patch);
	step->id = CLAMP(step->id, 0, (int64_t)1 << 52);
	step->creates_ini = creates_ini;
	step->moves = moves_unpack(moves);
	return step;
}

static struct draft_step *step_copy(const struct draft_step *step)
{
	g_autoptr(GVariant) packed = g_variant_ref_sink(step_pack(step));

	return step_unpack(packed);
}

static GVariant *record_of(enum record_kind kind, const char *request,
			   const struct draft_step *step, GVariant *patch)
{
	return g_variant_new("(usm@" STEP "m@" PATCH ")", kind, request ? request : "",
			     step ? step_pack(step) : NULL, patch);
}

static enum change_side side_of(const struct history_turn *turn)
{
	return turn->kind == RECORD_UNDO ? SIDE_BEFORE : SIDE_AFTER;
}

static struct slots slots_of(const struct step_history *history)
{
	return (struct slots){history->ini->top, history->turn.step->id, history->turn.step->moves};
}

static void drop_turn(struct step_history *history)
{
	g_free(history->turn.request);
	draft_step_destroy(history->turn.step);
	g_clear_pointer(&history->turn.patch, g_variant_unref);
	history->turn = (struct history_turn){0};
}

static struct draft_step *step_at(const struct step_history *history, guint index)
{
	return history->steps->pdata[index];
}

static int64_t kept_bytes_of(const struct step_history *history, guint index)
{
	const GArray *moves = step_at(history, index)->moves;
	int64_t bytes = 0;

	for (guint i = 0; i < moves->len; i++)
		if (!moves_at(moves, i)->paths[index < history->done ? SIDE_AFTER : SIDE_BEFORE])
			bytes += moves_at(moves, i)->weight.bytes;
	return bytes;
}

int64_t step_history_kept_bytes(const struct step_history *history)
{
	int64_t bytes = 0;

	for (guint i = 0; i < history->steps->len; i++)
		bytes += kept_bytes_of(history, i);
	return bytes;
}

static void forget_step(struct step_history *history, guint index)
{
	if (step_at(history, index)->moves->len)
		slots_remove(history->ini->top, step_at(history, index)->id);
	g_ptr_array_remove_index(history->steps, index);
	history->done -= index < history->done;
}

static void forget_oldest(struct step_history *history)
{
	int64_t text = 0, kept = 0;
	guint count = 0;

	while (count < history->done) {
		guint index = history->done - 1 - count;

		text += (int64_t)g_variant_get_size(step_at(history, index)->patch);
		kept += kept_bytes_of(history, index);
		if (count >= HISTORY_MIN_STEPS &&
		    (count >= HISTORY_MAX_STEPS || text >> 20 >= HISTORY_MAX_TEXT_MEGABYTES ||
		     kept >> 20 >= HISTORY_MAX_KEPT_MEGABYTES))
			break;
		count++;
	}
	while (history->done > count)
		forget_step(history, 0);
}

static bool find_step(const struct step_history *history, int64_t id, guint *index)
{
	for (*index = history->steps->len; (*index)--;)
		if (step_at(history, *index)->id == id)
			return true;
	return false;
}

static void remember_answer(struct step_history *history, const char *request, const char *subject)
{
	if (!request || !*request)
		return;
	g_queue_push_tail(&history->answers,
			  g_strdupv((char *[]){(char *)request, (char *)subject, NULL}));
	if (history->answers.length > REMEMBERED_REQUESTS)
		g_strfreev(g_queue_pop_head(&history->answers));
}

const char *step_history_answer(const struct step_history *history, const char *request)
{
	for (const GList *link = history->answers.tail; request && link; link = link->prev)
		if (g_str_equal(*(char **)link->data, request))
			return ((char **)link->data)[1];
	return NULL;
}

/* A run of keystrokes that ends where it began leaves no step. */
static bool is_empty(const struct draft_step *step)
{
	g_autoptr(GVariant) hunks = g_variant_get_child_value(step->patch, 2);

	return !step->moves->len && !g_variant_n_children(hunks);
}

/* Brings the list of steps up to date with the turn, which has been made. */
static void conclude(struct step_history *history)
{
	struct history_turn *turn = &history->turn;
	guint index;
	bool is_known = find_step(history, turn->step->id, &index);

	remember_answer(history, turn->request, turn->step->subjects[side_of(turn)]);
	history->last_id = MAX(history->last_id, turn->step->id);
	history->is_in_run = turn->kind == RECORD_MAKE && !is_empty(turn->step);
	if (is_known && (turn->kind == RECORD_UNDO || turn->kind == RECORD_REDO))
		history->done = index + (turn->kind == RECORD_REDO);
	else if (is_known)
		forget_step(history, index);
	if (turn->kind == RECORD_MAKE) {
		while (history->steps->len > history->done)
			forget_step(history, history->done);
		if (history->is_in_run)
			g_ptr_array_add(history->steps, g_steal_pointer(&turn->step));
		history->done = history->steps->len;
		forget_oldest(history);
	}
	drop_turn(history);
}

static void add_concluded(GPtrArray *records, enum record_kind kind, const struct draft_step *step)
{
	g_ptr_array_add(records, g_variant_ref_sink(record_of(kind, NULL, step, NULL)));
	g_ptr_array_add(records, g_variant_ref_sink(record_of(RECORD_END, NULL, NULL, NULL)));
}

/* It may fail, at no cost but a longer journal. */
static void compact(struct step_history *history)
{
	if (history->journal.length < 2 * history->compact_length + SLACK_BYTES)
		return;

	g_autoptr(GPtrArray) records =
		g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref);

	for (guint i = 0; i < history->steps->len; i++)
		add_concluded(records, RECORD_MAKE, step_at(history, i));
	if (history->done < history->steps->len)
		add_concluded(records, RECORD_UNDO, step_at(history, history->done));
	if (journal_rewrite(&history->journal, records))
		history->compact_length = history->journal.length;
}

/* Without RECORD_END, the next start only finds that nothing is left to do. */
static void end_turn(struct step_history *history)
{
	if (!history->turn.patch || saved_ini_sync(history->ini))
		journal_append(&history->journal, record_of(RECORD_END, NULL, NULL, NULL));
	conclude(history);
}

/* NULL for no file. */
static const char *text_to_save(const struct history_turn *turn, const char *text)
{
	return !*text && turn->step->creates_ini &&
			       (turn->kind == RECORD_UNDO || is_empty(turn->step))
		       ? NULL
		       : text;
}

static bool finish_ini(struct step_history *history, struct refusal *refusal)
{
	struct saved_ini *ini = history->ini;
	GVariant *patch = history->turn.patch;

	saved_ini_read(ini);

	g_autofree char *text = patch && !ini->problem && patch_fits(patch, ini->text, SIDE_BEFORE)
					? patch_apply(patch, ini->text, SIDE_AFTER)
					: NULL;
	const char *saved = text ? text_to_save(&history->turn, text) : NULL;

	return !text ||
	       (saved_ini_prepare(ini, saved, refusal) && saved_ini_replace(ini, saved, refusal));
}

static bool take_back(struct step_history *history, struct refusal *refusal)
{
	struct history_turn *turn = &history->turn;

	if (!journal_cut(&history->journal, history->journal.length))
		return refusal_from_errno(refusal, CANNOT_RECORD);
	if (turn->kind != RECORD_SKIP &&
	    !slots_spread(slots_of(history), side_opposite(side_of(turn)), true, refusal))
		return false;
	if (!journal_cut(&history->journal, turn->start))
		return refusal_from_errno(refusal, CANNOT_RECORD);
	if (turn->kind == RECORD_MAKE)
		slots_abandon(slots_of(history));
	drop_turn(history);
	return true;
}

bool step_history_settle(struct step_history *history, bool *moved, struct refusal *refusal)
{
	struct history_turn *turn = &history->turn;

	*moved = turn->step;
	if (!turn->step)
		return true;
	if (!turn->commit)
		return take_back(history, refusal);
	if (turn->kind != RECORD_SKIP &&
	    !(slots_spread(slots_of(history), side_of(turn), true, refusal) &&
	      finish_ini(history, refusal)))
		return false;
	end_turn(history);
	return true;
}

static void replay(struct step_history *history, GVariant *record, int64_t start)
{
	struct history_turn turn = {.start = start};
	g_autoptr(GVariant) step = NULL;
	guint32 kind;

	g_variant_get_child(record, 0, "u", &kind);
	if (kind == RECORD_COMMIT) {
		history->turn.commit = start;
		return;
	}
	if (history->turn.step)
		conclude(history);
	g_variant_get_child(record, 2, "m@" STEP, &step);
	if (kind > RECORD_SKIP || !step)
		return;
	turn.kind = (enum record_kind)kind;
	turn.step = step_unpack(step);
	g_variant_get_child(record, 1, "s", &turn.request);
	g_variant_get_child(record, 3, "m@" PATCH, &turn.patch);
	history->turn = turn;
}

/* Those of steps that never began, or whose removal was cut short. */
static void remove_orphan_slots(const struct step_history *history)
{
	auto_close int kept = disk_open_folder(history->ini->top, KEPT_FOLDER, false);
	g_auto(GStrv) names = disk_list(kept);
	guint index;

	for (char **name = names; *name; name++)
		if (!find_step(history, g_ascii_strtoll(*name, NULL, 10), &index))
			disk_remove_tree(kept, *name);
}

struct step_history *step_history_open(struct saved_ini *ini, struct refusal *refusal)
{
	struct step_history *history = g_new0(struct step_history, 1);
	g_autoptr(GPtrArray) records = journal_open(&history->journal, ini->top, RECORD);
	int64_t start = 0;
	bool moved;

	if (!records)
		refusal_describe_errno(refusal, "Cannot read the history in " STUDIO_FOLDER);
	history->ini = ini;
	history->steps = g_ptr_array_new_with_free_func((GDestroyNotify)draft_step_destroy);
	for (guint i = 0; records && i < records->len; i++) {
		replay(history, records->pdata[i], start);
		start += journal_length_of(records->pdata[i]);
	}
	if (!records) {
		step_history_close(history);
		return NULL;
	}
	/* On a full disk this fails, and is tried again before each change. */
	if (step_history_settle(history, &moved, refusal))
		remove_orphan_slots(history);
	history->is_in_run = false;
	return history;
}

void step_history_close(struct step_history *history)
{
	if (!history)
		return;
	drop_turn(history);
	journal_close(&history->journal);
	g_ptr_array_unref(history->steps);
	g_queue_clear_full(&history->answers, (GDestroyNotify)g_strfreev);
	g_free(history);
}

const GPtrArray *step_history_steps(const struct step_history *history, guint *done)
{
	*done = history->done;
	return history->steps;
}

const struct draft_step *step_history_next(const struct step_history *history,
					   enum change_side side)
{
	if (side == SIDE_BEFORE)
		return history->done ? step_at(history, history->done - 1) : NULL;
	return history->done < history->steps->len ? step_at(history, history->done) : NULL;
}

static bool record(struct step_history *history, GVariant *entry, bool syncs,
		   struct refusal *refusal)
{
	return (journal_append(&history->journal, entry) &&
		(!syncs || journal_sync(&history->journal))) ||
	       refusal_from_errno(refusal, CANNOT_RECORD);
}

/* As far as RECORD_COMMIT. */
static bool begin_turn(struct step_history *history, const char *text, struct refusal *refusal)
{
	struct history_turn *turn = &history->turn;
	bool has_files = turn->step->moves->len && turn->kind != RECORD_SKIP;
	struct slots slots = slots_of(history);

	if ((turn->patch && !saved_ini_prepare(history->ini, text, refusal)) ||
	    (turn->kind == RECORD_MAKE && !slots_fill(slots, refusal)) ||
	    !record(history, record_of(turn->kind, turn->request, turn->step, turn->patch),
		    has_files, refusal))
		return false;
	if (has_files && (!slots_gather(slots, side_opposite(side_of(turn)), refusal) ||
			  (turn->kind == RECORD_UNDO && !slots_are_as_added(slots, refusal))))
		return false;

	int64_t commit = history->journal.length;

	if (record(history, record_of(RECORD_COMMIT, NULL, NULL, NULL), true, refusal))
		turn->commit = commit;
	else
		journal_cut(&history->journal, commit);
	return turn->commit;
}

static bool complete_turn(struct step_history *history, const char *text, struct refusal *refusal)
{
	struct history_turn *turn = &history->turn;
	struct refusal later;

	if (turn->kind == RECORD_SKIP ||
	    (slots_spread(slots_of(history), side_of(turn), false, refusal) &&
	     (!turn->patch || saved_ini_replace(history->ini, text, refusal))))
		return true;
	if (slots_gather(slots_of(history), side_of(turn), &later)) {
		journal_cut(&history->journal, turn->commit);
		turn->commit = 0;
	}
	return false;
}

/* Takes over `step`. */
static bool run_turn(struct step_history *history, enum record_kind kind, struct draft_step *step,
		     const char *text, const char *request, struct refusal *refusal)
{
	const char *old = history->ini->text;
	struct history_turn *turn = &history->turn;
	struct refusal later;
	bool moved;

	*turn = (struct history_turn){.kind = kind,
				      .request = g_strdup(request),
				      .step = step,
				      .patch = g_str_equal(old, text) ? NULL
								      : patch_create(old, text),
				      .start = history->journal.length};
	if (!step->patch)
		step->patch = turn->patch ? g_variant_ref(turn->patch) : patch_create("", "");
	text = text_to_save(turn, text);
	if (begin_turn(history, text, refusal) && complete_turn(history, text, refusal)) {
		end_turn(history);
		compact(history);
		return true;
	}

	/* If the files could not even be gathered again, the only way is on. */
	bool goes_on = turn->commit;

	return step_history_settle(history, &moved, &later) && goes_on;
}

/* Makes `step` stand for both itself and the last one, if the two are one run of keystrokes. */
static void join_run(const struct step_history *history, struct draft_step *step, const char *text)
{
	const struct draft_step *last = step_history_next(history, SIDE_BEFORE);
	const char *old = history->ini->text;

	if (!history->is_in_run || !last || !*step->run || !g_str_equal(step->run, last->run) ||
	    step->time - last->time > RUN_PAUSE_SECONDS ||
	    !patch_fits(last->patch, old, SIDE_AFTER))
		return;

	g_autofree char *first = patch_apply(last->patch, old, SIDE_BEFORE);

	if (!first)
		return;
	step->id = last->id;
	step->creates_ini = last->creates_ini;
	step->patch = patch_create(first, text);
}

bool step_history_make(struct step_history *history, struct draft_step *step, const char *text,
		       const char *request, struct refusal *refusal)
{
	step->time = g_get_real_time() / G_USEC_PER_SEC;
	step->id = MAX(history->last_id + 1, g_get_real_time() / 1000);
	step->creates_ini = !history->ini->exists;
	history->last_id = step->id;
	join_run(history, step, text);
	return run_turn(history, RECORD_MAKE, step, text, request, refusal);
}

bool step_history_turn(struct step_history *history, enum change_side side, bool skips,
		       const char *request, struct refusal *refusal)
{
	const struct draft_step *step = step_history_next(history, side);
	const char *old = history->ini->text;
	g_autofree char *text = skips ? g_strdup(old) : patch_apply(step->patch, old, side);

	if (!text)
		return refusal_set(
			refusal, REFUSED_CONFLICT,
			"Another program has since changed the same lines of exhibit.ini.");
	return run_turn(history,
			skips                 ? RECORD_SKIP
			: side == SIDE_BEFORE ? RECORD_UNDO
					      : RECORD_REDO,
			step_copy(step), text, request, refusal);
}

bool step_history_forget(struct step_history *history, struct refusal *refusal)
{
	bool is_cut =
		journal_cut(&history->journal, 0) || refusal_from_errno(refusal, CANNOT_RECORD);

	while (history->steps->len)
		forget_step(history, history->steps->len - 1);
	history->compact_length = 0;
	return is_cut;
}
