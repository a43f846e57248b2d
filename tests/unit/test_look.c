/* Colours, sizes, labels, shapes and cards. */
#include "support/test.h"

#include "base/memory.h"
#include "base/random.h"
#include "support/ui_rig.h"
#include "ui/animation.h"
#include "ui/card_plan.h"

static const struct ui_rig_options screens[] = {
	{{1920, 1080}, 21.5},
	{{1080, 1920}, 55, .style = {"ar"}},
	{{800, 480}, 7, .style = {"en", .large_text = true}},
	{{480, 320}, 3.5, .style = {"ja"}},
};

TEST(contrast_is_as_wcag_gives_it)
{
	assert_float_equal(colour_contrast(0xff000000, 0xffffffff), 21, 0.001);
	assert_float_equal(colour_contrast(0xffffffff, 0xff767676), 4.54, 0.01);
}

TEST(any_theme_can_be_read)
{
	struct random random = {1};

	for (int i = 0; i < 60; i++) {
		g_autoptr(GString) ini = g_string_new("[exhibit]\n");
		const char *const keys[] = {"background", "panel", "ink", "accent"};

		for (int k = 0; k < COUNT_OF(keys); k++)
			g_string_append_printf(ini, "%s = #%06x\n", keys[k],
					       i ? random_below(&random, 1 << 24) : 0x777777);

		struct ui_rig *rig =
			ui_rig_create((struct ui_rig_options){{64, 64}, .ini = ini->str});
		struct theme t = rig->ui->theme;
		const uint32_t pairs[][2] = {
			{t.background, t.on_background}, {t.background, t.on_background_muted},
			{t.raised, t.on_raised},         {t.panel, t.on_panel},
			{t.panel, t.on_panel_muted},     {t.accent, t.on_accent}};

		assert_true(i > 0 || t.panel == 0xff777777);
		for (int p = 0; p < COUNT_OF(pairs); p++)
			assert_true(colour_contrast(pairs[p][0], pairs[p][1]) >= 4.5);
		ui_rig_destroy(rig);
	}
}

TEST(controls_and_capitals_are_large_enough_where_the_panel_allows)
{
	const struct ui_rig_options panels[] = {{{1920, 1080}, 21.5}, {{1366, 768}, 15.6},
						{{1080, 1920}, 32},   {{3840, 2160}, 55},
						{{800, 480}, 7},      {{480, 320}, 3.5}};

	for (int i = 0; i < COUNT_OF(panels); i++) {
		struct screen screen =
			screen_from_panel(panels[i].size, ROTATE_0, panels[i].diagonal);
		struct metrics metrics = metrics_of(&screen);

		assert_true(metrics.control + 2 * metrics.margin <= screen.size.height / 5);
		assert_true(panels[i].diagonal < 7 || metrics.control >= 15 * screen.pixels_per_mm);
		assert_true(panels[i].diagonal < 15 ||
			    screen_capital(&screen) >= 6.1 * screen.pixels_per_mm);
	}
}

TEST(a_label_is_the_curators_or_built_in_or_in_the_first_language)
{
	struct ui_rig *rig = ui_rig_create((struct ui_rig_options){
		{64, 64},
		.ini = "[exhibit]\nlanguages = es, fr-ca, de, kw\n"
		       "[exhibit/labels]\nhint = Pista\nhint[de] = Wink\n"});

	assert_string_equal(ui_label_in(rig->ui, "hint", "es"), "Pista");
	assert_string_equal(ui_label_in(rig->ui, "hint", "de"), "Wink");
	assert_string_equal(ui_label_in(rig->ui, "hint", "fr-ca"), "Indice");
	assert_string_equal(ui_label_in(rig->ui, "hint", "kw"), "Pista");
	assert_string_equal(label_built_in("language-name", "zh-tw"), "繁體中文");
	assert_string_equal(label_built_in("language-name", "zh"), "简体中文");
	assert_string_equal(label_built_in("hint", "no"), label_built_in("hint", "nb"));
	assert_null(label_built_in("hint", "fry"));
	ui_rig_destroy(rig);
}

