#include "activities/gallery/film_view.h"

#include "activities/gallery/previews.h"
#include "ui/player.h"

struct film_view {
	struct browsing *browsing;
	struct previews *previews;
	struct layer *layer;

	/* While it shows a work. */
	const struct work *work;
	struct rect area;
	bool has_player; /* otherwise the film is too small here, and plays over the whole gallery
			  */
	struct sprite *poster;
	struct panel *panel; /* of the button that plays it, while it is stopped */
};

static struct player *player_of(const struct film_view *view)
{
	return view->browsing->shell->stage.player;
}

static struct rect player_area(const struct film_view *view)
{
	return view->has_player ? view->area : (struct rect){0};
}

static void play(void *data, int tag G_GNUC_UNUSED, moment now)
{
	struct film_view *view = data;

	view->browsing->film = FILM_PLAYS;
	player_open_within(player_of(view),
			   (struct player_subject){.film = view->work->asset,
						   .settings = view->work->object->settings},
			   player_area(view), now);
}

static void set_poster(struct film_view *view, struct image *image)
{
	if (!image || (view->poster && sprite_image(view->poster) == image))
		return;
	layer_clear(view->layer);
	view->poster = layer_add_sprite(view->layer, image, rect_origin(view->area));
	sprite_set_pose(view->poster, (struct pose){.scale_x = (double)rect_width(view->area) /
							       image_size(image).width,
						    .scale_y = (double)rect_height(view->area) /
							       image_size(image).height});
}

void film_view_show(struct film_view *view, const struct mount *mount, struct image *start)
{
	struct browsing *browsing = view->browsing;
	struct ui *ui = browsing->shell->ui;

	view->work = &browsing_collection(browsing)->works[browsing->open];
	view->area = mount->picture;
	view->has_player = mount->has_player;
	view->panel = panel_create(ui, Z_MARKERS);
	panel_add_button(view->panel, rect_centred(size_square(ui->metrics.control), view->area),
			 &(struct button_spec){.name = "play",
					       .icon = ICON_PLAY,
					       .look = BUTTON_PRIMARY,
					       .pressed = play,
					       .data = view});
	layer_set_visible(panel_layer(view->panel), false);
	layer_set_clip(view->layer, mount->window);
	set_poster(view, start);
	previews_keep(
		view->previews,
		&(struct preview_order){.asset = view->work->asset, .size = rect_size(view->area)},
		1);
}

void film_view_resume(struct film_view *view, moment now)
{
	if (view->browsing->film == FILM_PLAYS)
		player_place(player_of(view), player_area(view), now);
}

void film_view_stop(struct film_view *view)
{
	if (view->browsing->film != FILM_PLAYS)
		return;
	player_close(player_of(view));
	view->browsing->film = FILM_IS_STOPPED;
}

void film_view_hide(struct film_view *view)
{
	film_view_stop(view);
	view->browsing->film = FILM_IS_DUE;
	view->work = NULL;
	view->poster = NULL;
	layer_clear(view->layer);
	previews_keep(view->previews, NULL, 0);
	g_clear_pointer(&view->panel, panel_destroy);
}

void film_view_follow(struct film_view *view, int offset, moment now)
{
	struct browsing *browsing = view->browsing;

	if (browsing->shell->ui->is_offscreen)
		return;
	set_poster(view, previews_find(view->previews, view->work->asset));
	if (view->poster)
		sprite_move(view->poster, (struct point){view->area.x0 + offset, view->area.y0});
	if (browsing->film == FILM_IS_DUE && offset && !view->has_player)
		browsing->film = FILM_IS_STOPPED;
	if (browsing->film == FILM_IS_DUE && !offset)
		play(view, 0, now);
	if (browsing->film == FILM_PLAYS && !player_is_open(player_of(view)))
		browsing->film = FILM_IS_STOPPED;
	layer_set_visible(panel_layer(view->panel), browsing->film == FILM_IS_STOPPED);
}

/* The player is the shell's, and plays on into the next view. */
static void film_view_finish(void *view)
{
	g_clear_pointer(&((struct film_view *)view)->panel, panel_destroy);
}

struct film_view *film_view_create(struct browsing *browsing)
{
	struct stage *stage = &browsing->shell->stage;
	struct film_view *view = stage_allocate(stage, 1, sizeof *view);

	*view = (struct film_view){.browsing = browsing,
				   .previews = previews_create(stage),
				   .layer = stage_add_layer(stage, Z_PICTURES)};
	return stage_own(stage, view, film_view_finish);
}
