#include "kiosk/visit/menu_trail.h"

void menu_trail_clear(struct menu_trail *trail)
{
	g_clear_pointer(&trail->spots, g_array_unref);
}

void menu_trail_leave(struct menu_trail *trail, struct menu_spot spot)
{
	if (!trail->spots)
		trail->spots = g_array_new(FALSE, FALSE, sizeof spot);
	g_array_append_val(trail->spots, spot);
}

/* -1 if it is not on the trail. */
static int depth_of(const struct menu_trail *trail, struct destination destination)
{
	int count = trail->spots && destination.place == PLACE_MENU ? (int)trail->spots->len : 0;

	for (int i = 0; i < count; i++)
		if (g_array_index(trail->spots, struct menu_spot, i).submenu == destination.submenu)
			return i;
	return -1;
}

struct menu_spot menu_trail_find(const struct menu_trail *trail, struct destination destination)
{
	int depth = depth_of(trail, destination);

	return depth < 0 ? (struct menu_spot){0}
			 : g_array_index(trail->spots, struct menu_spot, depth);
}

void menu_trail_arrive(struct menu_trail *trail, struct destination destination)
{
	int depth = depth_of(trail, destination);

	if (depth >= 0)
		g_array_set_size(trail->spots, (guint)depth);
}
