/* Gathers what the exhibit reader needs to know from the games' table rows. */
#include "activities/activity.h"
#include "kiosk/chrome/labels.h"
#include "kiosk/kiosk.h"

#include <glib.h>

struct lists {
	GPtrArray *keys, *english;
};

static void add_key(struct lists lists, const struct label *label)
{
	if (g_ptr_array_find_with_equal_func(lists.keys, label->key, g_str_equal, NULL))
		return;
	g_ptr_array_add(lists.keys, (void *)label->key);
	g_ptr_array_add(lists.english, (void *)label->en);
}

static void add_keys(struct lists lists, const struct label *labels)
{
	for (; labels && labels->key; labels++)
		add_key(lists, labels);
}

static void *gather(void *data)
{
	struct exhibit_schema *schema = data;
	GPtrArray *kinds = g_ptr_array_new_null_terminated(1, NULL, true);
	struct lists lists = {g_ptr_array_new_null_terminated(1, NULL, true), g_ptr_array_new()};

	add_keys(lists, kiosk_labels);
	for (const struct activity_type *const *type = activity_types; *type; type++) {
		g_ptr_array_add(kinds, (void *)&(*type)->kind);
		add_keys(lists, (*type)->labels);
		add_key(lists, (*type)->invitation);
	}
	schema->kinds = (const struct activity_kind *const *)g_ptr_array_free(kinds, false);
	schema->labels = (const char *const *)g_ptr_array_free(lists.keys, false);
	schema->english = (const char *const *)g_ptr_array_free(lists.english, false);
	return schema;
}

const struct exhibit_schema *kiosk_schema(void)
{
	static struct exhibit_schema schema;
	static GOnce once = G_ONCE_INIT;

	return g_once(&once, gather, &schema);
}
