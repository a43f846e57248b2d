#include "activities/sort/parts.h"

#include "exhibit/names.h"

#include "base/memory.h"

#include <glib.h>

static bool names_bins(const struct object *object)
{
	return settings_has(object->settings, "bins");
}

bool *sort_find_bins(const struct activity *activity)
{
	bool *is_bin = memory_create((size_t)activity->object_count, sizeof *is_bin);

	for (int i = 0; i < activity->piece_count; i++)
		if (activity->pieces[i].group)
			is_bin[activity->pieces[i].group->index] = true;
		else if (activity->pieces[i].object->has_folder)
			is_bin[activity->pieces[i].object->index] = true;
	for (int i = 0; i < activity->object_count; i++) {
		const char *const *names = settings_names(activity->objects[i].settings, "bins");

		for (; names && *names; names++) {
			const struct object *bin = activity_find(activity, *names);

			if (bin)
				is_bin[bin->index] = true;
		}
	}
	return is_bin;
}

/* Separate pictures that happen to be of one size look like layers, but have no background. */
enum sort_form sort_form_of(const struct activity *activity)
{
	const struct object *bottom = activity->pieces[0].object;
	g_autofree bool *is_bin = sort_find_bins(activity);

	if (activity->loose || is_bin[bottom->index] || names_bins(bottom))
		return SORT_LOOSE;
	for (int i = 0; i < activity->object_count; i++)
		if (is_bin[i])
			return SORT_PAINTED;
	return SORT_SHADOWS;
}

bool sort_is_backdrop(const struct piece *piece)
{
	const struct object *object = piece->object;

	if (piece->group || names_bins(object))
		return false;
	return object->role != ROLE_OBJECT || !g_ascii_strcasecmp(object->name, "background");
}

bool sort_is_loose(const struct activity *as_layers, const bool *piece_is_folder)
{
	for (int i = 0; i < as_layers->piece_count; i++)
		if (piece_is_folder[i] ||
		    !size_equal(as_layers->pieces[i].frames->info.size, as_layers->canvas))
			return true;
	return false;
}

static bool refuse_bin_name(const struct activity *activity, const struct object *item,
			    const char *name, struct error *error)
{
	struct nearest nearest = {.wanted = name};

	for (int i = 0; i < activity->object_count; i++)
		nearest_offer(&nearest, activity->objects[i].name);

	g_autofree char *hint = nearest_hint(&nearest);

	return settings_reject(
		item->settings, "bins", error, "there is no bin called \"%.80s\"%s", name,
		nearest_is_close(&nearest) ? hint : "; give the name of a bin's folder or picture");
}

static bool check_bin_names(const struct activity *activity, const struct object *item,
			    struct error *error)
{
	const char *const *names = settings_names(item->settings, "bins");

	for (; names && *names; names++) {
		const struct object *bin = activity_find(activity, *names);

		if (!bin)
			return refuse_bin_name(activity, item, *names, error);
		if (names_bins(bin))
			return settings_reject(
				item->settings, "bins", error,
				"\"%s\" is an item, with bins of its own; give the name of a bin's folder or picture",
				bin->name);
	}
	return true;
}

static bool check_loose(const struct activity *activity, struct error *error)
{
	g_autofree bool *is_bin = sort_find_bins(activity);
	bool has_items = false;

	for (int i = 0; i < activity->piece_count; i++) {
		const struct piece *piece = &activity->pieces[i];
		bool is_item = piece->group || names_bins(piece->object);

		if (!is_item && !is_bin[piece->object->index] && !sort_is_backdrop(piece))
			return error_set(
				error,
				"%s belongs to no bin: move it into its bin's folder, or name it after the folder that it stands for (or, if these are layers, export them all at the full size of the canvas)",
				piece->frames->shown);
		has_items |= is_item;
	}
	return has_items ||
	       error_set(
		       error,
		       "there is nothing to sort; make a folder for each bin, with its items' pictures in it");
}

bool sort_check(const struct activity *activity, struct error *error)
{
	bool has_objects = false;

	for (int i = 0; i < activity->object_count; i++) {
		if (!check_bin_names(activity, &activity->objects[i], error))
			return false;
		has_objects |= activity->objects[i].role == ROLE_OBJECT ||
			       names_bins(&activity->objects[i]);
	}
	if (sort_form_of(activity) == SORT_LOOSE)
		return check_loose(activity, error);
	return has_objects ||
	       error_set(
		       error,
		       "there is nothing to sort; make a folder for each bin, with its items' pictures in it, or add a layer for each item above the background");
}

const struct key sort_keys[] = {REACH_KEY, {0}};

/* clang-format off */
const struct key sort_object_keys[] = {
	{.name = "bins", .kind = VALUE_NAMES,
	 .help = "The bins that take this item, besides that of its folder",
	 .example = "glass, metal"},
	{.name = "wrong", .kind = VALUE_TEXT, .default_note = "built in",
	 .help = "What visitors are told when they put this item in the wrong place",
	 .example = "Look again: it is made of glass."},
	THRESHOLD_KEY,
	FILM_KEY,
	{0},
};
/* clang-format on */
