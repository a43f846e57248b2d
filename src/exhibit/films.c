/* Finds the use of films that no key names: an activity, a collection's piece, or a scene's moving
 * background. Only those that are pieces are opened. */
#include "exhibit/builder.h"

#include "exhibit/names.h"
#include "media/cut_out.h"

#include <math.h>

static const struct asset *keep_asset(const struct activity_builder *builder, struct entry *file)
{
	struct asset *asset = arena_allocate(builder->arena, 1, sizeof *asset);

	*asset = entry_asset(file);
	asset->source.section = builder->activity.name;
	file->accounted_for = true;
	return asset;
}

static void probe(struct entry *film)
{
	entry_probe(film);
	arena_keep(film->arena, (void *)film->failure);
}

void builder_read_lone_film(struct activity_builder *builder)
{
	const struct activity_kind *kind = builder->activity.kind;
	struct entry *entry = builder->entry;

	if (!entry_is_playable(entry))
		return;
	entry->accounted_for = true;
	if (kind->films == FILMS_WHOLE) {
		builder->activity.film = keep_asset(builder, entry);
	} else if (kind->films == FILMS_AS_PIECES && entry->kind == ENTRY_FILM) {
		builder_collect_films(builder);
		builder_read_collection(builder);
	} else {
		entry_report(
			entry, SEVERITY_ERROR,
			"a %s is made of pictures: remove the \"type\" or the ending that makes this one",
			kind->name);
		builder->broken = builder->may_lack_objects = true;
	}
}

static bool are_namesakes(const struct entry *a, const struct entry *b)
{
	return a->parent == b->parent && g_str_equal(a->order, b->order);
}

struct entry *builder_namesake_film(const struct activity_builder *builder,
				    const struct entry *picture)
{
	for (guint i = 0; i < builder->films->len; i++)
		if (are_namesakes(builder->films->pdata[i], picture))
			return builder->films->pdata[i];
	return NULL;
}

/* Appends the entries that are in `shown`, in the folder's order. */
static void list_in_order(struct entry *entry, GHashTable *shown, GPtrArray *list)
{
	GPtrArray *children = entry_children(entry);

	if (g_hash_table_contains(shown, entry))
		g_ptr_array_add(list, entry);
	for (guint i = 0; !entry_is_too_deep(entry) && i < children->len; i++)
		list_in_order(children->pdata[i], shown, list);
}

void builder_collect_films(struct activity_builder *builder)
{
	if (builder->activity.kind->films != FILMS_AS_PIECES || !builder->films->len)
		return;

	g_autoptr(GHashTable) shown = g_hash_table_new(NULL, NULL);

	for (guint i = 0; i < builder->pictures->len; i++) {
		struct entry *twin = builder_namesake_film(builder, builder->pictures->pdata[i]);

		g_hash_table_add(shown, builder->pictures->pdata[i]);
		if (twin)
			twin->remedy =
				"a picture beside it has its name, as in a phone's live photo: rename it, to show it too; or name it with \"film = \" in the picture's section";
	}
	for (guint i = 0; i < builder->films->len; i++) {
		struct entry *film = builder->films->pdata[i];

		if (film->remedy)
			continue;
		probe(film);
		film->accounted_for = true;
		g_hash_table_add(shown, film);
	}
	g_ptr_array_set_size(builder->pictures, 0);
	list_in_order(builder->entry, shown, builder->pictures);
}

/* The first picture of a layer, which may be a folder of frames. */
static const struct entry *first_picture(const struct entry *layer)
{
	for (guint i = 0; layer->kind == ENTRY_FOLDER && i < layer->children->len; i++)
		if (entry_is_art(layer->children->pdata[i]))
			return first_picture(layer->children->pdata[i]);
	return layer;
}

/* A film can only be the lowest layer, so its name need not sort first. */
static struct entry *film_beneath(const struct activity_builder *builder,
				  const struct entry *picture)
{
	struct entry *found = NULL;

	for (guint i = 0; i < builder->films->len; i++) {
		struct entry *film = builder->films->pdata[i];

		if (film->parent == builder->entry &&
		    (!found || g_str_equal(name_without_number(film->order), "background")))
			found = film;
	}
	return found && picture->info.has_alpha &&
			       picture_is_cut_out(&(struct picture_source){.path = picture->path},
						  &picture->info, true)
		       ? found
		       : NULL;
}

static bool has_shape_of(const struct entry *film, const struct entry *picture)
{
	struct size own = film->info.size, canvas = picture->info.size;

	return fabs((double)own.width * canvas.height / own.height / canvas.width - 1) < 0.02;
}

/* A scene plays without a film that does not suit it, which may be only a stray. */
static bool suits(struct activity_builder *builder, struct entry *film, const struct entry *picture)
{
	probe(film);
	if (film->failure) {
		builder_report_unread(builder, film, entry_layer_name(film));
		film->accounted_for = true;
	}
	film->remedy =
		"a moving background must have the shape of its scene: export it with the layers' proportions, at any size";
	return !film->failure && has_shape_of(film, picture);
}

void builder_add_background(struct activity_builder *builder, const struct entry *bottom)
{
	const struct entry *picture = first_picture(bottom);
	struct entry *twin = builder_namesake_film(builder, bottom);
	struct entry *film = twin ? twin : film_beneath(builder, picture);

	for (guint i = 0; i < builder->films->len; i++)
		((struct entry *)builder->films->pdata[i])->remedy =
			"a scene plays one film, as its background: give it the bottom layer's name, or name it with \"film = \" in an object's section";
	if (!film || !suits(builder, film, picture))
		return;
	builder->activity.film = keep_asset(builder, film);
	if (twin)
		return;
	/* As a layer, its poster is scaled to the canvas like any other. */
	film->info.size = picture->info.size;
	builder_add_pictures(builder, &film, 1, entry_layer_name(film), NULL);

	guint last = builder->pieces->len - 1;
	struct piece piece = g_array_index(builder->pieces, struct piece, last);

	g_array_remove_index(builder->pieces, last);
	g_array_prepend_val(builder->pieces, piece);
}
