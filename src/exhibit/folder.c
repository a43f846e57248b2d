#include "exhibit/folder.h"

#include "exhibit/exhibit.h"
#include "exhibit/names.h"
#include "exhibit/sources.h"
#include "media/text.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static struct entry *root_of(struct entry *entry)
{
	while (entry->parent)
		entry = entry->parent;
	return entry;
}

static bool link_stays_inside(struct entry *link)
{
	g_autofree char *target = realpath(link->path, NULL);
	const char *top = root_of(link)->path;

	return target && g_str_has_prefix(target, top) && target[strlen(top)] == '/';
}

/* A pipe or a device would hang whoever opened it, so it is treated as a broken link. */
static enum entry_kind kind_of(struct entry *entry, unsigned char type)
{
	struct stat file;

	if (type != DT_DIR && type != DT_REG) {
		if (!link_stays_inside(entry) || stat(entry->path, &file) != 0)
			return ENTRY_BAD_LINK;
		entry->is_link = g_file_test(entry->path, G_FILE_TEST_IS_SYMLINK);
		type = IFTODT(file.st_mode);
	}
	if (type != DT_REG)
		return type == DT_DIR ? ENTRY_FOLDER : ENTRY_BAD_LINK;
	if (picture_has_extension(entry->file))
		return ENTRY_PICTURE;
	if (name_ends_in(entry->file, FILM_ENDINGS))
		return ENTRY_FILM;
	if (name_ends_in(entry->file, RECORDING_ENDINGS))
		return ENTRY_RECORDING;
	if (name_ends_in(entry->file, SUBTITLE_ENDINGS))
		return ENTRY_SUBTITLES;
	return name_ends_in(entry->file, "ora psd psb") ? ENTRY_LAYERED : ENTRY_OTHER;
}

static void add_child(struct entry *folder, const struct dirent *found)
{
	struct arena *arena = folder->arena;
	struct entry *entry = arena_allocate(arena, 1, sizeof *entry);
	g_autofree char *name = name_of_file(found->d_name);
	const char *file = arena_keep_text(arena, name_without_marks(name));
	const char *dot = strrchr(file, '.');

	entry->parent = folder;
	entry->arena = arena;
	entry->findings = folder->findings;
	entry->file = file;
	entry->path = arena_keep_text(arena, g_build_filename(folder->path, found->d_name, NULL));
	entry->shown = arena_keep_text(arena, g_build_filename(folder->shown, file, NULL));
	entry->relative =
		arena_keep_text(arena, g_build_filename(folder->relative, found->d_name, NULL));
	entry->kind = kind_of(entry, found->d_type);

	size_t length = dot && entry->kind != ENTRY_FOLDER ? (size_t)(dot - file) : strlen(file);

	entry->stem = arena_keep_text(arena, g_strstrip(g_strndup(file, length)));
	entry->order = arena_keep_text(arena, name_fold(entry->stem));
	entry->is_menu = folder->is_menu && entry->kind == ENTRY_FOLDER && !entry->is_link &&
			 file[0] != '_' && g_str_has_suffix(entry->order, MENU_SUFFIX);
	g_ptr_array_add(folder->children, entry);
	g_hash_table_insert(root_of(folder)->by_path, (char *)entry->path, entry);
}

static int compare_entries(const void *first, const void *second)
{
	const struct entry *a = *(struct entry *const *)first;
	const struct entry *b = *(struct entry *const *)second;
	int order = name_compare(a->order, b->order);

	return order ? order : strcmp(a->path, b->path);
}

static struct listed_name listed_name_of(const struct entry *entry)
{
	bool is_folder = entry->kind == ENTRY_FOLDER;

	return (struct listed_name){.file = entry->file,
				    .stem = entry->order,
				    .is_folder = is_folder,
				    .may_be_export =
					    is_folder ? !entry->is_menu
						      : entry->kind == ENTRY_PICTURE ||
								name_ends_in(entry->file, "ora")};
}

