#include "kiosk/tour.h"

#include "kiosk/menu_grid.h"
#include "kiosk/visit_state.h"

void kiosk_set_style(struct kiosk *kiosk, int language, bool large_text)
{
	struct visit *visit = kiosk_visit(kiosk);

	visit->outlook.choices.language = language;
	visit->outlook.choices.large_text = large_text;
	visit_settle(visit);
}

static int page_count(struct visit *visit, enum kiosk_page page)
{
	const struct roster *roster = &visit->roster;

	if (page == PAGE_MENU && roster->count > 1)
		return menu_grid_plan(shell_stage(visit->shell).ui, roster, false).page_count;
	if (page == PAGE_LANGUAGES && visit->exhibit->language_count < 2)
		return 0;
	return page != PAGE_MENU && roster->count;
}

static void show_visitors_page(struct visit *visit, enum kiosk_page page, int index)
{
	bool was_attended = visit->attended;

	visit_attend(visit);
	if (page == PAGE_MENU || !was_attended)
		visit_arrive(visit, visit_home(visit));
	visit->outlook.page = index;
	visit->outlook.sheet = page == PAGE_LANGUAGES ? SHEET_LANGUAGES
			       : page == PAGE_ACCESS  ? SHEET_ACCESS
						      : SHEET_NONE;
	if (page == PAGE_COUNTDOWN) {
		visit_narrate(visit, NULL);
		visit->last_seen -= visit_timeout(visit);
	}
}

bool kiosk_show_page(struct kiosk *kiosk, enum kiosk_page page, int index)
{
	struct visit *visit = kiosk_visit(kiosk);
	struct choices choices = visit->outlook.choices;

	if (index >= page_count(visit, page))
		return false;
	visit->demonstration = 0;
	if (page == PAGE_ATTRACT)
		visit_end(visit);
	else
		show_visitors_page(visit, page, index);
	visit->outlook.choices = choices;
	visit_step(visit);
	return true;
}

bool kiosk_open(struct kiosk *kiosk, const struct activity *activity, struct error *error)
{
	return visit_open(kiosk_visit(kiosk), activity->name, error);
}

void kiosk_attend(struct kiosk *kiosk)
{
	visit_attend(kiosk_visit(kiosk));
}

struct play *kiosk_play(struct kiosk *kiosk)
{
	return &kiosk_visit(kiosk)->play;
}

struct ui *kiosk_ui(struct kiosk *kiosk)
{
	return shell_stage(kiosk_visit(kiosk)->shell).ui;
}
