/* exhibit_open: runs the steps declared in loader.h in order. */
#include "exhibit/loader.h"

#include "exhibit/contents.h"
#include "exhibit/zoomable.h"

struct open_exhibit {
	struct exhibit exhibit; /* first, so that exhibit_close can cast back */
	struct arena arena;
	struct ini_file ini;
	GHashTable *subtitles;
};

/* What exhibit_contents asks of the loader. */
struct contents_request {
	bool opens_no_files;
	GVariant *contents;
};

static bool can_play(struct activity_builder *builder)
{
	const struct activity *activity = &builder->activity;
	struct error error;

	if (!builder->broken && activity->kind->films == FILMS_WHOLE && !activity->film) {
		error_describe(
			&error,
			"%s: a %s is one file of film or sound: put that in the top folder, and give a recording its picture with \"photo = \"",
			activity->shown, activity->kind->name);
		builder_fail(builder, &error);
	}
	/* This happens only if a `type` overrules a suffix or an earlier `type`. */
	if (!builder->broken && !builder->has_art && !activity->kind->needs_no_pictures) {
		error_describe(&error, "%s: a %s needs pictures: add some", activity->shown,
			       activity->kind->name);
		builder_fail(builder, &error);
	}
	if (builder->broken)
		return false;
	builder_update_activity(builder);
	if (activity->kind->report)
		activity->kind->report(activity, builder->ini->findings);
	if (!activity->kind->check || activity->kind->check(activity, &error))
		return true;
	if (!g_str_has_prefix(error.message, INI_NAME) &&
	    !g_str_has_prefix(error.message, activity->shown))
		error_locate(&error, "%s", activity->shown);
	builder_fail(builder, &error);
	return false;
}

/* Pictures of one size, of which all but the first have transparency. */
static bool look_like_layers(const struct activity *activities, int count)
{
	bool alike = count > 2;

	for (int i = 0; alike && i < count; i++)
		alike = activities[i].piece_count == 1 &&
			size_equal(activities[i].canvas, activities[0].canvas) &&
			(i == 0 || activities[i].pieces->frames->info.has_alpha);
	return alike;
}

/* If a game's own folder is opened as the exhibit, each of its layers plays as a puzzle. */
static void advise_if_one_game(struct exhibit_loader *loader, const struct activity *activities)
{
	const struct activity_kind *kind;

	g_free(loader_activity_name(loader, loader->root, &kind));
	if (!loader->exhibit->has_ini &&
	    (kind || look_like_layers(activities, loader->exhibit->activity_count)))
		findings_add(
			loader->findings, SEVERITY_ADVICE, (struct source_location){0},
			"%s: this looks like the folder of one game: if so, name the folder that holds it",
			loader->exhibit->folder);
}

static void finish_exhibit(struct exhibit_loader *loader)
{
	struct exhibit *exhibit = loader->exhibit;
	struct findings *findings = loader->findings;
	struct activity *activities =
		arena_allocate(loader->arena, loader->builders->len, sizeof *activities);

	for (guint i = 0; i < loader->builders->len; i++) {
		struct activity_builder *builder = loader->builders->pdata[i];

		if (can_play(builder))
			activities[exhibit->activity_count++] = builder->activity;
	}
	if (!exhibit->activity_count && !findings->counts[SEVERITY_ERROR])
		findings_add(findings, SEVERITY_ERROR, (struct source_location){0},
			     "%s: there are no pictures here: add PNG, JPEG or other picture files",
			     exhibit->folder);
	exhibit->activities = activities;
	loader_arrange_menu(loader, activities);
	loader_choose_attractions(loader);
	advise_if_one_game(loader, activities);
	findings_close(findings);
	exhibit->problems = findings_messages(findings, SEVERITY_ERROR);
	exhibit->problem_count = findings->counts[SEVERITY_ERROR];
	exhibit->advice = findings_messages(findings, SEVERITY_ADVICE);
	exhibit->advice_count = findings->counts[SEVERITY_ADVICE];
}