static void mark_sources(struct entry *folder)
{
	struct entry **children = (struct entry **)folder->children->pdata;
	int count = (int)folder->children->len, first = 0;

	while (first < count && !name_may_be_source(children[first]->file))
		first++;
	if (first >= count)
		return;

	struct listed_name *names = g_new(struct listed_name, count);

	for (int i = 0; i < count; i++)
		names[i] = listed_name_of(children[i]);

	g_autofree int *exports =
		sources_find_exports(names, count, folder->is_menu ? NULL : folder->order);

	for (int i = first; i < count; i++)
		children[i]->is_source = exports[i] >= 0 && (!names[exports[i]].is_folder ||
							     entry_is_art(children[exports[i]]));
	g_free(names);
}

static bool list(struct entry *folder, struct error *error)
{
	int *listed = &root_of(folder)->listed;

	if (*listed > MAX_FILES) {
		folder->accounted_for = true;
		return true;
	}

	DIR *listing = opendir(folder->path);
	const struct dirent *found;

	if (!listing)
		return error_set(error, "cannot read the folder (%s): let everyone read it",
				 g_strerror(errno));
	while ((found = readdir(listing)) && ++*listed <= MAX_FILES)
		if (!name_is_junk(found->d_name))
			add_child(folder, found);
	closedir(listing);
	if (*listed > MAX_FILES) {
		g_ptr_array_set_size(folder->children, 0);
		return error_set(error, "the exhibit holds over %d files: move some away",
				 MAX_FILES);
	}
	g_ptr_array_sort(folder->children, compare_entries);
	mark_sources(folder);
	return true;
}

void entry_report(const struct entry *entry, enum severity severity, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);

	g_autofree char *text = g_strdup_vprintf(format, arguments);

	va_end(arguments);
	findings_add(entry->findings, severity, (struct source_location){.file = entry->relative},
		     "%s: %s", entry->shown, text);
}

GPtrArray *entry_children(struct entry *folder)
{
	struct error error;

	if (folder->children)
		return folder->children;

	folder->children = g_ptr_array_new_with_free_func((GDestroyNotify)entry_finish);
	if (folder->kind == ENTRY_FOLDER && !list(folder, &error)) {
		entry_report(folder, SEVERITY_ERROR, "%s", error.message);
		folder->accounted_for = true;
	}
	return folder->children;
}

GPtrArray *entry_font_styles(const struct entry *font)
{
	g_auto(GStrv) paths = font_styles(font->path);
	GPtrArray *beside = font->parent->children;
	GPtrArray *styles = g_ptr_array_new();

	for (guint i = 0; *paths && i < beside->len; i++)
		if (g_strv_contains((const char **)paths, ((struct entry *)beside->pdata[i])->path))
			g_ptr_array_add(styles, beside->pdata[i]);
	return styles;
}

static bool open_root(struct entry *root, const char *folder, struct error *error)
{
	root->path = arena_keep(root->arena, realpath(folder, NULL));
	if (!root->path)
		return error_set(error, "%s: give the name of a folder of pictures",
				 errno == ENOENT ? "no such folder" : g_strerror(errno));
	if (!g_file_test(root->path, G_FILE_TEST_IS_DIR))
		return error_set(error,
				 "this is a file: give the name of the folder that holds it");

	g_autofree char *name = g_path_get_basename(root->path);

	root->file = root->stem = arena_keep_text(root->arena, name_of_file(name));
	root->shown = root->relative = "";
	return list(root, error);
}

struct entry *folder_open(const char *folder, struct arena *arena, struct findings *findings,
			  struct error *error)
{
	struct entry *root = arena_allocate(arena, 1, sizeof *root);

