#include "studio/intake/choices.h"

#include "exhibit/names.h"
#include "studio/draft/keys.h"
#include "studio/draft/routes.h"
#include "studio/intake/merge.h"

struct item_choice {
	const struct surveyed_file *item;
	const char *as, *words;
	const struct activity_kind *kind;
	const char *section, *key, *language;
};

static void replace_text(char **text, char *other)
{
	g_free(*text);
	*text = other;
}

/* What a heading could not hold, or the reader would pass over, is changed. */
static struct filename_parts name_for_menu(struct placer *placer, const struct surveyed_file *file,
					   const char *words)
{
	struct filename_parts name =
		filename_split(file->path, file->type == FILE_FOLDER, NAMES_ACTIVITY);
	const char *wanted = words && *words ? words : name.name;

	if (!g_str_equal(wanted, name.name) || filename_objection(wanted))
		replace_text(&name.name, filename_from_words(wanted, "Untitled"));
	replace_text(&name.prefix, placer_next_prefix(placer, name.prefix));
	return name;
}

/* A file that plays as that kind anyway needs no suffix. A folder's pictures may change. */
static bool needs_suffix(const struct surveyed_file *file, const struct activity_kind *kind)
{
	return file->type == FILE_FOLDER ||
	       (kind->films != FILMS_WHOLE &&
		!(file->owner && file->owner->type == PART_ACTIVITY && file->owner->kind == kind));
}

static void entitle(struct placer *placer, const char *path, const struct surveyed_file *file,
		    const char *words)
{
	g_auto(filename_parts) given =
		filename_split(path, file->type == FILE_FOLDER, NAMES_ACTIVITY);
	g_autofree char *usual = name_as_title(given.name);

	if (words && *words && !g_str_equal(words, usual))
		placer_offer(placer, given.name, "title", "", words);
	if (survey_find(placer->seen, given.name))
		change_set(placer->change, given.name, "type", NULL, NULL);
	if (!*change_subject(placer->change))
		change_set_subjects(placer->change, placer->menu->section, given.name);
}

static const char *put_activity(struct placer *placer, const struct surveyed_file *file,
				const struct activity_kind *kind, const char *words)
{
	bool is_menu = file->owner && file->owner->type == PART_MENU;

	if (!is_menu &&
	    (!kind || (kind != arrival_plan_kind(file) && !arrival_plan_suits(file, kind)))) {
		change_refuse(placer->change, REFUSED_INVALID,
			      "“%s” cannot become that kind of activity.",
			      disk_name_of(file->path));
		return NULL;
	}

	g_auto(filename_parts) name = name_for_menu(placer, file, words);
	const char *folder = placer_menu_folder(placer);

	if (!is_menu && (needs_suffix(file, kind) || *name.suffix))
		replace_text(&name.suffix, g_strconcat(".", kind->name, NULL));

	const char *path =
		is_menu ? merge_menu(placer, file, folder, name)
			: placer_put(placer, (struct file_placing){file, folder, name, ""});

	entitle(placer, path, file, words);
	return path;
}

static const char *as_activity(struct placer *placer, const struct item_choice *choice)
{
	return put_activity(placer, choice->item,
			    choice->kind ? choice->kind : arrival_plan_kind(choice->item),
			    choice->words);
}

static const char *as_each(struct placer *placer, const struct item_choice *choice)
{
	g_autoptr(GPtrArray) members = arrival_plan_members(placer->plan, choice->item);

	if (members->len > MAX_ACTIVITIES)
		change_refuse(placer->change, REFUSED_INVALID,
			      "An exhibit holds at most %d activities. Make these a gallery.",
			      MAX_ACTIVITIES);
	for (guint i = 0; i < members->len && !change_is_over(placer->change); i++) {
		const struct surveyed_file *member = members->pdata[i];

		put_activity(placer, member,
			     member->type == FILE_FILM ? kind_named("film") : choice->kind, NULL);
	}
	return placer_menu_folder(placer);
}

