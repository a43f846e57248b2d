#include "ui/article_text.h"

#include "base/memory.h"
#include "ui/play_mark.h"
#include "ui/widget.h"

enum { SLICE_LINES = 4, MOST_BLOCKS = 7 };

/* In capitals' heights: about 64 letters. */
enum { MEASURE = 48 };

/* One of the words, or the photo, with its look. */
struct article_block {
	struct text text;
	const struct asset *photo, *film;
	int space_above;
};

struct paragraph {
	struct article_block block; /* with all of the block's words, by which a fault is traced */
	struct fitted fitted;
	int top, height;
};

struct slice_source {
	int paragraph, first_line;
};

struct set_text {
	struct article_text text; /* first, so that it can be cast back */
	struct ui ui; /* a copy, of which only the plain values and the fonts are of use */
	GArray *paragraphs, *slices, *sources;
};

static int paragraph_space(const struct ui *ui)
{
	return (int)ui_capital(ui, TEXT_BODY);
}

/* Returns how many. */
static int list_blocks(const struct ui *ui, const struct article_words *words,
		       struct article_block *blocks)
{
	uint32_t ink = ui->theme.on_background;
	uint32_t muted = ui->theme.on_background_muted;
	int space = paragraph_space(ui);
	enum text_role title_role = words->has_large_title ? TEXT_DISPLAY : TEXT_HEADING;
	const struct article_block all[MOST_BLOCKS] = {
		{.text = {.words = words->title, .role = title_role, .colour = ink}},
		{.text = {.words = words->date, .role = TEXT_BODY, .colour = muted}},
		{.text = {.words = words->text, .role = TEXT_BODY, .colour = ink},
		 .space_above = space},
		{.photo = words->photo, .film = words->film, .space_above = space},
		{.text = {.words = words->note, .role = TEXT_BODY, .colour = muted},
		 .space_above = space},
		{.text = {.words = words->prompt, .role = TEXT_BODY, .colour = muted},
		 .space_above = space},
		{.text = {.words = words->credit, .role = TEXT_SMALL, .colour = muted},
		 .space_above = words->text || words->photo || words->note || words->prompt
					? space
					: space / 3},
	};
	int count = 0;

	for (int i = 0; i < MOST_BLOCKS; i++)
		if (all[i].text.words || all[i].photo)
			blocks[count++] = all[i];
	return count;
}

bool article_words_are_empty(const struct article_words *words)
{
	return !words->title && !words->date && !words->text && !words->photo && !words->note &&
	       !words->prompt && !words->credit;
}

int article_measure(const struct ui *ui)
{
	return (int)(MEASURE * ui_capital(ui, TEXT_BODY));
}

int article_margin(struct rect room, const struct metrics *metrics)
{
	return int_min(metrics->page_side, size_shorter(rect_size(room)) / 20);
}

struct rect article_margins(struct rect room, const struct metrics *metrics)
{
	int side = article_margin(room, metrics);

	return (struct rect){room.x0 + side, room.y0 + side * 3 / 4, room.x1 - side, room.y1};
}

/* The measures are Noto Sans's, in capitals' heights, with a little to spare. */
static double guess_height(const struct ui *ui, const struct text *text, int width)
{
	static const double letter = 0.85, wide_letter = 1.45, boldness = 1.1;
	static const double latin_line = 1.92, other_line = 2.4;
	double capital = ui_capital(ui, text->role);
	double scale = capital * (text->role >= TEXT_BUTTON ? boldness : 1) / int_max(width, 1);
	double line = latin_line;
	double lines = 0;
	double run = 0;

	for (const char *at = text->words; *at && lines + run < ui->screen.size.height / capital;
	     at = g_utf8_next_char(at)) {
		gunichar character = g_utf8_get_char(at);
		bool is_wide = g_unichar_iswide(character);

		if (character == '\n') {
			lines += ceil(run) + 0.6;
			run = 0;
		} else {
			run += scale * (is_wide ? wide_letter : letter);
		}
		if (character >= 0x590 && !is_wide && g_unichar_isalpha(character))
			line = other_line;
	}
	return (lines + ceil(run)) * line * capital;
}

static struct size photo_size(const struct asset *photo, struct size room)
{
	return size_fit(photo->info.size, (struct size){room.width, room.height * 2 / 3});
}

