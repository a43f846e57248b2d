#include "exhibit/asset.h"

#include "base/budget.h"
#include "base/jobs.h"
#include "base/log.h"
#include "exhibit/archive.h"
#include "exhibit/bake.h"
#include "exhibit/spills.h"
#include "media/cache.h"
#include "media/shared_pictures.h"

#include <math.h>

enum { SHORT_PROBE_BYTES = 4096, LONG_PROBE_BYTES = 2 << 20 };

static const struct asset_auditor *auditor;

void asset_audit(const struct asset_auditor *new_auditor)
{
	auditor = new_auditor;
}

/* Adds the asset's name and location to the error. Returns false. */
static bool locate_error(const struct asset *asset, struct error *error)
{
	error->source = asset->source;
	return error_prefix(error, "%s", asset->shown);
}

static struct picture_source source_of(GBytes *bytes)
{
	return (struct picture_source){.bytes = g_bytes_get_data(bytes, NULL),
				       .length = g_bytes_get_size(bytes)};
}

static bool probe_member(struct asset *asset, struct archive *archive, size_t limit,
			 struct error *error)
{
	g_autoptr(GBytes) bytes = archive_read(archive, asset->member, limit, error);

	if (!bytes)
		return false;

	struct picture_source source = source_of(bytes);

	if (!picture_probe(&source, &asset->info, error))
		return false;
	asset->info.whole_bytes += archive_member_bytes(archive, asset->member);
	return true;
}

static bool probe_whole_member(struct asset *asset, struct archive *archive, struct error *error)
{
	return budget_allows(archive_member_bytes(archive, asset->member), error) &&
	       probe_member(asset, archive, SIZE_MAX, error);
}

bool asset_probe_unnamed(struct asset *asset, struct archive *archive, struct error *error)
{
	if (!asset->member)
		return picture_probe(&(struct picture_source){.path = asset->path}, &asset->info,
				     error);

	struct archive *own = archive ? NULL : (archive = archive_open(asset->path, error));
	bool probed = archive && (probe_member(asset, archive, SHORT_PROBE_BYTES, error) ||
				  probe_member(asset, archive, LONG_PROBE_BYTES, error) ||
				  probe_whole_member(asset, archive, error));

	archive_close(own);
	return probed;
}

bool asset_probe(struct asset *asset, struct archive *archive, struct error *error)
{
	return asset_probe_unnamed(asset, archive, error) || locate_error(asset, error);
}

static GBytes *unpack(const char *path, const char *member, struct error *error)
{
	struct archive *archive = archive_open(path, error);
	GBytes *bytes = archive ? archive_read(archive, member, SIZE_MAX, error) : NULL;

	archive_close(archive);
	return bytes;
}

struct picture_source asset_source(const struct asset *asset, struct picture_member *member)
{
	*member = (struct picture_member){
		.name = asset->member, .whole_bytes = asset->info.whole_bytes, .unpack = unpack};
	return (struct picture_source){.path = asset->path,
				       .member = asset->member ? member : NULL,
				       .frame = asset->frame,
				       .drawn_size = asset->info.is_drawing ? asset->info.size
									    : (struct size){0}};
}

/* Decodes without baking, and without adding the name to an error. */
static bool asset_decode(const struct asset *asset, const struct picture_request *request,
			 struct picture *picture, struct error *error)
{
	struct picture_member member;
	struct picture_source source = asset_source(asset, &member);
	struct picture_request own = *request;

	own.from_pyramid = asset->pyramid_need == PYRAMID_TO_SHOW;
	return picture_load(&source, &own, picture, error);
}

static bool is_baked(const struct asset *asset)
{
	return asset->node && bake_is_needed(asset->node);
}

/* As in a stack_view. `data` is the request for the layer that is being baked. */
static bool read_scaled(void *data, const struct stack_node *layer, struct rect whole,
			struct rect part, struct picture *picture, struct error *error)
{
	const struct picture_request *baked = data;
	const struct picture_request request = {.size = rect_size(whole),
						.trim = true,
						.bypass_cache = baked->bypass_cache,
						.is_passing = true,
						.from_pyramid = layer->asset->pyramid_need ==
								PYRAMID_TO_SHOW};
	struct picture_member member;
	struct picture_source source = asset_source(layer->asset, &member);

	if (!shared_pictures_read(layer, &source, &request,
				  rect_shift(part, (struct point){-whole.x0, -whole.y0}), picture,
				  error))
		return *layer->name && error_prefix(error, "layer \"%s\"", layer->name);
	picture->offset = point_add(picture->offset, rect_origin(whole));
	return true;
}

