#include "activities/pairs/pairing.h"

#include "exhibit/names.h"

#include <string.h>

struct pairing {
	const struct activity *activity;
	GHashTable *by_name;           /* of pieces, by their objects' folded names */
	const struct piece **partners; /* by the index of an object */
	GArray *pairs;
	struct findings *findings;
};

static const struct piece *look_up(const struct pairing *pairing, const char *name)
{
	g_autofree char *folded = name_fold(name);

	return g_hash_table_lookup(pairing->by_name, folded);
}

/* People also write the file's whole name, with its folder, number and extension. */
static const struct piece *find_picture(const struct pairing *pairing, const char *name)
{
	const struct piece *piece = look_up(pairing, name);
	g_autofree char *stem = g_path_get_basename(name);

	if (picture_has_extension(stem))
		*strrchr(stem, '.') = '\0';
	piece = piece ? piece : look_up(pairing, stem);
	return piece ? piece : look_up(pairing, name_without_number(stem));
}

static char *describe_unknown(const struct activity *activity, const struct piece *piece)
{
	struct nearest nearest = {.wanted = settings_string(piece->object->settings, "match")};

	for (int i = 0; i < activity->piece_count; i++)
		if (activity->pieces[i].object != piece->object)
			nearest_offer(&nearest, activity->pieces[i].object->name);

	g_autofree char *hint = nearest_hint(&nearest);

	return g_strdup_printf("%s has no picture of that name%s", activity->shown, hint);
}

static char *describe_mistake(const struct pairing *pairing, const struct piece *piece,
			      const struct piece *other)
{
	if (!other)
		return describe_unknown(pairing->activity, piece);
	if (other == piece)
		return g_strdup(
			"that is this picture itself; name the one that belongs with it, or remove this line to show it twice");

	const struct object *taken =
		(pairing->partners[other->object->index] ? other : piece)->object;

	return g_strdup_printf(
		"\"%s\" is already paired with \"%s\", and a pair has only two pictures; name another, or remove this line",
		taken->name, pairing->partners[taken->index]->object->name);
}

static void add_pair(struct pairing *pairing, const struct piece *first, const struct piece *second)
{
	struct pair pair = {.pictures = {first, second}};

	g_array_append_val(pairing->pairs, pair);
}

static void join(struct pairing *pairing, const struct piece *piece)
{
	const struct settings *settings = piece->object->settings;
	const struct piece *other = find_picture(pairing, settings_string(settings, "match"));
	const struct piece **own = &pairing->partners[piece->object->index];

	if (other && other != piece && !*own && !pairing->partners[other->object->index]) {
		*own = other;
		pairing->partners[other->object->index] = piece;
		add_pair(pairing, piece, other);
	}
	if ((other && *own == other) || !pairing->findings || findings_are_full(pairing->findings))
		return;

	g_autofree char *mistake = describe_mistake(pairing, piece, other);
	struct error error;

	settings_reject(settings, "match", &error, "%s", mistake);
	findings_add(pairing->findings, SEVERITY_ERROR, error.source, "%s", error.message);
}

/* One for each name. */
static GPtrArray *list_pictures(struct pairing *pairing)
{
	GPtrArray *pictures = g_ptr_array_new();

	for (int i = 0; i < pairing->activity->piece_count; i++) {
		const struct piece *piece = &pairing->activity->pieces[i];

		if (look_up(pairing, piece->object->name))
			continue;
		g_hash_table_insert(pairing->by_name, name_fold(piece->object->name),
				    (void *)piece);
		g_ptr_array_add(pictures, (void *)piece);
	}
	return pictures;
}

GArray *pairing_find(const struct activity *activity, struct findings *findings)
{
	g_autoptr(GHashTable) by_name =
		g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	const struct piece **partners = g_new0(const struct piece *, activity->object_count);
	struct pairing pairing = {.activity = activity,
				  .by_name = by_name,
				  .partners = partners,
				  .pairs = g_array_new(FALSE, FALSE, sizeof(struct pair)),
				  .findings = findings};
	g_autoptr(GPtrArray) pictures = list_pictures(&pairing);

	for (guint i = 0; i < pictures->len; i++) {
		const struct piece *piece = pictures->pdata[i];

		if (settings_has(piece->object->settings, "match"))
			join(&pairing, piece);
	}
	for (guint i = 0; i < pictures->len; i++) {
		const struct piece *piece = pictures->pdata[i];

		if (!partners[piece->object->index])
			add_pair(&pairing, piece, piece);
	}
	g_free(partners);
	return pairing.pairs;
}
