#include "kiosk/attract/attract.h"

#include "activities/activity.h"
#include "base/memory.h"
#include "kiosk/attract/attraction_layout.h"
#include "kiosk/attract/invitation.h"
#include "kiosk/attract/still.h"
#include "kiosk/chrome/bar.h"

struct attract {
	struct ui *ui;
	struct jobs *jobs;
	struct activity_list *activities;
	struct command_handler handler;
	struct attraction shown;
	struct invitation *invitation;
	struct still *still;
	struct bar languages;
};

/* A game is whatever can be won. */
static bool has_games(const struct activity_list *activities)
{
	for (int i = 0; i < activities->count; i++)
		if (activity_type_of(activities->playable[i])->praise)
			return true;
	return false;
}

struct attract *attract_create(struct ui *ui, struct jobs *jobs, struct activity_list *activities,
			       struct command_handler handler)
{
	struct attract *attract = memory_create(1, sizeof *attract);

	*attract =
		(struct attract){.ui = ui,
				 .jobs = jobs,
				 .activities = activities,
				 .handler = handler,
				 .shown.number = -1,
				 .invitation = invitation_create(ui, jobs, has_games(activities))};
	return attract;
}

void attract_destroy(struct attract *attract)
{
	if (!attract)
		return;
	invitation_destroy(attract->invitation);
	still_destroy(attract->still);
	bar_finish(&attract->languages);
	free(attract);
}

/* The languages lie under the curtain, and so move unseen between two attractions. */
static void show(struct attract *attract, const struct chrome_state *state, moment now)
{
	const struct attraction *attraction = &state->attraction;
	struct ui *ui = attract->ui;
	struct attraction_layout layout =
		attraction_layout_of(attraction, ui->exhibit, &ui->screen);

	attract->shown = *attraction;
	g_clear_pointer(&attract->still, still_destroy);
	if (layout.company == INVITATION_BESIDE && attraction->activity)
		attract->still = still_create(ui, attract->jobs, attract->activities, attraction);
	bar_finish(&attract->languages);
	bar_init_languages(&attract->languages, ui, &state->choices, Z_ATTRACT_LANGUAGES,
			   layout.language_shift, attract->handler);
	invitation_place(attract->invitation, attraction, now);
}

void attract_update(struct attract *attract, const struct chrome_state *state, moment now)
{
	if (state->attraction.number != attract->shown.number ||
	    state->attraction.activity != attract->shown.activity)
		show(attract, state, now);
	if (state->is_leaving) {
		struct attraction next =
			attraction_numbered(attract->activities, state->attraction.number + 1);

		invitation_leave_for(attract->invitation, &next, now);
	}
}

bool attract_has_still(const struct attract *attract, const struct attraction *attraction)
{
	return attract->shown.number == attraction->number && attract->still &&
	       !still_is_loading(attract->still);
}
