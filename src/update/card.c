#include "update/card.h"

#include "update/install.h"
#include "update/installed.h"
#include "update/layout.h"
#include "update/stick.h"

#include <unistd.h>

/* In the state folder. The first holds the stamp of the folder that was last dealt with, and the
 * second the path of the copy that last came from it. */
#define LAST_CARD "last-card"
#define CARD_COPY "card-copy"
/* Holds a byte for each try that has begun and never ended. */
#define CARD_TRIES "card-tries"

enum { MAX_TRIES = 3, RECORD_BYTES = PATH_MAX };

static bool record_is(const char *state, const char *name, const char *text)
{
	g_autoptr(GString) record = stick_read(state, name, RECORD_BYTES);

	return g_strcmp0(record->str, text) == 0;
}

static void record(const char *state, const char *name, const char *text)
{
	g_autoptr(GString) record = g_string_new(text);

	stick_write(state, name, record);
}

static void forget(const char *state, const char *name)
{
	g_autofree char *path = g_build_filename(state, name, NULL);

	unlink(path);
}

/* Reads names, sizes and times, and no file. NULL if the folder is missing or holds only junk. */
static char *stamp_of(const char *folder)
{
	struct tree tree;
	struct error error;

	if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
		return NULL;
	if (!tree_init(&tree, folder, &error))
		return g_compute_checksum_for_string(G_CHECKSUM_SHA256, error.message, -1);

	char *stamp = tree.entries->len ? g_strdup(tree.stamp) : NULL;

	tree_finish(&tree);
	return stamp;
}

/* The card still has the original of a copy that a power cut or a repair has spoiled. */
static bool has_lost_copy(const char *state)
{
	g_autofree char *newest = installed_newest(state);

	return !newest || (record_is(state, CARD_COPY, newest) && installed_has_lost_files(newest));
}

static void report(const struct outcome *outcome, const char *state)
{
	outcome_report(outcome, state);
	record(state, CARD_REPORT_DUE, "");
}

/* An exhibit that brings the kiosk down must not keep the old one from playing. The cause may have
 * been the wall switch, so the count starts again afterwards. */
static void install_card(const char *folder, const char *state, const char *playing,
			 const struct observer *observer, struct outcome *outcome)
{
	g_autoptr(GString) tries = stick_read(state, CARD_TRIES, MAX_TRIES);
	struct tree tree = {0};
	struct error error;

	if (tries->len == MAX_TRIES) {
		outcome_fail(
			outcome,
			&(struct error){
				.message =
					"copying the exhibit from the card was "
					"cut short three times: to try again, switch off and on, and wait"});
		return;
	}
	stick_write(state, CARD_TRIES, g_string_append_c(tries, '.'));
	if (layout_find(folder, LAYOUT_PUSHED, &tree, outcome->notes, &error)) {
		install_copy(&tree, state, playing, observer, outcome);
	} else {
		outcome_fail(outcome, &error);
		outcome->verdict = VERDICT_REFUSED;
	}
	tree_finish(&tree);
}

struct outcome *card_take(const char *folder, const char *state, const char *playing,
			  const struct observer *observer)
{
	g_autofree char *stamp = stamp_of(folder);
	/* A later release may play what this one refuses. */
	g_autofree char *refusal = g_strconcat("refused by " VITRINE_VERSION ": ", stamp, NULL);

	if (!stamp || record_is(state, LAST_CARD, refusal) ||
	    (record_is(state, LAST_CARD, stamp) && !has_lost_copy(state)))
		return NULL;

	struct outcome *outcome = outcome_create();

	install_card(folder, state, playing, observer, outcome);
	report(outcome, state);
	if (outcome->verdict == VERDICT_UPDATED || outcome->verdict == VERDICT_UNCHANGED) {
		g_autofree char *copy = installed_newest(state);

		record(state, CARD_COPY, copy);
		record(state, LAST_CARD, stamp);
	} else if (outcome->verdict == VERDICT_REFUSED) {
		record(state, LAST_CARD, refusal);
	}
	forget(state, CARD_TRIES);
	return outcome;
}

void card_pass_over(const char *folder, const char *state)
{
	g_autofree char *stamp = stamp_of(folder);

	if (stamp && !record_is(state, LAST_CARD, stamp))
		record(state, LAST_CARD, stamp);
}

void card_follow_copy(const char *state, const char *from, const char *to)
{
	if (record_is(state, CARD_COPY, from))
		record(state, CARD_COPY, to);
}

void card_withdraw_if_empty(const char *folder, const char *state)
{
	if (record_is(state, LAST_CARD, ""))
		return;

	g_autofree char *stamp = stamp_of(folder);
	g_autofree char *newest = installed_newest(state);

	if (stamp)
		return;
	if (newest && record_is(state, CARD_COPY, newest)) {
		struct outcome *outcome = outcome_create();

		installed_remove_all(state);
		outcome->verdict = VERDICT_WITHDRAWN;
		report(outcome, state);
		outcome_destroy(outcome);
	}
	forget(state, CARD_COPY);
	forget(state, LAST_CARD);
}