int article_words_height(const struct ui *ui, const struct article_words *words, int width)
{
	struct article_block blocks[MOST_BLOCKS];
	struct size room = {width, ui->screen.size.height};
	double height = 0;

	for (int i = 0, count = list_blocks(ui, words, blocks); i < count; i++)
		height += (i ? blocks[i].space_above : 0) +
			  (blocks[i].photo ? photo_size(blocks[i].photo, room).height
					   : guess_height(ui, &blocks[i].text, width));
	return (int)ceil(height);
}

static void add_slice(struct set_text *set, struct rect area, int first_line)
{
	struct slice_source source = {.paragraph = (int)set->paragraphs->len,
				      .first_line = first_line};

	g_array_append_vals(set->slices, &(struct scroller_item){.area = area}, 1);
	g_array_append_val(set->sources, source);
}

static int next_top(const struct set_text *set, int space_above)
{
	return set->paragraphs->len ? set->text.height + space_above : 0;
}

static void add_paragraph(struct set_text *set, struct paragraph paragraph)
{
	g_array_append_val(set->paragraphs, paragraph);
	set->text.height = paragraph.top + paragraph.height;
}

static void set_photo(struct set_text *set, const struct article_block *block, struct size room)
{
	struct size size = photo_size(block->photo, room);
	int top = next_top(set, block->space_above);

	set->text.photo = rect_at((struct point){0, top}, size);
	add_slice(set, set->text.photo, 0);
	add_paragraph(set, (struct paragraph){.block = *block, .top = top, .height = size.height});
}

/* Only a title gives up any of its size, and only to keep a word whole. */
static struct fitted set_words(const struct ui *ui, const struct text *text, int width)
{
	if (text->role >= TEXT_HEADING)
		return ui_fit_text(ui, text, (struct size){width, INT32_MAX});
	return (struct fitted){.passage = ui_set_text(ui, text, 100, width), .percent = 100};
}

static void set_lines(struct set_text *set, struct paragraph paragraph, int width)
{
	const struct passage *passage = &paragraph.fitted.passage;

	for (int line = 0; line < passage->line_count; line += SLICE_LINES) {
		int count = int_min(SLICE_LINES, passage->line_count - line);
		struct point at = {0, paragraph.top + line * passage->line_height};

		add_slice(set, rect_at(at, (struct size){width, count * passage->line_height}),
			  line);
	}
	paragraph.height = passage_size(passage).height;
	add_paragraph(set, paragraph);
}

static void set_block(struct set_text *set, const struct ui *ui, const struct article_block *block,
		      int width)
{
	g_auto(GStrv) parts = g_strsplit(block->text.words, "\n", 0);
	int between = block->text.role == TEXT_BODY ? paragraph_space(ui) : 0;

	for (int i = 0; parts[i] && !job_is_abandoned(); i++) {
		struct text text = block->text;

		text.words = parts[i];
		set_lines(
			set,
			(struct paragraph){.block = *block,
					   .fitted = set_words(ui, &text, width),
					   .top = next_top(set, i ? between : block->space_above)},
			width);
	}
}

static const struct paragraph *paragraph_at(const struct set_text *set, int index)
{
	return &g_array_index(set->paragraphs, struct paragraph, index);
}

static void paragraph_clear(gpointer paragraph)
{
	passage_finish(&((struct paragraph *)paragraph)->fitted.passage);
}

struct article_text *article_text_create(const struct ui *ui, const struct article_words *words,
					 struct size room)
{
	struct set_text *set = g_atomic_rc_box_new0(struct set_text);
	struct article_block blocks[MOST_BLOCKS];

	set->ui = *ui;
	set->paragraphs = g_array_new(FALSE, FALSE, sizeof(struct paragraph));
	set->slices = g_array_new(FALSE, FALSE, sizeof(struct scroller_item));
	set->sources = g_array_new(FALSE, FALSE, sizeof(struct slice_source));
	g_array_set_clear_func(set->paragraphs, paragraph_clear);
	for (int i = 0, count = list_blocks(ui, words, blocks); i < count; i++) {
		if (blocks[i].photo)
			set_photo(set, &blocks[i], room);
		else
			set_block(set, ui, &blocks[i], room.width);
	}
	set->text.slices = (struct scroller_item *)(void *)set->slices->data;
	set->text.slice_count = (int)set->slices->len;
	return &set->text;
}

static void set_text_clear(gpointer data)
{
	struct set_text *set = data;

	g_array_unref(set->paragraphs);
	g_array_unref(set->slices);
	g_array_unref(set->sources);
}

