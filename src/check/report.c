#include "check/report.h"

#include "check/boards.h"
#include "media/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

struct report_page {
	const struct checker *checker;
	FILE *file;
};

/* Every argument is escaped, so nothing that a curator wrote can become markup. */
PRINTF_LIKE(2, 3) static void put(const struct report_page *page, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);

	g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);

	va_end(arguments);
	fputs(markup, page->file);
}

static const char *class_of(enum severity severity)
{
	return severity == SEVERITY_ERROR ? "spoils" : "advice";
}

static char *plain_title(const struct settings *settings)
{
	return text_plain(settings_text(settings, "title", NULL));
}

char *report_describe_run(const struct checker *checker)
{
	const struct exhibit *exhibit = checker->exhibit;
	const struct check_options *options = checker->options;
	g_autofree char *languages = g_strjoinv(", ", (char **)exhibit->languages);
	g_autofree char *height =
		options->has_height
			? g_strdup_printf(", with its lower edge %g mm above the floor.",
					  options->height)
			: g_strdup(". To check reach too, give --height.");

	return g_strdup_printf("Played %d %s in %s, on a %g-inch screen of %dx%d%s",
			       exhibit->activity_count,
			       exhibit->activity_count == 1 ? "activity" : "activities", languages,
			       options->sim.diagonal, checker->screen.size.width,
			       checker->screen.size.height, height);
}

/* Where they fit, the columns are a multiple of the languages, so each language keeps its
 * column. */
static int count_columns(const struct checker *checker)
{
	enum { MAX_COLUMNS = 6 };
	int languages = checker->exhibit->language_count;
	int room = checker->screen.size.height > checker->screen.size.width ? MAX_COLUMNS
									    : MAX_COLUMNS / 2;

	return languages > room ? int_min(languages, MAX_COLUMNS) : room / languages * languages;
}

static void put_header(const struct report_page *page)
{
	const struct checker *checker = page->checker;
	const struct exhibit *exhibit = checker->exhibit;
	struct size screen = checker->screen.size;
	g_autofree char *title = plain_title(exhibit->settings);
	g_autofree char *summary = boards_summary(checker);
	g_autofree char *description = report_describe_run(checker);

	put(page,
	    "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
	    "<meta name=\"viewport\" content=\"width=device-width\">\n"
	    "<meta http-equiv=\"Content-Security-Policy\" "
	    "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
	    "<title>%s: before opening</title>\n",
	    title);
	fprintf(page->file, "<style>\n%s</style>\n</head>\n", report_style);
	put(page,
	    "<body style=\"--shape:%.4f;--columns:%d\">\n<header><div>\n"
	    "<p class=\"kicker\">Before opening</p>\n<h1><bdi>%s</bdi></h1>\n"
	    "<strong class=\"verdict %s\">%s</strong>\n<p>%s</p>\n<nav>",
	    (double)screen.width / screen.height, count_columns(checker), title,
	    checker->findings.counts[SEVERITY_ERROR] ? "spoils" : "ready", summary, description);
	for (int i = 0; i < exhibit->activity_count; i++) {
		g_autofree char *name = plain_title(exhibit->activities[i].settings);

		put(page, "<a href=\"#activity-%d\" dir=\"auto\">%s</a>", i + 1, name);
	}
	put(page, "</nav>\n</div></header>\n<main>\n");
}

static void put_findings(const struct report_page *page, enum severity severity,
			 const char *heading)
{
	const struct findings *findings = &page->checker->findings;

	if (!findings->counts[severity])
		return;
	put(page, "<section>\n<h2>%s</h2>\n<ol>\n", heading);
	for (guint i = 0; i < findings->list->len; i++) {
		const struct finding *finding = findings_at(findings, i);

		if (finding->severity != severity)
			continue;
		put(page, "<li class=\"%s\"><span class=\"number\">%u</span><span>%s</span>",
		    class_of(severity), i + 1, finding->message);
		if (finding->screenshot)
			put(page, "<a href=\"#shot-%d\">See it</a>", finding->screenshot);
		put(page, "</li>\n");
	}
	put(page, "</ol>\n</section>\n");
}

