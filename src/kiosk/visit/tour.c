/* Takes a visit straight to each of its screens, for `vitrine check`. */
#include "kiosk/chrome/bar.h"
#include "kiosk/visit/parts.h"

void visit_set_style(struct visit *visit, int language, bool large_text)
{
	visit->state.choices.language = language;
	visit->state.choices.large_text = large_text;
	visit_settle(visit);
}

/* 0 for a sub-menu that visitors never see as a level of its own. */
static int count_menu_pages(const struct visit *visit, const struct submenu *submenu)
{
	const struct ui *ui = visit_ui(visit);
	struct menu_list list;

	if (visit->navigator.activities.count < 2)
		return 0;
	menu_list_init(&list, &visit->navigator.activities, submenu);

	bool is_own = !submenu || (list.submenu == submenu && !list.is_top);
	int count =
		is_own ? menu_grid_plan(ui, &list, bar_middle(ui, &visit->state.choices)).page_count
		       : 0;

	menu_list_finish(&list);
	return count;
}

static bool show_menu(struct visit *visit, int index)
{
	const struct exhibit *exhibit = visit->host.exhibit;

	for (int i = -1; i < exhibit->submenu_count; i++) {
		const struct submenu *submenu = i < 0 ? NULL : exhibit->submenus[i];
		int count = count_menu_pages(visit, submenu);

		if (index < count) {
			visit_attend(visit);
			visit_arrive(visit, navigator_menu(&visit->navigator, submenu));
			visit->state.page = index;
			visit_step(visit);
			return true;
		}
		index -= count;
	}
	return false;
}

const struct submenu *visit_submenu(const struct visit *visit)
{
	return visit->navigator.here.submenu;
}

static bool has_page(const struct visit *visit, enum visit_page page)
{
	bool has_list = visit->host.exhibit->language_count > 1 &&
			!bar_names_languages(visit_ui(visit), &visit->state.choices);

	return visit_can_play(visit) && (page != PAGE_LANGUAGES || has_list);
}

bool visit_show_page(struct visit *visit, enum visit_page page, int index)
{
	struct choices choices = visit->state.choices;
	bool was_attended = visit->is_attended;

	if (page == PAGE_MENU)
		return show_menu(visit, index);
	if (index || !has_page(visit, page))
		return false;
	visit->navigator.attraction_count = 0;
	(page == PAGE_ATTRACT ? visit_end : visit_attend)(visit);
	if (page != PAGE_ATTRACT && !was_attended)
		visit_arrive(visit, navigator_menu(&visit->navigator, NULL));
	if (page == PAGE_COUNTDOWN) {
		activity_host_narrate(&visit->host, NULL);
		visit->idle.last_seen -= visit->idle.timeout;
	}
	visit->state.choices = choices;
	visit->state.sheet = page == PAGE_LANGUAGES ? SHEET_LANGUAGES
			     : page == PAGE_ACCESS  ? SHEET_ACCESS
						    : SHEET_NONE;
	visit_step(visit);
	return true;
}
