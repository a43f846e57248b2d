/* Panels, and the routing of touches and keys to their widgets. */
#include "ui/widget.h"

#include "base/memory.h"
#include "pick/pick.h"

static void widget_destroy(gpointer data)
{
	struct widget *widget = data;

	if (widget->type->finish)
		widget->type->finish(widget);
	free(widget);
}

struct panel *panel_create(struct ui *ui, int z)
{
	struct panel *panel = memory_create(1, sizeof *panel);

	*panel = (struct panel){.ui = ui,
				.layer = scene_add_layer(ui->scene, z),
				.widgets = g_ptr_array_new_with_free_func(widget_destroy)};
	g_ptr_array_add(ui->widgets->panels, panel);
	return panel;
}

void panel_destroy(struct panel *panel)
{
	if (!panel)
		return;
	gestures_release(panel->ui->gestures, panel, ANY_ITEM);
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
	return rect_contains(
		rect_inset(sprite_bounds(widget->target), -widget->panel->ui->metrics.near), at);
}

/* A finger on a widget has the panel as its owner, and the widget's index as its item. */
static int index_of(const struct panel *panel, const void *widget)
{
	guint index;

	return g_ptr_array_find(panel->widgets, widget, &index) ? (int)index : NO_ITEM;
}

bool widget_is_held(const struct widget *widget)
{
	const struct panel *panel = widget->panel;

	return gestures_count(panel->ui->gestures, panel, index_of(panel, widget));
}

static bool widget_is_live(const struct widget *widget)
{
	return widget->target && !widget->disabled && sprite_is_visible(widget->target) &&
	       rect_overlaps(sprite_bounds(widget->target),
			     rect_of(widget->panel->ui->screen.size));
}

/* By its place, so that the focus stays on a button when its panel is built again. */
static int widget_id(const struct widget *widget)
{
	enum { PRIME = 8209 };
	struct point at = sprite_position(widget->target);
	uint32_t z = (uint32_t)layer_z(widget->panel->layer);

	return (int)(((z * PRIME + (uint32_t)at.y) * PRIME + (uint32_t)at.x) & INT32_MAX);
}

/* `*index` is that of a live widget there, or NO_ITEM. */
static struct panel *panel_at(const struct ui *ui, struct point at, int *index)
{
	const struct sprite *sprite = pick_top(ui->scene, at);

	for (guint i = 0; sprite && i < ui->widgets->panels->len; i++) {
		struct panel *panel = ui->widgets->panels->pdata[i];

		if (panel->layer != sprite_layer(sprite))
			continue;
		*index = index_of(panel, sprite_owner(sprite));
		if (*index != NO_ITEM && !widget_is_live(sprite_owner(sprite)))
			*index = NO_ITEM;
		return panel;
	}
	*index = NO_ITEM;
	return NULL;
}

bool ui_takes_touch(const struct ui *ui, struct point at, int *id)
{
	const struct panel *panel = panel_at(ui, at, id);

	if (*id != NO_ITEM)
		*id = widget_id(panel->widgets->pdata[*id]);
	return panel;
}

static bool is_on_panel(const struct ui *ui, const struct gesture *gesture)
{
	return g_ptr_array_find(ui->widgets->panels, gesture->owner, NULL);
}

/* Takes a copy, since a callback may leave the finger with another owner. */
static void tell_widget(const struct ui *ui, struct gesture gesture)
{
	const struct panel *panel = gesture.owner;
	struct widget *widget = panel->widgets->pdata[gesture.item];

	if (gesture_lifts(&gesture) && (gesture.has_rested || !widget_is_live(widget)))
		gesture.kind = GESTURE_CANCEL;
	if (gesture_lifts(&gesture) && widget_is_near(widget, gesture.at))
		gestures_release(ui->gestures, panel, gesture.item);
	widget->type->touch(widget, &gesture);
}

bool ui_route(const struct ui *ui, struct gesture *gesture)
{
	if (gesture->kind == GESTURE_PRESS)
		gesture->owner = panel_at(ui, gesture->at, &gesture->item);
	if (!is_on_panel(ui, gesture))
		return false;
	if (gesture->item != NO_ITEM)
		tell_widget(ui, *gesture);
	return true;
}

void ui_take_finger(const struct ui *ui, struct gesture *gesture, const void *owner)
{
	struct gesture cancel = *gesture;

	cancel.kind = GESTURE_CANCEL;
	gesture->owner = owner;
	ui_route(ui, &cancel);
}

void ui_list_targets(const struct ui *ui, int z_from, int z_to, struct target_list *targets)
{
	for (guint p = 0; p < ui->widgets->panels->len; p++) {
		const struct panel *panel = ui->widgets->panels->pdata[p];
		int z = layer_z(panel->layer);

		for (guint w = 0; z >= z_from && z < z_to && w < panel->widgets->len; w++) {
			const struct widget *widget = panel->widgets->pdata[w];

			if (!widget_is_live(widget))
				continue;

			struct touch_target target = {.id = widget_id(widget),
						      .name = widget->name,
						      .area = sprite_bounds(widget->target),
						      .is_widget = true};

			if (widget->type->list)
				widget->type->list(widget, target, targets);
			else
				target_list_add(targets, target);
		}
	}
}

struct widget *ui_find_widget(const struct ui *ui, int id)
{
	for (guint p = ui->widgets->panels->len; p-- > 0;) {
		const struct panel *panel = ui->widgets->panels->pdata[p];

		for (guint w = 0; w < panel->widgets->len; w++) {
			struct widget *widget = panel->widgets->pdata[w];

			if (widget_is_live(widget) && widget_id(widget) == id)
				return widget;
		}
	}
	return NULL;
}

void ui_select(const struct ui *ui, int id, moment now)
{
	struct widget *widget = ui_find_widget(ui, id);

	if (widget)
		widget->type->select(widget, now);
}