TEST(text_shrinks_to_fit_and_the_watcher_hears_of_faults)
{
	struct ui_rig *rig = ui_rig_create(screens[0]);
	struct text text = {"The otter hunts along the shore at dusk", TEXT_BODY, 0xffffffff};
	struct rect tight = {10, 20, 210, 50};

	panel_add_text(rig->panel, (struct rect){0, 0, 560, 50}, &text);
	assert_int_equal(rig->fault_count, 0);
	assert_true(rect_encloses(tight, sprite_bounds(panel_add_text(rig->panel, tight, &text))));
	assert_int_equal(rig->fault.kind, TEXT_TOO_LONG);
	assert_true(rig->fault_count == 1 && rect_equal(rig->fault.area, tight));
	text.words = "\U000F0001";
	panel_add_text(rig->panel, tight, &text);
	assert_int_equal(rig->fault.kind, TEXT_MISSING_GLYPH);
	assert_int_equal(rig->fault.character, 0xf0001);
	ui_rig_destroy(rig);
}

/* Every line is on some page, once, in order, and clear of everything else there. */
static void assert_whole(const struct card_plan *plan)
{
	const struct card_block *blocks = (void *)plan->blocks->data;
	int lines[CARD_TEXTS] = {0};

	for (guint i = 0; i < plan->blocks->len; i++) {
		struct card_block block = blocks[i];

		assert_true(rect_encloses(rect_of(plan->size), block.area));
		assert_false(rect_overlaps(block.area, rect_union(plan->buttons, plan->pager)));
		for (guint j = 0; j < i; j++)
			assert_false((blocks[j].page == block.page || blocks[j].page < 0) &&
				     rect_overlaps(blocks[j].area, block.area));
		if (block.part == CARD_PHOTO)
			continue;

		const struct passage *passage = &plan->fitted[block.part].passage;

		assert_int_equal(block.first_line, lines[block.part]);
		assert_true(passage->width <= rect_width(block.area));
		lines[block.part] += rect_height(block.area) / passage->line_height;
	}
	for (int part = 0; part < CARD_TEXTS; part++)
		assert_int_equal(lines[part], plan->fitted[part].passage.line_count);
	assert_int_equal(plan->page_count > 1, !rect_is_empty(plan->pager));
}

static char *random_words(struct random *random, int most)
{
	const char *const words[] = {"otter ",
				     "a ",
				     "*Lutra lutra* ",
				     "الشاطئ ",
				     "海岸で",
				     "shore, ",
				     "Dampfschifffahrtsgesellschaft ",
				     "dusk.\n"};
	GString *text = g_string_new(NULL);

	for (int count = random_below(random, most); count > 0; count--)
		g_string_append(text, words[random_below(random, COUNT_OF(words))]);
	return g_string_free(text, FALSE);
}

static void try_card(struct ui_rig *rig, struct random *random)
{
	struct size screen = rig->ui->screen.size;
	struct size room = {random_between(random, screen.width * 2 / 5, screen.width),
			    random_between(random, screen.height / 2, screen.height)};
	struct bitmap photo = bitmap_create(
		(struct size){random_between(random, 1, 500), random_between(random, 1, 400)});
	g_autofree char *title = random_words(random, 5);
	g_autofree char *text = random_words(random, random_below(random, 3) ? 20 : 120);
	const struct button_spec buttons[] = {{.icon = ICON_CLOSE}, {.label = "Play again"}};
	struct card_spec spec = {title,    text,
				 "Credit", random_below(random, 2) ? &photo : NULL,
				 buttons,  random_below(random, 3)};
	struct size size = ui_measure_card(rig->ui, &spec, room);
	struct card_plan plan = card_plan_create(rig->ui, &spec, size);

	assert_true(rect_encloses(rect_of(room), rect_of(size)));
	assert_true(rect_encloses(rect_of(size), rect_of(plan.size)));
	assert_whole(&plan);
	ui_rig_clear(rig);
	panel_add_card(rig->panel, rect_of(size), &spec);
	card_plan_finish(&plan);
	bitmap_finish(&photo);
}

