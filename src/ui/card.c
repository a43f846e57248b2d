#include "ui/card_plan.h"

#include "media/picture.h"

struct card {
	struct widget widget;
	struct card_plan plan;
	char *words[CARD_TEXTS]; /* for the plan, since the spec's may not last */
	struct rect area;
	int page;
	GPtrArray *shown; /* the sprites of this page's text */
	struct sprite *photo;
	struct rect counter;
};

static struct rect card_place(const struct card *card, struct rect part)
{
	return ui_mirror(card->widget.panel->ui, rect_shift(part, rect_origin(card->area)),
			 card->area);
}

/* Only as wide as its lines, which start on the side that the ui does. */
static struct sprite *add_lines(const struct card *card, const struct card_block *block)
{
	const struct panel *panel = card->widget.panel;
	const struct fitted *fitted = &card->plan.fitted[block->part];
	struct size size = {fitted->passage.width, rect_height(block->area)};
	struct image *lines = ui_text_image(panel->ui, &card->plan.texts[block->part], fitted,
					    block->first_line, size);

	return layer_add_sprite(
		panel->layer, lines,
		rect_origin(card_place(card, rect_at(rect_origin(block->area), size))));
}

static struct sprite *add_counter(const struct card *card)
{
	struct panel *panel = card->widget.panel;
	char words[32];

	g_snprintf(words, sizeof words, "%d\u00a0/\u00a0%d", card->page + 1, card->plan.page_count);
	return panel_add_text(panel, card->counter,
			      &(struct text){.words = words,
					     .role = TEXT_SMALL,
					     .colour = panel->ui->theme.on_panel_muted,
					     .across = ALIGN_CENTRE,
					     .down = ALIGN_CENTRE});
}

static void show_page(struct card *card, int page)
{
	card->page = page;
	while (card->shown->len)
		sprite_destroy(g_ptr_array_steal_index(card->shown, 0));
	for (guint i = 0; i < card->plan.blocks->len; i++) {
		const struct card_block *block =
			&g_array_index(card->plan.blocks, struct card_block, i);

		if (block->part == CARD_PHOTO)
			sprite_set_visible(card->photo, block->page < 0 || block->page == page);
		else if (block->page == page)
			g_ptr_array_add(card->shown, add_lines(card, block));
	}
	if (card->plan.page_count > 1)
		g_ptr_array_add(card->shown, add_counter(card));
}

/* Round and round, so that neither button is ever dead and the focus never loses its place. */
static void turn_page(void *data, int step, moment now G_GNUC_UNUSED)
{
	struct card *card = data;

	show_page(card, int_wrap(card->page + step, card->plan.page_count));
}

static void add_pager(struct card *card)
{
	struct rect row = card->plan.pager;
	int side = int_min(rect_height(row), rect_width(row) / 3);

	row.x1 = int_min(row.x1, row.x0 + side * 7 / 2);
	card->counter = panel_add_pager(card->widget.panel, card_place(card, row), side,
					(struct button_spec){.pressed = turn_page, .data = card});
}

/* At the end of the row. Where it is too short, the widest give way first; where far too short, the
 * labels go under the icons. */
static void add_buttons(struct card *card, const struct card_spec *spec)
{
	struct panel *panel = card->widget.panel;
	const struct metrics *metrics = &panel->ui->metrics;
	struct rect row = card->plan.buttons;
	int wanted = card_buttons_width(panel->ui, spec);
	int gaps = (spec->button_count - 1) * metrics->gap;
	int base = int_min(metrics->control, (rect_width(row) - gaps) / spec->button_count);
	int fixed = gaps + base * spec->button_count;
	int spare = int_min(wanted, rect_width(row)) - fixed;
	int x = row.x1 - fixed - spare;

	for (int i = 0; i < spec->button_count; i++) {
		struct button_spec button = spec->buttons[i];
		int extra = ui_button_width(panel->ui, &spec->buttons[i]) - base;
		int width = base + extra * spare / int_max(wanted - fixed, 1);

		if (wanted * 4 > rect_width(row) * 5)
			button.look = BUTTON_TILE;
		button_set_lit(panel_add_button(panel,
						card_place(card, (struct rect){x, row.y0, x + width,
									       row.y1}),
						&button),
			       spec->buttons[i].look == BUTTON_PRIMARY);
		x += width + metrics->gap;
	}
}