static void read_exhibit(struct open_exhibit *open, struct entry *root,
			 const struct exhibit_schema *schema, struct contents_request *request)
{
	g_autoptr(GHashTable) folders =
		g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GPtrArray) keys = g_ptr_array_new_null_terminated(1, NULL, TRUE);
	g_autoptr(GArray) headings = g_array_new(FALSE, FALSE, sizeof(struct heading));
	g_autoptr(GPtrArray) builders =
		g_ptr_array_new_with_free_func((GDestroyNotify)builder_destroy);
	g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
	g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GPtrArray) entries = g_ptr_array_new();
	g_autoptr(GPtrArray) menus = g_ptr_array_new();
	g_autoptr(GHashTable) menus_by_name = g_hash_table_new(g_str_hash, g_str_equal);
	struct exhibit_loader loader = {
		.schema = schema,
		.exhibit = &open->exhibit,
		.arena = &open->arena,
		.findings = &open->exhibit.findings,
		.ini = &open->ini,
		.root = root,
		.tables = schema_key_tables(schema, &open->arena),
		.keys = keys,
		.headings = headings,
		.builders = builders,
		.by_name = by_name,
		.taken = taken,
		.subtitles = open->subtitles,
		.folders = folders,
		.entries = entries,
		.menus = menus,
		.menus_by_name = menus_by_name,
	};

	bool is_readable = loader_read_ini(&loader);

	if (request && request->opens_no_files) {
		g_array_set_size(headings, 0);
		is_readable = false;
	}
	if (is_readable) {
		loader_find_submenus(&loader);
		loader_mark_referenced_files(&loader);
		loader_find_activities(&loader);
		loader_read_pictures(&loader);
		loader_advise_on_suffixes(&loader);
	}
	loader_fill_settings(&loader);
	loader_attach_subtitles(&loader);
	if (is_readable)
		loader_list_unused_files(&loader);
	finish_exhibit(&loader);
	if (request)
		request->contents = loader_pack_contents(&loader);
}

static void destroy_subtitles(void *subtitles)
{
	subtitles_destroy(subtitles);
}

static struct exhibit *load(const char *folder, const struct exhibit_schema *schema,
			    const char *draft, struct contents_request *request,
			    struct error *error)
{
	struct open_exhibit *open = g_new0(struct open_exhibit, 1);

	arena_init(&open->arena);
	open->subtitles = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, destroy_subtitles);
	findings_init(&open->exhibit.findings, MAX_READING_FINDINGS);
	open->ini = (struct ini_file){.shown = INI_NAME,
				      .name = INI_NAME,
				      .draft = draft,
				      .arena = &open->arena,
				      .findings = &open->exhibit.findings};
	open->exhibit.folder = arena_keep(&open->arena, g_strdup(folder));

	struct entry *root = folder_open(folder, &open->arena, &open->exhibit.findings, error);

	if (!root) {
		exhibit_close(&open->exhibit);
		return NULL;
	}
	read_exhibit(open, root, schema, request);
	entry_finish(root);
	zoomable_choose(&open->exhibit);
	return &open->exhibit;
}

struct exhibit *exhibit_open(const char *folder, const struct exhibit_schema *schema,
			     struct error *error)
{
	return load(folder, schema, NULL, NULL, error);
}

struct exhibit *exhibit_open_draft(const char *folder, const struct exhibit_schema *schema,
				   const char *draft, struct error *error)
{
	return load(folder, schema, draft, NULL, error);
}

GVariant *exhibit_contents(const char *folder, const struct exhibit_schema *schema,
			   const char *draft, bool opens_no_files, struct error *error)
{
	struct contents_request request = {.opens_no_files = opens_no_files};

	exhibit_close(load(folder, schema, draft, &request, error));
	return request.contents;
}

void exhibit_close(struct exhibit *exhibit)
{
	struct open_exhibit *open = (struct open_exhibit *)exhibit;

	if (!open)
		return;

	findings_finish(&exhibit->findings);
	g_hash_table_unref(open->subtitles);
	arena_finish(&open->arena);
	g_free(open);
}
