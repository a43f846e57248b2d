#include "update/install.h"

#include "kiosk/kiosk.h"
#include "update/copy.h"
#include "update/installed.h"
#include "update/probation.h"
#include "update/validation.h"

/* NULL, and the reasons in `outcome`, unless it is fit to play. The trial comes first, so that
 * this process never reads a file that would bring it down. */
static struct exhibit *open_validated(const char *folder, const struct observer *observer,
				      struct outcome *outcome)
{
	if (observer->host && !exhibit_validate(folder, observer, outcome))
		return NULL;

	struct error error;
	struct exhibit *exhibit = exhibit_open(folder, kiosk_schema(), &error);

	if (!exhibit) {
		outcome_fail(outcome, &error);
		return NULL;
	}
	for (int i = 0; i < exhibit->advice_count; i++)
		g_ptr_array_add(outcome->notes, g_strdup(exhibit->advice[i]));
	for (int i = 0; i < exhibit->problem_count; i++)
		g_ptr_array_add(outcome->problems, g_strdup(exhibit->problems[i]));
	if (!exhibit->problem_count)
		return exhibit;
	outcome->verdict = VERDICT_REFUSED;
	exhibit_close(exhibit);
	return NULL;
}

void install_in_place(const char *folder, const struct observer *observer, struct outcome *outcome)
{
	outcome->exhibit = open_validated(folder, observer, outcome);
	if (outcome->exhibit)
		outcome->verdict = VERDICT_UPDATED;
}

/* An exhibit with no title of its own is called after its folder, so the name counts too. */
bool install_is_needless(const struct tree *tree, const char *state, const char *playing,
			 const struct observer *observer)
{
	g_autofree char *newest = installed_newest(state);

	return g_strcmp0(newest, playing) == 0 &&
	       strcmp(strrchr(newest, '/'), strrchr(tree->folder, '/')) == 0 &&
	       copy_is_faithful(tree, newest, observer);
}

static char *stage(const struct tree *tree, const char *state, const char *playing,
		   const struct observer *observer, struct error *error)
{
	g_autofree char *name = g_path_get_basename(tree->folder);
	g_autofree char *staged = installed_stage(state, name, tree->bytes, playing, error);
	bool copied = staged && copy_make(tree, staged, observer, error);

	if (staged && !tree_is_unchanged(tree))
		copied = error_set(error, "the exhibit was taken out or changed while it was being "
					  "copied: try again, and wait until the update is over");
	return copied ? g_steal_pointer(&staged) : NULL;
}

/* `newest` is NULL after a failure, which `error` describes. */
static void take_newest(const char *newest, struct error *error, struct outcome *outcome)
{
	if (newest) {
		probation_pardon(newest);
		outcome->exhibit = exhibit_open(newest, kiosk_schema(), error);
	}
	if (outcome->exhibit)
		outcome->verdict = VERDICT_UPDATED;
	else
		outcome_fail(outcome, error);
}

static void commit(const char *state, const char *playing, struct outcome *outcome)
{
	struct error error;
	g_autofree char *newest =
		installed_commit(state, playing, &error) ? installed_newest(state) : NULL;

	take_newest(newest, &error, outcome);
}

void install_again(const char *folder, const char *state, const struct observer *observer,
		   struct outcome *outcome)
{
	if (installed_has_lost_files(folder)) {
		outcome_fail(
			outcome,
			&(struct error){
				"that exhibit has lost files since it was installed: publish it again"});
		return;
	}

	struct exhibit *trial = open_validated(folder, observer, outcome);
	struct error error;

	if (!trial)
		return;
	exhibit_close(trial);

	g_autofree char *newest = installed_promote(state, folder, &error);

	take_newest(newest, &error, outcome);
}

void install_anew(const struct tree *tree, const char *state, const char *playing,
		  const struct observer *observer, struct outcome *outcome)
{
	struct error error;
	g_autofree char *staged = stage(tree, state, playing, observer, &error);
	struct exhibit *trial = staged ? open_validated(staged, observer, outcome) : NULL;

	if (!staged)
		outcome_fail(outcome, &error);
	if (trial)
		commit(state, playing, outcome);
	exhibit_close(trial);
	installed_sweep(state);
}

void install_copy(const struct tree *tree, const char *state, const char *playing,
		  const struct observer *observer, struct outcome *outcome)
{
	if (install_is_needless(tree, state, playing, observer))
		outcome->verdict = VERDICT_UNCHANGED;
	else
		install_anew(tree, state, playing, observer, outcome);
}
