#include "kiosk/activity_list.h"

#include "base/log.h"
#include "base/memory.h"

#include <glib.h>
#include <stdlib.h>

enum { REASONS_SHOWN = 5, NAMES_SHOWN = 12 };

static void list_playable(struct activity_list *activities)
{
	activities->count = 0;
	for (int i = 0; i < activities->exhibit->activity_count; i++)
		if (!activities->entries[i].fault)
			activities->playable[activities->count++] =
				&activities->exhibit->activities[i];
}

void activity_list_init(struct activity_list *activities, const struct exhibit *exhibit,
			const struct exhibit_watcher *watcher)
{
	activities->exhibit = exhibit;
	activities->watcher = watcher;
	activities->playable = memory_create(exhibit->activity_count, sizeof *activities->playable);
	activities->entries = memory_create(exhibit->activity_count, sizeof *activities->entries);
	list_playable(activities);
}

void activity_list_finish(struct activity_list *activities)
{
	for (int i = 0; i < activities->exhibit->activity_count; i++)
		g_free(activities->entries[i].fault);
	free(activities->entries);
	free(activities->playable);
}

static struct activity_list_entry *entry_of(const struct activity_list *activities,
					    const struct activity *activity)
{
	return &activities->entries[activity - activities->exhibit->activities];
}

const char *activity_list_fault(const struct activity_list *activities,
				const struct activity *activity)
{
	return entry_of(activities, activity)->fault;
}

void activity_list_note_loading(struct activity_list *activities, const struct activity *activity,
				enum art_use use)
{
	unsigned *uses = &entry_of(activities, activity)->uses;

	if (!(*uses & use) && activities->watcher->loading)
		activities->watcher->loading(activities->watcher->data, activities->exhibit);
	*uses |= use;
}

void activity_list_remove(struct activity_list *activities, const struct activity *activity,
			  const struct error *why)
{
	if (activity_list_fault(activities, activity))
		return;
	log_line("%s; \"%s\" is left out", why->message, activity->name);
	entry_of(activities, activity)->fault = g_strdup(why->message);
	entry_of(activities, activity)->lacks_memory = why->lacks_memory;
	list_playable(activities);
	if ((!why->lacks_memory || !activities->count) && activities->watcher->spoiled)
		activities->watcher->spoiled(activities->watcher->data, activities->exhibit);
}

void activity_list_restore(struct activity_list *activities)
{
	for (int i = 0; i < activities->exhibit->activity_count; i++)
		if (activities->entries[i].lacks_memory)
			g_clear_pointer(&activities->entries[i].fault, g_free);
	list_playable(activities);
}

bool activity_list_reject_name(const struct activity_list *activities, const char *name,
			       struct error *error)
{
	g_autoptr(GString) names = g_string_new(NULL);

	for (int i = 0; i < int_min(activities->count, NAMES_SHOWN); i++)
		g_string_append_printf(names, "%s%s", i ? ", " : "", activities->playable[i]->name);
	return error_set(error, "no activity named \"%s\" can play: %s%s%s", name,
			 activities->count ? "expected one of " : "the exhibit has none",
			 names->str, activities->count > NAMES_SHOWN ? "..." : "");
}

static void add_reason(GString *reasons, int *count, const char *reason)
{
	if (reason && ++*count <= REASONS_SHOWN)
		g_string_append_printf(reasons, "%s%s", *count > 1 ? "\n" : "", reason);
}

char *activity_list_explain(const struct activity_list *activities)
{
	const struct exhibit *exhibit = activities->exhibit;
	g_autoptr(GString) reasons = g_string_new(NULL);
	int count = 0;

	for (int i = 0; i < exhibit->activity_count; i++)
		add_reason(reasons, &count, activities->entries[i].fault);
	for (int i = 0; i < exhibit->problem_count; i++)
		add_reason(reasons, &count, exhibit->problems[i]);
	if (count > REASONS_SHOWN)
		g_string_append_printf(reasons, "\n“vitrine check” lists %d more.",
				       count - REASONS_SHOWN);
	return g_utf8_make_valid(reasons->str, -1);
}