static void add_photo(struct card *card, const struct card_spec *spec, struct rect area)
{
	struct panel *panel = card->widget.panel;
	struct point at = rect_origin(card_place(card, area));
	g_autofree char *key = g_strdup_printf("photo %p %dx%d", (const void *)spec->photo_source,
					       rect_width(area), rect_height(area));
	struct image *image = ui_kept_image(panel->ui, key);

	if (image) {
		card->photo = layer_add_sprite(panel->layer, image, at);
		return;
	}

	struct bitmap bitmap = size_equal(spec->photo->size, rect_size(area))
				       ? bitmap_crop(spec->photo, rect_of(spec->photo->size))
				       : picture_scale(spec->photo, rect_size(area));

	shape_round_corners(&bitmap, panel->ui->metrics.small_radius);
	card->photo =
		spec->photo_source
			? layer_add_sprite(panel->layer, ui_keep_image(panel->ui, key, &bitmap), at)
			: layer_add_bitmap(panel->layer, &bitmap, at);
}

static void card_finish(struct widget *widget)
{
	struct card *card = (struct card *)widget;

	card_plan_finish(&card->plan);
	for (int i = 0; i < CARD_TEXTS; i++)
		g_free(card->words[i]);
	g_ptr_array_unref(card->shown);
}

static const struct widget_type card_type = {.finish = card_finish};

struct size ui_measure_card(const struct ui *ui, const struct card_spec *spec, struct size room)
{
	struct card_plan plan = card_plan_create(ui, spec, room);

	card_plan_finish(&plan);
	return plan.size;
}

int ui_card_text_percent(const struct ui *ui, const struct card_spec *spec, struct size room)
{
	struct card_plan plan = card_plan_create(ui, spec, room);

	card_plan_finish(&plan);
	return plan.fitted[CARD_TEXT].percent;
}

static void review_texts(const struct ui *ui, struct card_plan *plan, struct rect area)
{
	struct fitted *longest = plan->fitted;

	for (int i = 1; i < CARD_TEXTS; i++)
		if (plan->fitted[i].passage.line_count > longest->passage.line_count)
			longest = &plan->fitted[i];
	longest->pages = plan->page_count;
	for (int i = 0; i < CARD_TEXTS; i++)
		ui_review_text(ui, &plan->texts[i], &plan->fitted[i], area);
}

/* Each may take megabytes, so those of a text that is too long wait until they are turned to. */
static void draw_later_pages(struct card *card)
{
	int count = int_min(card->plan.page_count, ui_most_pages(card->widget.panel->ui));

	for (int page = 1; page < count; page++)
		show_page(card, page);
}

void panel_add_card(struct panel *panel, struct rect area, const struct card_spec *spec)
{
	struct card *card = widget_create(panel, &card_type, sizeof *card);

	card->plan = card_plan_create(panel->ui, spec, rect_size(area));
	card->area = rect_centred(card->plan.size, area);
	for (int i = 0; i < CARD_TEXTS; i++)
		card->plan.texts[i].words = card->words[i] = g_strdup(card->plan.texts[i].words);
	card->shown = g_ptr_array_new();
	panel_add_plate_as(panel, rect_union(area, card->area), panel->ui->theme.panel,
			   spec->touches_pass ? TOUCH_THROUGH : TOUCH_BLOCKS);
	review_texts(panel->ui, &card->plan, area);
	for (guint i = 0; i < card->plan.blocks->len; i++) {
		struct card_block block = g_array_index(card->plan.blocks, struct card_block, i);

		if (block.part == CARD_PHOTO)
			add_photo(card, spec, block.area);
	}
	if (card->plan.page_count > 1)
		add_pager(card);
	if (spec->button_count)
		add_buttons(card, spec);
	if (panel->ui->is_offscreen)
		draw_later_pages(card);
	show_page(card, 0);
}
