#include "ui/target_list.h"

#include "base/memory.h"

struct touch_target *target_list_add(struct target_list *list, struct touch_target target)
{
	if (!target.name && target.object)
		target.name = target.object->name;
	if (!target.at.x && !target.at.y)
		target.at = rect_centre(target.area);
	list->all = memory_reserve(list->all, &list->capacity, list->count + 1, sizeof target);
	list->all[list->count] = target;
	return &list->all[list->count++];
}

void target_list_finish(struct target_list *list)
{
	free(list->all);
	*list = (struct target_list){0};
}

/* `way` has the sign by which each axis counts. */
static int compare_places(const void *first, const void *second, void *way)
{
	const struct touch_target *a = first;
	const struct touch_target *b = second;
	struct point apart = point_subtract(rect_centre(a->area), rect_centre(b->area));
	int down = apart.y * ((struct point *)way)->y;
	int across = apart.x * ((struct point *)way)->x;

	return down ? down : across ? across : a->id - b->id;
}

void target_list_sort(struct target_list *list, int first, bool by_rows, bool right_to_left)
{
	struct point way = {right_to_left ? -1 : 1, by_rows};

	if (first < list->count)
		qsort_r(list->all + first, (size_t)(list->count - first), sizeof *list->all,
			compare_places, &way);
}
