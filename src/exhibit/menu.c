/* The menu's further pages, which come from folders such as "history.menu", and the activities that
 * the attract loop shows. */
#include "exhibit/loader.h"

#include "exhibit/names.h"

#include <string.h>

static void add_submenu(struct exhibit_loader *loader, struct entry *folder)
{
	g_autofree char *stem = g_strndup(folder->stem, strlen(folder->stem) - strlen(MENU_SUFFIX));
	const char *name =
		arena_keep(loader->arena, g_strdup(name_without_number(g_strstrip(stem))));
	char *folded = arena_keep(loader->arena, name_fold(name));
	const struct entry *earlier = g_hash_table_lookup(loader->menus_by_name, folded);

	folder->submenu = arena_allocate(loader->arena, 1, sizeof *folder->submenu);
	*folder->submenu = (struct submenu){
		.name = name,
		.parent = folder->parent->submenu,
		.settings = settings_create(loader->ini, loader->tables[SECTION_SUBMENU].keys, NULL,
					    name, name)};
	g_ptr_array_add(loader->menus, folder);
	if (earlier)
		entry_report(folder, SEVERITY_ERROR,
			     "both this and %s are named \"%s\": rename one", earlier->shown, name);
	else
		g_hash_table_insert(loader->menus_by_name, folded, folder);
}

static void list_page(struct exhibit_loader *loader, struct entry *folder)
{
	GPtrArray *children = entry_children(folder);

	for (guint i = 0; i < children->len; i++) {
		struct entry *entry = children->pdata[i];

		if (entry->is_menu) {
			add_submenu(loader, entry);
			list_page(loader, entry);
		} else {
			g_ptr_array_add(loader->entries, entry);
		}
	}
}

void loader_find_submenus(struct exhibit_loader *loader)
{
	list_page(loader, loader->root);
}

struct entry *loader_find_menu(const struct exhibit_loader *loader, const char *name)
{
	g_autofree char *folded = name_fold(name);

	if (g_str_has_suffix(folded, MENU_SUFFIX))
		folded[strlen(folded) - strlen(MENU_SUFFIX)] = '\0';
	return names_lookup(loader->menus_by_name, folded);
}

static void offer_menus(const struct exhibit_loader *loader, struct nearest *nearest)
{
	for (guint i = 0; i < loader->menus->len; i++)
		nearest_offer(nearest, ((struct entry *)loader->menus->pdata[i])->submenu->name);
}

static void reject(struct exhibit_loader *loader, const struct settings *settings, const char *key,
		   const char *reason, const struct nearest *nearest)
{
	g_autofree char *name = name_excerpt(nearest->wanted);
	g_autofree char *hint = nearest_hint(nearest);
	struct error error;

	settings_reject(settings, key, &error, "%s \"%s\"%s", reason, name, hint);
	findings_add(loader->findings, SEVERITY_ERROR, error.source, "%s", error.message);
}

static void follow_menu_key(struct exhibit_loader *loader, struct activity *activity)
{
	struct nearest nearest = {.wanted = settings_string(activity->settings, "menu")};
	const struct entry *folder =
		nearest.wanted ? loader_find_menu(loader, nearest.wanted) : NULL;

	if (folder) {
		activity->submenu = folder->submenu;
	} else if (nearest.wanted) {
		offer_menus(loader, &nearest);
		reject(loader, activity->settings, "menu",
		       "no folder that ends in " MENU_SUFFIX " is named", &nearest);
	}
}

void loader_arrange_menu(struct exhibit_loader *loader, struct activity *activities)
{
	struct exhibit *exhibit = loader->exhibit;
	const struct submenu **pages =
		arena_allocate(loader->arena, loader->menus->len, sizeof(void *));
	g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);

	for (int i = 0; i < exhibit->activity_count; i++) {
		follow_menu_key(loader, &activities[i]);
		for (const struct submenu *page = activities[i].submenu; page; page = page->parent)
			g_hash_table_add(used, (void *)page);
	}
	for (guint i = 0; i < loader->menus->len; i++) {
		const struct entry *folder = loader->menus->pdata[i];

		if (g_hash_table_contains(used, folder->submenu))
			pages[exhibit->submenu_count++] = folder->submenu;
		else
			entry_report(
				folder, SEVERITY_ADVICE,
				"this page of the menu has nothing to play: put activities in it, or remove it");
	}
	exhibit->submenus = pages;
}

static bool is_within(const struct activity *activity, const struct submenu *page)
{
	const struct submenu *own = activity->submenu;

	while (own && own != page)
		own = own->parent;
	return own == page;
}

/* Adds the activity of this name, or all that its page of the menu holds. */
static void add_attractions(struct exhibit_loader *loader, const char *name, GPtrArray *chosen)
{
	const struct exhibit *exhibit = loader->exhibit;
	const struct activity_builder *builder = names_lookup(loader->by_name, name);
	const struct entry *folder = builder ? NULL : loader_find_menu(loader, name);
	struct nearest nearest = {.wanted = name};

	for (int i = 0; i < exhibit->activity_count; i++) {
		const struct activity *activity = &exhibit->activities[i];
		bool is_named = builder ? activity->settings == builder->activity.settings
					: folder && is_within(activity, folder->submenu);

		if (is_named && !g_ptr_array_find(chosen, activity, NULL))
			g_ptr_array_add(chosen, (void *)activity);
	}
	if (builder || folder || g_ascii_strcasecmp(name, "none") == 0)
		return;
	for (int i = 0; i < exhibit->activity_count && !findings_are_full(loader->findings); i++)
		nearest_offer(&nearest, exhibit->activities[i].name);
	offer_menus(loader, &nearest);
	reject(loader, exhibit->settings, "attract", "no activity is named", &nearest);
}

/* A mistyped name shows nothing in its place: the curator wanted some things kept out. */
void loader_choose_attractions(struct exhibit_loader *loader)
{
	struct exhibit *exhibit = loader->exhibit;
	const char *const *names = settings_names(exhibit->settings, "attract");
	GPtrArray *chosen = g_ptr_array_new();

	for (int i = 0; !names && i < exhibit->activity_count; i++)
		g_ptr_array_add(chosen, (void *)&exhibit->activities[i]);
	for (; names && *names; names++)
		add_attractions(loader, *names, chosen);
	exhibit->attraction_count = (int)chosen->len;
	exhibit->attractions = arena_keep(loader->arena, g_ptr_array_free(chosen, FALSE));
}
