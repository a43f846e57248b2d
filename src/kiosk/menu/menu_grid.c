#include "kiosk/menu/menu_grid.h"

#include "base/memory.h"
#include "kiosk/chrome/bar.h"
#include "kiosk/menu/poster.h"
#include "ui/widget.h"

enum {
	/* From 380 to 1220 mm above the floor: on a taller screen, cards keep to the lower part. */
	REACH_MM = 840,
	/* In controls. */
	ROOMY_SIDE = 9,
	LEAST_PAGER = 3,
};

/* What a card is held to. Shapes are width over height, and the rest is in pixels. */
struct card_rules {
	double tall, usual, wide; /* of the pictures */
	int foot, lowest;
	int narrowest, comfortable; /* for its title */
};

static int compare_shapes(const void *a, const void *b)
{
	return (*(const double *)a > *(const double *)b) -
	       (*(const double *)a < *(const double *)b);
}

/* Playful cards suit most of their pictures, since a mount shows around the others. */
static struct card_rules rules_for(const struct ui *ui, const struct menu_list *list, bool roomy)
{
	double capital = ui_capital(ui, TEXT_BUTTON);
	g_autofree double *shapes = g_new(double, list->count);
	int foot = (int)(capital * (roomy ? 4.4 : 3.4));
	/* With no card around it, a small picture is lost on the page. */
	int lowest = int_max(foot * 4 / 3, ui->theme.is_plain * ui->metrics.large_control);
	int odd = ui->theme.is_plain ? 0 : (list->count - 1) / 3;

	for (int i = 0; i < list->count; i++)
		shapes[i] = CLAMP(poster_shape(ui->exhibit, list->items[i]), 2. / 3, 16. / 9);
	qsort(shapes, (size_t)list->count, sizeof *shapes, compare_shapes);
	return (struct card_rules){.tall = shapes[odd],
				   .usual = shapes[list->count / 2],
				   .wide = shapes[list->count - 1 - odd],
				   .foot = foot,
				   .lowest = lowest,
				   .narrowest = (int)fmax(ui->metrics.thumbnail, 11 * capital),
				   .comfortable = (int)(15 * capital)};
}

static struct size fit_shape(double shape, struct size room)
{
	int height = int_max(int_min(room.height, (int)lround(room.width / shape)), 1);

	return (struct size){int_max(int_min(room.width, (int)lround(height * shape)), 1), height};
}

/* A card may be wider than its picture, for the sake of its title. */
static struct size poster_in(const struct menu_grid *grid, const struct card_rules *rules,
			     int columns, int rows)
{
	struct size room = grid_layout_fill(grid->cards, columns, rows, grid->gap).cell;

	room.height -= rules->foot;
	return (struct size){int_min(room.width, int_max(fit_shape(rules->wide, room).width,
							 rules->comfortable)),
			     fit_shape(rules->tall, room).height};
}

static int64_t picture_area(const struct card_rules *rules, struct size poster)
{
	return rect_area(rect_of(fit_shape(rules->tall, poster))) +
	       rect_area(rect_of(fit_shape(rules->usual, poster))) +
	       rect_area(rect_of(fit_shape(rules->wide, poster)));
}

/* The columns that show most picture with so many pages. False if every card would be cramped. */
static bool try_pages(struct menu_grid *grid, const struct card_rules *rules, int page_count)
{
	int per_page = divide_up(grid->count, page_count);
	int64_t most = 0;

	for (int columns = 1; columns <= per_page && per_page <= MAX_CARDS; columns++) {
		struct size poster = poster_in(grid, rules, columns, divide_up(per_page, columns));
		bool is_cramped = poster.width < rules->narrowest ||
				  poster.height < int_max(rules->lowest, poster.width * 4 / 9);

		if ((is_cramped && per_page > 1) || picture_area(rules, poster) <= most)
			continue;
		most = picture_area(rules, poster);
		grid->page_count = page_count;
		grid->columns = columns;
		grid->poster = poster;
	}
	return most;
}

/* Where it is the height that holds cards small, they grow sideways if their pictures may be
 * trimmed, and then stand further apart. */
static void spread_cards(struct menu_grid *grid, const struct ui *ui,
			 const struct card_rules *rules)
{
	int cell = grid_layout_fill(grid->cards, grid->columns, 1, grid->gap).cell.width;
	int widest = (int)(grid->poster.height * fmin(rules->tall * 4 / 3, 2));

	if (poster_may_trim(&ui->theme))
		grid->poster.width = int_max(grid->poster.width, int_min(widest, cell));
	grid->column_gap = grid->gap + int_min((cell - grid->poster.width) / 2,
					       grid->gap * (ui->theme.is_plain ? 3 : 1));
}

static void fit_cards(struct menu_grid *grid, const struct ui *ui, const struct card_rules *rules)
{
	for (int pages = 1; !try_pages(grid, rules, pages);)
		pages++;
	spread_cards(grid, ui, rules);
	grid->card = (struct size){grid->poster.width, grid->poster.height + rules->foot};
}

/* Spare height goes to a second line for narrow titles, then to their pictures, and then between
 * the rows. The header moves down to share the rest with the cards. */
