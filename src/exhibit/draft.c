#include "exhibit/draft.h"

#include "exhibit/keys.h"
#include "exhibit/names.h"

struct draft *draft_create(const struct vocabulary *vocabulary, struct entry *entry,
			   const char *name)
{
	struct draft *draft = g_new(struct draft, 1);

	*draft = (struct draft){
		.activity = {.name = name, .shown = entry->shown},
		.vocabulary = vocabulary,
		.ledger = vocabulary->ledger,
		.entry = entry,
		.pieces = g_array_new(FALSE, FALSE, sizeof(struct piece)),
		.objects = g_ptr_array_new(),
		.by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
		.hidden = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
	};
	return draft;
}

void draft_destroy(struct draft *draft)
{
	g_array_unref(draft->pieces);
	g_ptr_array_unref(draft->objects);
	g_hash_table_unref(draft->by_name);
	g_hash_table_unref(draft->hidden);
	g_free(draft);
}

void draft_fail(struct draft *draft, const struct error *error)
{
	ledger_problem(draft->ledger, "%s", error->message);
	draft->broken = true;
}

struct object *draft_object(struct draft *draft, const char *name)
{
	g_autofree char *folded = name_fold(name);
	struct object *object = g_hash_table_lookup(draft->by_name, folded);

	if (object)
		return object;

	char *subject =
		ledger_keep(draft->ledger, g_strconcat(draft->activity.name, "/", name, NULL));
	struct settings *settings = settings_create(draft->vocabulary, object_keys,
						    draft->activity.kind->object_keys, subject);

	settings->title = ledger_keep(draft->ledger, name_as_title(name));
	object = ledger_create(draft->ledger, 1, sizeof *object);
	object->name = ledger_keep(draft->ledger, g_strdup(name));
	object->index = (int)draft->objects->len;
	object->settings = settings;
	g_ptr_array_add(draft->objects, object);
	g_hash_table_insert(draft->by_name, g_steal_pointer(&folded), object);
	return object;
}

bool draft_add_piece(struct draft *draft, const struct piece *piece)
{
	struct error error;

	draft->picture_count += piece->frame_count;
	if (draft->pieces->len < MAX_LAYERS && draft->picture_count <= MAX_PICTURES) {
		g_array_append_val(draft->pieces, *piece);
		return true;
	}
	if (draft->picture_count > MAX_PICTURES)
		error_describe(&error, "%s: over %d pictures in one activity: use fewer frames",
			       draft->entry->shown, MAX_PICTURES);
	else
		error_describe(&error, "%s: over %d layers: merge those that nobody touches",
			       draft->entry->shown, MAX_LAYERS);
	if (!draft->broken)
		draft_fail(draft, &error);
	return false;
}

void draft_clear(struct draft *draft)
{
	g_array_set_size(draft->pieces, 0);
	g_ptr_array_set_size(draft->objects, 0);
	g_hash_table_remove_all(draft->by_name);
	draft->picture_count = 0;
}

void draft_publish(struct draft *draft)
{
	struct activity *activity = &draft->activity;
	struct object *objects = ledger_create(draft->ledger, draft->objects->len, sizeof *objects);
	struct piece *pieces = ledger_create(draft->ledger, draft->pieces->len, sizeof *pieces);

	for (guint i = 0; i < draft->pieces->len; i++) {
		pieces[i] = g_array_index(draft->pieces, struct piece, i);
		pieces[i].object = &objects[pieces[i].object->index];
		pieces[i].group = pieces[i].group ? &objects[pieces[i].group->index] : NULL;
	}
	for (guint i = 0; i < draft->objects->len; i++) {
		bool is_backdrop = !activity->loose && pieces[0].object == &objects[i];

		objects[i] = *(struct object *)draft->objects->pdata[i];
		objects[i].role = is_backdrop && !settings_has(objects[i].settings, "role")
					  ? ROLE_SCENERY
					  : (enum role)settings_choice(objects[i].settings, "role");
	}
	activity->pieces = pieces;
	activity->piece_count = (int)draft->pieces->len;
	activity->objects = objects;
	activity->object_count = (int)draft->objects->len;
}
