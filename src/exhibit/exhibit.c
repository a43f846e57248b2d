#include "exhibit/exhibit.h"

#include "exhibit/names.h"

#include <string.h>

static bool is_named(const char *name, const char *folded)
{
	g_autofree char *own = name_fold(name);

	return strcmp(own, folded) == 0;
}

const struct submenu *exhibit_find_submenu(const struct exhibit *exhibit, const char *name)
{
	g_autofree char *folded = name_fold(name);

	for (int i = 0; i < exhibit->submenu_count; i++)
		if (is_named(exhibit->submenus[i]->name, folded))
			return exhibit->submenus[i];
	return NULL;
}

const struct activity *exhibit_find(const struct exhibit *exhibit, const char *name)
{
	g_autofree char *folded = name_fold(name);

	for (int i = 0; i < exhibit->activity_count; i++)
		if (is_named(exhibit->activities[i].name, folded))
			return &exhibit->activities[i];
	return NULL;
}

const struct object *activity_find(const struct activity *activity, const char *name)
{
	g_autofree char *folded = name_fold(name);

	for (int i = 0; i < activity->object_count; i++)
		if (is_named(activity->objects[i].name, folded))
			return &activity->objects[i];
	return NULL;
}
