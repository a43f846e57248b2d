#include "update/outcome.h"

#include "kiosk/kiosk.h"
#include "ui/labels.h"
#include "update/stick.h"

enum { REPORT_MAX_BYTES = 64 << 10, REPORTED_PROBLEMS = 100 };

struct outcome *outcome_create(void)
{
	struct outcome *outcome = g_new0(struct outcome, 1);

	outcome->problems = g_ptr_array_new_with_free_func(g_free);
	outcome->notes = g_ptr_array_new_with_free_func(g_free);
	return outcome;
}

void outcome_destroy(struct outcome *outcome)
{
	if (!outcome)
		return;
	exhibit_close(outcome->exhibit);
	g_ptr_array_unref(outcome->problems);
	g_ptr_array_unref(outcome->notes);
	g_free(outcome);
}

struct outcome *outcome_copy(const struct outcome *outcome)
{
	return g_memdup2(&(struct outcome){.verdict = outcome->verdict,
					   .problems = g_ptr_array_ref(outcome->problems),
					   .notes = g_ptr_array_ref(outcome->notes)},
			 sizeof *outcome);
}

void outcome_fail(struct outcome *outcome, const struct error *error)
{
	outcome->verdict = VERDICT_FAILED;
	g_ptr_array_add(outcome->problems, g_utf8_make_valid(error->message, -1));
}

static const char *const headlines[] = {
	[VERDICT_FAILED] = "update-failed",       [VERDICT_REFUSED] = "update-refused",
	[VERDICT_UNCHANGED] = "update-unchanged", [VERDICT_UPDATED] = "update-done",
	[VERDICT_WITHDRAWN] = "update-withdrawn",
};

static const char *label_for(const struct kiosk *kiosk, const char *name)
{
	return kiosk ? kiosk_staff_label(kiosk, name) : label_built_in(name, "en");
}

const char *outcome_headline(const struct outcome *outcome)
{
	return label_for(NULL, headlines[outcome->verdict]);
}

char *outcome_describe(const struct outcome *outcome, guint most, const struct kiosk *kiosk)
{
	const GPtrArray *problems = outcome->problems;
	guint count = problems->len + outcome->notes->len;
	GString *text = g_string_new(label_for(kiosk, headlines[outcome->verdict]));

	for (guint i = 0; i < MIN(count, most); i++) {
		g_autofree char *line =
			i < problems->len
				? g_strdup(problems->pdata[i])
				: label_fill(label_for(kiosk, "update-note"),
					     outcome->notes->pdata[i - problems->len], NULL);

		g_string_append_printf(text, kiosk ? "\n" ISOLATED("%s") : "\n%s", line);
	}
	if (count > most) {
		g_autofree char *more =
			label_fill_numbers(label_for(kiosk, "update-more"), count - most, 0);

		g_string_append_printf(text, "\n%s", more);
	}
	return g_string_free(text, false);
}

bool outcome_report(const struct outcome *outcome, const char *folder)
{
	g_autoptr(GDateTime) now = g_date_time_new_now_local();
	g_autofree char *time = g_date_time_format(now, "%F %R");
	g_autofree char *words = outcome_describe(outcome, REPORTED_PROBLEMS, NULL);
	g_autoptr(GString) older = stick_read(folder, REPORT_NAME, REPORT_MAX_BYTES);
	g_autofree char *entry = g_strdup_printf("%s, %s\n%s\n\n", g_get_host_name(), time, words);
	const char *last_line = strrchr(older->str, '\n');

	g_string_truncate(older, last_line ? (size_t)(last_line - older->str) + 1 : 0);
	g_string_prepend(older, entry);
	return stick_write(folder, REPORT_NAME, older);
}
