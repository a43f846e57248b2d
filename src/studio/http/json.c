#include "studio/http/json.h"

#include <json-c/json_visit.h>
#include <math.h>

/* A NUL would cut a string short for C, so that one name could pass for another. */
static int check_text(struct json_object *value, int flags, struct json_object *parent,
		      const char *key, size_t *index, void *data)
{
	(void)flags, (void)parent, (void)index, (void)data;

	bool is_sound = !json_object_is_type(value, json_type_string) ||
			g_utf8_validate(json_object_get_string(value),
					json_object_get_string_len(value), NULL);

	return is_sound && (!key || g_utf8_validate(key, -1, NULL)) ? JSON_C_VISIT_RETURN_CONTINUE
								    : JSON_C_VISIT_RETURN_ERROR;
}

struct json_object *json_parse_object(const char *text, size_t length)
{
	if (length == 0 || length > INT_MAX || memchr(text, '\0', length))
		return NULL;

	struct json_tokener *tokener = json_tokener_new();

	json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);

	g_autoptr(json_object) value = json_tokener_parse_ex(tokener, text, (int)length);

	json_tokener_free(tokener);
	if (!json_object_is_type(value, json_type_object) ||
	    json_c_visit(value, 0, check_text, NULL) != 0)
		return NULL;
	return g_steal_pointer(&value);
}

char *json_to_text(struct json_object *value)
{
	int flags = JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE;

	return g_utf8_make_valid(json_object_to_json_string_ext(value, flags), -1);
}

static struct json_object *member(const struct json_object *object, const char *key,
				  enum json_type type)
{
	struct json_object *value = json_object_object_get(object, key);

	return json_object_is_type(value, type) ? value : NULL;
}

const char *json_string_at(const struct json_object *object, const char *key)
{
	return json_object_get_string(member(object, key, json_type_string));
}

int64_t json_integer_at(const struct json_object *object, const char *key, int64_t otherwise)
{
	struct json_object *value = member(object, key, json_type_int);

	return value ? json_object_get_int64(value) : otherwise;
}

double json_number_at(const struct json_object *object, const char *key, double otherwise)
{
	struct json_object *value = member(object, key, json_type_double);

	if (!value)
		value = member(object, key, json_type_int);
	return value && isfinite(json_object_get_double(value)) ? json_object_get_double(value)
								: otherwise;
}

bool json_is_true_at(const struct json_object *object, const char *key)
{
	return json_object_get_boolean(member(object, key, json_type_boolean));
}

struct json_object *json_object_at(const struct json_object *object, const char *key)
{
	return member(object, key, json_type_object);
}

struct json_object *json_array_at(const struct json_object *object, const char *key)
{
	return member(object, key, json_type_array);
}

int json_count(const struct json_object *array)
{
	return json_object_is_type(array, json_type_array) ? (int)json_object_array_length(array)
							   : 0;
}

static struct json_object *set(struct json_object *object, const char *key,
			       struct json_object *value)
{
	json_object_object_add(object, key, value);
	return value;
}

void json_set_string(struct json_object *object, const char *key, const char *text)
{
	if (text)
		set(object, key, json_object_new_string(text));
}

void json_set_integer(struct json_object *object, const char *key, int64_t number)
{
	set(object, key, json_object_new_int64(number));
}

void json_set_number(struct json_object *object, const char *key, double number)
{
	/* json-c would write NaN, which is not JSON. */
	set(object, key, isfinite(number) ? json_object_new_double(number) : NULL);
}

void json_set_bool(struct json_object *object, const char *key, bool truth)
{
	set(object, key, json_object_new_boolean(truth));
}

void json_append_string(struct json_object *array, const char *text)
{
	if (text)
		json_object_array_add(array, json_object_new_string(text));
}

struct json_object *json_set_object(struct json_object *object, const char *key)
{
	return set(object, key, json_object_new_object());
}

struct json_object *json_set_array(struct json_object *object, const char *key)
{
	return set(object, key, json_object_new_array());
}

struct json_object *json_append_object(struct json_object *array)
{
	struct json_object *item = json_object_new_object();

	json_object_array_add(array, item);
	return item;
}