static void put_load(const struct report_page *page, const char *name,
		     const struct resource_use *load)
{
	if (load->frames)
		put(page,
		    "<tr><td><bdi>%s</bdi></td><td>%d MB</td><td>%.1f ms</td><td>%.1f ms</td></tr>\n",
		    name, boards_megabytes(page->checker, load),
		    load->total_ms[BOARD_PI_3] / (double)load->frames,
		    load->heaviest_ms[BOARD_PI_3]);
}

static void put_boards(const struct report_page *page)
{
	const struct checker *checker = page->checker;
	struct resource_use worst = boards_worst_load(checker);

	put(page, "<section>\n<h2>On each Raspberry Pi <small>estimated</small></h2>\n"
		  "<div class=\"tables\">\n<table>\n<tr><th>Board</th><th>Memory needed</th>"
		  "<th>Heaviest frame</th><th>Verdict</th></tr>\n");
	for (const struct board_model *board = board_models; board->name; board++)
		put(page, "<tr><td>%s</td><td>%d of %d MB</td><td>%.1f ms</td><td>%s</td></tr>\n",
		    board->name, boards_megabytes(checker, &worst), board->megabytes,
		    boards_heaviest_frame(&worst, board), boards_verdict(checker, board));
	put(page,
	    "</table>\n<table>\n<tr><th>On a %s</th><th>Memory</th><th>Average frame</th>"
	    "<th>Heaviest</th></tr>\n",
	    board_models[BOARD_PI_3].name);
	put_load(page, "Attract loop and menu", &checker->shell);
	for (int i = 0; i < checker->exhibit->activity_count; i++) {
		g_autofree char *title = plain_title(checker->exhibit->activities[i].settings);

		put_load(page, title, &checker->loads[i]);
	}
	put(page,
	    "</table>\n</div>\n<p class=\"note\">Nothing here was timed on a Pi. The figures come "
	    "from the memory taken and the pixels redrawn while the exhibit was played, and "
	    "from how fast each board copies memory. The screen refreshes every 16.7 ms.</p>\n"
	    "</section>\n");
}

static void put_mark(const struct report_page *page, const struct finding *finding, guint number)
{
	struct size screen = page->checker->screen.size;
	struct rect area = rect_intersect(finding->area, rect_of(screen));

	put(page,
	    "<div class=\"mark %s\" style=\"left:%.2f%%;top:%.2f%%;width:%.2f%%;height:%.2f%%\">"
	    "<span class=\"number\">%u</span></div>",
	    class_of(finding->severity), 100.0 * area.x0 / screen.width,
	    100.0 * area.y0 / screen.height, 100.0 * rect_width(area) / screen.width,
	    100.0 * rect_height(area) / screen.height, number);
}

/* A finding about the whole picture gets its number in the corner. */
static void put_marks(const struct report_page *page, int shot)
{
	const struct findings *findings = &page->checker->findings;

	for (guint i = 0; i < findings->list->len; i++) {
		const struct finding *finding = findings_at(findings, i);

		if (finding->screenshot == shot && !rect_is_empty(finding->area))
			put_mark(page, finding, i + 1);
	}
	put(page, "<div class=\"marks\">");
	for (guint i = 0; i < findings->list->len; i++) {
		const struct finding *finding = findings_at(findings, i);

		if (finding->screenshot == shot && rect_is_empty(finding->area))
			put(page, "<span class=\"number %s\">%u</span>",
			    class_of(finding->severity), i + 1);
	}
	put(page, "</div>");
}

static void put_shot(const struct report_page *page, int number)
{
	const struct screenshot *shot = screenshots_at(page->checker->screenshots, number);
	const struct screenshot_caption *caption = &shot->caption;
	g_autofree char *encoded =
		g_base64_encode(g_bytes_get_data(shot->jpeg, NULL), g_bytes_get_size(shot->jpeg));

	put(page,
	    "<figure id=\"shot-%d\"><div class=\"frame\"><div class=\"shot\" tabindex=\"0\">"
	    "<img alt=\"%s\" width=\"%d\" height=\"%d\" ",
	    number, caption->title, shot->size.width, shot->size.height);
	fprintf(page->file, "src=\"data:image/jpeg;base64,%s\">", encoded);
	put_marks(page, number);
	put(page, "</div></div><figcaption><bdi>%s</bdi>%s%s</figcaption></figure>\n",
	    caption->title, caption->language ? " · " : "",
	    caption->language ? caption->language : "");
}

