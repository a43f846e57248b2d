/* The menu's plan, on random screens. */
#include "support/test.h"

#include "base/memory.h"
#include "base/random.h"
#include "kiosk/chrome/bar.h"
#include "kiosk/kiosk.h"
#include "kiosk/menu/menu_grid.h"
#include "support/png_file.h"
#include "support/scratch.h"

enum { SHAPES = 12, MOST_ITEMS = 1000, ROUNDS = 40 };

static const char *const inis[] = {
	"languages = en, ar\n",
	("languages = en, ar, de\nlook = plain\nlogo = _logo.png\ntitle = Light on the water\n"
	 "[town]\ntext = The town grew around its harbour.\ncredit = Lent by the town\n"),
	"languages = en, ar, fr, de\nlogo = _logo.png\ntitle = The harbour, then and now\n",
};

static void put_picture(const char *folder, const char *name, struct size size)
{
	g_autofree char *path = g_build_filename(folder, name, NULL);
	struct bitmap bitmap = bitmap_create(size);

	bitmap_fill(&bitmap, rect_of(size), 0xff336699);
	assert_true(png_file_write(&bitmap, path, &(struct error){0}));
	bitmap_finish(&bitmap);
}

/* One sub-menu, of pictures from very tall to very wide. */
static struct exhibit *open_exhibit(const char *ini)
{
	char *folder = scratch_create();
	g_autofree char *town = g_build_filename(folder, "town.menu", NULL);
	g_autofree char *path = g_build_filename(folder, "exhibit.ini", NULL);

	g_mkdir_with_parents(town, 0700);
	for (int i = 0; i < SHAPES; i++) {
		g_autofree char *name = g_strdup_printf("view-%c.png", 'a' + i);

		put_picture(town, name, (struct size){32 + 16 * i, 96});
	}
	put_picture(folder, "_logo.png", (struct size){120, 40});
	g_file_set_contents_full(path, ini, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);

	struct exhibit *exhibit = exhibit_open(folder, kiosk_schema(), &(struct error){0});

	scratch_destroy(folder);
	assert_int_equal(exhibit->activity_count, SHAPES);
	return exhibit;
}

static void check_page(const struct ui *ui, const struct menu_grid *grid, int count)
{
	struct screen side = screen_from_side(&ui->screen);

	assert_in_range(count, 1, MAX_CARDS);
	for (int i = 0; i < count; i++) {
		struct rect card = menu_grid_card(grid, ui, i, count);

		assert_true(rect_encloses(bar_room(&side, ui->exhibit), card));
		assert_true(card.y0 >= grid->header.area.y1);
		assert_false(rect_overlaps(card, grid->pager) || rect_overlaps(card, grid->back));
		assert_true(size_shorter(rect_size(card)) >= ui->metrics.control);
		for (int j = 0; j < i; j++)
			assert_false(rect_overlaps(card, menu_grid_card(grid, ui, j, count)));
	}
}

static void check_menu(const struct ui *ui, const struct menu_list *list, bool has_strip)
{
	struct menu_grid grid =
		menu_grid_plan(ui, list, bar_middle(ui, &(struct choices){.strip = has_strip}));

	assert_int_equal(menu_grid_first(&grid, grid.page_count), list->count);
	assert_int_equal(rect_is_empty(grid.pager), grid.page_count == 1);
	assert_int_equal(rect_is_empty(grid.back), list->is_top);
	assert_false(rect_overlaps(grid.back, grid.pager));
	for (int page = 0; page < grid.page_count; page++)
		check_page(ui, &grid,
			   menu_grid_first(&grid, page + 1) - menu_grid_first(&grid, page));
}

static void check_menus(const struct ui *ui, struct random *random)
{
	static const int counts[] = {1, 2, 3, 5, 8, 13, 34, MOST_ITEMS};
	static struct menu_item items[MOST_ITEMS];

	for (int i = 0; i < COUNT_OF(counts); i++) {
		struct menu_list list = {.items = items, .count = counts[i]};
		int first = random_between(random, 0, SHAPES - 1);

		list.is_top = random_between(random, 0, 1);
		list.submenu = list.is_top ? NULL : ui->exhibit->submenus[0];
		for (int item = 0; item < list.count; item++)
			items[item].activity = &ui->exhibit->activities[(first + item) % SHAPES];
		check_menu(ui, &list, random_between(random, 0, 1));
	}
}

static struct screen random_screen(struct random *random)
{
	struct size size = {random_between(random, 480, 1920), random_between(random, 480, 1920)};
	struct screen screen = screen_from_panel(size, ROTATE_0, random_between(random, 4, 65));

	screen.is_table = random_between(random, 0, 3) == 0;
	return screen;
}

TEST(cards_fit_any_screen_and_stay_large_enough_to_touch)
{
	struct random random = {1};
	struct fonts *fonts = fonts_create(NULL);

	for (int i = 0; i < COUNT_OF(inis); i++) {
		struct exhibit *exhibit = open_exhibit(inis[i]);

		for (int round = 0; round < ROUNDS; round++) {
			struct screen screen = random_screen(&random);
			struct ui_style style = {.language = exhibit->languages[round % 2],
						 .large_text = round % 3 == 0};
			struct ui *ui = ui_create(NULL, &screen, exhibit, fonts, &style);

			check_menus(ui, &random);
			ui_destroy(ui);
		}
		exhibit_close(exhibit);
	}
	fonts_destroy(fonts);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(cards_fit_any_screen_and_stay_large_enough_to_touch),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