static bool settle_spills(const struct stack_node *layer, struct error *error)
{
	struct picture_request request = {0};

	shared_pictures_hold();

	bool settled = spills_settle((struct stack_view){.read = read_scaled, .data = &request},
				     layer, error);

	shared_pictures_release();
	return settled;
}

/* The picture's offset is within the layer. */
static bool bake_part(const struct stack_view *view, const struct stack_node *layer,
		      struct picture *picture, struct error *error)
{
	struct picture placed = *picture;

	placed.offset = point_add(placed.offset, rect_origin(stack_view_place(view, layer->area)));
	shared_pictures_hold();

	bool baked = bake_layer(view, layer, &placed, error);

	shared_pictures_release();
	return baked;
}

static bool decode_and_bake(const struct asset *asset, const struct picture_request *request,
			    struct size canvas, struct picture *picture, struct error *error)
{
	struct size own = asset->node->stack->canvas;
	struct picture_request plain = *request;
	const struct stack_view view = {.scale_x = (double)canvas.width / own.width,
					.scale_y = (double)canvas.height / own.height,
					.read = read_scaled,
					.data = &plain};

	plain.is_passing = true;
	plain.is_thumbnail = false;
	if (!settle_spills(asset->node, error) || !asset_decode(asset, &plain, picture, error))
		return false;
	if (!bake_part(&view, asset->node, picture, error)) {
		bitmap_finish(&picture->bitmap);
		return false;
	}
	if (request->trim)
		picture_trim(picture);
	return true;
}

static bool key_for_baked(const struct asset *asset, const struct picture_request *request,
			  struct size canvas, struct cache_key *key)
{
	struct picture_member member;
	struct picture_source source = asset_source(asset, &member);
	struct reader reader;

	if (!cache_folder() || !reader_open(&reader, &source, &(struct error){0}))
		return false;

	g_autofree char *name = g_strdup_printf("baked %d at %dx%d", asset->node->number,
						canvas.width, canvas.height);

	*key = cache_key_for(&reader, name, request);
	reader_close(&reader);
	return true;
}

static bool load_baked(const struct asset *asset, const struct picture_request *request,
		       struct size canvas, struct picture *picture, struct error *error)
{
	struct cache_key key;
	bool has_key = key_for_baked(asset, request, canvas, &key);

	*picture = (struct picture){0};
	if (!budget_allows(2 * bitmap_bytes(request->size), error))
		return false;
	if (has_key && !request->bypass_cache && cache_fetch(&key, picture))
		return true;
	if (!decode_and_bake(asset, request, canvas, picture, error))
		return false;
	if (has_key && !request->is_passing && !job_is_abandoned())
		cache_store(&key, picture);
	return true;
}

/* Enlarging a small layer's whole canvas with it could take any amount of memory, so the layer is
 * baked first. */
static bool load_baked_alone(const struct asset *asset, const struct picture_request *request,
			     struct picture *picture, struct error *error)
{
	struct size own = asset->info.size;
	struct size canvas = asset->node->stack->canvas;
	struct picture_request natural = *request;
	struct picture small;

	if (request->size.width <= own.width && request->size.height <= own.height) {
		canvas.width = (int)ceil((double)canvas.width * request->size.width / own.width);
		canvas.height =
			(int)ceil((double)canvas.height * request->size.height / own.height);
		return load_baked(asset, request, canvas, picture, error);
	}
	natural.size = own;
	natural.trim = false;
	if (!budget_allows(2 * bitmap_bytes(request->size), error) ||
	    !load_baked(asset, &natural, canvas, &small, error))
		return false;
	*picture = (struct picture){.bitmap = picture_scale(&small.bitmap, request->size)};
	bitmap_finish(&small.bitmap);
	if (request->trim)
		picture_trim(picture);
	return true;
}

bool asset_load_layer(const struct asset *asset, const struct picture_request *request,
		      struct size canvas, struct picture *picture, struct error *error)
{
	struct picture_request audited = *request;

	if (auditor)
		auditor->will_load(auditor->data, asset, &audited);

	bool loaded = (!is_baked(asset) ? asset_decode(asset, &audited, picture, error)
		       : canvas.width   ? load_baked(asset, &audited, canvas, picture, error)
					: load_baked_alone(asset, &audited, picture, error)) ||
		      locate_error(asset, error);

