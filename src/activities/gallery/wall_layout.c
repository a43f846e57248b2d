#include "activities/gallery/wall_layout.h"

#include "base/memory.h"

/* More than this many cannot fit a window at a useful size. */
enum { MOST_THAT_FIT = 60 };

/* In percent of the usual height: how small pictures get so that all fit, and the step by which
 * heights are tried. */
enum { LEAST_FITTED_PERCENT = 80, FIT_STEP_PERCENT = 95 };

enum { MOST_BANDS = 16 };

struct hanging {
	const struct size *shapes;
	int count;
	const struct wall_rules *rules;
	struct scroller_item *cells;
};

struct wall_row {
	int first, end;
	int height;
};

static int cell_width(const struct hanging *hanging, int index, int height)
{
	struct size shape = hanging->shapes[index];
	double width = fmin((double)shape.width * height / shape.height, 1e6);

	return int_max((int)width, hanging->rules->least.width);
}

static int row_width(const struct hanging *hanging, struct wall_row row)
{
	int width = (row.end - row.first - 1) * hanging->rules->gap;

	for (int i = row.first; i < row.end; i++)
		width += cell_width(hanging, i, row.height);
	return width;
}

/* The greatest height, up to `most`, at which these fit the window's width. It is that of their
 * shapes together, unless some are too thin for a cell. */
static struct wall_row justify(const struct hanging *hanging, int first, int end, int most)
{
	const struct wall_rules *rules = hanging->rules;
	double shapes = 0;

	for (int i = first; i < end; i++)
		shapes += (double)hanging->shapes[i].width / hanging->shapes[i].height;

	double exact = (rules->window.width - (end - first - 1) * rules->gap) / shapes;
	struct wall_row row = {
		.first = first, .end = end, .height = (int)fmax(fmin(exact, most), 1)};
	int least = 1;

	for (most = row.height; least < most; row.height = (least + most + 1) / 2) {
		if (row_width(hanging, row) <= rules->window.width)
			least = row.height;
		else
			most = row.height - 1;
	}
	row.height = least;
	return row;
}

/* The picture that overflows a row at the usual height stays in it if the row is then nearer to
 * that height than it would be without. */
static struct wall_row next_row(const struct hanging *hanging, int first, int usual, int most)
{
	int end = first;

	for (int left = hanging->rules->window.width; left > 0 && end < hanging->count; end++)
		left -= cell_width(hanging, end, usual) + hanging->rules->gap;

	struct wall_row with = justify(hanging, first, end, most);

	if (end == first + 1 || with.height >= usual)
		return with;

	struct wall_row without = justify(hanging, first, end - 1, 2 * usual);

	if ((double)usual / with.height < (double)without.height / usual)
		return with;
	without.height = int_min(without.height, most);
	return without;
}

/* A picture stands on its caption, and starts where that does. */
static struct scroller_item make_cell(const struct hanging *hanging, int index, struct rect frame,
				      int height)
{
	const struct wall_rules *rules = hanging->rules;
	struct size size =
		size_fit(hanging->shapes[index], (struct size){rect_width(frame), height});
	struct rect picture =
		rules->caption ? rect_at((struct point){frame.x0, frame.y1 - size.height}, size)
			       : rect_centred(size, frame);

	frame.y1 += rules->caption;
	return (struct scroller_item){.area = frame, .placeholder = picture};
}

/* A row that nearly reaches across is spread to do so. Returns its height. */
static int hang_row(const struct hanging *hanging, struct wall_row row, int top, bool is_centred)
{
	const struct wall_rules *rules = hanging->rules;
	int gaps = row.end - row.first - 1;
	int spare = int_max(rules->window.width - row_width(hanging, row), 0);
	int spread = gaps && spare <= gaps * rules->gap ? spare : 0;
	int height = int_max(row.height, rules->least.height);
	int x = is_centred ? (spare - spread) / 2 : 0;

	for (int i = row.first; i < row.end; i++) {
		struct size size = {
			int_min(cell_width(hanging, i, row.height), rules->window.width), height};
		int shift = spread ? spread * (i - row.first) / gaps : 0;

		hanging->cells[i] = make_cell(
			hanging, i, rect_at((struct point){x + shift, top}, size), row.height);
		x += size.width + rules->gap;
	}
	return height + rules->caption;
}

/* Returns the length. The last row of a long wall is not enlarged to reach across. */
static int hang_rows(const struct hanging *hanging, int usual, bool is_fitted)
{
	const struct wall_rules *rules = hanging->rules;
	int most = int_clamp(usual * WALL_MOST_PERCENT / 100, 1,
			     rules->window.height - rules->caption);
	int top = 0;

	usual = int_min(usual, most);
	for (struct wall_row row = {0}; row.end < hanging->count;) {
		row = next_row(hanging, row.end, usual, most);

		bool is_last = row.end == hanging->count;

		if (is_last && row.first && row.height == most)
			row.height = usual;
		top += hang_row(hanging, row, top, is_fitted || !is_last) + rules->gap;
	}
	return top - rules->gap;
}

