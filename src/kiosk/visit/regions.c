#include "kiosk/visit/regions.h"

#include "kiosk/visit/parts.h"
#include "ui/editing.h"

/* Beneath every panel. */
enum { Z_SCREEN = -3, Z_TARGETS, Z_ITEMS };

static void add_region(GArray *regions, struct region region)
{
	if (region.settings && !rect_is_empty(region.area))
		g_array_append_val(regions, region);
}

/* NULL unless the section takes a key of that name. */
static const char *key_named(const struct settings *settings, const char *name)
{
	const struct key *key;

	for (int i = 0; name && (key = settings_key(settings, i)); i++)
		if (strcmp(key->name, name) == 0)
			return key->name;
	return NULL;
}

/* A card of a pair has only its picture's name. */
static const struct object *object_of(const struct activity *activity,
				      const struct touch_target *target)
{
	for (int i = 0; !target->object && target->name && i < activity->object_count; i++)
		if (activity->objects[i].name == target->name)
			return &activity->objects[i];
	return target->object;
}

static struct region region_of_widget(const struct visit *visit, const struct touch_target *target)
{
	const struct exhibit *exhibit = visit->host.exhibit;
	const struct button_spec *button = ui_find_button(visit_ui(visit), target->id);
	const char *label = key_named(exhibit->labels, target->name);

	if (button && button->pressed == visit_obey && button->tag >= COMMAND_ITEM)
		return (struct region){.settings = menu_item_settings(menu_item_numbered(
					       exhibit, button->tag - COMMAND_ITEM)),
				       .area = target->area,
				       .z = Z_ITEMS};
	return (struct region){.settings = label ? exhibit->labels : NULL,
			       .key = label,
			       .area = target->area,
			       .z = Z_ITEMS};
}

static struct region region_of_target(const struct visit *visit, const struct touch_target *target)
{
	if (target->is_widget)
		return region_of_widget(visit, target);

	const struct object *object = object_of(visit->navigator.here.activity, target);

	if (!object)
		return (struct region){0};
	return (struct region){.settings = object->settings,
			       .key = key_named(object->settings, target->name),
			       .area = rect_is_empty(target->range) ? target->area : target->range,
			       .z = Z_TARGETS};
}

static struct region region_of_screen(const struct visit *visit)
{
	const struct destination *here = &visit->navigator.here;
	struct shell *shell = visit_shell(visit);
	struct region region = {.settings = visit->host.exhibit->settings,
				.area = rect_of(visit->parts.screen.size),
				.z = Z_SCREEN};

	if (here->place == PLACE_MENU && here->submenu)
		region.settings = here->submenu->settings;
	if (here->place != PLACE_GAME)
		return region;
	region.settings = here->activity->settings;

	struct whereabouts where = shell ? shell_whereabouts(shell) : (struct whereabouts){0};

	if (where.subject && where.fills_screen)
		region.settings = where.subject->settings;
	return region;
}

static void add_targets(struct visit *visit, GArray *regions)
{
	struct shell *shell = visit_shell(visit);
	struct target_list widgets = {0};

	chrome_list_targets(visit->chrome, &widgets);
	for (int i = 0; i < widgets.count; i++)
		add_region(regions, region_of_widget(visit, &widgets.all[i]));
	target_list_finish(&widgets);
	if (!shell || visit->state.sheet != SHEET_NONE)
		return;

	struct shown_card cards[MAX_CALLOUTS];

	for (int i = callouts_list_cards(shell->callouts, cards); i-- > 0;)
		add_region(regions, (struct region){.settings = cards[i].object->settings,
						    .area = cards[i].area,
						    .z = cards[i].z});

	const struct target_list *targets = shell_targets(shell);

	for (int i = 0; i < targets->count; i++)
		add_region(regions, region_of_target(visit, &targets->all[i]));
}

/* Notes, by the address of its words, where each text of a section comes from. */
static void note_texts(GHashTable *sources, const struct settings *settings, const char *language)
{
	const struct key *key;

	for (int i = 0; (key = settings_key(settings, i)); i++) {
		const char *words = key->kind == VALUE_TEXT
					    ? settings_text(settings, key->name, language)
					    : NULL;
		struct region source = {.settings = settings, .key = key->name};

		if (words)
			g_hash_table_insert(sources, (void *)words,
					    g_memdup2(&source, sizeof source));
	}
}

/* Only the sections that have some region already are looked through. */
static void add_texts(const struct visit *visit, GArray *regions)
{
	g_autoptr(GHashTable) sources = g_hash_table_new_full(NULL, NULL, NULL, g_free);
	g_autoptr(GArray) texts = ui_list_texts(visit_ui(visit));
	const struct exhibit *exhibit = visit->host.exhibit;
	const struct activity *activity = visit->navigator.here.activity;
	const char *language = activity_host_language(&visit->host);

	note_texts(sources, exhibit->settings, language);
	if (activity)
		note_texts(sources, activity->settings, language);
	for (guint i = 0; i < regions->len; i++)
		if (g_array_index(regions, struct region, i).settings != exhibit->labels)
			note_texts(sources, g_array_index(regions, struct region, i).settings,
				   language);
	for (guint i = 0; i < texts->len; i++) {
		const struct shown_text *text = &g_array_index(texts, struct shown_text, i);
		const struct region *source = g_hash_table_lookup(sources, text->words);

		if (source)
			add_region(regions, (struct region){.settings = source->settings,
							    .key = source->key,
							    .area = text->area,
							    .z = text->z});
	}
}

static gint compare_regions(gconstpointer first, gconstpointer second)
{
	const struct region *a = first;
	const struct region *b = second;

	return a->z != b->z ? b->z - a->z : !a->key - !b->key;
}

GArray *visit_list_regions(struct visit *visit)
{
	GArray *regions = g_array_new(FALSE, FALSE, sizeof(struct region));
	struct region screen = region_of_screen(visit);

	g_array_append_val(regions, screen);
	if (!visit->chrome || visit->state.curtained)
		return regions;
	if (visit->is_attended)
		add_targets(visit, regions);
	if (visit->state.sheet == SHEET_NONE)
		add_texts(visit, regions);
	g_array_sort(regions, compare_regions);
	return regions;
}

struct region visit_region_at(struct visit *visit, struct point at)
{
	g_autoptr(GArray) regions = visit_list_regions(visit);

	for (guint i = 0; i < regions->len; i++) {
		const struct region *region = &g_array_index(regions, struct region, i);

		if (region->z > Z_TARGETS && rect_contains(region->area, at))
			return *region;
	}

	const struct touch_target *target =
		visit->is_attended && visit->chrome && !visit->state.curtained
			? input_target_at(visit_input_scope(visit), at)
			: NULL;
	struct region reached = target ? region_of_target(visit, target) : (struct region){0};

	return reached.settings ? reached : region_of_screen(visit);
}