	root->arena = arena;
	root->findings = findings;
	root->is_menu = true;
	root->by_path = g_hash_table_new(g_str_hash, g_str_equal);
	root->children = g_ptr_array_new_with_free_func((GDestroyNotify)entry_finish);
	if (open_root(root, folder, error))
		return root;
	error_locate(error, "%s", folder);
	entry_finish(root);
	return NULL;
}

void entry_finish(struct entry *entry)
{
	g_clear_pointer(&entry->by_path, g_hash_table_unref);
	g_clear_pointer(&entry->by_name, g_hash_table_unref);
	g_clear_pointer(&entry->children, g_ptr_array_unref);
}

/* Where "Fox.png" and "fox.png" are both there, each is found by its exact name. */
static struct entry *find_child(struct entry *folder, const char *name)
{
	GPtrArray *children = entry_children(folder);

	if (!folder->by_name) {
		folder->by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
		for (guint i = 0; i < children->len; i++) {
			struct entry *child = children->pdata[i];
			g_autofree char *folded = name_fold(child->file);

			if (!g_hash_table_contains(folder->by_name, folded))
				g_hash_table_insert(folder->by_name, g_steal_pointer(&folded),
						    child);
			g_hash_table_insert(folder->by_name, g_strdup(child->file), child);
		}
	}

	g_autofree char *folded = name_fold(name);
	struct entry *exact = g_hash_table_lookup(folder->by_name, name);

	return exact ? exact : g_hash_table_lookup(folder->by_name, folded);
}

static struct entry *find_beneath(struct entry *folder, const char *name, int depth)
{
	GPtrArray *children = entry_children(folder);
	struct entry *found = find_child(folder, name);

	for (guint i = 0; i < children->len && !found && depth > 0; i++)
		if (((struct entry *)children->pdata[i])->kind == ENTRY_FOLDER)
			found = find_beneath(children->pdata[i], name, depth - 1);
	return found;
}

static void describe_missing(struct entry *folder, const char *name, struct error *error)
{
	GPtrArray *children = entry_children(folder);
	struct nearest nearest = {.wanted = name};

	for (guint i = 0; i < children->len && !findings_are_full(folder->findings); i++)
		nearest_offer(&nearest, ((struct entry *)children->pdata[i])->file);

	struct entry *deeper =
		findings_are_full(folder->findings) ? NULL : find_beneath(folder, name, 2);
	g_autofree char *hint = nearest_hint(
		deeper ? &(struct nearest){.wanted = name, .found = deeper->shown} : &nearest);
	g_autofree char *missing = name_excerpt(name);

	error_describe(error, "there is no \"%s\" in %s%s", missing,
		       folder->parent ? folder->shown : "the exhibit's folder", hint);
}

/* With no `error`, it spends no time on suggestions. */
static struct entry *resolve_path(struct entry *at, char **components, struct error *error)
{
	for (; *components && at && at->kind != ENTRY_BAD_LINK; components++) {
		struct entry *from = at;

		if (strcmp(*components, "..") == 0)
			at = at->parent;
		else if (**components && strcmp(*components, ".") != 0 &&
			 !(at = find_child(from, *components))) {
			if (error)
				describe_missing(from, *components, error);
			return NULL;
		}
	}
	if (at && at->kind != ENTRY_BAD_LINK && at->kind != ENTRY_FOLDER)
		return at;
	if (error && at && at->kind == ENTRY_FOLDER)
		error_describe(error, "this is a folder: name a file");
	else if (error)
		error_describe(error,
			       "this leads outside the exhibit's folder: copy the file into it");
	return NULL;
}

struct entry *entry_find(struct entry *root, struct entry *near, const char *name,
			 struct error *error)
{
	g_auto(GStrv) components = g_strsplit_set(name, "/\\", -1);
	bool is_absolute = name[0] && (strchr("/\\", name[0]) || name[1] == ':');
	struct entry *found = is_absolute ? NULL : resolve_path(root, components, NULL);

