/* Short ways to read and build json-c's objects. Release one with json_object_put or g_autoptr. */
#pragma once

#include <glib.h>
#include <json-c/json.h>
#include <stdbool.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)

/* NULL unless all of the text is one object, at most 32 deep, whose strings are UTF-8 with no
 * NUL. */
struct json_object *json_parse_object(const char *text, size_t length);

/* The caller's to g_free. Bytes that are not UTF-8 become U+FFFD. */
char *json_to_text(struct json_object *value);

/* Members, borrowed. NULL or `otherwise` if absent or of another type. `object` may be NULL. */
const char *json_string_at(const struct json_object *object, const char *key);
int64_t json_integer_at(const struct json_object *object, const char *key, int64_t otherwise);
double json_number_at(const struct json_object *object, const char *key, double otherwise);
bool json_is_true_at(const struct json_object *object, const char *key);
struct json_object *json_object_at(const struct json_object *object, const char *key);
struct json_object *json_array_at(const struct json_object *object, const char *key);

/* 0 for NULL, where json-c's own call would abort. */
int json_count(const struct json_object *array);

/* A NULL `text` adds nothing. */
void json_set_string(struct json_object *object, const char *key, const char *text);
void json_set_integer(struct json_object *object, const char *key, int64_t number);
void json_set_number(struct json_object *object, const char *key, double number);
void json_set_bool(struct json_object *object, const char *key, bool truth);
void json_append_string(struct json_object *array, const char *text);

/* These return the new, empty member, borrowed. */
struct json_object *json_set_object(struct json_object *object, const char *key);
struct json_object *json_set_array(struct json_object *object, const char *key);
struct json_object *json_append_object(struct json_object *array);