/* By the pictures' sides and not their areas, so that one large picture does not outweigh many that
 * are tiny. */
static double generosity(const struct hanging *hanging)
{
	double sum = 0;

	for (int i = 0; i < hanging->count; i++)
		sum += log((double)rect_area(hanging->cells[i].placeholder));
	return sum;
}

/* The usual height at which all fit the window and are largest; 0 if there is none. */
static int find_fitting_height(const struct hanging *hanging)
{
	const struct wall_rules *rules = hanging->rules;
	int least = int_max(rules->usual_height * LEAST_FITTED_PERCENT / 100, 1);
	double best = -1;
	int found = 0;

	for (int usual = rules->window.height; usual >= least && hanging->count <= MOST_THAT_FIT;
	     usual = usual * FIT_STEP_PERCENT / 100) {
		if (hang_rows(hanging, usual, true) <= rules->window.height &&
		    generosity(hanging) > best) {
			best = generosity(hanging);
			found = usual;
		}
	}
	return found;
}

static void shift_cells(const struct hanging *hanging, struct point by)
{
	for (int i = 0; i < hanging->count; i++) {
		struct scroller_item *cell = &hanging->cells[i];

		cell->area = rect_shift(cell->area, by);
		cell->placeholder = rect_shift(cell->placeholder, by);
	}
}

static struct hanging begin(const struct size *shapes, int count, const struct wall_rules *rules)
{
	return (struct hanging){.shapes = shapes,
				.count = count,
				.rules = rules,
				.cells = memory_create(count, sizeof(struct scroller_item))};
}

struct wall_layout wall_layout_rows(const struct size *shapes, int count,
				    const struct wall_rules *rules)
{
	struct hanging hanging = begin(shapes, count, rules);
	int fitting = find_fitting_height(&hanging);
	int length = hang_rows(&hanging, fitting ? fitting : rules->usual_height, fitting);

	if (length < rules->window.height) {
		shift_cells(&hanging, (struct point){0, (rules->window.height - length) / 2});
		length = rules->window.height;
	}
	return (struct wall_layout){.cells = hanging.cells, .length = length};
}

static int band_height(const struct wall_rules *rules, int bands)
{
	return int_max((rules->window.height + rules->gap) / bands - rules->gap - rules->caption,
		       1);
}

/* Each picture joins the band that is shortest so far. Returns the length. */
static int hang_bands(const struct hanging *hanging, int bands, int height)
{
	const struct wall_rules *rules = hanging->rules;
	int pitch = height + rules->caption + rules->gap;
	int top = (rules->window.height + rules->gap - bands * pitch) / 2;
	int ends[MOST_BANDS] = {0};
	int length = 0;

	for (int i = 0; i < hanging->count; i++) {
		struct size size = {int_min(cell_width(hanging, i, height), rules->window.width),
				    height};
		int band = 0;

		for (int other = 1; other < bands; other++)
			band = ends[other] < ends[band] ? other : band;
		hanging->cells[i] = make_cell(
			hanging, i, rect_at((struct point){ends[band], top + band * pitch}, size),
			height);
		length = int_max(length, ends[band] + size.width);
		ends[band] += size.width + rules->gap;
	}
	return length;
}

/* A few pictures take the fewest bands in which they all fit the window. */
static int fit_bands(const struct hanging *hanging, int most_bands)
{
	const struct wall_rules *rules = hanging->rules;

	for (int bands = 1; bands <= most_bands && hanging->count <= MOST_THAT_FIT; bands++) {
		int least = bands < most_bands ? band_height(rules, bands + 1)
					       : rules->usual_height * LEAST_FITTED_PERCENT / 100;

		for (int height = band_height(rules, bands); height > least;
		     height = height * FIT_STEP_PERCENT / 100) {
			int length = hang_bands(hanging, bands, height);

			if (length <= rules->window.width)
				return length;
		}
	}
	return 0;
}

struct wall_layout wall_layout_bands(const struct size *shapes, int count,
				     const struct wall_rules *rules)
{
	struct hanging hanging = begin(shapes, count, rules);
	int most = rules->usual_height * WALL_MOST_PERCENT / 100;
	int bands = 1;

	while (bands < MOST_BANDS && band_height(rules, bands) > most &&
	       band_height(rules, bands + 1) >= rules->usual_height * 2 / 3)
		bands++;

	int length = fit_bands(&hanging, bands);

	if (!length)
		length = hang_bands(&hanging, bands, int_min(band_height(rules, bands), most));
	if (length < rules->window.width) {
		shift_cells(&hanging, (struct point){(rules->window.width - length) / 2, 0});
		length = rules->window.width;
	}
	return (struct wall_layout){.cells = hanging.cells, .length = length};
}
