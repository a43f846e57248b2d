/* Which files and folders are activities, what they are called, and which game each is. */
#include "exhibit/opening.h"

#include "exhibit/names.h"

#include <string.h>

void *names_lookup(GHashTable *by_name, const char *name)
{
	g_autofree char *folded = name_fold(name);
	void *found = g_hash_table_lookup(by_name, folded);

	return found ? found : g_hash_table_lookup(by_name, name_without_number(folded));
}

static const struct activity_kind *find_kind(const struct opening *opening, const char *name)
{
	const struct activity_kind *const *kind = opening->schema->kinds;

	while (*kind && g_ascii_strcasecmp((*kind)->name, name) != 0)
		kind++;
	return *kind;
}

char *opening_activity_name(const struct opening *opening, const struct entry *entry,
			    const struct activity_kind **kind)
{
	g_autofree char *stem = g_strdup(entry->stem);
	char *dot = strrchr(stem, '.');

	*kind = dot ? find_kind(opening, dot + 1) : NULL;
	if (*kind)
		*dot = '\0';
	return g_strdup(name_without_number(g_strstrip(stem)));
}

static void refuse_name(struct opening *opening, struct entry *entry, const char *name,
			const struct draft *earlier)
{
	if (earlier)
		ledger_problem(opening->ledger, "%s: both this and %s are named \"%s\": rename one",
			       entry->shown, earlier->entry->shown, name);
	else
		ledger_problem(opening->ledger,
			       "%s: the name \"exhibit\" stands for the whole exhibit: rename this",
			       entry->shown);
}

static void add_draft(struct opening *opening, struct entry *entry)
{
	const struct activity_kind *const *kinds = opening->schema->kinds;
	const struct activity_kind *kind;
	char *name = ledger_keep(opening->ledger, opening_activity_name(opening, entry, &kind));
	char *folded = ledger_keep(opening->ledger, name_fold(name));
	const struct draft *earlier = g_hash_table_lookup(opening->by_name, folded);

	if (earlier || strcmp(folded, "exhibit") == 0) {
		refuse_name(opening, entry, name, earlier);
		return;
	}

	struct draft *draft = draft_create(opening->vocabulary, entry, name);

	draft->activity.kind = kind ? kind : kinds[entry->kind != ENTRY_PICTURE && kinds[1]];
	g_ptr_array_add(opening->drafts, draft);
	g_hash_table_insert(opening->by_name, folded, draft);
}

static bool has_other_art_extension(const struct entry *entry)
{
	static const char *const others[] = {".gif", ".bmp", ".svg",  ".psd", ".xcf",
					     ".kra", ".ora", ".avif", ".jxl", ".pdf",
					     ".ai",  ".eps", NULL};
	const char *dot = strrchr(entry->file, '.');
	g_autofree char *extension = g_ascii_strdown(dot ? dot : "", -1);

	return entry->kind != ENTRY_FOLDER && g_strv_contains(others, extension);
}

/* Says why something that a curator may expect to see is not there. */
static void explain_left_out(struct opening *opening, struct entry *folder, int depth)
{
	GPtrArray *children = entry_children(folder, opening->ledger);

	for (guint i = 0; i < children->len; i++) {
		struct entry *entry = children->pdata[i];

		if (entry->file[0] == '_' || entry->claimed)
			continue;
		if (entry->kind == ENTRY_BAD_LINK)
			ledger_problem(
				opening->ledger,
				"%s: this is a link to something outside the exhibit's folder, or no ordinary file: put a copy here instead",
				entry->shown);
		else if (entry->kind == ENTRY_OPENRASTER && depth > 0)
			ledger_advise(opening->ledger,
				      "%s: this is left out: to play it, move it to the top folder",
				      entry->shown);
		else if (entry->kind == ENTRY_OTHER && has_other_art_extension(entry))
			ledger_advise(opening->ledger,
				      "%s: this is left out: to show it, export it as PNG or JPEG",
				      entry->shown);
		else if (entry->kind == ENTRY_FOLDER && depth < MAX_FOLDER_DEPTH)
			explain_left_out(opening, entry, depth + 1);
	}
}

/* A folder of sounds or fonts is nobody's mistake; an empty "litter.sort" is. */
static void check_empty_folder(struct opening *opening, struct entry *entry)
{
	const struct activity_kind *kind;

	g_free(opening_activity_name(opening, entry, &kind));
	if (kind && entry->kind == ENTRY_FOLDER && entry->file[0] != '_')
		ledger_problem(opening->ledger, "%s: this folder has no pictures: add some",
			       entry->shown);
}

static void choose_type(struct opening *opening, const struct heading *heading)
{
	const struct ini_entry *type = section_find(heading->section, "type");
	g_autofree char *name = type ? value_unquote(type->value) : NULL;
	const struct activity_kind *kind = type ? find_kind(opening, name) : NULL;

	/* The mistake is listed when the key is read with the others. */
	if (kind)
		heading->draft->activity.kind = kind;
	else if (type)
		heading->draft->broken = heading->draft->untyped = true;
}

void opening_find_activities(struct opening *opening)
{
	GPtrArray *children = entry_children(opening->root, opening->ledger);

	for (guint i = 0; i < children->len; i++) {
		if (!entry_is_art(children->pdata[i], opening->ledger)) {
			check_empty_folder(opening, children->pdata[i]);
		} else if (opening->drafts->len < MAX_ACTIVITIES) {
			add_draft(opening, children->pdata[i]);
		} else {
			ledger_problem(
				opening->ledger,
				"%s: this is past the limit of %d activities: move some away",
				((struct entry *)children->pdata[i])->shown, MAX_ACTIVITIES);
			break;
		}
	}
	explain_left_out(opening, opening->root, 0);
	for (guint i = 0; i < opening->headings->len; i++) {
		struct heading *heading = &g_array_index(opening->headings, struct heading, i);

		heading->draft = names_lookup(opening->by_name, heading->activity);
		if (heading->draft && !heading->object)
			choose_type(opening, heading);
	}
}
