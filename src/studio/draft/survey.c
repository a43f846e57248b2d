#include "studio/draft/survey.h"

#include "exhibit/ini_editor.h"
#include "exhibit/names.h"
#include "kiosk/kiosk.h"
#include "studio/draft/disk.h"
#include "studio/draft/vitrine_call.h"

#include <string.h>

enum { PATIENCE_SECONDS = 120 };

enum contents_member { OF_LANGUAGES, OF_PARTS, OF_FILES, OF_REFERENCES, OF_FINDINGS };

static GVariant *ask(const char *const *arguments, const char *ini, const char *type,
		     struct error *error)
{
	const struct vitrine_call call = {
		.arguments = arguments, .input = ini, .patience = seconds(PATIENCE_SECONDS)};
	int status;
	g_autoptr(GBytes) output = vitrine_call_run(&call, &status, error);

	if (output && status == 0)
		return g_variant_ref_sink(
			g_variant_new_from_bytes(G_VARIANT_TYPE(type), output, FALSE));
	if (output)
		error_describe(error, "%.*s", (int)g_bytes_get_size(output),
			       g_bytes_get_size(output) ? (char *)g_bytes_get_data(output, NULL)
							: "");
	return NULL;
}

GVariant *survey_words(const char *folder, const char *ini, const char *section,
		       struct error *error)
{
	return ask((const char *[]){"contents", "words", folder, section, NULL}, ini,
		   CONTENTS_WORDS, error);
}

const struct activity_kind *kind_named(const char *name)
{
	const struct activity_kind *const *kind = kiosk_schema()->kinds;

	while (*kind && g_strcmp0((*kind)->name, name) != 0)
		kind++;
	return *kind;
}

bool part_is_among(const struct part *part, GHashTable *holders)
{
	while (part && !g_hash_table_contains(holders, part))
		part = part->parent;
	return part != NULL;
}

bool part_is_within(const struct part *part, const struct part *holder)
{
	while (part && part != holder)
		part = part->parent ? part->parent : part->activity != part ? part->activity : NULL;
	return part;
}

static const char *or_null(const char *text)
{
	return *text ? text : NULL;
}

/* Only an earlier part can be named, so that there are no circles. */
static struct part *part_at(const struct survey *survey, int index)
{
	return index >= 0 && index < survey->part_count ? &survey->parts[index] : NULL;
}

static void enter(struct survey *survey, GHashTable *table, char *key, void *value)
{
	char *kept = arena_keep_text(&survey->arena, key);

	if (!g_hash_table_contains(table, kept))
		g_hash_table_insert(table, kept, value);
}

static void unpack_part(struct survey *survey, GVariant *list)
{
	int index = survey->part_count, parent, activity;
	struct part *part = &survey->parts[index];
	g_autofree const char **headings = NULL;
	const char *kind;
	guint32 type;

	g_variant_get_child(list, (gsize)index, "(uuii&s&s&s&s^&ayii^a&s^a&s)", &type, &part->flags,
			    &parent, &activity, &part->section, &part->name, &part->title, &kind,
			    &part->picture, &part->size.width, &part->size.height, &part->gaps,
			    &headings);
	arena_keep(&survey->arena, part->gaps);
	part->type = MIN(type, PART_STRAY);
	part->picture = or_null(part->picture);
	part->parent = part_at(survey, parent);
	part->activity = part->type == PART_ACTIVITY ? part : part_at(survey, activity);
	part->kind =
		part->activity && part->activity != part ? part->activity->kind : kind_named(kind);
	survey->part_count++;
	enter(survey, survey->by_heading, ini_fold_heading(part->section), part);
	for (const char **heading = headings; *heading; heading++)
		g_hash_table_insert(survey->by_heading, (char *)*heading, part);
}

static void unpack_parts(struct survey *survey)
{
	g_autoptr(GVariant) list = g_variant_get_child_value(survey->contents, OF_PARTS);
	int count = (int)g_variant_n_children(list);

	survey->parts = arena_allocate(&survey->arena, (size_t)count, sizeof *survey->parts);
	while (survey->part_count < count)
		unpack_part(survey, list);
	for (int i = count - 1; i >= 0; i--) {
		struct part *parent = (struct part *)survey->parts[i].parent;

		if (parent) {
			survey->parts[i].next = parent->first_child;
			parent->first_child = &survey->parts[i];
		}
	}
}