TEST(no_card_ever_loses_a_line)
{
	struct random random = {2};

	for (int s = 0; s < COUNT_OF(screens); s++) {
		struct ui_rig *rig = ui_rig_create(screens[s]);

		for (int i = 0; i < 60; i++)
			try_card(rig, &random);
		ui_rig_destroy(rig);
	}
}

static char *fingerprint(struct ui_rig *rig, moment now)
{
	const struct bitmap *frame = ui_rig_draw(rig, now);

	return g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)frame->pixels,
					   (gsize)rect_area(rect_of(frame->size)) * 4);
}

TEST(pages_turn_and_come_round)
{
	struct ui_rig *rig = ui_rig_create(screens[3]);
	struct target_list pager = {0};

	panel_add_card(rig->panel, (struct rect){0, 0, 400, 200},
		       &(struct card_spec){.text = "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12"});
	ui_list_targets(rig->ui, 0, Z_TOP, &pager);
	assert_int_equal(pager.count, 2);

	g_autofree char *first = fingerprint(rig, 0);

	ui_select(rig->ui, pager.all[1].id, 0);

	g_autofree char *second = fingerprint(rig, seconds(1));

	ui_select(rig->ui, pager.all[0].id, seconds(1));

	g_autofree char *back = fingerprint(rig, seconds(2));

	assert_string_not_equal(first, second);
	assert_string_equal(first, back);
	target_list_finish(&pager);
	ui_rig_destroy(rig);
}

TEST(a_disc_has_the_area_of_a_circle)
{
	struct bitmap bitmap = bitmap_create((struct size){101, 101});
	double area = 0;

	shape_rounded(&bitmap, (struct rect){0, 0, 100, 100}, 999, 0xffffffff);
	for (int i = 0; i < 101 * 101; i++)
		area += pixel_alpha(bitmap.pixels[i]) / 255.0;
	assert_float_equal(area, M_PI * 50 * 50, 5);
	bitmap_finish(&bitmap);
}

enum figure { FILL, OUTLINE, SHADOW, ARC, FIGURE_COUNT };

struct sketch {
	enum figure figure;
	struct rect area;
	int radius, depth;
	double fraction;
};

static double unit(double value)
{
	return fmin(fmax(value, 0), 1);
}

/* `x` and `y` are from the centre. */
static double arc_share(const struct sketch *sketch, double x, double y)
{
	double half = sketch->depth / 2.0;
	double radius = rect_width(sketch->area) / 2.0 - half;
	double sweep = 2 * M_PI * sketch->fraction;
	double to_ends =
		fmin(hypot(x, y + radius), hypot(x - radius * sin(sweep), y + radius * cos(sweep)));
	bool beside = fmod(atan2(x, -y) + 2 * M_PI, 2 * M_PI) <= sweep;

	return unit(half + 0.5 - (beside ? fabs(hypot(x, y) - radius) : to_ends));
}

static double share_at(const struct sketch *sketch, struct point at)
{
	struct size size = rect_size(sketch->area);
	int least = sketch->figure == SHADOW ? sketch->depth : 0;
	int radius = int_min(int_max(sketch->radius, least), int_min(size.width, size.height) / 2);
	double x = at.x + 0.5 - sketch->area.x0 - size.width / 2.0;
	double y = at.y + 0.5 - sketch->area.y0 - size.height / 2.0;
	double dx = fabs(x) - size.width / 2.0 + radius;
	double dy = fabs(y) - size.height / 2.0 + radius;
	double distance = (dx > 0 && dy > 0 ? hypot(dx, dy) : fmax(dx, dy)) - radius;
	double shade = unit(0.5 - distance / (2 * sketch->depth));
	const double shares[] = {
		[FILL] = unit(0.5 - distance),
		[OUTLINE] = unit(0.5 - distance) - unit(0.5 - distance - sketch->depth),
		[SHADOW] = shade * shade * (3 - 2 * shade),
		[ARC] = arc_share(sketch, x, y),
	};

	return shares[sketch->figure];
}

