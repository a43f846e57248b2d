/* Gathers what the exhibit reader needs to know from the kinds of activity and the labels. */
#include "activities/activity.h"
#include "kiosk/kiosk.h"

#include <glib.h>

static void *gather(void *data)
{
	struct exhibit_schema *schema = data;
	GPtrArray *kinds = g_ptr_array_new_null_terminated(1, NULL, true);
	GPtrArray *names = g_ptr_array_new_null_terminated(1, NULL, true);
	GPtrArray *english = g_ptr_array_new();

	for (const struct activity_type *const *type = activity_types; *type; type++)
		g_ptr_array_add(kinds, (void *)&(*type)->kind);
	for (const char *name = translations[0].labels; *name; name = label_after(name)) {
		g_ptr_array_add(names, (void *)name);
		g_ptr_array_add(english, (void *)label_words(name));
	}
	schema->kinds = (const struct activity_kind *const *)g_ptr_array_free(kinds, false);
	schema->labels = (const char *const *)g_ptr_array_free(names, false);
	schema->english = (const char *const *)g_ptr_array_free(english, false);
	return schema;
}

const struct exhibit_schema *kiosk_schema(void)
{
	static struct exhibit_schema schema;
	static GOnce once = G_ONCE_INIT;

	return g_once(&once, gather, &schema);
}
