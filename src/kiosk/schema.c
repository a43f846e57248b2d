/* Gathers what the exhibit reader needs to know from the games' table rows. */
#include "games/game.h"
#include "kiosk/kiosk.h"
#include "kiosk/labels.h"

#include <glib.h>

static void add_key(GPtrArray *keys, const struct label *label)
{
	if (!g_ptr_array_find_with_equal_func(keys, label->key, g_str_equal, NULL))
		g_ptr_array_add(keys, (void *)label->key);
}

static void add_keys(GPtrArray *keys, const struct label *labels)
{
	for (; labels && labels->key; labels++)
		add_key(keys, labels);
}

static void *gather(void *data)
{
	struct exhibit_schema *schema = data;
	GPtrArray *kinds = g_ptr_array_new_null_terminated(1, NULL, true);
	GPtrArray *keys = g_ptr_array_new_null_terminated(1, NULL, true);

	add_keys(keys, kiosk_labels);
	for (const struct game_type *const *type = game_types; *type; type++) {
		g_ptr_array_add(kinds, (void *)&(*type)->kind);
		add_keys(keys, (*type)->labels);
		add_key(keys, (*type)->invitation);
	}
	schema->kinds = (const struct activity_kind *const *)g_ptr_array_free(kinds, false);
	schema->labels = (const char *const *)g_ptr_array_free(keys, false);
	return schema;
}

const struct exhibit_schema *kiosk_schema(void)
{
	static struct exhibit_schema schema;
	static GOnce once = G_ONCE_INIT;

	return g_once(&once, gather, &schema);
}
