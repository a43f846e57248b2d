#include "activities/gallery/mount.h"

#include "ui/widget.h"

/* In percent of the room: what words may take from the picture below it, and beside it. */
enum { MOST_BELOW = 36, MOST_BESIDE = 42 };

/* The shortest comfortable line, in capitals' heights: about 27 letters. */
enum { NARROWEST_COLUMN = 21 };

/* In controls: the least that the player's row takes, and the least side of a film that is worth
 * watching in its place. */
enum { PLAYER_CONTROLS = 5, LEAST_FILM_CONTROLS = 3 };

/* The words have drawn right back by the time that the picture has grown by this share. */
static const double retreat_growth = 0.25;

struct mounting {
	const struct ui *ui;
	struct rect room;
	struct size shape;
	const struct article_words *words;
	bool has_more;
};

static int height_at(const struct mounting *mounting, int width)
{
	return mounting->has_more ? rect_height(mounting->room)
				  : article_words_height(mounting->ui, mounting->words, width);
}

static struct mount plan_below(const struct mounting *mounting, int width)
{
	struct rect room = mounting->room;
	int gap = mounting->ui->metrics.card_gap;
	int unused = rect_height(room) - gap - size_fit(mounting->shape, rect_size(room)).height;
	int most = int_max(rect_height(room) * MOST_BELOW / 100, mounting->has_more ? 0 : unused);
	int height = int_min(height_at(mounting, width), most);
	int free = int_max(rect_height(room) - gap - height, 1);
	struct size size = size_fit(mounting->shape, (struct size){rect_width(room), free});

	/* The height is a guess, so the words get more where the picture can spare it. */
	free = int_max(free - height / 4, size.height);

	int foot = room.y0 + (free + size.height) / 2;
	struct rect picture =
		rect_centred(size, (struct rect){room.x0, foot - size.height, room.x1, foot});
	int slack = room.y0 + free - foot;
	int left = int_min(picture.x0, room.x1 - width);

	return (struct mount){.window = {room.x0, room.y0, room.x1, foot},
			      .picture = picture,
			      .slack.y = slack,
			      .words = {left, foot + gap, left + width, room.y1 - slack},
			      .down = ALIGN_START};
}

/* A label starts under the picture's corner, unless that makes its lines too short. */
static struct mount plan_label(const struct mounting *mounting)
{
	int widest = int_min(article_measure(mounting->ui), rect_width(mounting->room));
	struct mount mount = plan_below(mounting, widest);
	int width = int_clamp(mounting->room.x1 - mount.picture.x0, widest * 3 / 4, widest);

	return width == widest ? mount : plan_below(mounting, width);
}

/* A few words leave the rest of their column to the picture. */
static int label_width(const struct mounting *mounting, int widest)
{
	int height = height_at(mounting, widest);
	int width = widest;

	while (!mounting->words->text && width > widest / 2 &&
	       height_at(mounting, width * 4 / 5) == height)
		width = width * 9 / 10;
	return width;
}

static struct mount plan_beside(const struct mounting *mounting)
{
	const struct ui *ui = mounting->ui;
	struct rect room = mounting->room;
	int gap = int_min(ui->metrics.near, rect_width(room) / 32);
	int unused = rect_width(room) - gap - size_fit(mounting->shape, rect_size(room)).width;
	int least = int_min((int)(NARROWEST_COLUMN * ui_capital(ui, TEXT_BODY)),
			    rect_width(room) * MOST_BESIDE / 100);
	bool is_long = height_at(mounting, least) > rect_height(room) / 2;
	int width = is_long ? int_clamp(unused, least, article_measure(ui) * 3 / 4)
			    : label_width(mounting, least);
	int free = int_max(rect_width(room) - gap - width, 1);
	struct size size = size_fit(mounting->shape, (struct size){free, rect_height(room)});
	int edge = room.x0 + (free + size.width) / 2;
	struct rect picture =
		rect_centred(size, (struct rect){edge - size.width, room.y0, edge, room.y1});
	bool is_label = !is_long && height_at(mounting, width) < size.height;

	return (struct mount){
		.window = {room.x0, room.y0, edge, room.y1},
		.picture = picture,
		.slack.x = (ui->right_to_left ? -1 : 1) * (room.x0 + free - edge),
		.words = {edge + gap, room.y0, edge + gap + width, is_label ? picture.y1 : room.y1},
		.down = is_label ? ALIGN_END : ALIGN_CENTRE};
}

static struct mount choose(const struct mounting *mounting)
{
	struct mount below = plan_label(mounting);

	if (rect_width(mounting->room) <= rect_height(mounting->room))
		return below;

	struct mount beside = plan_beside(mounting);
	bool fits = height_at(mounting, rect_width(below.words)) <= rect_height(below.words);

	return fits && rect_area(below.picture) > rect_area(beside.picture) ? below : beside;
}

struct mount mount_plan(const struct ui *ui, struct rect room, struct size shape,
			const struct article_words *words, bool has_more)
{
	room = article_margins(room, &ui->metrics);
	if (article_words_are_empty(words) && !has_more)
		return (struct mount){.window = room,
				      .picture =
					      rect_centred(size_fit(shape, rect_size(room)), room)};

	struct mount mount = choose(&(struct mounting){
		.ui = ui, .room = room, .shape = shape, .words = words, .has_more = has_more});

	mount.window = ui_mirror(ui, mount.window, room);
	mount.picture = ui_mirror(ui, mount.picture, room);
	mount.words = ui_mirror(ui, mount.words, room);
	return mount;
}

struct mount mount_add_player(const struct ui *ui, struct rect room, struct mount bare,
			      const struct article_words *words)
{
	const struct metrics *metrics = &ui->metrics;
	int pitch = metrics->control + metrics->half_gap;
	struct size film = rect_size(bare.picture);
	/* The row overhangs a narrow film, so the words keep further off. */
	struct size both = {int_max(film.width, PLAYER_CONTROLS * pitch), film.height + pitch};
	struct mount mount = mount_plan(ui, room, both, words, false);
	struct rect above = mount.picture;

	above.y1 = int_max(above.y1 - pitch, above.y0 + 1);
	film = size_fit(film, rect_size(above));
	if (size_shorter(film) < LEAST_FILM_CONTROLS * metrics->control)
		return bare;
	mount.picture = rect_centred(film, rect_take_foot(&above, film.height, 0));
	mount.has_player = true;
	return mount;
}

struct point mount_retreat(const struct mount *mount, struct rect rect)
{
	struct rect whole = mount->picture;
	int slack = abs(mount->slack.x) + mount->slack.y;

	if (!slack || rect_is_empty(whole))
		return (struct point){0};

	double growth = hypot(rect_width(rect), rect_height(rect)) /
				hypot(rect_width(whole), rect_height(whole)) -
			1;
	int overlap = mount->slack.y       ? rect.y1 - whole.y1
		      : mount->slack.x > 0 ? rect.x1 - whole.x1
					   : whole.x0 - rect.x0;
	double share = fmin(fmax(fmax(growth / retreat_growth, (double)overlap / slack), 0), 1);

	return (struct point){(int)lround(share * mount->slack.x),
			      (int)lround(share * mount->slack.y)};
}

struct rect mount_window(const struct mount *mount, struct point retreat)
{
	return rect_union(mount->window, rect_shift(mount->window, retreat));
}
