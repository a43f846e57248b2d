#include "kiosk/menu/menu_grid.h"

#include "base/memory.h"
#include "kiosk/chrome/bar.h"
#include "ui/widget.h"

enum {
	/* From 380 to 1220 mm above the floor: on a taller screen, cards keep to the lower part. */
	REACH_MM = 840,
	/* In controls. */
	ROOMY_SIDE = 9,
	BAR_WITH_PAGER = 7,
	BAR_WITH_PAGER_AND_STRIP = 11,
};

/* Width over height: that of the middle picture, so that most fill their cards. */
static double poster_shape(const struct activity_list *activities)
{
	static const double shapes[] = {3. / 4, 1, 4. / 3, 3. / 2, 16. / 10, 16. / 9};
	int chosen = 0;

	for (int s = 1; s < COUNT_OF(shapes); s++) {
		int wider = 0;

		for (int i = 0; i < activities->count; i++) {
			struct size canvas = activities->playable[i]->canvas;

			wider += 2 * canvas.width > (shapes[s - 1] + shapes[s]) * canvas.height;
		}
		if (2 * wider >= activities->count)
			chosen = s;
	}
	return shapes[chosen];
}

/* What a card is held to, in pixels. */
struct card_rules {
	double shape;
	int foot;
	int narrowest, comfortable; /* for its title */
};

/* A card may be wider than its picture, for the sake of its title. */
static struct size poster_in(const struct menu_grid *grid, const struct card_rules *rules,
			     struct size cells)
{
	int across = (rect_width(grid->cards) + grid->gap) / cells.width - grid->gap;
	int down = (rect_height(grid->cards) + grid->gap) / cells.height - grid->gap - rules->foot;
	int height = int_min(down, (int)lround(across / rules->shape));
	int width =
		int_min(across, int_max((int)lround(height * rules->shape), rules->comfortable));

	return (struct size){int_max(width, 1), int_max(height, 1)};
}

/* The fewest pages whose cards are large enough, and then the most picture on a page. */
static void fit_pages(struct menu_grid *grid, const struct ui *ui,
		      const struct activity_list *activities)
{
	double capital = ui_capital(ui, TEXT_BUTTON);
	struct card_rules rules = {.shape = poster_shape(activities),
				   .foot = (int)(capital * (grid->roomy ? 4.4 : 3.4)),
				   .narrowest = (int)fmax(ui->metrics.thumbnail, 11 * capital),
				   .comfortable = (int)(15 * capital)};

	int64_t most = 0;

	grid->page_count = INT_MAX;
	for (int rows = 1; rows <= MAX_CARDS; rows++) {
		for (int columns = 1; columns * rows <= MAX_CARDS; columns++) {
			struct size poster = poster_in(grid, &rules, (struct size){columns, rows});
			int pages = divide_up(activities->count, columns * rows);
			int64_t filled = (int64_t)int_min(columns * rows, activities->count) *
					 poster.height * poster.height;
			bool cramped = poster.width < rules.narrowest ||
				       poster.height < rules.foot * 3 / 2;

			if ((cramped && columns * rows > 1) || pages > grid->page_count ||
			    (pages == grid->page_count && filled <= most))
				continue;
			most = filled;
			grid->page_count = pages;
			grid->columns = columns;
			grid->per_page = columns * rows;
			grid->poster = poster;
		}
	}
	grid->card = (struct size){grid->poster.width, grid->poster.height + rules.foot};
}

/* The header and the cards move towards each other, to share what height is spare. */
static void close_up(struct menu_grid *grid, int most)
{
	int rows = divide_up(grid->per_page, grid->columns);
	int spare = rect_height(grid->cards) + grid->gap - rows * (grid->card.height + grid->gap);
	int drop = int_clamp(spare / 2 + grid->cards.y0 - grid->header.y1 - most, 0, INT_MAX);

	grid->header = rect_shift(grid->header, (struct point){0, drop});
}

struct menu_grid menu_grid_plan(const struct ui *ui, const struct activity_list *activities,
				bool strip)
{
	int control = ui->metrics.control;
	struct rect room = bar_room(&ui->screen);
	struct menu_grid grid = {.roomy = int_min(room.x1, room.y1) >= ROOMY_SIDE * control};
	int side = grid.roomy ? ui->metrics.page_side : ui->metrics.margin;
	int top = grid.roomy ? ui->metrics.page_top : ui->metrics.half_gap;
	int head = (int)(ui_capital(ui, TEXT_BODY) * (grid.roomy ? 6.2 : 3.2));
	int bar_needed = control * (strip ? BAR_WITH_PAGER_AND_STRIP : BAR_WITH_PAGER);

	grid.gap = grid.roomy ? ui->metrics.card_gap : ui->metrics.wide_gap;
	grid.header =
		(struct rect){room.x0 + side, room.y0 + top, room.x1 - side, room.y0 + top + head};
	grid.logo = (struct size){int_max(rect_width(grid.header) / 5, 2), int_max(head, 2)};
	grid.cards = (struct rect){room.x0 + side, grid.header.y1 + top, room.x1 - side,
				   room.y1 - (grid.roomy ? ui->metrics.gap : 0)};
	grid.cards.y0 =
		int_max(grid.cards.y0, ui->screen.size.height - screen_mm(&ui->screen, REACH_MM));
	fit_pages(&grid, ui, activities);
	if (grid.page_count > 1 && room.x1 < bar_needed) {
		grid.pager = (struct rect){side, room.y1 - control, room.x1 - side, room.y1};
		grid.cards.y1 = grid.pager.y0 - ui->metrics.gap;
		fit_pages(&grid, ui, activities);
	}
	close_up(&grid, ui->metrics.page_side);
	return grid;
}

struct rect menu_grid_card(const struct menu_grid *grid, const struct ui *ui, int index, int count)
{
	struct grid_layout cards = {.area = grid->cards,
				    .columns = grid->columns,
				    .rows = divide_up(grid->per_page, grid->columns),
				    .cell = grid->card,
				    .gap = grid->gap,
				    .count = count,
				    .mirrored = ui->right_to_left};

	return grid_layout_cell(&cards, index);
}
