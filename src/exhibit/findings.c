#include "exhibit/findings.h"

#include "exhibit/names.h"

void findings_init(struct findings *findings, int limit)
{
	*findings = (struct findings){.list = g_array_new(FALSE, FALSE, sizeof(struct finding)),
				      .limit = limit,
				      .strings = g_string_chunk_new(1024)};
}

void findings_finish(struct findings *findings)
{
	g_array_unref(findings->list);
	g_string_chunk_free(findings->strings);
}

static const char *keep(struct findings *findings, const char *text)
{
	return text && *text ? g_string_chunk_insert_const(findings->strings, text) : NULL;
}

void findings_append(struct findings *findings, const struct finding *finding)
{
	if (findings->counts[finding->severity] >= findings->limit)
		return;

	/* A file's name may hold any byte, and a message must stay one line of UTF-8. */
	g_autofree char *message = name_of_file(finding->message);
	struct finding copy = *finding;

	copy.message = g_string_chunk_insert(findings->strings, message);
	copy.source.file = keep(findings, copy.source.file);
	copy.source.section = keep(findings, copy.source.section);
	copy.source.key = keep(findings, copy.source.key);
	copy.source.language = keep(findings, copy.source.language);
	g_array_append_val(findings->list, copy);
	findings->counts[copy.severity]++;
}

void findings_add(struct findings *findings, enum severity severity, struct source_location source,
		  const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);

	g_autofree char *message = g_strdup_vprintf(format, arguments);

	va_end(arguments);
	findings_append(
		findings,
		&(struct finding){.severity = severity, .message = message, .source = source});
}

static int compare_messages(const void *a, const void *b)
{
	return name_compare(((const struct finding *)a)->message,
			    ((const struct finding *)b)->message);
}

void findings_close(struct findings *findings)
{
	g_array_sort(findings->list, compare_messages);
	if (!findings_are_full(findings))
		return;
	findings->limit++;
	findings_add(findings, SEVERITY_ERROR, (struct source_location){0},
		     "there may be more mistakes: mend these, and check again");
}

const char **findings_messages(const struct findings *findings, enum severity severity)
{
	const char **messages = g_new0(const char *, findings->counts[severity] + 1);

	for (guint i = 0, count = 0; i < findings->list->len; i++)
		if (findings_at(findings, i)->severity == severity)
			messages[count++] = findings_at(findings, i)->message;
	return messages;
}
