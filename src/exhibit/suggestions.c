#include "exhibit/suggestions.h"

#include "exhibit/ini.h"
#include "exhibit/values.h"
#include "media/metadata.h"

#include <string.h>

struct suggester {
	const struct exhibit *exhibit;
	GArray *suggestions;
	GHashTable *served; /* settings; several pictures may be of one object */
	struct error *error;
};

static const struct key *find_key(const struct settings *settings, enum metadata_field field)
{
	static const char *const names[] = {
		[METADATA_TITLE] = "title", [METADATA_TEXT] = "text", [METADATA_CREDIT] = "credit"};
	const struct key *key;

	for (int i = 0; (key = settings_key(settings, i)); i++)
		if (strcmp(key->name, names[field]) == 0)
			break;
	return key;
}

/* A file's "en-gb" serves an exhibit's "en", and the other way round. Chinese keeps its region,
 * which tells its script. NULL for what is no language. */
static char *code_for(const struct exhibit *exhibit, const char *tag)
{
	size_t length = g_str_has_prefix(tag, "zh-") ? strlen(tag) : strcspn(tag, "-_");
	g_autofree char *broad = g_strndup(tag, length);

	if (g_strv_contains(exhibit->languages, tag))
		return g_strdup(tag);
	for (int i = 0; i < exhibit->language_count; i++) {
		const char *own = exhibit->languages[i];

		if (g_str_has_prefix(own, broad) && own[length] == '-' &&
		    !g_strv_contains(exhibit->languages, broad))
			return g_strdup(own);
	}
	return language_code(broad);
}

/* Those from `first` on are this section's. */
static bool is_suggested(const GArray *suggestions, guint first, const struct suggestion *wanted)
{
	for (guint i = first; i < suggestions->len; i++) {
		const struct suggestion *other = &g_array_index(suggestions, struct suggestion, i);

		if (other->key == wanted->key && g_strcmp0(other->language, wanted->language) == 0)
			return true;
	}
	return false;
}

/* `code` is the language that the item is to serve. */
static void offer(const struct suggester *suggester, const struct settings *settings, guint first,
		  const struct metadata_item *item, const char *code)
{
	const struct key *key = find_key(settings, item->field);

	if (!key || !code || settings_translation(settings, key->name, code))
		return;

	bool is_first = strcmp(code, suggester->exhibit->languages[0]) == 0;
	struct suggestion suggestion = {.section = settings_subject(settings),
					.key = key->name,
					.language = is_first ? NULL : (char *)code};

	if (is_suggested(suggester->suggestions, first, &suggestion))
		return;
	suggestion.language = g_strdup(suggestion.language);
	suggestion.words = ini_clean_value(item->words);
	g_array_append_val(suggester->suggestions, suggestion);
}

/* The first language takes the file's default, or any words at all, if it has none of its own. */
static bool suggest(const struct suggester *suggester, const struct settings *settings,
		    const struct asset *picture)
{
	if (!picture || picture->medium != MEDIUM_PICTURE || picture->member ||
	    !g_hash_table_add(suggester->served, (void *)settings))
		return true;

	g_autoptr(GArray) array = metadata_read(picture->path, suggester->error);

	if (!array)
		return false;

	const struct metadata_item *items = (void *)array->data;
	guint first = suggester->suggestions->len;

	for (guint i = 0; i < array->len; i++) {
		g_autofree char *code =
			items[i].language ? code_for(suggester->exhibit, items[i].language) : NULL;

		offer(suggester, settings, first, &items[i], code);
	}
	for (guint i = 0; i < array->len; i++)
		offer(suggester, settings, first, &items[i], suggester->exhibit->languages[0]);
	return true;
}

/* A layered file's words are the activity's. Those of a folder's layers are left out: each was
 * exported with the words of the whole document. */
static bool suggest_for_activity(const struct suggester *suggester, const struct activity *activity)
{
	if (activity->piece_count == 1 || (activity->piece_count && activity->pieces->frames->node))
		return suggest(suggester, activity->settings, activity->pieces->frames);
	for (int i = 0; activity->loose && i < activity->piece_count; i++) {
		const struct piece *piece = &activity->pieces[i];

		if (!suggest(suggester, piece->object->settings, piece->frames))
			return false;
	}
	return true;
}

static void suggestion_clear(void *data)
{
	struct suggestion *suggestion = data;

	g_free(suggestion->language);
	g_free(suggestion->words);
}

GArray *exhibit_suggest_words(const struct exhibit *exhibit, struct error *error)
{
	g_autoptr(GArray) suggestions = g_array_new(false, false, sizeof(struct suggestion));
	g_autoptr(GHashTable) served = g_hash_table_new(NULL, NULL);
	const struct suggester suggester = {
		.exhibit = exhibit, .suggestions = suggestions, .served = served, .error = error};

	g_array_set_clear_func(suggestions, suggestion_clear);
	for (int i = 0; i < exhibit->activity_count; i++)
		if (!suggest_for_activity(&suggester, &exhibit->activities[i]))
			return NULL;
	return g_steal_pointer(&suggestions);
}
