/* Every file is played, named by a key, known junk, or listed here with a remedy. */
#include "exhibit/opening.h"

#include "exhibit/remedies.h"

#include <stdlib.h>
#include <string.h>

enum {
	MOST_LINES = 3,  /* for one remedy; more files than this share a line */
	MOST_NAMES = 30, /* in that line */
	MOST_READ = 100, /* files that are opened to see what they are */
};

/* What becomes of the pictures in a folder. */
enum folder_use { PLACE_PLAYED, PLACE_SET_ASIDE, PLACE_TOO_DEEP };

struct strays {
	struct opening *opening;
	GHashTable *by_remedy; /* arrays of entries, with those of one folder together */
	GHashTable *linked;    /* the paths that links lead to */
	int reads_left;
};

static void add_stray(struct strays *strays, struct entry *entry, const char *remedy)
{
	GPtrArray *alike = g_hash_table_lookup(strays->by_remedy, remedy);

	if (!alike) {
		alike = g_ptr_array_new();
		g_hash_table_insert(strays->by_remedy, (char *)remedy, alike);
	}
	g_ptr_array_add(alike, entry);
}

static const char *picture_remedy(const struct entry *file, enum folder_use place)
{
	if (place == PLACE_SET_ASIDE)
		return "what starts with _ is shown only when a key names it: name it in " INI_NAME
		       ", as with \"photo = \", or rename it to play it, or move it away";
	if (file->kind == ENTRY_OPENRASTER)
		return "an OpenRaster file plays only from the top folder: move it there";
	return "pictures over three folders deep are not played: move them up";
}

/* With no real one, visitors would get none of the curator's words. */
static void note_misnamed_ini(struct strays *strays, struct entry *file, enum folder_use place)
{
	struct opening *opening = strays->opening;

	if (opening->exhibit->has_ini || place == PLACE_SET_ASIDE) {
		add_stray(
			strays, file,
			"only " INI_NAME
			" in the top folder is read: copy any newer words into that, and move this away");
		return;
	}
	opening->exhibit->harmless_count++;
	ledger_problem(opening->ledger,
		       "%s: this file is not read: save it as plain text, named " INI_NAME "%s",
		       file->shown, file->parent->parent ? ", in the top folder" : "");
}

static void note_other_file(struct strays *strays, struct entry *file, enum folder_use place)
{
	const char *const *keys = (const char *const *)strays->opening->keys->pdata;

	if (seems_to_be_ini(file, keys, &strays->reads_left))
		note_misnamed_ini(strays, file, place);
	else
		add_stray(strays, file, remedy_for_file(file, &strays->reads_left));
}

static void note_bad_link(struct strays *strays, struct entry *link, enum folder_use place)
{
	static const char remedy[] =
		"this is a link to something outside the exhibit's folder, or no ordinary file: put a copy here instead";

	if (place == PLACE_PLAYED)
		ledger_problem(strays->opening->ledger, "%s: %s", link->shown, remedy);
	else
		add_stray(strays, link, remedy);
}

/* A kiosk leaves these on a stick, whose top folder may be the exhibit's. */
static bool is_from_kiosk(const struct entry *file)
{
	return g_ascii_strcasecmp(file->file, "vitrine-key.txt") == 0 ||
	       g_ascii_strcasecmp(file->file, "vitrine-report.txt") == 0;
}

static void note_file(struct strays *strays, struct entry *file, enum folder_use place)
{
	if (file->accounted || is_from_kiosk(file))
		return;
	if (file->kind == ENTRY_BAD_LINK)
		note_bad_link(strays, file, place);
	else if (file->kind == ENTRY_OTHER)
		note_other_file(strays, file, place);
	else if (place != PLACE_PLAYED || !entry_is_art(file, strays->opening->ledger))
		add_stray(strays, file, picture_remedy(file, place));
}

static enum folder_use place_of(const struct entry *entry, enum folder_use around)
{
	if (entry_is_set_aside(entry))
		return PLACE_SET_ASIDE;
	return around == PLACE_PLAYED && entry_is_too_deep(entry) ? PLACE_TOO_DEEP : around;
}

static bool is_empty_folder(struct strays *strays, struct entry *entry)
{
	return entry->kind == ENTRY_FOLDER && !entry->is_link &&
	       !entry_children(entry, strays->opening->ledger)->len;
}

/* What a link leads to is inside the exhibit too, and following it might never end. */
static void walk(struct strays *strays, struct entry *folder, enum folder_use around)
{
	GPtrArray *children = entry_children(folder, strays->opening->ledger);

	for (guint i = 0; i < children->len; i++) {
		struct entry *entry = children->pdata[i];
		char *target = entry->is_link ? realpath(entry->path, NULL) : NULL;

		if (target)
			g_hash_table_add(strays->linked, target);
		if (entry->kind != ENTRY_FOLDER)
			note_file(strays, entry, place_of(entry, around));
		else if (is_empty_folder(strays, entry) && !entry->accounted)
			add_stray(
				strays, entry,
				"an empty folder shows nothing: put pictures in it, or remove it");
	}
	for (guint i = 0; i < children->len; i++) {
		struct entry *entry = children->pdata[i];

		if (entry->kind == ENTRY_FOLDER && !entry->is_link)
			walk(strays, entry, place_of(entry, around));
	}
}

static bool is_reached_by_link(const struct strays *strays, const struct entry *entry)
{
	while (entry && !g_hash_table_contains(strays->linked, entry->path))
		entry = entry->parent;
	return entry;
}

/* If there are too many to name, each folder's first stands for the rest. */
static char *list_names(struct entry **entries, guint count)
{
	GString *names = g_string_new(NULL);
	guint next = 0;

	for (int named = 0; next < count && named < MOST_NAMES; named++) {
		guint first = next++;

		while (count > MOST_NAMES && next < count &&
		       entries[next]->parent == entries[first]->parent)
			next++;
		g_string_append_printf(names, "%s%s", named ? ", " : "", entries[first]->shown);
		if (next > first + 1)
			g_string_append_printf(names, " and %u more beside it", next - first - 1);
	}
	if (next < count)
		g_string_append_printf(names, " and %u more elsewhere", count - next);
	return g_string_free(names, FALSE);
}

static void advise(void *remedy, void *alike, void *data)
{
	const struct strays *strays = data;
	struct entry **entries = (struct entry **)((GPtrArray *)alike)->pdata;
	guint count = 0;

	for (guint i = 0; i < ((GPtrArray *)alike)->len; i++)
		if (!is_reached_by_link(strays, entries[i]))
			entries[count++] = entries[i];
	for (guint i = 0, each = count > MOST_LINES ? count : 1; i < count; i += each) {
		g_autofree char *names = list_names(entries + i, each);

		ledger_advise(strays->opening->ledger, "%s" LEFT_OUT "%s", names, (char *)remedy);
	}
}

void opening_list_strays(struct opening *opening)
{
	g_autoptr(GHashTable) by_remedy =
		g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
	g_autoptr(GHashTable) linked = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
	struct strays strays = {opening, by_remedy, linked, MOST_READ};

	walk(&strays, opening->root, PLACE_PLAYED);
	g_hash_table_foreach(by_remedy, advise, &strays);
}
