#include "update/trigger.h"

#include "update/card.h"
#include "update/install.h"
#include "update/installed.h"
#include "update/layout.h"
#include "update/stick.h"

#include <unistd.h>

#define LAST_STICK "last-stick"
#define SEARCHES "stick-searches"

#define GAVE_UP \
	"updating from this stick has failed again and again: take it out, and put it in " \
	"while the kiosk is on"

/* An exhibit that brings the kiosk down while it is checked must not do so at every start. */
enum { MAX_TRIES = 3, SETTLED = 9 };

void update_trigger_finish(struct update_trigger *trigger)
{
	g_free(trigger->playing);
	g_free(trigger->stick);
}

static void follow(struct update_trigger *trigger, const struct outcome *outcome)
{
	if (!outcome->exhibit)
		return;
	g_free(trigger->playing);
	trigger->playing = g_strdup(outcome->exhibit->folder);
}

/* The record is one digit, the tries so far or SETTLED, and then the stamp of that stick. */
static int recall_tries(const struct update_trigger *trigger, const char *stamp)
{
	g_autoptr(GString) record = stick_read(trigger->state, LAST_STICK, 100);

	return record->len && strcmp(record->str + 1, stamp) == 0
		       ? g_ascii_digit_value(record->str[0])
		       : 0;
}

static void record_tries(const struct update_trigger *trigger, const char *stamp, int tries)
{
	g_autoptr(GString) record = g_string_new(stamp);

	g_string_prepend_c(record, (char)('0' + tries));
	stick_write(trigger->state, LAST_STICK, record);
}

/* The search reads pictures before there is a stamp to count tries by. So the file SEARCHES has a
 * byte for each one that has begun and never ended. */
static bool search_stick(const struct update_trigger *trigger, bool just_started, struct tree *tree,
			 GPtrArray *notes, struct error *error)
{
	g_autofree char *path = g_build_filename(trigger->state, SEARCHES, NULL);
	g_autoptr(GString) begun =
		stick_read(trigger->state, SEARCHES, just_started ? MAX_TRIES : 0);

	if (begun->len == MAX_TRIES)
		return error_set(error, GAVE_UP);
	stick_write(trigger->state, SEARCHES, g_string_append_c(begun, '.'));

	bool found = layout_find(trigger->stick, LAYOUT_STICK, tree, notes, error);

	unlink(path);
	return found;
}

static bool may_replace(const struct update_trigger *trigger, const char *origin,
			struct error *error)
{
	return !trigger->in_place ||
	       error_set(error,
			 "this kiosk is set to play %s: take that out of kiosk.ini or the "
			 "command, to update it from %s",
			 trigger->playing, origin);
}

static struct outcome *install_stick(struct update_trigger *trigger, const struct tree *tree,
				     int tries, const struct observer *observer)
{
	struct outcome *outcome = outcome_create();

	if (tries >= MAX_TRIES) {
		outcome_fail(outcome, &(struct error){GAVE_UP});
		return outcome;
	}
	record_tries(trigger, tree->stamp, tries + 1);
	install_copy(tree, trigger->state, trigger->playing, observer, outcome);
	if (outcome->verdict != VERDICT_FAILED)
		record_tries(trigger, tree->stamp, SETTLED);
	follow(trigger, outcome);
	return outcome;
}

/* With no listing to know the stick by, its mistake serves. */
static struct outcome *refuse_stick(const struct update_trigger *trigger, bool just_started,
				    const struct error *error)
{
	g_autofree char *stamp =
		g_compute_checksum_for_string(G_CHECKSUM_SHA256, error->message, -1);

	if (just_started && recall_tries(trigger, stamp) == SETTLED)
		return NULL;

	struct outcome *outcome = outcome_create();

	record_tries(trigger, stamp, SETTLED);
	outcome_fail(outcome, error);
	return outcome;
}

static struct outcome *take_stick(struct update_trigger *trigger, bool just_started,
				  const struct observer *observer)
{
	g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
	struct tree tree;
	struct error error;

	if (!may_replace(trigger, "a stick", &error) ||
	    !search_stick(trigger, just_started, &tree, notes, &error))
		return refuse_stick(trigger, just_started, &error);

	int tries = just_started ? recall_tries(trigger, tree.stamp) : 0;
	struct outcome *outcome =
		tries == SETTLED ? NULL : install_stick(trigger, &tree, tries, observer);

	/* Before the exhibit's own notes, since the screen has room for few. */
	for (guint i = 0; outcome && i < notes->len; i++)
		g_ptr_array_insert(outcome->notes, (int)i, g_steal_pointer(&notes->pdata[i]));
	tree_finish(&tree);
	return outcome;
}