	if (!found && !is_absolute)
		found = resolve_path(near, components, NULL);
	return found || !error ? found : resolve_path(is_absolute ? NULL : root, components, error);
}

struct entry *entry_at(struct entry *root, const char *path)
{
	return g_hash_table_lookup(root->by_path, path);
}

static int depth_of(const struct entry *entry)
{
	return entry->is_menu ? 0 : 1 + depth_of(entry->parent);
}

/* Photoshop's layer exports also start with an underscore if their prefix is empty. */
static bool is_named_aside(const struct entry *entry)
{
	struct export_name parts;

	return entry->file[0] == '_' &&
	       !(depth_of(entry) > 1 && name_split_export(entry->stem, &parts) &&
		 parts.prefix_length == 0);
}

bool entry_is_set_aside(const struct entry *entry)
{
	return entry->referenced || entry->is_source || is_named_aside(entry);
}

bool entry_is_too_deep(const struct entry *entry)
{
	return entry->kind == ENTRY_FOLDER && depth_of(entry) > MAX_FOLDER_DEPTH;
}

bool entry_is_art(struct entry *entry)
{
	if (entry_is_set_aside(entry) || entry->kind == ENTRY_OTHER ||
	    entry->kind == ENTRY_BAD_LINK || entry->kind == ENTRY_SUBTITLES ||
	    entry_is_playable(entry))
		return false;
	if (entry->kind != ENTRY_FOLDER)
		return entry->kind == ENTRY_PICTURE || depth_of(entry) == 1;
	if (entry_is_too_deep(entry))
		return false;

	GPtrArray *children = entry_children(entry);

	for (guint i = 0; i < children->len; i++)
		if (entry_is_art(children->pdata[i]))
			return true;
	return false;
}

void entry_collect(struct entry *entry, GPtrArray *pictures)
{
	if (is_named_aside(entry) || entry->is_source || entry_is_too_deep(entry) ||
	    pictures->len > MAX_PICTURES)
		return;
	if (entry->kind == ENTRY_PICTURE && !(entry->referenced && entry->is_photo))
		g_ptr_array_add(pictures, entry);
	for (guint i = 0; entry->kind == ENTRY_FOLDER && i < entry_children(entry)->len; i++)
		entry_collect(entry->children->pdata[i], pictures);
}

void entry_collect_films(struct entry *entry, GPtrArray *films)
{
	if (entry_is_set_aside(entry) || entry_is_too_deep(entry) || films->len > MAX_PICTURES)
		return;
	if (entry->kind == ENTRY_FILM)
		g_ptr_array_add(films, entry);
	for (guint i = 0; entry->kind == ENTRY_FOLDER && i < entry_children(entry)->len; i++)
		entry_collect_films(entry->children->pdata[i], films);
}

const char *entry_layer_name(const struct entry *entry)
{
	struct export_name parts;

	return name_without_number(name_split_export(entry->stem, &parts) ? parts.name
									  : entry->stem);
}

struct asset entry_asset(const struct entry *entry)
{
	return (struct asset){.medium = entry->kind == ENTRY_FILM        ? MEDIUM_FILM
					: entry->kind == ENTRY_RECORDING ? MEDIUM_RECORDING
									 : MEDIUM_PICTURE,
			      .name = entry_layer_name(entry),
			      .shown = entry->shown,
			      .path = entry->path,
			      .member = name_ends_in(entry->file, "ora") ? "mergedimage.png" : NULL,
			      .info = entry->info,
			      .source.file = entry->relative};
}

void entry_probe(struct entry *entry)
{
	struct asset asset = entry_asset(entry);
	struct error error;

	if (!asset_probe(&asset, NULL, &error))
		entry->failure = g_memdup2(&error, sizeof error);
	entry->info = asset.info;
}

struct subtitle_file entry_subtitles(const struct entry *entry)
{
	return (struct subtitle_file){
		.path = entry->path, .shown = entry->shown, .source.file = entry->relative};
}
