/* A card first tries a comfortable line length, then grows wider, then shrinks its text a little,
 * and only then turns to pages, at full size. */
#include "ui/card_plan.h"

#include "base/memory.h"
#include "ui/hotspot.h"

/* Lengths are in heights of a capital letter of body text. The last is only for a compact card. */
static const int line_lengths[] = {28, 38, 50, 76};
static const int one_page_percents[] = {100, 90, 80};
static const int paged_percents[] = {100, 80, 60, 42, 28, 17};
enum { PHOTO_LEAST = 6, PHOTO_MOST = 14, SHORTEST_LINE = 16, LEAST_LINES_A_PAGE = 3 };

struct card_attempt {
	const struct ui *ui;
	const struct card_spec *spec;
	struct size room;
	int unit, pad;
	int percent;
	bool photo_beside, paged;
};

void card_plan_finish(struct card_plan *plan)
{
	for (int i = 0; i < CARD_TEXTS; i++)
		passage_finish(&plan->fitted[i].passage);
	g_clear_pointer(&plan->blocks, g_array_unref);
}

int card_buttons_width(const struct ui *ui, const struct card_spec *spec)
{
	int width = 0;

	for (int i = 0; i < spec->button_count; i++)
		width += ui_button_width(ui, &spec->buttons[i]) + (i ? ui->metrics.gap : 0);
	return width;
}

static bool has_photo(const struct card_spec *spec)
{
	return spec->photo && !rect_is_empty(rect_of(spec->photo->size));
}

/* A photo that fits the box is left as it is: enlarging it would only blur it. */
static struct size photo_size(const struct card_spec *spec, struct size box)
{
	struct size own = spec->photo->size;

	return own.width <= box.width && own.height <= box.height
		       ? own
		       : size_fit(own,
				  (struct size){int_max(box.width, 1), int_max(box.height, 1)});
}

struct size card_photo_size(const struct screen *screen, struct size shape)
{
	int unit = (int)ceil(screen_capital(screen));

	return size_fit(shape, (struct size){line_lengths[0] * unit, PHOTO_MOST * unit});
}

static void add_block(struct card_plan *plan, struct card_block block)
{
	g_array_append_val(plan->blocks, block);
}

static int length_count(const struct card_attempt *try)
{
	return COUNT_OF(line_lengths) - !try->spec->is_compact;
}

/* What the cross takes beyond the padding: a strip above a photo or a narrow column of text, and
 * otherwise a strip at the end of the lines. */
static struct size close_strip(const struct card_attempt *try)
{
	int depth = try->spec->close ? int_max(ui_close_side(try->ui) - try->pad, 0) : 0;
	bool is_above = has_photo(try->spec) ? !try->photo_beside
					     : try->spec->is_compact && try->spec->text &&
						       try->room.width < SHORTEST_LINE * try->unit;

	return is_above ? (struct size){0, depth} : (struct size){depth, 0};
}

/* The part of a card of this size in which its content lies. */
static struct rect inside(const struct card_attempt *try, struct size size)
{
	struct rect inner = rect_inset(rect_of(size), try->pad);

	inner.x1 -= close_strip(try).width;
	inner.y0 += close_strip(try).height;
	return inner;
}

/* Between a photo and the text beside it. In the plain look it holds the photo's sign. */
static int photo_gap(const struct card_attempt *try)
{
	bool has_sign = try->spec->enlarge && try->ui->theme.is_plain;

	return int_max(try->pad, has_sign ? ui_close_side(try->ui) * 3 / 4 : 0);
}

