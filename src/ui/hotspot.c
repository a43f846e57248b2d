#include "ui/hotspot.h"

#include "ui/widget.h"

enum { DISC_OPACITY = 28 };

struct hotspot {
	struct widget widget;
	struct button_spec spec;
};

static void hotspot_select(struct widget *widget, moment now)
{
	const struct button_spec *spec = &((struct hotspot *)widget)->spec;

	spec->pressed(spec->data, spec->tag, now);
}

static void hotspot_touch(struct widget *widget, const struct gesture *gesture)
{
	if (gesture_lifts(gesture) && widget_is_near(widget, gesture->at))
		hotspot_select(widget, gesture->time);
}

static const struct widget_type hotspot_type = {.touch = hotspot_touch, .select = hotspot_select};

struct sprite *panel_add_hotspot(struct panel *panel, struct rect area,
				 const struct button_spec *spec)
{
	struct hotspot *hotspot = widget_create(panel, &hotspot_type, sizeof *hotspot);

	hotspot->spec = *spec;
	hotspot->widget.name = spec->name;
	widget_add_target(&hotspot->widget, area);
	return hotspot->widget.target;
}

int ui_close_side(const struct ui *ui)
{
	return (int)ceil(screen_capital(&ui->screen) * 5 / 2);
}

static struct bitmap draw_cross(const struct ui *ui, uint32_t ink)
{
	int side = ui_close_side(ui);
	struct bitmap cross = bitmap_create(size_square(side));
	struct rect whole = rect_of(cross.size);

	if (!ui->theme.is_plain)
		shape_rounded(&cross, rect_inset(whole, side / 7), side / 2 - side / 7,
			      pixel_scale(ink, DISC_OPACITY));
	shape_icon(&cross, rect_inset(whole, side * 2 / 7), ICON_CLOSE, ink);
	return cross;
}

static struct rect corner_of(const struct ui *ui, struct rect card, struct size size)
{
	return ui_mirror(ui, rect_at((struct point){card.x1 - size.width, card.y0}, size), card);
}

void panel_add_close(struct panel *panel, struct rect card, uint32_t ink, struct button_spec spec)
{
	const struct ui *ui = panel->ui;
	int side = ui_close_side(ui);
	struct size target = {int_min(ui->metrics.control, int_max(rect_width(card) / 2, side)),
			      int_min(ui->metrics.control, rect_height(card))};
	struct size sign = {side, int_min(side, rect_height(card))};

	layer_add_sprite(panel->layer, KEPT_IMAGE(ui, draw_cross(ui, ink), "close %x", ink),
			 rect_origin(rect_centred(size_square(side), corner_of(ui, card, sign))));
	spec.name = "close";
	panel_add_hotspot(panel, corner_of(ui, card, target), &spec);
}
