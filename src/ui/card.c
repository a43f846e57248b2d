#include "ui/card_plan.h"

#include "media/picture.h"
#include "ui/hotspot.h"
#include "ui/play_mark.h"

/* In heights of a capital letter: a photo that has had to shrink below this both ways is a stamp.
 */
enum { LEAST_PHOTO = 4 };

struct card {
	struct widget widget;
	struct card_plan plan;
	char *words[CARD_TEXTS];       /* for the plan, since the spec's may not last */
	const void *given[CARD_TEXTS]; /* where those were, for ui_list_texts */
	struct rect area;
	int page;
	GPtrArray *shown; /* the sprites of this page's text */
	struct sprite *photo;
	struct sprite *photo_sign, *photo_target; /* NULL unless it can be enlarged, or played */
	void (*enlarge)(void *data, struct image *shown, moment now);
	void *data;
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
	struct sprite *sprite = layer_add_sprite(
		panel->layer, lines,
		rect_origin(card_place(card, rect_at(rect_origin(block->area), size))));

	sprite_set_owner(sprite, (void *)card->given[block->part]);
	return sprite;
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

static void show_photo(struct card *card, bool visible)
{
	sprite_set_visible(card->photo, visible);
	if (card->photo_sign)
		sprite_set_visible(card->photo_sign, visible);
	if (card->photo_target)
		sprite_set_visible(card->photo_target, visible);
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
			show_photo(card, block->page < 0 || block->page == page);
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
	bool has_counter = rect_is_empty(card->plan.counter);
	int side = int_min(rect_height(row), rect_width(row) / (2 + has_counter));

	row = rect_centred((struct size){rect_width(row), side}, row);
	row.x1 = int_min(row.x1, row.x0 + side * 7 / 2);
	card->counter = panel_add_pager(card->widget.panel, card_place(card, row), side,
					(struct button_spec){.pressed = turn_page, .data = card});
	if (!has_counter)
		card->counter = card_place(card, card->plan.counter);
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

static struct bitmap draw_photo(const struct ui *ui, const struct card_spec *spec, struct size size)
{
	const struct bitmap *photo = spec->photo;
	struct bitmap bitmap = size_equal(photo->size, size) ? bitmap_crop(photo, rect_of(size))
							     : picture_scale(photo, size);

	if (spec->film)
		play_mark_draw(ui, spec->film, &bitmap);
	shape_round_corners(&bitmap, ui->metrics.small_radius);
	return bitmap;
}

static struct bitmap draw_photo_sign(const struct ui *ui, int side)
{
	if (!ui->theme.is_plain)
		return badge_render(side, ICON_ZOOM_IN, ui->theme.panel, ui->theme.on_panel);

	struct bitmap sign = bitmap_create(size_square(side));

	shape_icon(&sign, rect_inset(rect_of(sign.size), side / 6), ICON_ZOOM_IN,
		   ui->theme.on_panel_muted);
	return sign;
}

/* On the photo's corner. The plain look puts nothing on a picture, so there it lies next to it. */
static struct rect photo_sign_area(const struct card *card, struct rect photo)
{
	const struct ui *ui = card->widget.panel->ui;
	int side = ui_close_side(ui) * 3 / 4;
	int inset = side + side / 6;
	struct point at = {photo.x1 - inset, photo.y1 - inset};

	if (ui->theme.is_plain && card->plan.photo_is_beside)
		at = (struct point){photo.x1, photo.y1 - side};
	else if (ui->theme.is_plain)
		at = (struct point){photo.x0 - side / 6, photo.y0 - inset};
	return card_place(card, rect_at(at, size_square(side)));
}

static void on_photo(void *data, int tag G_GNUC_UNUSED, moment now)
{
	const struct card *card = data;

	card->enlarge(card->data, sprite_image(card->photo), now);
}

static void offer_to_enlarge(struct card *card, struct rect area)
{
	struct panel *panel = card->widget.panel;
	struct rect sign = photo_sign_area(card, area);

	card->photo_sign = layer_add_sprite(
		panel->layer,
		KEPT_IMAGE(panel->ui, draw_photo_sign(panel->ui, rect_width(sign)), "photo's sign"),
		rect_origin(sign));
	card->photo_target = panel_add_hotspot(
		panel, rect_union(card_place(card, area), sign),
		&(struct button_spec){.name = "photo", .pressed = on_photo, .data = card});
}

static void add_photo(struct card *card, const struct card_spec *spec, struct rect area)
{
	struct panel *panel = card->widget.panel;
	struct point at = rect_origin(card_place(card, area));
	struct size size = rect_size(area);

	if (spec->photo_source) {
		card->photo = layer_add_sprite(
			panel->layer,
			KEPT_IMAGE(panel->ui, draw_photo(panel->ui, spec, size),
				   "photo %p %p %dx%d", (const void *)spec->photo_source,
				   (const void *)spec->film, size.width, size.height),
			at);
	} else {
		struct bitmap bitmap = draw_photo(panel->ui, spec, size);

		card->photo = layer_add_bitmap(panel->layer, &bitmap, at);
	}
	card->enlarge = spec->enlarge;
	card->data = spec->data;
	if (spec->film)
		card->photo_target = panel_add_hotspot(
			panel, card_place(card, area),
			&(struct button_spec){.name = "play", .pressed = on_photo, .data = card});
	else if (spec->enlarge)
		offer_to_enlarge(card, area);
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

static bool has_stamp(const struct ui *ui, const struct card_plan *plan,
		      const struct card_spec *spec)
{
	const struct card_block *first = (const struct card_block *)plan->blocks->data;

	return plan->blocks->len && first->part == CARD_PHOTO &&
	       rect_width(first->area) < spec->photo->size.width &&
	       int_max(rect_width(first->area), rect_height(first->area)) <
		       LEAST_PHOTO * screen_capital(&ui->screen);
}

struct card_fit ui_fit_card(const struct ui *ui, const struct card_spec *spec, struct size room)
{
	struct card_plan plan = card_plan_create(ui, spec, room);
	struct card_fit fit = {.size = plan.size,
			       .percent = plan.fitted[spec->text ? CARD_TEXT : CARD_TITLE].percent,
			       .pages = plan.page_count,
			       .is_cramped = has_stamp(ui, &plan, spec)};

	for (int i = 0; i < CARD_TEXTS; i++)
		fit.is_cramped |= plan.fitted[i].passage.broke_word ||
				  plan.fitted[i].percent < LEGIBLE_PERCENT;
	card_plan_finish(&plan);
	return fit;
}

struct size ui_measure_card(const struct ui *ui, const struct card_spec *spec, struct size room)
{
	return ui_fit_card(ui, spec, room).size;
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

static int first_page(const struct card *card)
{
	struct caret caret = card->widget.panel->ui->widgets->caret;
	int page = 0;

	for (guint i = 0; caret.words && i < card->plan.blocks->len; i++) {
		const struct card_block *block =
			&g_array_index(card->plan.blocks, struct card_block, i);

		if (block->part != CARD_PHOTO && card->given[block->part] == caret.words &&
		    block->first_line <=
			    caret.share * card->plan.fitted[block->part].passage.line_count)
			page = int_max(block->page, 0);
	}
	return page;
}

void panel_add_card(struct panel *panel, struct rect area, const struct card_spec *spec)
{
	struct card *card = widget_create(panel, &card_type, sizeof *card);

	card->plan = card_plan_create(panel->ui, spec, rect_size(area));
	card->area = rect_centred(card->plan.size, area);
	for (int i = 0; i < CARD_TEXTS; i++) {
		card->given[i] = card->plan.texts[i].words;
		card->plan.texts[i].words = card->words[i] = g_strdup(card->plan.texts[i].words);
	}
	card->shown = g_ptr_array_new();
	panel_add_plate(panel, rect_union(area, card->area), panel->ui->theme.panel);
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
	if (spec->close)
		panel_add_close(panel, rect_union(area, card->area),
				panel->ui->theme.on_panel_muted,
				(struct button_spec){.pressed = spec->close, .data = spec->data});
	if (panel->ui->is_offscreen)
		draw_later_pages(card);
	show_page(card, first_page(card));
}
