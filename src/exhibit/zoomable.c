#include "exhibit/zoomable.h"

#include "exhibit/stack.h"

/* In megapixels. */
enum {
	/* A picture up to this size has little more to show than the screen does already, and its
	 * pyramid is quick to make. */
	SCREEN_SIZED = 4,
	/* Over this, the file is slow even to read, so it is read only once, for its pyramid. */
	HUGE_PICTURE = 64,
	/* The largest pictures are chosen until they add up to this, which bounds an update's time
	 * and the room on the disk. Only those over ALWAYS are chosen beyond it. */
	ALLOWANCE = 2000,
	ALWAYS = 110,
};

struct zoomable {
	struct asset *asset;
	int64_t waited_pixels; /* all that a visitor who zooms into it has to wait for */
};

static int64_t pixels_of(const struct asset *asset)
{
	return rect_area(rect_of(asset->info.size));
}

static int64_t mega(int count)
{
	return count * INT64_C(1000000);
}

/* Assets change only here, before the exhibit is handed over. */
static void add(GArray *found, const struct asset *asset, int64_t waited_pixels)
{
	if (asset_is_film(asset))
		return;
	g_array_append_vals(
		found,
		&(struct zoomable){.asset = (struct asset *)asset, .waited_pixels = waited_pixels},
		1);
}

static void add_photo(GArray *found, const struct settings *settings)
{
	const struct key *key;

	for (int i = 0; (key = settings_key(settings, i)); i++) {
		const struct asset *photo =
			key->kind == VALUE_PICTURE && strcmp(key->name, "photo") == 0
				? settings_picture(settings, key->name)
				: NULL;

		if (photo)
			add(found, photo, pixels_of(photo));
	}
}

/* Animations are not zoomed by pyramids, and hotspots are never seen. */
static bool is_still_and_seen(const struct piece *piece)
{
	return piece->frame_count == 1 && piece->object->role != ROLE_HOTSPOT;
}

/* A scene's layers are all needed at once. */
static void add_pieces(GArray *found, const struct activity *activity)
{
	bool is_scene = !activity->kind->is_collection &&
			rect_area(rect_of(activity->canvas)) > mega(SCREEN_SIZED);
	int64_t together = 0;

	for (int i = 0; is_scene && i < activity->piece_count; i++)
		if (is_still_and_seen(&activity->pieces[i]))
			together += pixels_of(activity->pieces[i].frames);
	for (int i = 0; i < activity->piece_count; i++)
		if (is_still_and_seen(&activity->pieces[i]))
			add(found, activity->pieces[i].frames,
			    MAX(together, pixels_of(activity->pieces[i].frames)));

	const struct stack_node *layer =
		activity->piece_count ? activity->pieces->frames->node : NULL;

	for (int i = 0; layer && layer->stack->baked[i]; i++)
		add(found, layer->stack->baked[i]->asset, together);
}

static int longest_wait_first(const void *a, const void *b)
{
	int64_t first = ((const struct zoomable *)a)->waited_pixels;
	int64_t second = ((const struct zoomable *)b)->waited_pixels;

	return (first < second) - (first > second);
}

static GArray *find_all(const struct exhibit *exhibit)
{
	GArray *found = g_array_new(false, false, sizeof(struct zoomable));

	for (int i = 0; i < exhibit->activity_count; i++) {
		const struct activity *activity = &exhibit->activities[i];

		if (activity->kind->is_zoomable)
			add_pieces(found, activity);
		add_photo(found, activity->settings);
		for (int j = 0; j < activity->object_count; j++)
			add_photo(found, activity->objects[j].settings);
	}
	g_array_sort(found, longest_wait_first);
	return found;
}

/* Each section that names a photo has an asset of its own, but they share a pyramid. */
static bool is_first_of_its_file(GHashTable *seen, const struct asset *asset)
{
	return g_hash_table_add(seen, g_strdup_printf("%s/%d/%s", asset->path, asset->frame,
						      asset->member ? asset->member : ""));
}

void zoomable_choose(struct exhibit *exhibit)
{
	g_autoptr(GArray) found = find_all(exhibit);
	g_autoptr(GHashTable) chosen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	int64_t left = mega(ALLOWANCE);

	for (guint i = 0; i < found->len; i++) {
		const struct zoomable *zoomable = &g_array_index(found, struct zoomable, i);
		int64_t pixels = pixels_of(zoomable->asset);

		if (zoomable->waited_pixels <= mega(SCREEN_SIZED) ||
		    (pixels > left && pixels <= mega(ALWAYS)))
			continue;
		zoomable->asset->pyramid_need =
			pixels > mega(HUGE_PICTURE) && !zoomable->asset->info.has_levels
				? PYRAMID_TO_SHOW
				: PYRAMID_TO_ZOOM;
		if (is_first_of_its_file(chosen, zoomable->asset))
			left -= pixels;
	}
}

GPtrArray *zoomable_list(const struct exhibit *exhibit)
{
	g_autoptr(GArray) found = find_all(exhibit);
	g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	GPtrArray *assets = g_ptr_array_new();

	for (guint i = 0; i < found->len; i++) {
		struct asset *asset = g_array_index(found, struct zoomable, i).asset;

		if (asset->pyramid_need && is_first_of_its_file(listed, asset))
			g_ptr_array_add(assets, asset);
	}
	return assets;
}