static bool takes_pictures(const struct part *part)
{
	return part->file && part->file->type == FILE_FOLDER &&
	       (part->type == PART_ACTIVITY || part->flags & PART_IS_GROUP);
}

static const char *as_more_pictures(struct placer *placer, const struct item_choice *choice)
{
	const struct part *part = change_find(placer->change, placer->seen, choice->section);

	if (!part)
		return NULL;
	if (!takes_pictures(part)) {
		change_refuse(placer->change, REFUSED_INVALID, "“%s” is no folder of pictures.",
			      part->name);
		return NULL;
	}

	g_autoptr(GPtrArray) members = arrival_plan_members(placer->plan, choice->item);
	g_autofree char *family = g_strconcat(part->activity->section, "/", NULL);
	enum filename_role role = part->activity->kind->is_collection ? NAMES_OTHER : NAMES_LAYER;

	for (guint i = 0; i < members->len; i++) {
		const struct surveyed_file *member = members->pdata[i];
		g_auto(filename_parts) name = filename_split(member->path, false, role);

		placer_put(placer, (struct file_placing){member, part->file->path, name, family});
	}
	change_set_subject(placer->change, part->section);
	return part->file->path;
}

static const char *as_file(struct placer *placer, const struct item_choice *choice)
{
	const struct surveyed_file *item = choice->item;
	g_auto(filename_parts) name =
		filename_split(item->path, item->type == FILE_FOLDER, NAMES_OTHER);

	return placer_put(placer, (struct file_placing){item, SET_ASIDE_FOLDER, name});
}

static bool key_takes(const struct key *key, enum file_type type)
{
	switch (type) {
	case FILE_PICTURE:
		return key->kind == VALUE_PICTURE || key->may_name_picture;
	case FILE_SUBTITLES:
		return key->kind == VALUE_SUBTITLES || key->may_name_subtitles;
	case FILE_FILM:
		return key->kind == VALUE_FILM;
	case FILE_SOUND:
		return key->kind == VALUE_SOUND;
	default:
		return type == FILE_FONT && key->kind == VALUE_FONT;
	}
}

static const char *as_value(struct placer *placer, const struct item_choice *choice)
{
	const struct part *part = change_find(placer->change, placer->seen, choice->section);
	const struct key *key = part && choice->key
					? key_set_find(keys_of(part->type, part->kind), choice->key)
					: NULL;

	if (!key || !key_takes(key, choice->item->type)) {
		change_refuse(placer->change, REFUSED_INVALID,
			      "“%s” is not the kind of file for that.",
			      disk_name_of(choice->item->path));
		return NULL;
	}

	const char *path = as_file(placer, choice);

	change_set(placer->change, part->section, key->name,
		   key_takes_language(key) ? choice->language : NULL, path);
	change_set_subject(placer->change, part->section);
	return path;
}

/* Returns where it went, or NULL. */
static const char *carry_out(struct placer *placer, const struct item_choice *choice)
{
	static const struct {
		const char *as;
		const char *(*run)(struct placer *placer, const struct item_choice *choice);
	} ways[] = {{"activity", as_activity},
		    {"each", as_each},
		    {"into", as_more_pictures},
		    {"file", as_file},
		    {"key", as_value}};

	for (size_t i = 0; choice->item && i < G_N_ELEMENTS(ways); i++)
		if (g_strcmp0(choice->as, ways[i].as) == 0)
			return ways[i].run(placer, choice);
	change_refuse(placer->change, REFUSED_INVALID, "That is no choice for what has arrived.");
	return NULL;
}

static struct item_choice read_choice(const struct arrival_plan *plan, const GPtrArray *items,
				      const struct json_object *json)
{
	const struct surveyed_file *file =
		survey_find_file(plan->seen, json_string_at(json, "path"));
	const char *kind = json_string_at(json, "kind");
	bool is_known =
		g_ptr_array_find((GPtrArray *)items, file, NULL) && (!kind || kind_named(kind));

	return (struct item_choice){.item = is_known ? file : NULL,
				    .as = json_string_at(json, "as"),
				    .words = json_string_at(json, "name"),
				    .kind = kind_named(kind),
				    .section = json_string_at(json, "section"),
				    .key = json_string_at(json, "key"),
				    .language = json_string_at(json, "language")};
}

