/* Panels, and the routing of touches and keys to their widgets. */
#include "ui/widget.h"

#include "base/memory.h"
#include "pick/pick.h"

static void widget_release_fingers(struct widget *widget)
{
	struct widgets *widgets = widget->panel->ui->widgets;

	for (int i = 0; i < MAX_CONTACTS; i++)
		if (widgets->grips[i].widget == widget)
			widgets->grips[i].widget = NULL;
	widget->fingers = 0;
}

static void widget_destroy(gpointer data)
{
	struct widget *widget = data;

	widget_release_fingers(widget);
	if (widget->type->finish)
		widget->type->finish(widget);
	free(widget);
}

struct panel *panel_create(struct ui *ui, int z)
{
	struct panel *panel = memory_create(1, sizeof *panel);

	*panel = (struct panel){ui, scene_add_layer(ui->scene, z), z,
				g_ptr_array_new_with_free_func(widget_destroy)};
	g_ptr_array_add(ui->widgets->panels, panel);
	return panel;
}

void panel_destroy(struct panel *panel)
{
	if (!panel)
		return;
	g_ptr_array_remove(panel->ui->widgets->panels, panel);
	g_ptr_array_unref(panel->widgets);
	layer_destroy(panel->layer);
	free(panel);
}

struct layer *panel_layer(const struct panel *panel)
{
	return panel->layer;
}

void *widget_create(struct panel *panel, const struct widget_type *type, size_t size)
{
	struct widget *widget = memory_create(1, size);

	*widget = (struct widget){.type = type, .panel = panel};
	g_ptr_array_add(panel->widgets, widget);
	return widget;
}

void widget_set_target(struct widget *widget, struct sprite *sprite)
{
	widget->target = sprite;
	sprite_set_touch(sprite, TOUCH_TARGET);
	sprite_set_owner(sprite, widget);
}

void widget_add_target(struct widget *widget, struct rect area)
{
	struct sprite *sprite = layer_add_solid(widget->panel->layer, area, 0xff000000);

	sprite_set_opacity(sprite, 0);
	widget_set_target(widget, sprite);
}

bool widget_is_near(const struct widget *widget, struct point at)
{
	int slack = widget->panel->ui->metrics.control / 2;

	return rect_contains(rect_inset(sprite_bounds(widget->target), -slack), at);
}

static bool widget_is_live(const struct widget *widget)
{
	return widget->target && !widget->disabled && sprite_is_visible(widget->target);
}

static struct panel *panel_of(const struct widgets *widgets, const struct sprite *sprite)
{
	for (guint i = 0; sprite && i < widgets->panels->len; i++) {
		struct panel *panel = widgets->panels->pdata[i];

		if (panel->layer == sprite_layer(sprite))
			return panel;
	}
	return NULL;
}

static struct widget *widget_of(const struct panel *panel, const struct sprite *sprite)
{
	struct widget *widget = sprite_owner(sprite);

	return g_ptr_array_find(panel->widgets, widget, NULL) && widget_is_live(widget) ? widget
											: NULL;
}

static void grip_end(struct grip *grip)
{
	if (grip->widget)
		grip->widget->fingers--;
	*grip = (struct grip){0};
}

static void grip_start(struct grip *grip, const struct ui *ui, struct point at)
{
	struct sprite *sprite = pick_top(ui->scene, at);
	struct panel *panel = panel_of(ui->widgets, sprite);

	grip_end(grip);
	if (panel)
		*grip = (struct grip){true, widget_of(panel, sprite)};
	if (grip->widget)
		grip->widget->fingers++;
}

bool ui_touch(struct ui *ui, const struct contact *contact)
{
	struct grip *grip = &ui->widgets->grips[contact->id];

	if (contact->phase == CONTACT_DOWN)
		grip_start(grip, ui, contact->at);
	if (!grip->held)
		return false;

	struct widget *widget = grip->widget;
	struct contact passed = *contact;

	if (contact_ends(contact))
		grip_end(grip);
	if (!widget)
		return true;
	if (contact->phase == CONTACT_UP && !widget_is_live(widget))
		passed.phase = CONTACT_CANCEL;
	if (passed.phase == CONTACT_UP && widget_is_near(widget, contact->at))
		widget_release_fingers(widget);
	widget->type->touch(widget, &passed);
	return true;
}

moment ui_advance(struct ui *ui, moment now)
{
	moment wake = NEVER;

	for (guint p = 0; p < ui->widgets->panels->len; p++) {
		struct panel *panel = ui->widgets->panels->pdata[p];

		for (guint w = 0; w < panel->widgets->len; w++) {
			struct widget *widget = panel->widgets->pdata[w];

			if (widget->type->advance)
				wake = moment_earlier(wake, widget->type->advance(widget, now));
		}
	}
	return wake;
}

static bool widget_is_stop(const struct widget *widget)
{
	return widget_is_live(widget) && rect_overlaps(sprite_bounds(widget->target),
						       rect_of(widget->panel->ui->screen.size));
}

/* By its place, so that the focus stays on a button when its panel is built again. */
static intptr_t widget_id(const struct widget *widget)
{
	enum { PRIME = 8209 };
	struct point at = sprite_position(widget->target);
	uint32_t id =
		((uint32_t)widget->panel->z * PRIME + (uint32_t)at.y) * PRIME + (uint32_t)at.x;

	return (intptr_t)(id & INT32_MAX);
}

int ui_stops(const struct ui *ui, int z_from, int z_to, struct stop *stops, int capacity)
{
	int count = 0;

	for (guint p = 0; p < ui->widgets->panels->len; p++) {
		const struct panel *panel = ui->widgets->panels->pdata[p];

		if (panel->z < z_from || panel->z >= z_to)
			continue;
		for (guint w = 0; w < panel->widgets->len && count < capacity; w++) {
			const struct widget *widget = panel->widgets->pdata[w];

			if (widget_is_stop(widget))
				stops[count++] = (struct stop){sprite_bounds(widget->target),
							       widget_id(widget)};
		}
	}
	return count;
}

void ui_select(struct ui *ui, intptr_t id, moment now)
{
	for (guint p = ui->widgets->panels->len; p-- > 0;) {
		const struct panel *panel = ui->widgets->panels->pdata[p];

		for (guint w = 0; w < panel->widgets->len; w++) {
			struct widget *widget = panel->widgets->pdata[w];

			if (widget_is_stop(widget) && widget_id(widget) == id) {
				widget->type->select(widget, now);
				return;
			}
		}
	}
}
