#include "kiosk/events.h"

#include "kiosk/json.h"

#include <inttypes.h>

/* Whole numbers only, so that no locale can put a comma in. */
static void begin(FILE *out, moment now, const char *event)
{
	fprintf(out, "{\"t\": %" PRId64 ".%06" PRId64 ", \"event\": \"%s\"", now / seconds(1),
		now % seconds(1), event);
}

/* Whoever follows a running kiosk through a pipe needs each line as it happens. */
static void end(FILE *out)
{
	fputs("}\n", out);
	fflush(out);
}

void event_plain(FILE *out, moment now, const char *event)
{
	if (!out)
		return;
	begin(out, now, event);
	end(out);
}

void event_text(FILE *out, moment now, const char *event, const char *field, const char *value)
{
	if (!out)
		return;
	begin(out, now, event);
	fprintf(out, ", \"%s\": ", field);
	if (value)
		json_write_string(out, value);
	else
		fputs("null", out);
	end(out);
}

void event_won(FILE *out, moment now, const char *activity, bool earned)
{
	if (!out)
		return;
	begin(out, now, "won");
	fputs(", \"activity\": ", out);
	json_write_string(out, activity);
	fprintf(out, ", \"earned\": %s", earned ? "true" : "false");
	end(out);
}

void event_contact(FILE *out, const struct contact *contact)
{
	static const char *const names[] = {
		[CONTACT_DOWN] = "down", [CONTACT_UP] = "up", [CONTACT_CANCEL] = "cancel"};

	if (!out || !names[contact->phase])
		return;
	begin(out, moment_later(contact->time, 0), names[contact->phase]);
	fprintf(out, ", \"id\": %d, \"x\": %d, \"y\": %d", contact->id, contact->at.x,
		contact->at.y);
	end(out);
}

void event_board(FILE *out, moment now, struct size grid, const uint8_t *tiles, struct rect area)
{
	if (!out)
		return;
	begin(out, now, "board");
	fprintf(out, ", \"columns\": %d, \"tiles\": [", grid.width);
	for (int i = 0; i < grid.width * grid.height; i++)
		fprintf(out, "%s%d", i ? ", " : "", tiles[i]);
	fprintf(out, "], \"rect\": [%d, %d, %d, %d]", area.x0, area.y0, rect_width(area),
		rect_height(area));
	end(out);
}

void event_end(FILE *out, moment now, int64_t frames, int64_t pixels, moment cpu)
{
	if (!out)
		return;
	begin(out, now, "end");
	fprintf(out,
		", \"frames\": %" PRId64 ", \"pixels\": %" PRId64 ", \"cpu_ms\": %" PRId64
		".%03" PRId64,
		frames, pixels, cpu / millis(1), cpu % millis(1));
	end(out);
}
