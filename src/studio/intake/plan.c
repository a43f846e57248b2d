#include "studio/intake/plan.h"

#include "exhibit/ini.h"
#include "exhibit/names.h"
#include "kiosk/kiosk.h"
#include "studio/draft/descriptions.h"
#include "studio/draft/disk.h"
#include "studio/draft/filenames.h"
#include "studio/draft/keys.h"
#include "studio/intake/take_in.h"
#include "update/unpacking.h"

#include <inttypes.h>

enum { SAMPLES = 4, MOST_LEFT_OUT = 100 };

void arrival_plan_destroy(struct arrival_plan *plan)
{
	if (!plan)
		return;
	g_free(plan->folder);
	g_free(plan->ini);
	survey_unref(plan->seen);
	g_clear_pointer(&plan->words, g_variant_unref);
	g_ptr_array_unref(plan->left_out);
	g_hash_table_unref(plan->companions);
	g_hash_table_unref(plan->endings);
	g_free(plan);
}

static bool is_companion(const struct arrival_plan *plan, const struct surveyed_file *file)
{
	return g_hash_table_contains(plan->endings, file);
}

/* Subtitles follow what plays, and sources the rest. To g_free. */
static char *leader_key(const struct surveyed_file *file, const char *name, bool plays)
{
	g_autofree char *folder = disk_parent_of(file->path);
	g_autofree char *folded = name_fold(name);

	return g_strdup_printf("%d/%s/%s", plays, folder, folded);
}

static void find_leader(struct arrival_plan *plan, GHashTable *leaders,
			const struct surveyed_file *file)
{
	const char *name = name_without_number(disk_name_of(file->path));
	g_autofree char *start = g_strdup(name);
	void *leader = NULL;

	for (char *dot; !leader && (dot = strrchr(start, '.'));) {
		*dot = '\0';

		g_autofree char *key = leader_key(file, start, file->type == FILE_SUBTITLES);

		leader = g_hash_table_lookup(leaders, key);
	}
	if (!leader)
		return;
	if (!g_hash_table_contains(plan->companions, leader))
		g_hash_table_insert(plan->companions, leader, g_ptr_array_new());
	g_ptr_array_add(g_hash_table_lookup(plan->companions, leader), (void *)file);
	g_hash_table_insert(plan->endings, (void *)file, (char *)name + strlen(start));
}

/* Subtitles count even in a language that the exhibit has yet to get. */
static void find_companions(struct arrival_plan *plan)
{
	g_autoptr(GHashTable) leaders =
		g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	struct surveyed_file *files = plan->seen->files, *end = files + plan->seen->file_count;

	for (struct surveyed_file *file = files; file < end; file++) {
		bool plays = file->type == FILE_FILM || file->type == FILE_SOUND;
		g_auto(filename_parts) parts = filename_split_surveyed(file);
		g_autofree char *stem = g_strconcat(parts.name, parts.suffix, NULL);

		if (!plays && !file->owner)
			continue;
		g_hash_table_replace(leaders, leader_key(file, parts.name, plays), file);
		g_hash_table_replace(leaders, leader_key(file, stem, plays), file);
	}
	for (const struct surveyed_file *file = files; file < end; file++)
		if (!file->owner && !file->is_named && file->rank < 0 &&
		    (file->type == FILE_SUBTITLES ||
		     (file->is_used && (file->type == FILE_PICTURE || file->type == FILE_LAYERED ||
					file->type == FILE_OTHER))))
			find_leader(plan, leaders, file);
}

static bool is_useless(const struct surveyed_file *file)
{
	return file && file->type == FILE_OTHER && !file->is_used;
}

/* The reader's own remedy, unless that is to edit exhibit.ini. To g_free. */
static char *explain_useless(const struct finding *finding)
{
	const char *end = strstr(finding->message, LEFT_OUT);

	if (!end)
		return g_strdup(finding->message);

	const char *remedy = end + strlen(LEFT_OUT);

	if (name_ends_in(finding->source.file, "xlsx csv tsv"))
		remedy = "a spreadsheet is imported by itself: add it once the pictures are in";
	else if (name_ends_in(finding->source.file, "xmp"))
		remedy =
			"its words are offered, but not its edits: export an edited photograph as JPEG";
	else if (strstr(remedy, INI_NAME))
		remedy =
			"documents are not shown: paste any words into the forms, and export pages as "
			"PNG or JPEG";
	return g_strdup_printf("%.*s: %s", (int)(end - finding->message), finding->message, remedy);
}