static struct sketch draw_any_shape(struct bitmap *bitmap, struct random *random, uint32_t colour)
{
	struct sketch sketch = {.figure = random_below(random, FIGURE_COUNT)};
	struct point at = {random_between(random, -20, 30), 0};
	struct size size = {random_between(random, 1, 70), 0};

	at.y = random_between(random, -20, 30);
	size.height = sketch.figure == ARC ? size.width : random_between(random, 1, 70);
	sketch.area = rect_at(at, size);
	sketch.radius = random_below(random, 30);
	sketch.depth = random_between(random, 1, sketch.figure == ARC ? size.width / 4 + 1 : 12);
	sketch.fraction = random_between(random, 1, 12) / 12.0;
	if (sketch.figure == FILL)
		shape_rounded(bitmap, sketch.area, sketch.radius, colour);
	else if (sketch.figure == OUTLINE)
		shape_outline(bitmap, sketch.area, sketch.radius, sketch.depth, colour);
	else if (sketch.figure == SHADOW)
		shape_shadow(bitmap, sketch.area, sketch.radius, sketch.depth, colour);
	else
		shape_arc(bitmap, sketch.area, sketch.depth, sketch.fraction, colour);
	return sketch;
}

TEST(shapes_equal_their_formulas_over_anything_and_past_any_edge)
{
	enum { SIDE = 48 };
	struct random random = {1};
	struct bitmap bitmap = bitmap_create((struct size){SIDE, SIDE});

	for (int round = 0; round < 500; round++) {
		uint32_t colour = round % 2 ? 0xff20c040 : 0x80401080;

		if (round % 3 == 0)
			bitmap_fill(&bitmap, rect_of(bitmap.size), 0);

		struct bitmap before = bitmap_crop(&bitmap, rect_of(bitmap.size));
		struct sketch sketch = draw_any_shape(&bitmap, &random, colour);

		for (int i = 0; i < SIDE * SIDE; i++) {
			double share = share_at(&sketch, (struct point){i % SIDE, i / SIDE});
			uint32_t wanted =
				pixel_over(pixel_scale(colour, (uint32_t)lround(255 * share)),
					   before.pixels[i]);

			for (int shift = 0; shift < 32; shift += 8)
				assert_in_range((bitmap.pixels[i] >> shift & 255) + 2,
						wanted >> shift & 255, (wanted >> shift & 255) + 4);
		}
		bitmap_finish(&before);
	}
	bitmap_finish(&bitmap);
}

TEST(every_icon_fills_its_square_and_stays_in_it)
{
	const struct rect area = {10, 10, 58, 58};

	for (int icon = ICON_HOME; icon <= ICON_STAR; icon++) {
		struct bitmap bitmap = bitmap_create((struct size){68, 68});

		shape_icon(&bitmap, area, (enum icon)icon, 0xffffffff);

		struct rect ink = bitmap_painted_area(&bitmap, 0);

		assert_true(rect_encloses(area, ink) && rect_area(ink) > rect_area(area) / 4);
		bitmap_finish(&bitmap);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(contrast_is_as_wcag_gives_it),
		cmocka_unit_test(any_theme_can_be_read),
		cmocka_unit_test(controls_and_capitals_are_large_enough_where_the_panel_allows),
		cmocka_unit_test(a_label_is_the_curators_or_built_in_or_in_the_first_language),
		cmocka_unit_test(text_shrinks_to_fit_and_the_watcher_hears_of_faults),
		cmocka_unit_test(no_card_ever_loses_a_line),
		cmocka_unit_test(pages_turn_and_come_round),
		cmocka_unit_test(a_disc_has_the_area_of_a_circle),
		cmocka_unit_test(shapes_equal_their_formulas_over_anything_and_past_any_edge),
		cmocka_unit_test(every_icon_fills_its_square_and_stays_in_it),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
