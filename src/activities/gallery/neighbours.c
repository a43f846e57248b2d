#include "activities/gallery/neighbours.h"

#include "activities/gallery/browsing.h"
#include "activities/gallery/previews.h"
#include "ui/editing.h"

/* The open work is kept too, since it is a neighbour after the next step. */
static const int nearby[] = {1, -1, 0};

struct neighbours {
	const struct ui *ui;
	const struct collection *collection;
	struct rect room;
	struct previews *previews;
	int open;
	int heading; /* -1 after a step back, and otherwise 1 */
	struct rect pictures[G_N_ELEMENTS(nearby)];
	struct layer *layer;
	struct sprite *sprite; /* only one side shows at a time */
};

struct mount work_mount(const struct collection *collection, int index, const struct ui *ui,
			struct rect room)
{
	const struct work *work = &collection->works[index];
	struct article_words words = collection_words(collection, index, ui);
	struct mount mount = mount_plan(ui, room, work->asset->info.size, &words, work->has_places);

	return asset_is_film(work->asset) ? mount_add_player(ui, room, mount, &words) : mount;
}

struct neighbours *neighbours_create(struct stage *stage, const struct collection *collection,
				     struct rect room)
{
	struct neighbours *neighbours = stage_allocate(stage, 1, sizeof *neighbours);

	*neighbours = (struct neighbours){.ui = stage->ui,
					  .collection = collection,
					  .room = room,
					  .previews = previews_create(stage),
					  .open = NO_ITEM,
					  .layer = stage_add_layer(stage, Z_PICTURES)};
	return neighbours;
}

static int index_at(const struct neighbours *neighbours, int steps)
{
	return int_wrap(neighbours->open + steps, neighbours->collection->count);
}

static const struct asset *asset_at(const struct neighbours *neighbours, int steps)
{
	return neighbours->collection->works[index_at(neighbours, steps)].asset;
}

/* Until it is at rest, the last work is still sliding out. */
static void load(struct neighbours *neighbours, bool is_at_rest, bool looks_ahead)
{
	struct preview_order orders[MAX_PREVIEWS];
	int count = 0;

	for (size_t i = 0; i < G_N_ELEMENTS(nearby); i++)
		orders[count++] = (struct preview_order){.asset = asset_at(neighbours, nearby[i])};
	for (size_t i = 0; i < G_N_ELEMENTS(nearby); i++) {
		struct preview_order large = {.asset = asset_at(neighbours, nearby[i]),
					      .size = rect_size(neighbours->pictures[i])};
		bool is_in_use =
			(!is_at_rest || !nearby[i]) && previews_have(neighbours->previews, large);

		if (is_in_use || (looks_ahead && nearby[i] == neighbours->heading))
			orders[count++] = large;
	}
	previews_keep(neighbours->previews, orders, neighbours->collection->count > 1 ? count : 0);
}

void neighbours_set_work(struct neighbours *neighbours, int index)
{
	bool goes_back = neighbours->open != NO_ITEM && index == index_at(neighbours, -1);

	neighbours->heading = goes_back ? -1 : 1;
	neighbours->open = index;
	g_clear_pointer(&neighbours->sprite, sprite_destroy);
	if (index == NO_ITEM) {
		previews_keep(neighbours->previews, NULL, 0);
		return;
	}
	for (size_t i = 0; i < G_N_ELEMENTS(nearby); i++) {
		struct mount mount =
			work_mount(neighbours->collection, index_at(neighbours, nearby[i]),
				   neighbours->ui, neighbours->room);

		neighbours->pictures[i] = mount.picture;
		if (!nearby[i])
			layer_set_clip(neighbours->layer, mount.window);
	}
	load(neighbours, false, false);
}

/* A view that is built again for each keystroke does not look ahead. */
void neighbours_rest(struct neighbours *neighbours, bool is_whole)
{
	load(neighbours, true, is_whole && !ui_is_hurried(neighbours->ui));
}

int neighbours_pitch(const struct neighbours *neighbours)
{
	return rect_width(neighbours->room) * (neighbours->ui->right_to_left ? -1 : 1);
}

void neighbours_follow(struct neighbours *neighbours, int offset)
{
	int pitch = neighbours_pitch(neighbours);
	int side = (offset < 0) == (pitch > 0) ? 0 : 1;
	struct image *image =
		offset ? previews_find(neighbours->previews, asset_at(neighbours, nearby[side]))
		       : NULL;

	if (neighbours->sprite && sprite_image(neighbours->sprite) != image)
		g_clear_pointer(&neighbours->sprite, sprite_destroy);
	if (!image)
		return;

	struct rect area = rect_shift(neighbours->pictures[side],
				      (struct point){offset + nearby[side] * pitch, 0});

	if (!neighbours->sprite)
		neighbours->sprite = layer_add_sprite(neighbours->layer, image, rect_origin(area));
	sprite_move(neighbours->sprite, rect_origin(area));
	sprite_set_pose(
		neighbours->sprite,
		(struct pose){.scale_x = (double)rect_width(area) / image_size(image).width,
			      .scale_y = (double)rect_height(area) / image_size(image).height});
}

struct image *neighbours_image(const struct neighbours *neighbours, int index)
{
	return previews_find(neighbours->previews, neighbours->collection->works[index].asset);
}