static void remove_useless(struct arrival_plan *plan)
{
	const struct survey *seen = plan->seen;

	for (guint i = 0; i < seen->findings.list->len; i++) {
		const struct finding *finding = findings_at(&seen->findings, i);

		if (is_useless(survey_find_file(seen, finding->source.file)))
			g_ptr_array_add(plan->left_out, explain_useless(finding));
	}
	for (int i = 0; i < seen->file_count; i++) {
		g_autofree char *path = g_build_filename(plan->folder, seen->files[i].path, NULL);

		if (is_useless(&seen->files[i]))
			unlink(path);
	}
}

static bool read_folder(struct arrival_plan *plan, const char *ini_name, const char *languages,
			struct error *error)
{
	g_autofree char *ini_path = g_build_filename(plan->folder, ini_name, NULL);

	plan->has_ini = *ini_name;
	if (plan->has_ini && !ini_load(ini_path, &plan->ini, error))
		return error_prefix(error, INI_NAME);
	if (!plan->ini)
		plan->ini = g_strdup_printf("[exhibit]\nlanguages = %s\n", languages);
	plan->seen = survey_take(plan->folder, plan->ini, 0);
	if (plan->seen->problem)
		return error_set(error, "%s", plan->seen->problem);
	find_companions(plan);
	if (!plan->has_ini) {
		plan->words = survey_words(plan->folder, plan->ini, "exhibit", &(struct error){0});
		remove_useless(plan);
	}
	return true;
}

