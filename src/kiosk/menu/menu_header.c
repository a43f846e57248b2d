#include "kiosk/menu/menu_header.h"

#include "kiosk/headline.h"
#include "kiosk/logo.h"
#include "ui/widget.h"

/* More cards than MANY_CARDS need the room more than they need a line that says to choose. */
enum { LINE_IN_CAPITALS = 60, MANY_CARDS = 8 };

/* A sub-menu that stands in for the first page keeps the exhibit's title, if there is one. */
static void choose_words(struct menu_header *header, const struct ui *ui,
			 const struct menu_list *list, bool roomy)
{
	const struct settings *exhibit = ui->exhibit->settings;
	const struct settings *own = list->submenu ? list->submenu->settings : NULL;
	const struct settings *titled =
		list->is_top && settings_has(exhibit, "title") ? exhibit : own;
	const char *choose = ui_label(ui, "choose");
	const char *text = own ? ui_text(ui, own, "text") : NULL;

	header->texts[HEADER_TITLE] =
		(struct text){.words = titled ? ui_text(ui, titled, "title") : choose,
			      .role = roomy ? TEXT_DISPLAY : TEXT_HEADING,
			      .colour = ui->theme.on_background,
			      .across = ALIGN_CENTRE};
	header->texts[HEADER_TEXT] = (struct text){
		.words = text || !titled || !roomy || list->count > MANY_CARDS ? text : choose,
		.role = roomy ? TEXT_BODY : TEXT_SMALL,
		.colour = text ? ui->theme.on_background : ui->theme.on_background_muted,
		.across = ALIGN_CENTRE};
	header->texts[HEADER_CREDIT] =
		(struct text){.words = own ? ui_text(ui, own, "credit") : NULL,
			      .role = TEXT_SMALL,
			      .colour = ui->theme.on_background_muted,
			      .across = ALIGN_CENTRE};
}

/* Takes the logo's place out of `room`: a row of its own on a tall screen, else the start. */
static void place_logo(struct menu_header *header, const struct ui *ui, struct rect *room,
		       bool roomy)
{
	double capital = screen_capital(&ui->screen);
	int width = rect_width(*room);

	if (rect_height(*room) > width) {
		struct size size =
			logo_size(ui->exhibit,
				  (struct size){width * 3 / 5, (int)(capital * (roomy ? 6 : 4))});

		header->logo = rect_centred(
			size, rect_take_top(room, size.height, size.height ? (int)capital : 0));
		return;
	}

	struct size size =
		logo_size(ui->exhibit, (struct size){roomy ? width * 2 / 9 : width * 3 / 10,
						     (int)(capital * (roomy ? 5.4 : 3.4))});
	struct rect rest = *room;
	int taken = size.width ? size.width + (int)(capital * (roomy ? 3 : 1)) : 0;

	header->logo = ui_mirror(ui, rect_at(rect_origin(rest), size), *room);
	rest.x0 += taken;
	/* The title is in the middle of the screen, unless that would break it. */
	if (ui_measure_text(ui, &header->texts[HEADER_TITLE], rect_size(*room)).width <=
	    width - 2 * taken)
		rest.x1 -= taken;
	*room = ui_mirror(ui, rest, *room);
}

/* Returns their height. */
static int place_lines(struct menu_header *header, const struct ui *ui, struct rect room,
		       bool roomy)
{
	double capital = ui_capital(ui, TEXT_BODY);
	bool is_tall = rect_height(room) > rect_width(room);
	const int heights[HEADER_LINES] = {
		[HEADER_TITLE] = (int)(capital * (roomy ? 4.4 : 3.2) * (is_tall ? 2 : 1)),
		[HEADER_TEXT] = int_max(rect_height(room) / (roomy ? 4 : 3), (int)(2 * capital)),
		[HEADER_CREDIT] = (int)(3 * capital)};
	int top = room.y0;

	for (int i = 0; i < HEADER_LINES; i++) {
		struct size most = {rect_width(room), heights[i]};

		if (!header->texts[i].words)
			continue;
		if (i != HEADER_TITLE)
			most.width = int_min(most.width, (int)(LINE_IN_CAPITALS * capital));
		header->texts[i] = headline_fit(ui, header->texts[i], most);
		most.height = ui_measure_text(ui, &header->texts[i], most).height;
		header->lines[i] = rect_centred(most, rect_take_top(&room, most.height, 0));
	}
	return room.y0 - top;
}

static void lower_lines(struct menu_header *header, int by)
{
	for (int i = 0; i < HEADER_LINES; i++)
		header->lines[i] = rect_shift(header->lines[i], (struct point){0, by});
}

struct menu_header menu_header_plan(const struct ui *ui, const struct menu_list *list,
				    struct rect room, int least, bool roomy)
{
	struct menu_header header = {.area = room};
	struct rect rest = room;

	choose_words(&header, ui, list, roomy);
	if (roomy || list->is_top)
		place_logo(&header, ui, &rest, roomy);

	bool is_logo_beside = rest.y0 == room.y0;
	int words = place_lines(&header, ui, rest, roomy);
	int height = int_max(int_max(words, least), is_logo_beside ? rect_height(header.logo) : 0);

	lower_lines(&header, (height - words) / 2);
	if (is_logo_beside)
		header.logo = rect_shift(
			header.logo, (struct point){0, (height - rect_height(header.logo)) / 2});
	header.area.y1 = rest.y0 + height;
	return header;
}

void menu_header_lower(struct menu_header *header, int by)
{
	lower_lines(header, by);
	header->area = rect_shift(header->area, (struct point){0, by});
	header->logo = rect_shift(header->logo, (struct point){0, by});
}

void menu_header_show(struct panel *panel, const struct menu_header *header)
{
	for (int i = 0; i < HEADER_LINES; i++)
		if (header->texts[i].words)
			panel_add_text(panel, header->lines[i], &header->texts[i]);
}