static void share_spare(struct menu_grid *grid, const struct ui *ui, int most_below_header)
{
	int rows = divide_up(menu_grid_first(grid, 1), grid->columns);
	int spare = rect_height(grid->cards) + grid->gap - rows * (grid->card.height + grid->gap);
	double capital = ui_capital(ui, TEXT_BUTTON);
	int line = (int)(capital * (grid->roomy ? 2 : 1));

	if (grid->card.width < 20 * capital && spare >= rows * line) {
		grid->card.height += line;
		spare -= rows * line;
	}
	if (grid->card.width < 20 * capital && poster_may_trim(&ui->theme)) {
		int taller =
			int_min(grid->poster.width * 3 / 4 - grid->poster.height, spare / rows);

		taller = int_max(taller, 0);
		grid->poster.height += taller;
		grid->card.height += taller;
		spare -= rows * taller;
	}

	int wider = int_clamp(spare / (rows + 1), 0, grid->gap * (ui->theme.is_plain ? 2 : 1) / 2);

	grid->row_gap = grid->gap + wider;
	spare -= (rows - 1) * wider;

	int below_header = spare / 2 + grid->cards.y0 - grid->header.area.y1;

	menu_header_lower(&grid->header, int_max(below_header - most_below_header, 0));
}

static int controls_width(const struct ui *ui, bool has_back, bool has_pager)
{
	return has_back * (ui->metrics.control + ui->metrics.gap) +
	       has_pager * LEAST_PAGER * ui->metrics.control;
}

/* The pager is in the middle of the screen, or as near to it as `area` allows. */
static void place_controls(struct menu_grid *grid, const struct ui *ui, struct rect area,
			   bool has_back, bool has_pager)
{
	struct row_layout row = {
		.rest = area, .gap = ui->metrics.gap, .mirrored = ui->right_to_left};

	if (has_back)
		grid->back = row_layout_take_start(&row, rect_height(area));

	int width = int_min(rect_width(row.rest), ui->metrics.pager);
	int left = int_clamp((grid->size.width - width) / 2, row.rest.x0, row.rest.x1 - width);

	if (has_pager)
		grid->pager = (struct rect){left, area.y0, left + width, area.y1};
}

/* Where the bar is too narrow for the menu's buttons, they take a row of a tall page, or the ends
 * of a wide one's header. Returns the room for the header, and takes their row out of `page`. */
static struct rect make_room_for_controls(struct menu_grid *grid, const struct ui *ui,
					  struct rect *page, bool has_back, bool has_pager)
{
	const struct metrics *metrics = &ui->metrics;
	struct rect head = *page;

	if (rect_height(*page) > rect_width(*page)) {
		place_controls(grid, ui, rect_take_foot(page, metrics->control, metrics->gap),
			       has_back, has_pager);
		return *page;
	}

	struct row_layout row = {.rest = rect_take_top(&head, metrics->control, 0),
				 .gap = metrics->gap,
				 .mirrored = ui->right_to_left};

	if (has_back)
		grid->back = row_layout_take_start(&row, metrics->control);
	if (has_pager)
		grid->pager = row_layout_take_end(&row, LEAST_PAGER * metrics->control);
	return (struct rect){row.rest.x0, page->y0, row.rest.x1, page->y1};
}

static struct menu_grid plan(const struct ui *ui, const struct menu_list *list, struct rect bar,
			     bool has_pager)
{
	const struct metrics *metrics = &ui->metrics;
	struct screen screen = screen_from_side(&ui->screen);
	struct rect room = bar_room(&screen, ui->exhibit);
	bool roomy = size_shorter(rect_size(room)) >= ROOMY_SIDE * metrics->control;
	int side = roomy ? metrics->page_side : metrics->margin;
	bool is_tall = screen.size.height > screen.size.width;
	int top = is_tall ? side : roomy ? metrics->page_top : metrics->half_gap;
	struct menu_grid grid = {.size = screen.size,
				 .gap = roomy ? metrics->card_gap : metrics->wide_gap,
				 .padding = (int)(ui_capital(ui, TEXT_BUTTON) * (roomy ? .38 : .3)),
				 .count = list->count,
				 .roomy = roomy};
	struct rect page = {side, room.y0 + top, room.x1 - side, room.y1 - roomy * metrics->gap};
	struct rect head = page;

	if (rect_width(bar) >= controls_width(ui, !list->is_top, has_pager))
		place_controls(&grid, ui, bar, !list->is_top, has_pager);
	else
		head = make_room_for_controls(&grid, ui, &page, !list->is_top, has_pager);
	grid.header = menu_header_plan(
		ui, list, head, rect_width(head) < rect_width(page) ? metrics->control : 0, roomy);
	grid.cards = page;
	grid.cards.y0 = grid.header.area.y1 + (roomy ? grid.gap : metrics->gap);
	if (!screen.is_table)
		grid.cards.y0 =
			int_max(grid.cards.y0, screen.size.height - screen_mm(&screen, REACH_MM));

	struct card_rules rules = rules_for(ui, list, roomy);

	fit_cards(&grid, ui, &rules);
	return grid;
}

struct menu_grid menu_grid_plan(const struct ui *ui, const struct menu_list *list, struct rect bar)
{
	struct menu_grid grid = plan(ui, list, bar, false);

	if (grid.page_count > 1)
		grid = plan(ui, list, bar, true);
	share_spare(&grid, ui, ui->metrics.page_side);
	return grid;
}

struct rect menu_grid_card(const struct menu_grid *grid, const struct ui *ui, int index, int count)
{
	int rows = divide_up(count, grid->columns);
	int least = count / rows;
	int longer = count % rows; /* how many rows have a card more */
	int row = int_max(index / (least + 1), (index - longer) / least);
	int first = row * least + int_min(row, longer);
	struct size block = {rect_width(grid->cards),
			     rows * (grid->card.height + grid->row_gap) - grid->row_gap};
	struct point at = rect_origin(rect_centred(block, grid->cards));

	at.y += row * (grid->card.height + grid->row_gap);

	struct grid_layout cards = {
		.area = rect_at(at, (struct size){block.width, grid->card.height}),
		.columns = least + (row < longer),
		.rows = 1,
		.cell = grid->card,
		.gap = grid->column_gap,
		.mirrored = ui->right_to_left};

	return grid_layout_cell(&cards, index - first);
}