static char *fold_path(const char *path)
{
	g_autofree char *shown = name_of_file(path);
	g_autofree char *folded = ini_fold_heading(shown);

	/* No path starts with a slash, so these keys stay apart from the exact ones. */
	return g_strconcat("/", folded, NULL);
}

static void unpack_files(struct survey *survey)
{
	g_autoptr(GVariant) list = g_variant_get_child_value(survey->contents, OF_FILES);

	survey->file_count = (int)g_variant_n_children(list);
	survey->files =
		arena_allocate(&survey->arena, (size_t)survey->file_count, sizeof *survey->files);
	for (int i = 0; i < survey->file_count; i++) {
		struct surveyed_file *file = &survey->files[i];
		gboolean is_used;
		guint32 type;
		int index;

		g_variant_get_child(list, (gsize)i, "(^&ayuxbii)", &file->path, &type, &file->bytes,
				    &is_used, &index, &file->rank);

		struct part *owner = part_at(survey, index);

		file->type = MIN(type, FILE_FOLDER);
		file->is_used = is_used;
		file->owner = owner;
		if (owner && !owner->file)
			owner->file = file;
		g_hash_table_insert(survey->by_path, (char *)file->path, file);
		if (!g_utf8_validate(file->path, -1, NULL))
			enter(survey, survey->by_path, g_utf8_make_valid(file->path, -1), file);
		enter(survey, survey->by_path, fold_path(file->path), file);
	}
}

static void unpack_references(struct survey *survey)
{
	g_autoptr(GVariant) list = g_variant_get_child_value(survey->contents, OF_REFERENCES);
	gsize count = g_variant_n_children(list);

	survey->references = arena_allocate(&survey->arena, count, sizeof *survey->references);
	for (gsize i = 0; i < count; i++) {
		struct file_reference one;

		g_variant_get_child(list, i, "(&s&s&s^&ay)", &one.heading, &one.key, &one.language,
				    &one.path);

		struct surveyed_file *file = g_hash_table_lookup(survey->by_path, one.path);

		one.language = or_null(one.language);
		one.part = survey_find_folded(survey, one.heading);
		if (file)
			file->is_named = true;
		if (one.part)
			survey->references[survey->reference_count++] = one;
	}
}

static void unpack_findings(struct survey *survey)
{
	g_autoptr(GVariant) list = g_variant_get_child_value(survey->contents, OF_FINDINGS);

	for (gsize i = 0; i < g_variant_n_children(list); i++) {
		const char *message, *file, *section, *key, *language;
		guint32 severity;
		int line;

		g_variant_get_child(list, i, "(u&s^&ayi&s&s&s)", &severity, &message, &file, &line,
				    &section, &key, &language);
		findings_add(&survey->findings, severity ? SEVERITY_ADVICE : SEVERITY_ERROR,
			     (struct source_location){or_null(file), line, or_null(section),
						      or_null(key), or_null(language)},
			     "%s", message);
	}
}

/* With no more than the exhibit and its labels. */
static GVariant *bare_contents(void)
{
	static const char text[] =
		"(['en'], [(0, 2, -1, -1, 'exhibit', 'exhibit', '', '', b'', 0, 0, [], []), "
		"(1, 2, -1, -1, 'exhibit/labels', 'labels', '', '', b'', 0, 0, [], [])], [], [], [])";

	return g_variant_parse(G_VARIANT_TYPE(CONTENTS), text, NULL, NULL, NULL);
}

static GVariant *ask_contents(const char *extent, const char *folder, const char *ini,
			      struct error *error)
{
	g_autoptr(GVariant) contents =
		ask((const char *[]){"contents", extent, folder, NULL}, ini, CONTENTS, error);

	if (!contents)
		return NULL;

	g_autoptr(GVariant) languages = g_variant_get_child_value(contents, OF_LANGUAGES);
	g_autoptr(GVariant) parts = g_variant_get_child_value(contents, OF_PARTS);