static char *find_stick(const struct update_trigger *trigger)
{
	g_autoptr(GPtrArray) sticks = folders_within(trigger->sticks);
	g_autofree char *path = g_build_filename(trigger->state, KEY_NAME, NULL);
	struct kiosk_key key;

	if (!sticks->len || !key_read(path, &key))
		return NULL;
	if (trigger->stick && stick_has_key(trigger->stick, &key))
		return g_strdup(trigger->stick);
	for (guint i = 0; i < sticks->len; i++)
		if (stick_has_key(sticks->pdata[i], &key))
			return g_strdup(sticks->pdata[i]);
	return NULL;
}

struct outcome *update_trigger_look(struct update_trigger *trigger, bool just_started,
				    const struct observer *observer)
{
	g_autofree char *before = g_strdup(trigger->stick);
	char *found = find_stick(trigger);

	g_free(trigger->stick);
	trigger->stick = found;
	if (!found || g_strcmp0(before, found) == 0)
		return NULL;

	struct outcome *outcome = take_stick(trigger, just_started, observer);

	if (outcome && !outcome_report(outcome, found))
		g_ptr_array_insert(outcome->notes, 0,
				   g_strdup("The report could not be saved on the stick, which may "
					    "be full, locked or taken out"));
	return outcome;
}

struct outcome *update_trigger_take_card(struct update_trigger *trigger,
					 const struct observer *observer)
{
	if (!trigger->card || trigger->in_place)
		return NULL;

	struct outcome *outcome =
		card_take(trigger->card, trigger->state, trigger->playing, observer);

	if (outcome)
		follow(trigger, outcome);
	return outcome;
}

/* The folder may be a link, as deployment tools like to make it. */
static void install_pushed(const struct update_trigger *trigger, const struct observer *observer,
			   struct outcome *outcome)
{
	g_autofree char *pushed = g_build_filename(trigger->state, PUSHED_NAME, NULL);
	g_autofree char *folder = realpath(pushed, NULL);
	struct tree tree = {0};
	struct error error;

	if (folder ? layout_find(folder, LAYOUT_PUSHED, &tree, outcome->notes, &error)
		   : error_set(&error, "%s: no such folder: copy the new exhibit there", pushed))
		install_copy(&tree, trigger->state, trigger->playing, observer, outcome);
	else
		outcome_fail(outcome, &error);
	tree_finish(&tree);
}

struct outcome *update_trigger_reload(struct update_trigger *trigger,
				      const struct observer *observer)
{
	struct outcome *outcome = outcome_create();

	if (trigger->in_place)
		install_in_place(trigger->playing, observer, outcome);
	else
		install_pushed(trigger, observer, outcome);
	follow(trigger, outcome);
	outcome_report(outcome, trigger->state);
	return outcome;
}

static void choose_again(struct update_trigger *trigger, struct outcome *outcome)
{
	outcome->exhibit = trigger->in_place ? NULL : installed_open(trigger->state);
	if (outcome->exhibit && strcmp(outcome->exhibit->folder, trigger->playing) == 0)
		g_clear_pointer(&outcome->exhibit, exhibit_close);
}

struct outcome *update_trigger_fall_back(struct update_trigger *trigger)
{
	struct outcome *outcome = outcome_create();

	choose_again(trigger, outcome);
	follow(trigger, outcome);
	return outcome;
}

/* An update that was cut short is tried again at the next start, and would undo a later one. */
static void drop_retries(const struct update_trigger *trigger)
{
	g_autoptr(GString) record = stick_read(trigger->state, LAST_STICK, 100);

	if (record->len && g_ascii_digit_value(record->str[0]) != SETTLED)
		record_tries(trigger, record->str + 1, SETTLED);
	if (trigger->card)
		card_pass_over(trigger->card, trigger->state);
}

struct outcome *update_trigger_obey(struct update_trigger *trigger,
				    const struct update_order *order,
				    const struct observer *observer)
{
	struct outcome *outcome = outcome_create();
	struct order_context context = {.state = trigger->state,
					.bundled = trigger->bundled,
					.playing = &trigger->playing,
					.observer = observer};
	struct error error;

	if (may_replace(trigger, "the studio", &error))
		order_carry_out(order, &context, outcome);
	else
		outcome_fail(outcome, &error);
	if (outcome->verdict == VERDICT_UPDATED || outcome->verdict == VERDICT_UNCHANGED)
		drop_retries(trigger);
	else if (context.has_withdrawn)
		choose_again(trigger, outcome);
	follow(trigger, outcome);
	outcome_report(outcome, trigger->state);
	return outcome;
}

bool update_trigger_plays_pushed(const struct update_trigger *trigger)
{
	g_autofree char *pushed = g_build_filename(trigger->state, PUSHED_NAME, NULL);

	return !trigger->in_place && strcmp(pushed, trigger->playing) == 0;
}