/* Puts the buttons and the pager at the foot of `inner`, and returns the height that they take. */
static int plan_foot(struct card_plan *plan, const struct card_attempt *try, struct rect inner)
{
	const struct metrics *metrics = &try->ui->metrics;
	int height = int_min(metrics->control, (try->room.height - 2 * try->pad) * 2 / 3);
	bool is_slim = try->paged && !try->spec->button_count && close_strip(try).height &&
		       rect_width(inner) < 3 * height;

	/* Two buttons have all the width, and the page's number goes beside the cross. */
	if (is_slim)
		height = int_clamp((rect_width(inner) - metrics->half_gap) / 2, 1, height);
	plan->counter =
		is_slim ? (struct rect){inner.x0, 0, inner.x1 - close_strip(try).height, inner.y0}
			: (struct rect){0};

	int pager = int_min(height * 7 / 2, rect_width(inner));
	int least = try->spec->button_count * (height + metrics->gap);
	struct rect row = {inner.x0, inner.y1 - height, inner.x1, inner.y1};

	plan->buttons = try->spec->button_count ? row : (struct rect){0};
	plan->pager = try->paged ? row : (struct rect){0};
	if (try->paged && least && pager + least <= rect_width(inner)) {
		plan->pager.x1 = inner.x0 + pager;
		plan->buttons.x0 = plan->pager.x1 + metrics->gap;
	} else if (try->paged && least) {
		plan->pager = rect_shift(row, (struct point){0, -height - metrics->gap});
	}

	struct rect foot = rect_union(plan->buttons, plan->pager);

	return rect_is_empty(foot) ? 0 : rect_height(foot) + try->pad * 2 / 3;
}

/* Returns the height of the texts on one page, with the gaps between them. */
static int set_texts(struct card_plan *plan, const struct card_attempt *try, int width)
{
	int height = 0;

	for (int i = 0; i < CARD_TEXTS; i++) {
		struct fitted *fitted = &plan->fitted[i];

		*fitted = (struct fitted){.percent = try->percent + 10};
		do {
			passage_finish(&fitted->passage);
			fitted->percent -= 10;
			fitted->passage =
				ui_set_text(try->ui, &plan->texts[i], fitted->percent, width);
		} while (fitted->passage.broke_word && fitted->percent >= LEGIBLE_PERCENT + 10);
		if (fitted->passage.line_count)
			height += passage_size(&fitted->passage).height +
				  (height ? try->unit / 3 : 0);
	}
	return height;
}

/* Pours the texts into `column`, from `y` on the first page. Fails if pages would be too short. */
static bool flow_texts(struct card_plan *plan, const struct card_attempt *try, struct rect column,
		       int y)
{
	bool fits = true;

	for (int part = 0; part < CARD_TEXTS; part++) {
		const struct passage *passage = &plan->fitted[part].passage;
		int least =
			int_min(passage->line_count, part == CARD_TEXT ? LEAST_LINES_A_PAGE : 1);

		fits &= least * passage->line_height <= rect_height(column) &&
			passage->width <= rect_width(column);
		for (int line = 0; line < passage->line_count;) {
			if (y > column.y0 && y + passage->line_height > column.y1) {
				plan->page_count++;
				y = column.y0;
			}

			int count = int_clamp((column.y1 - y) / passage->line_height, 1,
					      passage->line_count - line);
			struct rect area = {column.x0, y, column.x1,
					    y + count * passage->line_height};

			add_block(plan, (struct card_block){.page = plan->page_count - 1,
							    .part = part,
							    .first_line = line,
							    .area = area});
			line += count;
			y = area.y1 + try->unit / 3;
		}
	}
	return fits;
}

/* The width of what is on the card, which may be less than it was offered. */
static int content_width(const struct card_plan *plan, const struct card_attempt *try, int beside,
			 int above)
{
	int width = 0;

	for (int i = 0; i < CARD_TEXTS; i++)
		width = int_max(width, plan->fitted[i].passage.width);
	return int_max(int_max(width + beside, above), card_buttons_width(try->ui, try->spec));
}

/* The photo above the texts takes the height that they leave, within bounds. */
static struct size photo_above(const struct card_attempt *try, struct size body, int text_height)
{
	int most = try->paged ? body.height : PHOTO_MOST * try->unit;
	int left = body.height - (text_height ? text_height + try->pad * 2 / 3 : 0);

	if (try->paged && body.height >= 3 * PHOTO_LEAST * try->unit)
		most = int_min(body.height / 2, PHOTO_MOST * try->unit);
	if (!try->paged)
		most = int_min(most, int_max(left, int_min(PHOTO_LEAST * try->unit, body.height)));
	return photo_size(try->spec, (struct size){body.width, most});
}

