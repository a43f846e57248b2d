#include "update/remote/status.h"

#include "kiosk/json.h"
#include "update/remote/socket.h"

#include <inttypes.h>

enum { MOST_LINES = 100, MOST_TITLE_CHARACTERS = 200, MOST_LINE_CHARACTERS = 1000 };

void kiosk_status_gather(struct kiosk_status *status, const struct kiosk *kiosk,
			 const struct updater *updater)
{
	const struct exhibit *next = kiosk_next_exhibit(kiosk);
	const struct exhibit *exhibit = next ? next : kiosk_exhibit(kiosk);

	status->showing = kiosk_showing(kiosk);
	status->screen = kiosk_screen(kiosk);
	status->is_in_use = kiosk_is_in_use(kiosk);
	status->is_waiting = next != NULL;
	status->can_play = kiosk_can_play(kiosk);
	status->folder = g_strdup(exhibit->folder);
	status->title = g_strdup(settings_text(exhibit->settings, "title", exhibit->languages[0]));
	status->activity_count = exhibit->activity_count;
	status->problem_count = exhibit->problem_count;
	status->order = updater_progress(updater);
	if (status->order.outcome)
		status->order.outcome = outcome_copy(status->order.outcome);
}

void kiosk_status_finish(struct kiosk_status *status)
{
	g_free(status->folder);
	g_free(status->title);
	g_free(status->previous);
	outcome_destroy(status->order.outcome);
}

static const char *flag(bool is_set)
{
	return is_set ? "true" : "false";
}

static void write_start_of(FILE *out, const char *text, glong most)
{
	g_autofree char *valid = g_utf8_make_valid(text, -1);
	g_autofree char *start = g_utf8_substring(valid, 0, MIN(g_utf8_strlen(valid, -1), most));

	json_write_string(out, start);
}

/* Returns how many were left out, to keep within a packet. */
static guint write_lines(FILE *out, const char *name, const GPtrArray *lines)
{
	guint count = 0;

	fprintf(out, ", \"%s\": [", name);
	for (; count < MIN(lines->len, MOST_LINES) && ftell(out) < MAX_PACKET_BYTES / 2; count++) {
		fputs(count ? ", " : "", out);
		write_start_of(out, lines->pdata[count], MOST_LINE_CHARACTERS);
	}
	fputc(']', out);
	return lines->len - count;
}

static void write_outcome(FILE *out, const struct outcome *outcome)
{
	static const char *const verdicts[] = {
		[VERDICT_FAILED] = "failed",       [VERDICT_REFUSED] = "refused",
		[VERDICT_UNCHANGED] = "unchanged", [VERDICT_UPDATED] = "updated",
		[VERDICT_WITHDRAWN] = "updated",
	};

	fprintf(out, "\"verdict\": \"%s\"", verdicts[outcome->verdict]);

	guint more = write_lines(out, "problems", outcome->problems);

	more += write_lines(out, "notes", outcome->notes);
	fprintf(out, ", \"more\": %u", more);
}

static void write_order(FILE *out, const struct order_progress *order)
{
	if (!order->number) {
		fputs("null", out);
		return;
	}
	fprintf(out, "{\"number\": %d, ", order->number);
	if (order->outcome)
		write_outcome(out, order->outcome);
	else
		fprintf(out, "\"stage\": \"%s\", \"percent\": %d", order->stage + strlen("update-"),
			int_clamp((int)(order->done * 100), 0, 100));
	fputc('}', out);
}

static void write_exhibits(FILE *out, const struct kiosk_status *status)
{
	fputs(", \"exhibit\": {\"folder\": ", out);
	json_write_string(out, status->folder);
	fputs(", \"title\": ", out);
	write_start_of(out, status->title, MOST_TITLE_CHARACTERS);
	fprintf(out, ", \"activities\": %d, \"problems\": %d, \"canPlay\": %s}",
		status->activity_count, status->problem_count, flag(status->can_play));
	fprintf(out, ", \"waiting\": %s, \"inPlace\": %s, \"previous\": ", flag(status->is_waiting),
		flag(status->is_in_place));
	if (!status->previous) {
		fputs("null", out);
		return;
	}
	fputs("{\"folder\": ", out);
	json_write_string(out, status->previous);
	fprintf(out, ", \"isForward\": %s}", flag(status->is_forward));
}

/* In whole numbers, so that no locale can put a comma in. */
static void write_screen(FILE *out, const struct screen *screen)
{
	double pixels = hypot(screen->size.width, screen->size.height);
	long tenths = pixels > 0 ? lround(pixels / screen->pixels_per_mm / 2.54) : 0;

	fprintf(out, ", \"width\": %d, \"height\": %d, \"diagonal\": %ld.%ld, \"table\": %s",
		screen->size.width, screen->size.height, tenths / 10, tenths % 10,
		flag(screen->is_table));
}

void kiosk_showing_write(FILE *out, enum kiosk_showing showing)
{
	static const char *const names[] = {[SHOWING_EXHIBIT] = "exhibit",
					    [SHOWING_STAFF_SCREEN] = "staff-screen",
					    [SHOWING_CLOSED] = "closed",
					    [SHOWING_NO_SCREEN] = "no-screen"};

	fprintf(out, "\"showing\": \"%s\"", names[showing]);
}

void kiosk_status_write(FILE *out, const struct kiosk_status *status)
{
	kiosk_showing_write(out, status->showing);
	fprintf(out,
		", \"version\": \"" VITRINE_VERSION "\", \"started\": %" PRId64
		", \"run\": %" PRIu32,
		status->started, status->run);
	write_screen(out, &status->screen);
	fprintf(out, ", \"inUse\": %s", flag(status->is_in_use));
	fprintf(out, ", \"frames\": %" PRId64 ", \"missedFrames\": %" PRId64, status->frames.frames,
		status->frames.missed);
	write_exhibits(out, status);
	fputs(", \"order\": ", out);
	write_order(out, &status->order);
}