void article_text_release(struct article_text *text)
{
	if (text)
		g_atomic_rc_box_release_full(text, set_text_clear);
}

struct slice_order {
	struct set_text *set;
	int index;
};

static void *prepare_slice(void *text, int index)
{
	struct slice_order *order = memory_create(1, sizeof *order);

	*order = (struct slice_order){.set = g_atomic_rc_box_acquire(text), .index = index};
	return order;
}

static struct bitmap draw_photo(const struct ui *ui, const struct article_block *block,
				struct size size)
{
	struct bitmap photo =
		asset_load_optional(block->photo, &(struct picture_request){.size = size});

	if (block->film)
		play_mark_draw(ui, block->film, &photo);
	return photo;
}

static struct bitmap draw_slice(const void *prepared)
{
	const struct slice_order *order = prepared;
	const struct set_text *set = order->set;
	struct slice_source source = g_array_index(set->sources, struct slice_source, order->index);
	const struct paragraph *paragraph = paragraph_at(set, source.paragraph);
	struct size size = rect_size(set->text.slices[order->index].area);

	if (paragraph->block.photo)
		return draw_photo(&set->ui, &paragraph->block, size);

	/* Words in another script start on their own side, but a short line stays with the rest. */
	const struct passage *passage = &paragraph->fitted.passage;
	struct bitmap bitmap = bitmap_create(size);
	int left = set->ui.right_to_left ? size.width - passage->width : 0;

	passage_draw(passage, source.first_line, &bitmap,
		     rect_at((struct point){left, 0}, (struct size){passage->width, size.height}),
		     ALIGN_START, paragraph->block.text.colour);
	return bitmap;
}

static void release_slice(void *prepared)
{
	article_text_release(&((struct slice_order *)prepared)->set->text);
	free(prepared);
}

const struct scroller_painter article_text_painter = {
	.prepare = prepare_slice, .draw = draw_slice, .release = release_slice};

void article_text_review(const struct article_text *text, const struct ui *ui, struct rect area)
{
	const struct set_text *set = (const struct set_text *)text;

	for (int i = 0; ui->watcher.fault && i < (int)set->paragraphs->len; i++)
		ui_review_text(ui, &paragraph_at(set, i)->block.text, &paragraph_at(set, i)->fitted,
			       area);
}

/* The last that starts at or above `y`; else the first. */
static int paragraph_index_at(const struct set_text *set, int y)
{
	int index = 0;

	while (index + 1 < (int)set->paragraphs->len && paragraph_at(set, index + 1)->top <= y)
		index++;
	return index;
}

int article_text_line_top(const struct article_text *text, int y)
{
	const struct set_text *set = (const struct set_text *)text;
	const struct paragraph *paragraph = paragraph_at(set, paragraph_index_at(set, y));
	int line =
		paragraph->block.photo ? paragraph->height : paragraph->fitted.passage.line_height;
	int into = y - paragraph->top;

	return into < 0 || into >= paragraph->height ? y : y - into % line;
}

struct article_place article_text_place_at(const struct article_text *text, int y)
{
	const struct set_text *set = (const struct set_text *)text;
	int index = paragraph_index_at(set, y);
	const struct paragraph *paragraph = paragraph_at(set, index);
	double into = (double)(y - paragraph->top) / int_max(paragraph->height, 1);

	return (struct article_place){.paragraphs = index + fmin(fmax(into, 0), 1),
				      .paragraph_count = (int)set->paragraphs->len};
}

/* A translation usually has the same paragraphs. If not, the place is as far through them. */
int article_text_find_place(const struct article_text *text, struct article_place place)
{
	const struct set_text *set = (const struct set_text *)text;
	int count = (int)set->paragraphs->len;
	double before = place.paragraphs * count / int_max(place.paragraph_count, 1);
	int index = int_min((int)before, count - 1);
	const struct paragraph *paragraph = paragraph_at(set, index);

	return article_text_line_top(
		text, paragraph->top + (int)lround((before - index) * paragraph->height));
}

struct rect article_text_area_of(const struct article_text *text, const void *words)
{
	const struct set_text *set = (const struct set_text *)text;
	struct rect area = {0};

	for (int i = 0; words && i < text->slice_count; i++) {
		int paragraph = g_array_index(set->sources, struct slice_source, i).paragraph;

		if (paragraph_at(set, paragraph)->block.text.words == words)
			area = rect_union(area, text->slices[i].area);
	}
	return area;
}
