#include "exhibit/findings.h"

#include "exhibit/names.h"

void findings_init(struct findings *findings, int limit)
{
	*findings = (struct findings){.list = g_array_new(FALSE, FALSE, sizeof(struct finding)),
				      .limit = limit};
	arena_init(&findings->arena);
}

void findings_finish(struct findings *findings)
{
	g_clear_pointer(&findings->list, g_array_unref);
	arena_finish(&findings->arena);
}

static void keep(struct findings *findings, const char **text)
{
	*text = *text && **text ? arena_keep(&findings->arena, g_strdup(*text)) : NULL;
}

struct finding *findings_add(struct findings *findings, enum severity severity,
			     struct source_location source, const char *format, ...)
{
	va_list arguments;

	if (findings->counts[severity] >= findings->limit)
		return NULL;
	va_start(arguments, format);

	/* A file's name may hold any byte, and a message must stay one line of UTF-8. */
	g_autofree char *raw = g_strdup_vprintf(format, arguments);
	struct finding finding = {.severity = severity,
				  .message = arena_keep(&findings->arena, name_of_file(raw)),
				  .source = source};

	va_end(arguments);
	keep(findings, &finding.source.file);
	keep(findings, &finding.source.section);
	keep(findings, &finding.source.key);
	keep(findings, &finding.source.language);
	g_array_append_val(findings->list, finding);
	findings->counts[severity]++;
	return findings_at(findings, findings->list->len - 1);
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

const char *const *findings_messages(struct findings *findings, enum severity severity)
{
	const char **messages =
		arena_allocate(&findings->arena, findings->counts[severity] + 1, sizeof *messages);

	for (guint i = 0, count = 0; i < findings->list->len; i++)
		if (findings_at(findings, i)->severity == severity)
			messages[count++] = findings_at(findings, i)->message;
	return messages;
}
