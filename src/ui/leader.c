#include "ui/leader.h"

#include "ui/widget.h"

/* In controls: a card that is further from its subject has a line, and further still, nothing.
 * A long line would cross too much of the picture. */
enum { LONGEST_TAIL = 1, LONGEST_LINE = 5 };

/* A line has a faint edge in the opposite tone, so that it shows on any art. */
enum { EDGE_OPACITY = 170 };

/* It points up. Its slopes are at 45 degrees, so each cuts one pixel of a row in half. */
static struct bitmap draw_tail(int length, uint32_t colour, enum rotation turn)
{
	struct bitmap upright = bitmap_create((struct size){2 * length, length});

	for (int y = 0; y < length; y++) {
		bitmap_fill(&upright, (struct rect){length - y - 1, y, length + y + 1, y + 1},
			    pixel_scale(colour, 128));
		bitmap_fill(&upright, (struct rect){length - y, y, length + y, y + 1}, colour);
	}

	struct bitmap tail = bitmap_rotate(&upright, turn);

	bitmap_finish(&upright);
	return tail;
}

static struct bitmap draw_dot(int side, uint32_t ink, uint32_t edge)
{
	struct bitmap dot = bitmap_create(size_square(side));

	shape_rounded(&dot, rect_of(dot.size), side / 2, edge);
	shape_rounded(&dot, rect_inset(rect_of(dot.size), 1), side / 2 - 1, ink);
	return dot;
}

/* The way from the card to its subject, as a turn from straight up. */
static enum rotation direction_of(struct rect card, struct rect subject)
{
	struct rect between = rect_intersect(card, subject);
	struct point way = point_subtract(rect_centre(subject), rect_centre(card));

	if (rect_width(between) < rect_height(between))
		return way.x < 0 ? ROTATE_270 : ROTATE_90;
	return way.y < 0 ? ROTATE_0 : ROTATE_180;
}

/* From here on, rectangles are turned so that the subject is above the card. `back` undoes that. */
struct leader_view {
	struct rect card, subject;
	struct quarter_turn back;
	int x; /* where it leaves the card */
};

static void add_tail(struct leader *leader, struct panel *panel, const struct leader_view *view)
{
	const struct ui *ui = panel->ui;
	int length = ui->metrics.tail;
	enum rotation turn = view->back.rotation;
	struct rect area = {view->x - length, view->card.y0 - length, view->x + length,
			    view->card.y0};

	leader->tail = layer_add_sprite(
		panel->layer,
		KEPT_IMAGE(ui, draw_tail(length, ui->theme.panel, turn), "tail %d", turn),
		rect_origin(turn_rect(view->back, area)));
}

/* Straight, or with one corner where the subject lies to one side. */
static void add_line(struct leader *leader, const struct ui *ui, const struct leader_view *view)
{
	const struct theme *theme = &ui->theme;
	uint32_t ink = theme->is_plain ? theme->on_panel : theme->panel;
	uint32_t edge = pixel_scale(theme->is_plain ? theme->panel : theme->on_panel, EDGE_OPACITY);
	int width = ui->metrics.hairline;
	int side = width + 2 * (ui->metrics.hairline + 2);
	/* The dot stops short of its subject. */
	struct rect subject = rect_inset(view->subject, -divide_up(side, 2) - width);
	struct point end = {int_clamp(view->x, subject.x0, subject.x1), subject.y1};

	if (end.y >= view->card.y0 && end.x == view->x)
		return;
	if (end.x != view->x)
		end.y = int_min(rect_centre(subject).y, view->card.y0 - side);

	const struct rect parts[] = {
		{view->x, end.y, view->x + width, view->card.y0},
		{int_min(view->x, end.x), end.y, int_max(view->x, end.x) + width, end.y + width}};
	struct rect dot = rect_centred(size_square(side), rect_at(end, size_square(width)));

	for (int i = 0; i < 2; i++)
		if (footprint_overlap(
			    &leader->avoid, ui->screen.size,
			    turn_rect(layer_turn(leader->lines), turn_rect(view->back, parts[i]))))
			return;
	for (int i = 0; i < 4; i++)
		layer_add_solid(leader->lines,
				turn_rect(view->back, rect_inset(parts[i % 2], i < 2 ? -1 : 0)),
				i < 2 ? edge : ink);
	layer_add_sprite(leader->lines, KEPT_IMAGE(ui, draw_dot(side, ink, edge), "leader's dot"),
			 rect_origin(turn_rect(view->back, dot)));
}

void leader_point(struct leader *leader, struct panel *panel, struct rect card, struct rect subject)
{
	const struct ui *ui = panel->ui;

	if (!leader->lines)
		leader->lines = scene_add_layer(ui->scene, Z_CARD - 1);
	layer_clear(leader->lines);
	layer_set_turn(leader->lines, layer_turn(panel->layer));
	g_clear_pointer(&leader->tail, sprite_destroy);
	if (rect_is_empty(subject) || rect_contains(card, rect_centre(subject)) ||
	    rect_encloses(subject, card))
		return;

	struct leader_view view = {.back.rotation = direction_of(card, subject)};

	view.card = turn_rect(turn_inverse(view.back), card);
	view.subject = turn_rect(turn_inverse(view.back), subject);

	int corner = int_min(ui->metrics.radius + ui->metrics.tail, rect_width(view.card) / 2);
	int gap = view.card.y0 - view.subject.y1;

	view.x = int_clamp(rect_centre(view.subject).x, view.card.x0 + corner,
			   view.card.x1 - corner);
	if (!ui->theme.is_plain && gap <= LONGEST_TAIL * ui->metrics.control &&
	    view.x >= view.subject.x0 && view.x < view.subject.x1)
		add_tail(leader, panel, &view);
	else if (gap > 0 && gap <= LONGEST_LINE * ui->metrics.control)
		add_line(leader, ui, &view);
}

void leader_finish(struct leader *leader)
{
	layer_destroy(leader->lines);
	*leader = (struct leader){0};
}
