#include "kiosk/menu/menu_list.h"

#include "base/memory.h"

bool submenu_holds(const struct submenu *submenu, const struct activity *activity)
{
	const struct submenu *around = activity->submenu;

	while (around && around != submenu)
		around = around->parent;
	return around == submenu;
}

static int count_held(const struct activity_list *activities, const struct submenu *submenu)
{
	int count = 0;

	for (int i = 0; i < activities->count; i++)
		count += submenu_holds(submenu, activities->playable[i]);
	return count;
}

/* The innermost page that holds everything. */
static const struct submenu *top_of(const struct activity_list *activities)
{
	const struct submenu *top = activities->count ? activities->playable[0]->submenu : NULL;

	while (top && count_held(activities, top) < activities->count)
		top = top->parent;
	return top;
}

const struct submenu *menu_resolve(const struct activity_list *activities,
				   const struct submenu *wanted)
{
	while (wanted && !count_held(activities, wanted))
		wanted = wanted->parent;
	return count_held(activities, wanted) == activities->count ? top_of(activities) : wanted;
}

/* The card on this page that leads to an activity which the page holds. */
static struct menu_item item_towards(const struct submenu *page, const struct activity *activity)
{
	const struct submenu *submenu = activity->submenu;

	if (submenu == page)
		return (struct menu_item){.activity = activity};
	while (submenu->parent != page)
		submenu = submenu->parent;
	return (struct menu_item){.submenu = submenu};
}

static bool lists_submenu(const struct menu_list *list, const struct submenu *submenu)
{
	for (int i = list->count; submenu && i-- > 0;)
		if (list->items[i].submenu == submenu)
			return true;
	return false;
}

void menu_list_init(struct menu_list *list, const struct activity_list *activities,
		    const struct submenu *wanted)
{
	const struct submenu *page = menu_resolve(activities, wanted);

	*list = (struct menu_list){.submenu = page,
				   .is_top = page == top_of(activities),
				   .items = memory_create(activities->count, sizeof *list->items)};
	for (int i = 0; i < activities->count; i++) {
		if (!submenu_holds(page, activities->playable[i]))
			continue;

		struct menu_item item = item_towards(page, activities->playable[i]);

		if (!lists_submenu(list, item.submenu))
			list->items[list->count++] = item;
	}
}

void menu_list_finish(struct menu_list *list)
{
	free(list->items);
	*list = (struct menu_list){0};
}

int menu_item_number(const struct exhibit *exhibit, struct menu_item item)
{
	int index = 0;

	if (item.activity)
		return (int)(item.activity - exhibit->activities);
	while (exhibit->submenus[index] != item.submenu)
		index++;
	return exhibit->activity_count + index;
}

struct menu_item menu_item_numbered(const struct exhibit *exhibit, int number)
{
	if (number < exhibit->activity_count)
		return (struct menu_item){.activity = &exhibit->activities[number]};
	return (struct menu_item){.submenu = exhibit->submenus[number - exhibit->activity_count]};
}