static struct size photo_beside(const struct card_attempt *try, struct size body)
{
	return photo_size(try->spec, (struct size){body.width * 2 / 5, body.height});
}

/* Fills in the plan whatever happens, and returns whether it is a good one. */
static bool plan_attempt(struct card_plan *plan, const struct card_attempt *try)
{
	struct rect inner = inside(try, try->room);
	int foot = plan_foot(plan, try, inner);
	struct size body = {rect_width(inner), rect_height(inner) - foot};
	struct size photo = {0};

	if (try->photo_beside)
		photo = photo_beside(try, body);

	int beside = try->photo_beside ? photo.width + photo_gap(try) : 0;
	int text_height = set_texts(plan, try, body.width - beside);

	if (has_photo(try->spec) && !try->photo_beside)
		photo = photo_above(try, body, text_height);

	int above =
		beside || !photo.height ? 0 : photo.height + (text_height ? try->pad * 2 / 3 : 0);

	/* With a photo beside it, a narrower card would be planned differently. */
	if (!try->paged && !beside)
		body.width = int_min(body.width, content_width(plan, try, beside, photo.width));
	if (!try->paged)
		body.height = int_min(body.height, int_max(above + text_height, photo.height));
	plan->size = (struct size){try->room.width - rect_width(inner) + body.width,
				   try->room.height - rect_height(inner) + body.height + foot};
	plan->photo_is_beside = try->photo_beside;
	plan_foot(plan, try, inside(try, plan->size));

	struct rect column = rect_at(rect_origin(inner), body);
	struct point corner = {column.x0 + (beside ? 0 : (body.width - photo.width) / 2),
			       column.y0};

	plan->page_count = 1;
	plan->blocks = g_array_new(FALSE, FALSE, sizeof(struct card_block));
	if (photo.height)
		add_block(plan, (struct card_block){.page = beside ? -1 : 0,
						    .part = CARD_PHOTO,
						    .first_line = 0,
						    .area = rect_at(corner, photo)});
	column.x0 += beside;
	return flow_texts(plan, try, column, column.y0 + above) &&
	       (try->paged || plan->page_count == 1);
}

static bool photo_can_go_beside(const struct card_attempt *try)
{
	return has_photo(try->spec) &&
	       (try->room.width - 3 * try->pad) * 3 / 5 >= SHORTEST_LINE * try->unit;
}

/* The area of the body text at full size, from how it wrapped in an attempt. It saves shaping it
 * again for attempts that cannot succeed. */
static double ink_area(const struct card_plan *plan)
{
	const struct fitted *text = &plan->fitted[CARD_TEXT];
	double scale = 100.0 / text->percent;

	return text->passage.length * text->passage.line_height * scale * scale;
}

/* The most that one page can leave for the body text, beside all else. */
static struct size body_text_room(const struct card_plan *plan, const struct card_attempt *try,
				  struct size body)
{
	struct size room = body;

	if (try->photo_beside)
		room.width -= photo_beside(try, body).width + photo_gap(try);
	else if (has_photo(try->spec))
		room.height -= photo_above(try, body, body.height).height + try->pad * 2 / 3;
	for (int i = 0; i < CARD_TEXTS; i++) {
		if (i == CARD_TEXT)
			continue;

		struct passage passage =
			ui_set_text(try->ui, &plan->texts[i], try->percent, room.width);

		/* One that breaks a word will be made smaller. */
		if (passage.line_count && !passage.broke_word)
			room.height -= passage_size(&passage).height + try->unit / 3;
		passage_finish(&passage);
	}
	return room;
}

/* `area` is what the body text was last found to need. */
static bool plan_at_length(struct card_plan *plan, struct card_attempt try, int length,
			   double *area)
{
	try.room.width = int_min(try.room.width, length + 2 * try.pad + close_strip(&try).width);
	for (int beside = 0; beside <= photo_can_go_beside(&try); beside++) {
		try.photo_beside = beside;

		struct rect body = inside(&try, try.room);

		body.y1 -= plan_foot(plan, &try, body);

		struct size room = body_text_room(plan, &try, rect_size(body));

		if (*area > 0 && *area * try.percent * try.percent / 1e4 > rect_area(rect_of(room)))
			continue;
		if (plan_attempt(plan, &try))
			return true;
		*area = ink_area(plan);
		card_plan_finish(plan);
	}
	return false;
}

