#include "kiosk/kiosk.h"
#include "studio/draft/descriptions.h"
#include "studio/draft/keys.h"
#include "ui/labels.h"

static void describe_values(struct json_object *object, const struct key *key)
{
	static const char *const referents[] = {[REFERS_TO_ACTIVITIES] = "activities",
						[REFERS_TO_MENUS] = "menus",
						[REFERS_TO_OBJECTS] = "objects",
						[REFERS_TO_LANGUAGES] = "languages"};
	struct json_object *choices = key->choices ? json_set_array(object, "choices") : NULL;

	for (int i = 0; choices && key->choices[i]; i++)
		json_append_string(choices, key->choices[i]);
	if (key->kind == VALUE_NUMBER || key->kind == VALUE_DECIMAL || key->kind == VALUE_POINTS) {
		json_set_integer(object, "low", key->low);
		json_set_integer(object, "high", key->high);
	}
	json_set_string(object, "default", key->default_value);
	json_set_string(object, "defaultNote", key->default_note);
	json_set_string(object, "example", key->example);
	json_set_string(object, "mayName",
			key->may_name_picture     ? "picture"
			: key->may_name_subtitles ? "subtitles"
						  : NULL);
	json_set_string(object, "refersTo", referents[key_referent(key)]);
}

static void describe_keys(struct json_object *parent, const char *name, const struct key *table)
{
	static const char *const kinds[] = {
		[VALUE_TEXT] = "text",           [VALUE_STRING] = "string",
		[VALUE_NUMBER] = "number",       [VALUE_DECIMAL] = "decimal",
		[VALUE_FLAG] = "flag",           [VALUE_CHOICE] = "choice",
		[VALUE_COLOUR] = "colour",       [VALUE_NAMES] = "names",
		[VALUE_POINTS] = "points",       [VALUE_PICTURE] = "picture",
		[VALUE_SOUND] = "sound",         [VALUE_FILM] = "film",
		[VALUE_SUBTITLES] = "subtitles", [VALUE_FONT] = "font"};
	struct json_object *list = json_set_array(parent, name);
	bool are_labels = table == keys_tables()[SECTION_LABELS].keys;

	for (const struct key *key = table; key && key->name; key++) {
		struct json_object *object = json_append_object(list);
		const char *help = are_labels ? key->example : key->help;

		json_set_string(object, "name", key->name);
		json_set_string(object, "kind", kinds[key->kind]);
		json_set_string(object, "help", help ? help : "");
		json_set_bool(object, "takesLanguage", key_takes_language(key));
		describe_values(object, key);
		if (are_labels && label_is_for_staff(key->name))
			json_set_bool(object, "forStaff", true);
	}
}

static void describe_kind(struct json_object *object, const struct activity_kind *kind)
{
	json_set_string(object, "name", kind->name);
	describe_keys(object, "keys", kind->keys);
	if (kind->object_keys)
		describe_keys(object, "objectKeys", kind->object_keys);
	else
		json_object_object_add(object, "objectKeys", NULL);
	json_set_bool(object, "needsNoPictures", kind->needs_no_pictures);
	json_set_bool(object, "hasSectionObjects", kind->has_section_objects);
	json_set_bool(object, "isCollection", kind->is_collection);
	json_set_bool(object, "hasPlaces", keys_find(kind->object_keys, "at"));
}

struct json_object *describe_schema(void)
{
	static const char *const names[] = {[SECTION_EXHIBIT] = "exhibit",
					    [SECTION_LABELS] = "labels",
					    [SECTION_SUBMENU] = "menu",
					    [SECTION_ACTIVITY] = "activity",
					    [SECTION_OBJECT] = "object"};
	struct json_object *schema = json_object_new_object();
	struct json_object *kinds = json_set_array(schema, "kinds");
	struct json_object *languages = json_set_array(schema, "languages");
	struct json_object *limits = json_set_object(schema, "limits");

	for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
		describe_keys(schema, names[i], keys_tables()[i].keys);
	for (const struct activity_kind *const *kind = kiosk_schema()->kinds; *kind; kind++)
		describe_kind(json_append_object(kinds), *kind);
	for (const struct translation *row = translations; row->language; row++)
		json_append_string(languages, row->language);
	json_set_integer(limits, "languages", MAX_LANGUAGES);
	json_set_integer(limits, "valueBytes", INI_MAX_VALUE_BYTES);
	json_set_integer(limits, "steps", HISTORY_MAX_STEPS);
	json_set_integer(limits, "keptMegabytes", HISTORY_MAX_KEPT_MEGABYTES);
	return schema;
}