struct arrival_plan *arrival_plan_make(struct http_request *request, const char *folder,
				       int64_t room, const char *languages)
{
	g_autofree char *number = g_strdup_printf("%" PRId64, room);
	g_autoptr(GVariant) unpacked = take_in_run(
		request, (const char *[]){"take-in", "files", folder, number, NULL}, UNPACKED);
	g_autofree const char **left_out = NULL;
	const char *top, *ini_name;
	gboolean is_exhibit;
	struct error error;

	if (!unpacked)
		return NULL;
	g_variant_get(unpacked, "(^&ay^&ayb^a&s)", &top, &ini_name, &is_exhibit, &left_out);

	struct arrival_plan *plan = g_new(struct arrival_plan, 1);

	*plan = (struct arrival_plan){.folder = g_build_filename(folder, top, NULL),
				      .is_exhibit = is_exhibit,
				      .left_out = g_ptr_array_new_with_free_func(g_free),
				      .companions = g_hash_table_new_full(
					      NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
				      .endings = g_hash_table_new(NULL, NULL)};
	for (const char **line = left_out; *line; line++)
		g_ptr_array_add(plan->left_out, g_strdup(*line));
	if (read_folder(plan, ini_name, languages, &error))
		return plan;
	http_refuse(request, HTTP_UNPROCESSABLE, "That cannot be added: %s.", error.message);
	arrival_plan_destroy(plan);
	return NULL;
}

/* What a folder holds comes straight after it. */
static const struct surveyed_file *end_of(const struct survey *seen,
					  const struct surveyed_file *item)
{
	const struct surveyed_file *end = item + 1;

	while (end < seen->files + seen->file_count && disk_path_is_within(end->path, item->path))
		end++;
	return end;
}

static bool holds_anything(const struct survey *seen, const struct surveyed_file *item)
{
	for (const struct surveyed_file *file = item, *end = end_of(seen, item); file < end; file++)
		if (file->type != FILE_FOLDER && file->type != FILE_OTHER)
			return true;
	return false;
}

GPtrArray *arrival_plan_items(const struct arrival_plan *plan)
{
	const struct survey *seen = plan->seen;
	GPtrArray *items = g_ptr_array_new();

	for (const struct surveyed_file *file = seen->files;
	     !plan->has_ini && file < seen->files + seen->file_count; file = end_of(seen, file))
		if (!is_companion(plan, file) && holds_anything(seen, file))
			g_ptr_array_add(items, (void *)file);
	return items;
}

static bool is_shown(const struct surveyed_file *file)
{
	return file->type == FILE_PICTURE || file->type == FILE_LAYERED || file->type == FILE_FILM;
}

GPtrArray *arrival_plan_members(const struct arrival_plan *plan, const struct surveyed_file *item)
{
	GPtrArray *members = g_ptr_array_new();

	for (const struct surveyed_file *file = item, *end = end_of(plan->seen, item); file < end;
	     file++)
		if (is_shown(file) && !is_companion(plan, file))
			g_ptr_array_add(members, (void *)file);
	return members;
}

bool arrival_plan_suits(const struct surveyed_file *item, const struct activity_kind *kind)
{
	bool could_play = is_shown(item) || item->type == FILE_SOUND ||
			  (item->type == FILE_FOLDER && item->owner);

	return kind && could_play && kind_suits(kind, &(struct part){.file = item});
}

/* Pictures that fail as layers, being of different sizes, can still be a gallery. */
const struct activity_kind *arrival_plan_kind(const struct surveyed_file *item)
{
	const struct activity_kind *const *kind = kiosk_schema()->kinds;

	if (!item->owner || item->owner->type != PART_ACTIVITY)
		return NULL;
	if (!(item->owner->flags & PART_IS_BROKEN))
		return item->owner->kind;
	while (*kind && !(*kind)->is_collection)
		kind++;
	return item->type == FILE_FOLDER ? *kind : NULL;
}

static const char *problem_of(const struct survey *seen, const struct surveyed_file *item)
{
	for (guint i = 0; i < seen->findings.list->len; i++) {
		const struct finding *finding = findings_at(&seen->findings, i);

		if (finding->severity == SEVERITY_ERROR && finding->source.file &&
		    disk_path_is_within(finding->source.file, item->path))
			return finding->message;
	}
	return NULL;
}

static void describe_members(struct json_object *about, const struct arrival_plan *plan,
			     const struct surveyed_file *item)
{
	g_autoptr(GPtrArray) members = arrival_plan_members(plan, item);
	struct json_object *names = json_set_array(about, "members");
	struct json_object *samples = json_set_array(about, "samples");

	for (guint i = 0; i < members->len; i++) {
		const struct surveyed_file *member = members->pdata[i];
		g_auto(filename_parts) parts = filename_split_surveyed(member);

		json_append_string(names, parts.name);
		if (i < SAMPLES)
			json_append_string(samples, member->path);
	}
}

static void describe_item(struct json_object *about, const struct arrival_plan *plan,
			  const struct surveyed_file *item)
{
	const struct activity_kind *usual = arrival_plan_kind(item);
	bool is_menu = item->owner && item->owner->type == PART_MENU;
	g_auto(filename_parts) parts =
		filename_split(item->path, item->type == FILE_FOLDER, NAMES_ACTIVITY);
	g_autofree char *title = name_as_title(parts.name);

	json_set_string(about, "path", item->path);
	json_set_string(about, "title", title);
	json_set_string(about, "name", parts.name);
	json_set_string(about, "type", describe_file_type(item->type));
	json_set_string(about, "kind", usual ? usual->name : NULL);
	json_set_string(about, "problem", problem_of(plan->seen, item));
	if (is_menu)
		json_set_bool(about, "isMenu", true);

	struct json_object *kinds = json_set_array(about, "kinds");

	for (const struct activity_kind *const *kind = kiosk_schema()->kinds; *kind; kind++)
		if (!is_menu && (*kind == usual || arrival_plan_suits(item, *kind)))
			json_append_string(kinds, (*kind)->name);
	describe_members(about, plan, item);
}

static void describe_offer(struct json_object *offer, GVariant *words)
{
	struct json_object *sample = json_set_array(offer, "sample");
	const char *last = "";
	int pictures = 0;

	for (gsize i = 0; words && i < g_variant_n_children(words); i++) {
		const char *section, *key, *language, *value;

		g_variant_get_child(words, i, "(&s&s&s&s)", &section, &key, &language, &value);
		pictures += !g_str_equal(section, last);
		last = section;
		if (pictures == 1 && !*language) {
			struct json_object *one = json_append_object(sample);

			json_set_string(one, "key", key);
			json_set_string(one, "value", value);
		}
	}
	json_set_integer(offer, "pictures", pictures);
}

static void describe_exhibit(struct json_object *about, const struct arrival_plan *plan)
{
	int activities = 0;

	for (int i = 0; i < plan->seen->part_count; i++)
		activities += plan->seen->parts[i].type == PART_ACTIVITY;
	json_set_string(about, "title", plan->seen->parts[0].title);
	json_set_integer(about, "activities", activities);
	json_set_bool(about, "hasIni", plan->has_ini);
}

struct json_object *arrival_plan_describe(const struct arrival_plan *plan)
{
	struct json_object *about = json_object_new_object();
	struct json_object *list = json_set_array(about, "items");
	struct json_object *left_out = json_set_array(about, "leftOut");
	g_autoptr(GPtrArray) items = arrival_plan_items(plan);

	if (plan->is_exhibit)
		describe_exhibit(json_set_object(about, "exhibit"), plan);
	for (guint i = 0; i < items->len; i++)
		describe_item(json_append_object(list), plan, items->pdata[i]);
	for (guint i = 0; i < MIN(plan->left_out->len, MOST_LEFT_OUT); i++)
		json_append_string(left_out, plan->left_out->pdata[i]);
	if (plan->left_out->len > MOST_LEFT_OUT) {
		g_autofree char *rest =
			g_strdup_printf("And %u more", plan->left_out->len - MOST_LEFT_OUT);

		json_append_string(left_out, rest);
	}
	describe_offer(json_set_object(about, "words"), plan->words);
	return about;
}
