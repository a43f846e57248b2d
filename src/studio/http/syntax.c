#include "studio/http/syntax.h"

#include <string.h>

static char *decode(const char *text)
{
	g_autofree char *decoded = g_uri_unescape_string(text, NULL);

	return decoded && g_utf8_validate(decoded, -1, NULL) ? g_steal_pointer(&decoded) : NULL;
}

/* g_uri_parse_params refuses a name with no value, as in "?download". */
static bool parse_query(GHashTable *query, char *text)
{
	g_strdelimit(text, "+", ' ');
	for (char *value; (value = strsep(&text, "&"));) {
		g_autofree char *name = decode(strsep(&value, "="));
		g_autofree char *decoded = decode(value ? value : "");

		if (!name || !decoded)
			return false;
		g_hash_table_replace(query, g_steal_pointer(&name), g_steal_pointer(&decoded));
	}
	return true;
}

bool http_target_parse(struct http_target *target, const char *text)
{
	g_autofree char *copy = g_strdup(text);
	char *query = copy;

	target->path = decode(strsep(&query, "?"));
	target->query = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	return *text == '/' && target->path && (!query || parse_query(target->query, query));
}

void http_target_finish(struct http_target *target)
{
	g_clear_pointer(&target->path, g_free);
	g_clear_pointer(&target->query, g_hash_table_unref);
}

static bool read_offset(const char *text, int64_t *offset)
{
	guint64 number;

	if (!g_ascii_string_to_unsigned(text, 10, 0, INT64_MAX, &number, NULL))
		return false;
	*offset = (int64_t)number;
	return true;
}

bool http_range_parse(struct http_range *range, const char *header, int64_t size)
{
	if (!header || !g_str_has_prefix(header, "bytes=") || !strchr(header, '-'))
		return false;

	g_auto(GStrv) ends = g_strsplit(header + strlen("bytes="), "-", 2);
	int64_t first;
	int64_t last = INT64_MAX;

	if (*ends[1] && !read_offset(ends[1], &last))
		return false;
	if (!*ends[0] && *ends[1]) {
		*range = (struct http_range){size - MIN(last, size), MIN(last, size)};
		return true;
	}
	if (!read_offset(ends[0], &first) || last < first)
		return false;
	*range = (struct http_range){first, first < size ? MIN(last, size - 1) - first + 1 : 0};
	return true;
}