	if (auditor && !job_is_abandoned())
		auditor->has_loaded(auditor->data, asset, loaded ? NULL : error);
	return loaded;
}

bool asset_load(const struct asset *asset, const struct picture_request *request,
		struct picture *picture, struct error *error)
{
	return asset_load_layer(asset, request, (struct size){0}, picture, error);
}

bool asset_load_scaled(const struct asset *asset, struct size size, struct bitmap *bitmap,
		       struct error *error)
{
	struct picture picture;
	bool loaded = asset_load(asset, &(struct picture_request){.size = size}, &picture, error);

	*bitmap = loaded ? picture.bitmap : (struct bitmap){0};
	return loaded;
}

bool asset_load_fitted(const struct asset *asset, struct size room, struct bitmap *bitmap,
		       struct error *error)
{
	return asset_load_scaled(asset, size_fit(asset->info.size, room), bitmap, error);
}

struct bitmap asset_load_optional(const struct asset *asset, const struct picture_request *request)
{
	struct picture picture;
	struct error error;

	if (asset_load(asset, request, &picture, &error))
		return picture.bitmap;
	if (!job_is_abandoned())
		log_line("%s", error.message);
	return (struct bitmap){0};
}

static struct pyramid *open_plain_pyramid(const struct asset *asset,
					  const struct pyramid_watcher *watcher,
					  struct error *error)
{
	struct picture_member member;
	struct picture_source source = asset_source(asset, &member);

	return pyramid_open(&source, watcher, error);
}

/* A layer that is baked as it is read, with the pyramids of the others that that has needed. */
struct baked_pyramid {
	const struct stack_node *node;
	GMutex lock;
	GHashTable *others; /* by node */
};

struct baked_level {
	struct baked_pyramid *baked;
	int level;
};

static struct pyramid *other_pyramid(struct baked_pyramid *baked, const struct stack_node *layer,
				     struct error *error)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&baked->lock);
	struct pyramid *pyramid = g_hash_table_lookup(baked->others, layer);

	if (!pyramid && (pyramid = open_plain_pyramid(layer->asset, NULL, error)))
		g_hash_table_insert(baked->others, (void *)layer, pyramid);
	return pyramid;
}

/* As in a stack_view. */
static bool read_level(void *data, const struct stack_node *layer, struct rect whole,
		       struct rect part, struct picture *picture, struct error *error)
{
	const struct baked_level *reading = data;
	struct pyramid *pyramid = other_pyramid(reading->baked, layer, error);

	picture->offset = rect_origin(part);
	return pyramid && pyramid_read_area(pyramid, reading->level,
					    rect_shift(part, (struct point){-whole.x0, -whole.y0}),
					    &picture->bitmap, error);
}

static bool bake_level(void *data, int level, struct picture *part, struct error *error)
{
	struct baked_level reading = {.baked = data, .level = level};
	double scale = ldexp(1, -level);
	const struct stack_view view = {.scale_x = scale,
					.scale_y = scale,
					.rounds_sizes_up = true,
					.read = read_level,
					.data = &reading};

	return bake_part(&view, reading.baked->node, part, error);
}

static void release_pyramid(void *pyramid)
{
	pyramid_release(pyramid);
}

static void baked_pyramid_destroy(void *data)
{
	struct baked_pyramid *baked = data;

	g_hash_table_unref(baked->others);
	g_mutex_clear(&baked->lock);
	g_free(baked);
}

static bool add_baking(struct pyramid *pyramid, const struct stack_node *node, struct error *error)
{
	struct baked_pyramid *baked = g_new(struct baked_pyramid, 1);

	*baked = (struct baked_pyramid){
		.node = node, .others = g_hash_table_new_full(NULL, NULL, NULL, release_pyramid)};
	g_mutex_init(&baked->lock);
	pyramid_set_filter(pyramid, (struct pyramid_filter){.apply = bake_level,
							    .destroy = baked_pyramid_destroy,
							    .data = baked});
	return settle_spills(node, error);
}

struct pyramid *asset_open_pyramid(const struct asset *asset, const struct pyramid_watcher *watcher,
				   struct error *error)
{
	struct pyramid *pyramid = open_plain_pyramid(asset, watcher, error);

	if (pyramid && is_baked(asset) && !add_baking(pyramid, asset->node, error))
		g_clear_pointer(&pyramid, pyramid_release);
	if (!pyramid)
		(void)locate_error(asset, error);
	if (auditor && !job_is_abandoned())
		auditor->has_loaded(auditor->data, asset, pyramid ? NULL : error);
	return pyramid;
}
