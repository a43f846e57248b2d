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

static void remove_twin(struct panel *panel)
{
	struct animations *animations = panel->ui->animations;

	/* An offscreen ui has no frames, and its images must still be turned for the far side. */
	if (panel->ui->is_offscreen)
		layer_copy(panel->twins.copy, panel->layer);
	animations->twins = g_slist_remove(animations->twins, &panel->twins);
	layer_destroy(panel->twins.copy);
}

void panel_destroy(struct panel *panel)
{
	if (!panel)
		return;
	if (panel->twins.copy)
		remove_twin(panel);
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

void panel_face(struct panel *panel, enum rotation facing)
{
	panel->is_faced = true;
	layer_set_turn(panel->layer, screen_turn(&panel->ui->screen, facing));
}

void panel_face_both_sides(struct panel *panel)
{
	const struct ui *ui = panel->ui;
	enum rotation near = screen_near_facing(&ui->screen);

	if (!ui->screen.is_table || panel->twins.copy)
		return;
	panel_face(panel, near);
	panel->twins =
		(struct twin_layers){.original = panel->layer,
				     .copy = scene_add_layer(ui->scene, layer_z(panel->layer))};
	layer_set_turn(panel->twins.copy, screen_turn(&ui->screen, facing_opposite(near)));
	ui->animations->twins = g_slist_prepend(ui->animations->twins, &panel->twins);
}

void panel_set_modal(struct panel *panel)
{
	panel->is_modal = true;
}

void panel_list_first(struct panel *panel)
{
	g_ptr_array_remove(panel->ui->widgets->panels, panel);
	g_ptr_array_insert(panel->ui->widgets->panels, 0, panel);
}

void panel_claim(struct panel *panel, struct rect area)
{
	panel->claim = area;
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

static struct rect unturned_bounds(const struct widget *widget)
{
	return rect_shift(sprite_area(widget->target), layer_offset(widget->panel->layer));
}

bool widget_is_near(const struct widget *widget, struct point at)
{
	return rect_contains(rect_inset(unturned_bounds(widget), -widget->panel->ui->metrics.near),
			     at);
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
	       !layer_is_touch_through(widget->panel->layer) &&
	       rect_overlaps(sprite_bounds(widget->target),
			     rect_of(widget->panel->ui->screen.size));
}

/* By its place, so that the focus stays on a button when its panel is built again. */
static int widget_id(const struct widget *widget)
{
	enum { PRIME = 8209 };
	struct point at =
		turn_point(layer_turn(widget->panel->layer), sprite_position(widget->target));
	uint32_t z = (uint32_t)layer_z(widget->panel->layer);

	return (int)(((z * PRIME + (uint32_t)at.y) * PRIME + (uint32_t)at.x) & INT32_MAX);
}

/* `*index` is that of a live widget there, or NO_ITEM. */
static struct panel *panel_at(const struct ui *ui, struct point at, int *index)
{
	const struct sprite *sprite = pick_top(ui->scene, at);

	for (guint i = 0; sprite && i < ui->widgets->panels->len; i++) {
		struct panel *panel = ui->widgets->panels->pdata[i];

		if (panel->layer != sprite_layer(sprite) &&
		    panel->twins.copy != sprite_layer(sprite))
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

/* The turn of the side on which a finger landed. */
static struct quarter_turn turn_under(const struct widget *widget, struct point start)
{
	const struct panel *panel = widget->panel;
	struct quarter_turn near = layer_turn(panel->layer);

	if (panel->twins.copy && !rect_contains(turn_rect(near, unturned_bounds(widget)), start))
		return layer_turn(panel->twins.copy);
	return near;
}

/* Takes a copy, since a callback may leave the finger with another owner. */
static void tell_widget(const struct ui *ui, struct gesture gesture)
{
	const struct panel *panel = gesture.owner;
	struct widget *widget = panel->widgets->pdata[gesture.item];

	gesture_turn(&gesture, turn_inverse(turn_under(widget, gesture.start)));
	if (gesture_lifts(&gesture) && (gesture.has_rested || !widget_is_live(widget)))
		gesture.kind = GESTURE_CANCEL;
	if (gesture_lifts(&gesture) && widget_is_near(widget, gesture.at))
		gestures_release(ui->gestures, panel, gesture.item);
	widget->type->touch(widget, &gesture);
}

/* A panel that has been turned to face somebody says more of them than their finger's place. */
static void note_touch(const struct ui *ui, const struct gesture *gesture)
{
	const struct panel *panel = is_on_panel(ui, gesture) ? gesture->owner : NULL;
	enum rotation turned = panel ? layer_turn(panel->layer).rotation : ROTATE_0;
	bool faces_one = panel && !panel->twins.copy && (panel->is_faced || turned != ROTATE_0);

	ui->widgets->latest = (struct latest_touch){
		.is_known = true,
		.at = gesture->start,
		.facing = faces_one ? turned : screen_facing(&ui->screen, gesture->start),
		.time = gesture->time};
}

enum rotation ui_facing(const struct ui *ui)
{
	const struct latest_touch *latest = &ui->widgets->latest;

	return latest->is_known ? latest->facing : screen_near_facing(&ui->screen);
}

bool ui_route(const struct ui *ui, struct gesture *gesture)
{
	if (gesture->kind == GESTURE_PRESS)
		gesture->owner = panel_at(ui, gesture->at, &gesture->item);
	note_touch(ui, gesture);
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

static void list_widget(const struct widget *widget, const struct layer *side,
			struct target_list *targets)
{
	struct quarter_turn turn = layer_turn(side);
	struct touch_target whole = {.id = widget_id(widget),
				     .name = widget->name,
				     .area = unturned_bounds(widget),
				     .is_widget = true};
	int first = targets->count;

	if (widget->type->list)
		widget->type->list(widget, whole, targets);
	else
		target_list_add(targets, whole);
	for (int i = first; i < targets->count; i++) {
		struct touch_target *target = &targets->all[i];

		target->area = turn_rect(turn, target->area);
		target->range = turn_rect(turn, target->range);
		target->at = turn_point(turn, target->at);
		target->to = turn_point(turn, target->to);
		target->skips_focus |= side != widget->panel->layer;
	}
}

static void list_widgets(const struct panel *panel, const struct layer *side,
			 struct target_list *targets)
{
	for (guint w = 0; side && w < panel->widgets->len; w++)
		if (widget_is_live(panel->widgets->pdata[w]))
			list_widget(panel->widgets->pdata[w], side, targets);
}

void ui_list_targets(const struct ui *ui, int z_from, int z_to, struct target_list *targets)
{
	for (guint p = 0; p < ui->widgets->panels->len; p++) {
		const struct panel *panel = ui->widgets->panels->pdata[p];

		if (panel->is_modal)
			z_from = int_max(z_from, layer_z(panel->layer));
	}
	for (guint p = 0; p < ui->widgets->panels->len; p++) {
		const struct panel *panel = ui->widgets->panels->pdata[p];
		int z = layer_z(panel->layer);

		if (z < z_from || z >= z_to)
			continue;
		list_widgets(panel, panel->layer, targets);
		list_widgets(panel, panel->twins.copy, targets);
	}
}

/* One that is large both ways is something to look at, such as a picture to zoom. */
static bool is_control(const struct widget *widget)
{
	return widget_is_live(widget) && size_shorter(rect_size(sprite_area(widget->target))) <
						 widget->panel->ui->metrics.thumbnail;
}

/* Cards keep track of one another, so theirs are left out. */
static bool belongs_to_activity(const struct panel *panel)
{
	int z = layer_z(panel->layer);

	return z >= Z_GAME && z < Z_KIOSK && z != Z_CALLOUT && !panel->is_modal;
}

static void add_on_each_side(struct footprint *footprint, const struct panel *panel,
			     struct rect area)
{
	const struct layer *layers[] = {panel->layer, panel->twins.copy};

	for (int i = 0; i < COUNT_OF(layers) && layers[i]; i++)
		footprint_add_rect(footprint, panel->ui->screen.size,
				   turn_rect(layer_turn(layers[i]), area));
}

struct footprint ui_controls(const struct ui *ui)
{
	struct footprint controls = {0};

	for (guint p = 0; p < ui->widgets->panels->len; p++) {
		const struct panel *panel = ui->widgets->panels->pdata[p];

		for (guint w = 0; belongs_to_activity(panel) && w < panel->widgets->len; w++) {
			const struct widget *widget = panel->widgets->pdata[w];

			if (is_control(widget))
				add_on_each_side(&controls, panel, unturned_bounds(widget));
		}
	}
	return controls;
}

struct footprint ui_claimed(const struct ui *ui)
{
	struct footprint claimed = ui_controls(ui);

	for (guint p = 0; p < ui->widgets->panels->len; p++) {
		const struct panel *panel = ui->widgets->panels->pdata[p];

		if (belongs_to_activity(panel) && layer_final_opacity(panel->layer))
			add_on_each_side(&claimed, panel, panel->claim);
	}
	return claimed;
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

bool ui_describe_widget(const struct ui *ui, int id, struct description *description)
{
	const struct widget *widget = ui_find_widget(ui, id);

	return widget && widget->type->describe && widget->type->describe(widget, description);
}

void ui_select(const struct ui *ui, int id, moment now)
{
	struct widget *widget = ui_find_widget(ui, id);

	if (widget)
		widget->type->select(widget, now);
}
