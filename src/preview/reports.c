#include "preview/reports.h"

#include "kiosk/json.h"
#include "kiosk/visit/editing.h"

struct json_text {
	char *text;
	size_t length;
	FILE *out;
};

static FILE *begin(struct json_text *json, const char *type)
{
	json->out = open_memstream(&json->text, &json->length);
	if (!json->out)
		g_error("there is no memory for a report");
	fprintf(json->out, "{\"type\":\"%s\"", type);
	return json->out;
}

static char *end(struct json_text *json)
{
	fputc('}', json->out);
	fclose(json->out);
	return json->text;
}

static void write_field(FILE *out, const char *name, const char *text)
{
	if (!text)
		return;
	fprintf(out, ",\"%s\":", name);
	json_write_string(out, text);
}

static void write_region(FILE *out, const struct region *region)
{
	struct rect area = region->area;

	fprintf(out, "{\"rect\":[%d,%d,%d,%d]", area.x0, area.y0, rect_width(area),
		rect_height(area));
	write_field(out, "section", settings_subject(region->settings));
	write_field(out, "key", region->key);
	fputc('}', out);
}

char *report_of_state(struct visit *visit, const char *missing)
{
	g_autoptr(GArray) regions = visit_list_regions(visit);
	struct json_text json;
	FILE *out = begin(&json, "state");

	write_field(out, "language", visit_language(visit));
	write_field(out, "missing", missing);
	fprintf(out, ",\"attract\":%s,\"empty\":%s,\"regions\":[",
		visit_is_attended(visit) ? "false" : "true",
		visit_can_play(visit) ? "false" : "true");
	for (guint i = 0; i < regions->len; i++) {
		fputs(i ? "," : "", out);
		write_region(out, &g_array_index(regions, struct region, i));
	}
	fputc(']', out);
	return end(&json);
}

char *report_of_inspection(int number, struct region region)
{
	struct json_text json;
	FILE *out = begin(&json, "inspection");

	fprintf(out, ",\"number\":%d,\"region\":", number);
	write_region(out, &region);
	return end(&json);
}

char *report_of_failure(const struct error *error)
{
	struct json_text json;

	write_field(begin(&json, "failure"), "message", error->message);
	return end(&json);
}
