#include "kiosk/tour.h"

#include "kiosk/menu/menu_grid.h"
#include "kiosk/visit/visit_state.h"

void kiosk_set_style(struct kiosk *kiosk, int language, bool large_text)
{
	struct visit *visit = kiosk_visit(kiosk);

	visit->state.choices.language = language;
	visit->state.choices.large_text = large_text;
	visit_settle(visit);
}

static int page_count(struct visit *visit, enum kiosk_page page)
{
	const struct activity_list *activities = &visit->activities;

	if (page == PAGE_MENU && activities->count > 1)
		return menu_grid_plan(chrome_stage(visit->chrome).ui, activities, false).page_count;
	if (page == PAGE_LANGUAGES && visit->exhibit->language_count < 2)
		return 0;
	return page != PAGE_MENU && activities->count;
}

static void show_visitors_page(struct visit *visit, enum kiosk_page page, int index)
{
	bool was_attended = visit->attended;

	visit_attend(visit);
	if (page == PAGE_MENU || !was_attended)
		visit_arrive(visit, visit_home(visit));
	visit->state.page = index;
	visit->state.sheet = page == PAGE_LANGUAGES ? SHEET_LANGUAGES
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
	struct choices choices = visit->state.choices;

	if (index >= page_count(visit, page))
		return false;
	visit->demonstration = 0;
	if (page == PAGE_ATTRACT)
		visit_end(visit);
	else
		show_visitors_page(visit, page, index);
	visit->state.choices = choices;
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
	return chrome_stage(kiosk_visit(kiosk)->chrome).ui;
}