static struct item_choice usual_choice(const struct surveyed_file *item)
{
	bool plays = arrival_plan_kind(item) || (item->owner && item->owner->type == PART_MENU);

	return (struct item_choice){.item = item, .as = plays ? "activity" : "file"};
}

static void label(struct placer *placer, const struct item_choice *first, size_t count)
{
	g_autoptr(GPtrArray) members = arrival_plan_members(placer->plan, first->item);

	if (count > 1)
		change_set_label(placer->change, "Add “%s” and %zu more", first->item->path,
				 count - 1);
	else if (members->len > 1)
		change_set_label(placer->change, "Add %u pictures", members->len);
	else
		change_set_label(placer->change, "Add “%s”", first->item->path);
}

static void place_items(struct placer *placer, const struct json_object *choices,
			struct json_object *paths)
{
	g_autoptr(GPtrArray) items = arrival_plan_items(placer->plan);
	size_t count = choices ? (size_t)json_count(choices) : items->len;

	if (!count)
		change_refuse(placer->change, REFUSED_INVALID, "There is nothing to add.");
	for (size_t i = 0; i < count && !change_is_over(placer->change); i++) {
		const struct item_choice choice =
			choices ? read_choice(placer->plan, items,
					      json_object_array_get_idx(choices, i))
				: usual_choice(items->pdata[i]);
		const char *path = carry_out(placer, &choice);

		if (path)
			json_append_string(paths, path);
		if (path && !i)
			label(placer, &choice, count);
	}
}

static void take_words(struct placer *placer)
{
	GVariant *words = placer->plan->words;

	for (gsize i = 0; words && i < g_variant_n_children(words); i++) {
		const char *old, *key, *language, *value;

		g_variant_get_child(words, i, "(&s&s&s&s)", &old, &key, &language, &value);

		g_autofree char *section = placer_section(placer, old);

		if (section)
			placer_offer(placer, section, key, language, value);
	}
}

static void place(struct placer *placer, const struct json_object *asked, struct json_object *paths)
{
	const struct arrival_plan *plan = placer->plan;
	const char *whole = json_string_at(asked, "exhibit");

	if (whole && plan->is_exhibit && g_str_equal(whole, "replace")) {
		change_replace_all(placer->change, plan->folder);
		change_set_label(placer->change, "Replace the exhibit with “%s”",
				 plan->seen->parts[0].title);
		change_set_subject(placer->change, "exhibit");
		return;
	}
	if (whole && plan->is_exhibit && g_str_equal(whole, "add")) {
		json_append_string(paths, merge_exhibit(placer));
	} else if (whole || plan->has_ini) {
		change_refuse(
			placer->change, REFUSED_INVALID,
			"Only a whole exhibit replaces this one, and it must be said whether it does.");
	} else {
		placer->replaces = json_is_true_at(asked, "replace");
		place_items(placer, json_array_at(asked, "choices"), paths);
	}
	if (json_is_true_at(asked, "words"))
		take_words(placer);
}

bool choices_accept(struct http_request *request, struct change *change,
		    const struct arrival_plan *plan)
{
	g_autoptr(json_object) paths = json_object_new_array();
	struct placer placer;

	placer_init(&placer, change, plan, json_string_at(http_json(request), "parent"));
	place(&placer, http_json(request), paths);

	struct json_object *done = draft_commit(request, change);
	bool is_done = done;

	if (done) {
		struct json_object *renamed = json_set_array(done, "renamed");

		for (guint i = 0; i < placer.renamed->len; i++)
			json_append_string(renamed, placer.renamed->pdata[i]);
		json_object_object_add(done, "paths", g_steal_pointer(&paths));
		http_reply_json(request, done);
	}
	placer_finish(&placer);
	return is_done;
}