	if (g_variant_n_children(languages) && g_variant_n_children(parts) > PART_LABELS)
		return g_steal_pointer(&contents);
	error_describe(error, "its answer made no sense");
	return NULL;
}

/* If some file ends the reader, the files are still listed, so that it can be removed. */
static void read_contents(struct survey *survey, const char *folder, const char *ini)
{
	struct error error;

	survey->contents = ask_contents("all", folder, ini, &error);
	if (survey->contents)
		return;
	survey->problem = g_strdup_printf("The exhibit could not be read: %s.", error.message);
	survey->contents = ask_contents("files", folder, ini, &error);
	if (!survey->contents)
		survey->contents = bare_contents();
}

struct survey *survey_take(const char *folder, const char *ini, int64_t revision)
{
	struct survey *survey = g_atomic_rc_box_new0(struct survey);

	survey->revision = revision;
	survey->by_heading = g_hash_table_new(g_str_hash, g_str_equal);
	survey->by_path = g_hash_table_new(g_str_hash, g_str_equal);
	arena_init(&survey->arena);
	findings_init(&survey->findings, MAX_READING_FINDINGS + 1);
	survey->name = arena_keep(&survey->arena, name_of_file(disk_name_of(folder)));
	read_contents(survey, folder, ini);
	g_variant_get_data(survey->contents); /* so that its strings can be borrowed */
	g_variant_get_child(survey->contents, OF_LANGUAGES, "^a&s", &survey->languages);
	unpack_parts(survey);
	unpack_files(survey);
	unpack_references(survey);
	if (survey->problem)
		findings_add(&survey->findings, SEVERITY_ERROR, (struct source_location){0}, "%s",
			     survey->problem);
	else
		unpack_findings(survey);
	return survey;
}

struct survey *survey_ref(struct survey *survey)
{
	return g_atomic_rc_box_acquire(survey);
}

static void survey_finish(void *data)
{
	struct survey *survey = data;

	g_free(survey->languages);
	g_free(survey->problem);
	g_variant_unref(survey->contents);
	g_hash_table_unref(survey->by_heading);
	g_hash_table_unref(survey->by_path);
	findings_finish(&survey->findings);
	arena_finish(&survey->arena);
}

void survey_unref(struct survey *survey)
{
	if (survey)
		g_atomic_rc_box_release_full(survey, survey_finish);
}

const struct part *survey_find_folded(const struct survey *survey, const char *folded)
{
	return g_hash_table_lookup(survey->by_heading, folded);
}

const struct part *survey_find(const struct survey *survey, const char *section)
{
	g_autofree char *folded = section ? ini_fold_heading(section) : NULL;

	return folded ? survey_find_folded(survey, folded) : NULL;
}

const struct surveyed_file *survey_find_file(const struct survey *survey, const char *path)
{
	if (!path || *path == '/')
		return NULL;

	const struct surveyed_file *exact = g_hash_table_lookup(survey->by_path, path);
	g_autofree char *folded = exact ? NULL : fold_path(path);

	return exact ? exact : g_hash_table_lookup(survey->by_path, folded);
}

static bool have_same(const struct survey *a, const struct survey *b, enum contents_member member)
{
	g_autoptr(GVariant) first = g_variant_get_child_value(a->contents, member);
	g_autoptr(GVariant) second = g_variant_get_child_value(b->contents, member);
	g_autoptr(GBytes) first_bytes = g_variant_get_data_as_bytes(first);
	g_autoptr(GBytes) second_bytes = g_variant_get_data_as_bytes(second);

	return g_bytes_equal(first_bytes, second_bytes) && g_strcmp0(a->problem, b->problem) == 0;
}

bool surveys_have_same_outline(const struct survey *a, const struct survey *b)
{
	return have_same(a, b, OF_LANGUAGES) && have_same(a, b, OF_PARTS) &&
	       have_same(a, b, OF_FILES);
}

bool surveys_have_same_findings(const struct survey *a, const struct survey *b)
{
	return have_same(a, b, OF_FINDINGS);
}
