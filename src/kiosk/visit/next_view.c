#include "kiosk/visit/next_view.h"

#include "kiosk/chrome/bar.h"

enum { PATIENCE_MS = 150 };

static struct view_spec present_view(const struct next_view *next)
{
	bool is_game = next->state->place == PLACE_GAME;

	return (struct view_spec){.state = *next->state,
				  .activity = is_game ? next->navigator->here.activity : NULL};
}

/* False if no view is in prospect. */
static bool predict(const struct next_view *next, bool has_fade, struct view_spec *view)
{
	const struct navigator *navigator = next->navigator;

	*view = present_view(next);
	if (navigator->arrival != NEVER) {
		view->state.place = navigator->next.place;
		view->state.sheet = SHEET_NONE;
		view->state.submenu = navigator->next.submenu;
		view->state.page = next->next_page;
		view->activity = navigator->next.activity;
	} else if (view->activity && !navigator->shell) {
		return has_fade;
	} else if (next->is_countdown_near) {
		view->state.reset_at = 0;
	} else if (next->likely_command != NO_COMMAND) {
		chrome_state_obey(&view->state, next->likely_command);
	} else {
		return view->state.place == PLACE_MENU;
	}
	return true;
}

void next_view_expect_press(struct next_view *next, const struct ui *ui, int id)
{
	const struct button_spec *button = ui_find_button(ui, id);
	bool is_command = button && button->pressed == next->parts->handler.obey &&
			  button->tag > COMMAND_BACK && button->tag < COMMAND_ITEM;

	next->likely_command = is_command ? button->tag : NO_COMMAND;
}

/* A watcher must hear of every fault in the text, so for it all is drawn on the loop. */
void next_view_prepare(struct next_view *next, bool has_fade, moment now)
{
	const struct navigator *navigator = next->navigator;
	bool stays = navigator->arrival == NEVER && navigator_is_playing(navigator);
	struct random deals = navigator->deals;
	struct game_source game = {.art = navigator->loader.art,
				   .seed = stays ? navigator->shell->seed : random_next(&deals)};
	const struct art_request *request = &navigator->loader.request;
	struct view_spec view;

	if (next->parts->watcher.fault || !navigator->activities.count ||
	    !predict(next, has_fade, &view) || view.state.place == PLACE_ATTRACT)
		return;
	if (!view.activity ||
	    (game.art && view.activity == request->activity &&
	     rect_equal(request->room, bar_room(&request->screen, request->exhibit))))
		prerenderer_start(&next->prerenderer, next->parts, &view, game, now);
}

moment next_view_wait_end(const struct next_view *next, moment now)
{
	moment end = next->prerenderer.started + millis(PATIENCE_MS);

	return next->prerenderer.job && next->state->curtained && now < end ? end : 0;
}

void next_view_lend(struct next_view *next, const struct ui *ui)
{
	struct view_spec view = present_view(next);

	prerenderer_lend(&next->prerenderer, ui, &view);
}