/* Returns screenshot numbers, ordered so that the translations of each screen are adjacent. */
static GArray *shots_of(const struct screenshots *screenshots, const struct activity *activity,
			enum screenshot_kind kind)
{
	GArray *numbers = g_array_new(FALSE, FALSE, sizeof(int));

	for (int number = 1; number <= (int)screenshots->shots->len; number++) {
		const struct screenshot_caption *caption =
			&screenshots_at(screenshots, number)->caption;
		guint at = numbers->len;

		if (caption->activity != activity || caption->kind != kind)
			continue;
		while (at && strcmp(screenshots_at(screenshots, g_array_index(numbers, int, at - 1))
					    ->caption.title,
				    caption->title) != 0)
			at--;
		g_array_insert_val(numbers, at ? at : numbers->len, number);
	}
	return numbers;
}

static void put_row(const struct report_page *page, const GArray *shots, const char *look)
{
	put(page, "<div class=\"row %s\">\n", look);
	for (guint i = 0; i < shots->len; i++)
		put_shot(page, g_array_index(shots, int, i));
	put(page, "</div>\n");
}

static void put_pictures(const struct report_page *page, const struct activity *activity)
{
	const struct screenshots *screenshots = page->checker->screenshots;
	g_autoptr(GArray) screens = shots_of(screenshots, activity, SCREENSHOT_SCREEN);
	g_autoptr(GArray) touches = shots_of(screenshots, activity, SCREENSHOT_TOUCHES);
	g_autoptr(GArray) details = shots_of(screenshots, activity, SCREENSHOT_DETAIL);

	if (!screens->len)
		put(page,
		    "<p class=\"note\">This cannot be played until its problems are mended.</p>\n");
	put_row(page, screens, "");
	if (touches->len) {
		put(page,
		    "<h3>Where a touch lands</h3>\n<p class=\"note\">Each object has its own colour. "
		    "The paler rim is where a near miss still chooses it.</p>\n");
		put_row(page, touches, "one");
	}
	if (details->len) {
		put(page, "<details><summary>%u more %s, from within the game</summary>\n<p></p>",
		    details->len, details->len == 1 ? "screen" : "screens");
		put_row(page, details, "");
		put(page, "</details>\n");
	}
}

static void put_screens(const struct report_page *page)
{
	const struct exhibit *exhibit = page->checker->exhibit;

	put(page,
	    "<section>\n<h2>Around the games <small>click a picture to enlarge it</small></h2>\n");
	put_pictures(page, NULL);
	put(page, "</section>\n");
	for (int i = 0; i < exhibit->activity_count; i++) {
		const struct activity *activity = &exhibit->activities[i];
		g_autofree char *title = plain_title(activity->settings);

		put(page,
		    "<section id=\"activity-%d\">\n<h2><bdi>%s</bdi> <small>%s · <bdi>%s</bdi></small></h2>\n",
		    i + 1, title, activity->kind->name, activity->shown);
		put_pictures(page, activity);
		put(page, "</section>\n");
	}
	if (page->checker->screenshots->details_left_out)
		put(page,
		    "<p class=\"note\">%d more screens were checked, but left out to keep this page small.</p>\n",
		    page->checker->screenshots->details_left_out);
}

bool report_write(const struct checker *checker, const char *path, struct error *error)
{
	struct report_page page = {.checker = checker, .file = fopen(path, "we")};

	if (!page.file)
		return error_set(error, "%s: %s: put the report in a folder that you may write in",
				 path, g_strerror(errno));
	put_header(&page);
	put_findings(&page, SEVERITY_ERROR, "What would spoil a visit");
	put_findings(&page, SEVERITY_ADVICE, "Advice");
	if (checker->exhibit->activity_count) {
		put_screens(&page);
		put_boards(&page);
	}
	put(&page, "</main>\n</body>\n</html>\n");

	bool written = !ferror(page.file);

	return (fclose(page.file) == 0 && written) ||
	       error_set(error, "%s: %s: make room on the disk", path, g_strerror(errno));
}
