#include "check/findings.h"

#include "exhibit/names.h"

#include <string.h>

void findings_init(struct findings *findings)
{
	*findings = (struct findings){
		.list = g_array_new(FALSE, FALSE, sizeof(struct finding)),
		.messages = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
	};
}

void findings_finish(struct findings *findings)
{
	g_array_unref(findings->list);
	g_hash_table_unref(findings->messages);
}

void findings_add(struct findings *findings, enum severity severity, struct location spot,
		  const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);

	g_autofree char *raw = g_strdup_vprintf(format, arguments);
	struct finding finding = {severity, name_of_file(raw), spot};

	va_end(arguments);
	if (g_hash_table_contains(findings->messages, finding.message)) {
		g_free(finding.message);
		return;
	}
	g_hash_table_add(findings->messages, finding.message);
	g_array_append_val(findings->list, finding);
	findings->counts[severity]++;
}

static bool leaves_files_out(const struct findings *findings)
{
	for (guint i = 0; i < findings->list->len; i++)
		if (strstr(findings_at(findings, i)->message, LEFT_OUT))
			return true;
	return false;
}

char *findings_summary(const struct findings *findings)
{
	int problems = findings->counts[SPOILS];
	int advice = findings->counts[ADVICE];
	g_autofree char *first = problems ? g_strdup_printf("%d %s to mend", problems,
							    problems == 1 ? "problem" : "problems")
					  : g_strdup(leaves_files_out(findings)
							     ? "Plays, but some files are left out"
							     : "Ready for visitors");

	if (!advice)
		return g_steal_pointer(&first);
	return g_strdup_printf("%s, with %d %s of advice", first, advice,
			       advice == 1 ? "piece" : "pieces");
}

static int compare_severity(const void *a, const void *b)
{
	return (int)((const struct finding *)a)->severity -
	       (int)((const struct finding *)b)->severity;
}

void findings_sort(struct findings *findings)
{
	g_array_sort(findings->list, compare_severity);
}
