#include "activities/sort/selection.h"

enum { LAPSE_SECONDS = 15 };

void selection_remove(struct selection *selection, int item)
{
	int kept = 0;

	for (int i = 0; i < selection->count; i++)
		if (selection->all[i].item != item)
			selection->all[kept++] = selection->all[i];
	selection->count = kept;
}

void selection_add(struct selection *selection, int item, moment now)
{
	selection_remove(selection, item);
	if (selection->count == MAX_SELECTED)
		selection_remove(selection, selection->all[0].item);
	for (int i = 0; i < selection->count; i++)
		selection->all[i].is_superseded = true;
	selection->all[selection->count++] = (struct selected_item){.item = item, .since = now};
}

bool selection_has(const struct selection *selection, int item)
{
	for (int i = 0; i < selection->count; i++)
		if (selection->all[i].item == item)
			return true;
	return false;
}

int selection_latest(const struct selection *selection)
{
	return selection->count ? selection->all[selection->count - 1].item : NOWHERE;
}

int selection_for_bin(const struct selection *selection, const struct sort_rules *rules, int bin)
{
	for (int i = selection->count; i-- > 0;)
		if (*sort_rules_entry(rules, selection->all[i].item, bin))
			return selection->all[i].item;
	return selection_latest(selection);
}

moment selection_lapse(struct selection *selection, moment now)
{
	while (selection->count && selection->all[0].is_superseded) {
		moment due = selection->all[0].since + seconds(LAPSE_SECONDS);

		if (now < due)
			return due;
		selection_remove(selection, selection->all[0].item);
	}
	return NEVER;
}
