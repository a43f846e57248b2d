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

static void write_field(FILE *out, const struct event_field *field)
{
	fprintf(out, ", \"%s\": ", field->name);
	if (field->kind == EVENT_NUMBERS) {
		fputc('[', out);
		for (int i = 0; i < field->number; i++)
			fprintf(out, "%s%d", i ? ", " : "", field->numbers[i]);
		fputc(']', out);
	} else if (field->kind == EVENT_NUMBER) {
		fprintf(out, "%d", field->number);
	} else if (field->kind == EVENT_FLAG) {
		fputs(field->number ? "true" : "false", out);
	} else if (field->text) {
		json_write_string(out, field->text);
	} else {
		fputs("null", out);
	}
}

void event_write(FILE *out, moment now, const char *event, const struct event_field *fields)
{
	if (!out)
		return;
	begin(out, now, event);
	for (; fields && fields->name; fields++)
		write_field(out, fields);
	end(out);
}

void event_text(FILE *out, moment now, const char *event, const char *field, const char *value)
{
	event_write(out, now, event, (struct event_field[]){{.name = field, .text = value}, {0}});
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

void event_targets(FILE *out, moment now, const struct target_list *targets)
{
	if (!out)
		return;
	begin(out, now, "targets");
	fputs(", \"items\": [", out);
	for (int i = 0; i < targets->count; i++) {
		const struct touch_target *target = &targets->all[i];
		g_autofree char *name =
			target->number ? g_strdup_printf("%s-%d", target->name, target->number)
				       : g_strdup(target->name);

		fprintf(out, "%s{\"name\": ", i ? ", " : "");
		json_write_string(out, name);
		fprintf(out, ", \"x\": %d, \"y\": %d", target->at.x, target->at.y);
		if (target->has_destination)
			fprintf(out, ", \"to\": [%d, %d]", target->to.x, target->to.y);
		fputc('}', out);
	}
	fputc(']', out);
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
