#include "kiosk/staff/listing.h"

#include "base/memory.h"

#include <glib.h>

struct listing_row {
	enum row_kind kind;
	char *words, *figure;
	int shrink, page;
	struct rect area;
};

struct listing {
	GArray *rows;
	struct rect plate;
	int spare_height;
};

static void row_finish(gpointer data)
{
	struct listing_row *row = data;

	g_free(row->words);
	g_free(row->figure);
}

struct listing *listing_create(void)
{
	struct listing *listing = memory_create(1, sizeof *listing);

	listing->rows = g_array_new(FALSE, FALSE, sizeof(struct listing_row));
	g_array_set_clear_func(listing->rows, row_finish);
	return listing;
}

void listing_destroy(struct listing *listing)
{
	if (listing)
		g_array_unref(listing->rows);
	free(listing);
}

void listing_add(struct listing *listing, enum row_kind kind, const char *words, const char *figure)
{
	const struct listing_row row = {
		.kind = kind, .words = g_utf8_make_valid(words, -1), .figure = g_strdup(figure)};

	g_array_append_val(listing->rows, row);
}

static struct listing_row *row_at(const struct listing *listing, guint index)
{
	return &g_array_index(listing->rows, struct listing_row, index);
}

void listing_set_shrink(struct listing *listing, int shrink)
{
	for (guint i = 0; i < listing->rows->len; i++)
		row_at(listing, i)->shrink = shrink;
}

static struct text text_of(const struct ui *ui, const struct listing_row *row)
{
	static const enum text_role roles[] = {[ROW_HEADING] = TEXT_BUTTON,
					       [ROW_PROBLEM] = TEXT_BODY,
					       [ROW_PLAIN] = TEXT_BODY,
					       [ROW_DETAIL] = TEXT_SMALL};

	return (struct text){.words = row->words,
			     .role = roles[row->kind],
			     .shrink = row->shrink,
			     .colour = ui->theme.on_panel};
}

static struct text figure_of(const struct ui *ui, const struct listing_row *row)
{
	return (struct text){.words = row->figure,
			     .role = row->kind == ROW_HEADING ? TEXT_SMALL : TEXT_BUTTON,
			     .colour = row->kind == ROW_HEADING ? ui->theme.on_panel_muted
								: ui->theme.on_panel,
			     .across = ALIGN_END,
			     .down = row->kind == ROW_HEADING ? ALIGN_END : ALIGN_START};
}

static int line_height(const struct ui *ui)
{
	return ui_measure_text(ui, &(struct text){.words = "X", .role = TEXT_BODY}, ui->screen.size)
		.height;
}

/* What a problem's sign and a figure leave of the row. */
static struct rect words_area(const struct ui *ui, const struct listing_row *row, struct rect area)
{
	struct text figure = figure_of(ui, row);
	struct size room = {rect_width(area) * 2 / 3, line_height(ui)};

	if (row->kind == ROW_PROBLEM)
		area.x0 += line_height(ui) * 5 / 4;
	if (row->figure)
		area.x1 -= ui_measure_text(ui, &figure, room).width + ui->metrics.gap;
	return area;
}

static int row_height(const struct ui *ui, const struct listing_row *row, struct rect area)
{
	struct text text = text_of(ui, row);

	return ui_measure_text(ui, &text, rect_size(words_area(ui, row, area))).height;
}

static int space_above(const struct ui *ui, const struct listing_row *row)
{
	static const int eighths[] = {
		[ROW_HEADING] = 5, [ROW_PROBLEM] = 3, [ROW_PLAIN] = 2, [ROW_DETAIL] = 1};

	return line_height(ui) * eighths[row->kind] / 8;
}

/* A heading stays with the row that follows it. */
static int height_to_keep(const struct listing *listing, const struct ui *ui, guint index,
			  struct rect area)
{
	if (row_at(listing, index)->kind != ROW_HEADING || index + 1 == listing->rows->len)
		return 0;

	const struct listing_row *next = row_at(listing, index + 1);

	return space_above(ui, next) + row_height(ui, next, area);
}

int listing_lay_out(struct listing *listing, const struct ui *ui, struct rect area)
{
	struct rect inside = rect_inset(area, line_height(ui) * 3 / 4);
	int page = 0;
	int y = inside.y0;

	for (guint i = 0; i < listing->rows->len; i++) {
		struct listing_row *row = row_at(listing, i);
		int height = row_height(ui, row, inside);

		y += i ? space_above(ui, row) : 0;
		if (i && y + height + height_to_keep(listing, ui, i, inside) > inside.y1) {
			page++;
			y = inside.y0;
		}
		row->page = page;
		row->area = (struct rect){inside.x0, y, inside.x1, y + height};
		y += height;
	}
	listing->plate = area;
	listing->spare_height = page ? 0 : inside.y1 - y;
	listing->plate.y1 -= listing->spare_height;
	return page + 1;
}

int listing_spare_height(const struct listing *listing)
{
	return listing->spare_height;
}

static void show_row(const struct ui *ui, struct panel *panel, const struct listing_row *row)
{
	struct text text = text_of(ui, row);
	struct text figure = figure_of(ui, row);
	struct rect words = words_area(ui, row, row->area);
	struct rect sign = rect_at(rect_origin(row->area), size_square(line_height(ui)));
	struct rect beside = {words.x1, words.y0, row->area.x1, words.y1};

	sign = ui_mirror(ui, sign, row->area);
	panel_add_text(panel, ui_mirror(ui, words, row->area), &text);
	if (row->figure)
		panel_add_text(panel, ui_mirror(ui, beside, row->area), &figure);
	if (row->kind == ROW_PROBLEM)
		staff_view_add_icon(panel, rect_inset(sign, rect_width(sign) / 12), ICON_WARNING,
				    colour_mix(ui->theme.accent, ui->theme.on_panel, 80));
}

void listing_show(const struct listing *listing, const struct ui *ui, struct panel *panel, int page)
{
	panel_add_plate(panel, listing->plate, ui->theme.panel);
	for (guint i = 0; i < listing->rows->len; i++)
		if (row_at(listing, i)->page == page)
			show_row(ui, panel, row_at(listing, i));
}