/* Text looks best flush with the photo above it, if that is wide enough to read. */
static int first_line_length(const struct card_attempt *try)
{
	struct size box = {line_lengths[0] * try->unit, PHOTO_MOST * try->unit};
	int width = has_photo(try->spec) ? photo_size(try->spec, box).width : 0;

	return width >= SHORTEST_LINE * try->unit ? width : box.width;
}

/* In square capitals, and on the low side, or a text that fits would be shrunk. Marks take no room,
 * and the scripts from Hebrew on may join or stack their letters. */
static double guess_area(const char *text)
{
	enum { FIRST_HEBREW = 0x590 };
	double area = 0;

	for (; text && *text; text = g_utf8_next_char(text)) {
		gunichar letter = g_utf8_get_char(text);

		if (g_unichar_isprint(letter) && !g_unichar_ismark(letter))
			area += letter < FIRST_HEBREW || g_unichar_iswide(letter) ? 1 : 0.5;
	}
	return area;
}

static bool plan_one_page(struct card_plan *plan, struct card_attempt try)
{
	double area = guess_area(try.spec->text) * try.unit * try.unit;

	for (int p = 0; p < COUNT_OF(one_page_percents); p++) {
		try.percent = one_page_percents[p];
		for (int i = 0; i < length_count(&try); i++) {
			int length = i ? line_lengths[i] * try.unit : first_line_length(&try);

			if (plan_at_length(plan, try, length, &area))
				return true;
			if (length + 2 * try.pad >= try.room.width)
				break;
		}
	}
	return false;
}

static void plan_pages(struct card_plan *plan, struct card_attempt try)
{
	int longest = line_lengths[length_count(&try) - 1];

	try.paged = true;
	try.room.width = int_min(try.room.width, longest * try.unit + 2 * try.pad);
	try.photo_beside = photo_can_go_beside(&try) && try.room.width > try.room.height;
	for (int i = 0; i < COUNT_OF(paged_percents); i++) {
		card_plan_finish(plan);
		try.percent = paged_percents[i];
		if (plan_attempt(plan, &try)) {
			/* Its place has made the pages small, so the text gives a little too. */
			if (!i && try.spec->is_compact && plan->page_count > ui_most_pages(try.ui))
				continue;
			return;
		}
		/* In a shallow room, the pager takes more than it gives. */
		card_plan_finish(plan);
		try.paged = false;
		if (plan_attempt(plan, &try))
			return;
		try.paged = true;
	}
	card_plan_finish(plan);
	plan_attempt(plan, &try);
}

struct card_plan card_plan_create(const struct ui *ui, const struct card_spec *spec,
				  struct size room)
{
	const struct theme *theme = &ui->theme;
	bool is_quiet = spec->is_compact || theme->is_plain;
	struct card_plan plan = {
		.texts = {{.words = spec->title,
			   .role = is_quiet ? TEXT_BUTTON : TEXT_HEADING,
			   .colour = theme->on_panel},
			  {.words = spec->text, .role = TEXT_BODY, .colour = theme->on_panel},
			  {.words = spec->credit,
			   .role = TEXT_SMALL,
			   .colour = theme->on_panel_muted}}};
	struct card_attempt try = {.ui = ui,
				   .spec = spec,
				   .unit = (int)ceil(ui_capital(ui, TEXT_BODY)),
				   .pad = size_shorter(ui->screen.size) / 34};

	if (spec->is_compact)
		try.pad = int_min(try.pad, (int)(screen_capital(&ui->screen) * 0.7));
	try.room =
		(struct size){int_max(room.width, 4 * try.pad), int_max(room.height, 4 * try.pad)};
	if (!plan_one_page(&plan, try))
		plan_pages(&plan, try);
	return plan;
}
