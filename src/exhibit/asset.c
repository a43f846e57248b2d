#include "exhibit/asset.h"

#include "base/budget.h"
#include "base/jobs.h"
#include "base/log.h"
#include "exhibit/archive.h"
#include "media/reader.h"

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

bool asset_probe(struct asset *asset, struct archive *archive, struct error *error)
{
	bool probed = asset->member
			      ? probe_member(asset, archive, SHORT_PROBE_BYTES, error) ||
					probe_member(asset, archive, LONG_PROBE_BYTES, error) ||
					probe_whole_member(asset, archive, error)
			      : picture_probe(&(struct picture_source){.path = asset->path},
					      &asset->info, error);

	return probed || locate_error(asset, error);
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

/* Decodes without applying group opacity, and without adding the name to an error. */
static bool asset_decode(const struct asset *asset, const struct picture_request *request,
			 struct picture *picture, struct error *error)
{
	struct picture_member member;
	struct picture_source source = asset_source(asset, &member);
	struct picture_request own = *request;

	own.from_pyramid = asset->pyramid_need == PYRAMID_TO_SHOW;
	return picture_load(&source, &own, picture, error);
}

/* How the canvas maps on to the layer's bitmap. */
struct canvas_mapping {
	struct point origin; /* the layer's own offset */
	double scale_x, scale_y;
	struct rect area; /* the bitmap, within the scaled layer */
	/* If the bitmap is from a pyramid: the other layers' pyramids, by node, and its level. */
	GHashTable *pyramids;
	int level;
};

/* How far one pixel of a layer is covered by the layers above, in the groups processed so far. */
struct pixel_cover {
	float uncovered; /* how much of the layer those above leave, before any fading */
	float above;     /* their alpha, after fading */
};

const struct stack_node *stack_faded_group(const struct stack_node *node)
{
	const struct stack_node *faded = NULL;

	for (node = node->parent; node; node = node->parent)
		if (node->opacity < 1)
			faded = node;
	return faded;
}

static int scaled(int length, double scale)
{
	return (int)lround(fmin(fmax(length * scale, -1e9), 1e9));
}

static int byte_of(double fraction)
{
	return (int)lround(fraction * 255);
}

/* `area` is where the whole of the layer would lie. */
static bool read_layer(const struct stack_node *layer, const struct canvas_mapping *view,
		       struct rect area, struct picture *picture, struct error *error)
{
	if (view->pyramids) {
		picture->offset = point_subtract(rect_origin(view->area), rect_origin(area));
		return pyramid_read_area(g_hash_table_lookup(view->pyramids, layer), view->level,
					 rect_at(picture->offset, rect_size(view->area)),
					 &picture->bitmap, error);
	}
	if (rect_area(area) > PICTURE_MAX_WHOLE_PIXELS)
		return error_set(error,
				 "a layer in its group is far larger than the canvas: crop it");
	return asset_decode(layer->asset,
			    &(struct picture_request){.size = rect_size(area), .trim = true},
			    picture, error);
}

static bool draw_layer(const struct stack_node *layer, const struct canvas_mapping *view,
		       struct bitmap *bitmap, struct error *error)
{
	struct rect own =
		rect_at(point_subtract(layer->offset, view->origin), layer->asset->info.size);
	struct rect area = {scaled(own.x0, view->scale_x), scaled(own.y0, view->scale_y),
			    scaled(own.x1, view->scale_x), scaled(own.y1, view->scale_y)};
	struct picture picture;

	if (!rect_overlaps(area, view->area))
		return true;
	if (!read_layer(layer, view, area, &picture, error))
		return false;
	area = rect_shift(area, point_subtract(picture.offset, rect_origin(view->area)));
	bitmap_draw(bitmap, &picture.bitmap, rect_origin(area), byte_of(layer->opacity));
	bitmap_finish(&picture.bitmap);
	return true;
}

/* Draws `node` and all above it in its group, into a new bitmap. */
static bool flatten(const struct stack_node *node, const struct canvas_mapping *view,
		    struct bitmap *bitmap, struct error *error)
{
	bool drawn = budget_allows(bitmap_bytes(rect_size(view->area)), error);

	*bitmap = bitmap_create(drawn ? rect_size(view->area) : (struct size){0});
	for (; node && drawn; node = node->above) {
		struct bitmap group;

		if (node->asset) {
			drawn = draw_layer(node, view, bitmap, error);
			continue;
		}
		drawn = flatten(node->bottom, view, &group, error);
		bitmap_draw(bitmap, &group, (struct point){0, 0}, byte_of(node->opacity));
		bitmap_finish(&group);
	}
	return drawn;
}

static bool add_group(const struct stack_node *node, const struct canvas_mapping *view,
		      struct pixel_cover *covers, struct error *error)
{
	struct bitmap above;
	bool drawn = flatten(node->above, view, &above, error);

	for (int64_t i = 0; drawn && i < rect_area(view->area); i++) {
		float alpha = (float)pixel_alpha(above.pixels[i]) / 255;

		covers[i].uncovered *= 1 - alpha;
		covers[i].above =
			(float)node->parent->opacity * (alpha + (1 - alpha) * covers[i].above);
	}
	bitmap_finish(&above);
	return drawn;
}

static bool needs_knock_out(const struct asset *asset)
{
	const struct stack_node *faded = asset->node ? stack_faded_group(asset->node) : NULL;

	return faded && faded->layer_count > 1 && faded->layer_count <= MAX_FADED_LAYERS;
}

/* Group opacity applies to the flattened group, so its layers must not show through one another.
 * But each layer must stay a separate sprite, to be touchable. So each is drawn with the group's
 * opacity, and this first removes the alpha that would otherwise show through the layers above. */
static bool knock_out(const struct stack_node *layer, struct canvas_mapping view,
		      struct picture *picture, struct error *error)
{
	const struct stack_node *faded = stack_faded_group(layer);
	int64_t count = rect_area(rect_of(picture->bitmap.size));

	view.origin = layer->offset;
	view.area = rect_at(picture->offset, picture->bitmap.size);
	if (!count)
		return true;
	if (!budget_allows(count * (int64_t)sizeof(struct pixel_cover), error))
		return false;

	struct pixel_cover *covers = g_new0(struct pixel_cover, count);
	bool drawn = true;
	uint32_t *pixels = picture->bitmap.pixels;

	for (int64_t i = 0; i < count; i++)
		covers[i].uncovered = 1;
	for (const struct stack_node *node = layer; node != faded && drawn; node = node->parent)
		drawn = add_group(node, &view, covers, error);
	for (int64_t i = 0; i < count; i++)
		if (covers[i].uncovered < 1)
			pixels[i] = pixel_scale(
				pixels[i],
				(uint32_t)byte_of(
					fmin(covers[i].uncovered / (1 - covers[i].above), 1)));
	g_free(covers);
	return drawn;
}

static bool load(const struct asset *asset, const struct picture_request *request,
		 struct picture *picture, struct error *error)
{
	const struct canvas_mapping view = {
		.scale_x = (double)request->size.width / asset->info.size.width,
		.scale_y = (double)request->size.height / asset->info.size.height};

	if (!asset_decode(asset, request, picture, error))
		return locate_error(asset, error);
	if (!needs_knock_out(asset) || knock_out(asset->node, view, picture, error))
		return true;
	bitmap_finish(&picture->bitmap);
	return locate_error(asset, error);
}

bool asset_load(const struct asset *asset, const struct picture_request *request,
		struct picture *picture, struct error *error)
{
	struct picture_request audited = *request;

	if (auditor)
		auditor->will_load(auditor->data, asset, &audited);

	bool loaded = load(asset, &audited, picture, error);

	if (auditor && !job_is_abandoned())
		auditor->has_loaded(auditor->data, asset, loaded ? NULL : error);
	return loaded;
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

/* A layer of a faded group, with the pyramids of the layers that may cover it. */
struct covered_layer {
	const struct stack_node *node;
	GHashTable *pyramids;
};

static bool knock_out_part(void *data, int level, struct picture *part, struct error *error)
{
	const struct covered_layer *layer = data;
	double scale = ldexp(1, -level);
	const struct canvas_mapping view = {
		.scale_x = scale, .scale_y = scale, .pyramids = layer->pyramids, .level = level};

	return knock_out(layer->node, view, part, error);
}

static void release_pyramid(void *pyramid)
{
	pyramid_release(pyramid);
}

static void covered_layer_destroy(void *layer)
{
	g_hash_table_unref(((struct covered_layer *)layer)->pyramids);
	g_free(layer);
}

/* Opens those of `node` and all above it in its group. */
static bool open_covers(const struct stack_node *node, GHashTable *pyramids, struct error *error)
{
	bool opened = true;

	for (; node && opened; node = node->above) {
		struct pyramid *pyramid =
			node->asset ? open_plain_pyramid(node->asset, NULL, error) : NULL;

		g_hash_table_insert(pyramids, (void *)node, pyramid);
		opened = node->asset ? pyramid != NULL : open_covers(node->bottom, pyramids, error);
	}
	return opened;
}

static bool add_knock_out(struct pyramid *pyramid, const struct stack_node *node,
			  struct error *error)
{
	struct covered_layer *layer = g_new(struct covered_layer, 1);
	const struct stack_node *faded = stack_faded_group(node);
	bool opened = true;

	*layer = (struct covered_layer){
		.node = node, .pyramids = g_hash_table_new_full(NULL, NULL, NULL, release_pyramid)};
	pyramid_set_filter(pyramid, (struct pyramid_filter){.apply = knock_out_part,
							    .destroy = covered_layer_destroy,
							    .data = layer});
	for (; node != faded && opened; node = node->parent)
		opened = open_covers(node->above, layer->pyramids, error);
	return opened;
}

struct pyramid *asset_open_pyramid(const struct asset *asset, const struct pyramid_watcher *watcher,
				   struct error *error)
{
	struct pyramid *pyramid = open_plain_pyramid(asset, watcher, error);

	if (pyramid && needs_knock_out(asset) && !add_knock_out(pyramid, asset->node, error))
		g_clear_pointer(&pyramid, pyramid_release);
	if (!pyramid)
		(void)locate_error(asset, error);
	if (auditor && !job_is_abandoned())
		auditor->has_loaded(auditor->data, asset, pyramid ? NULL : error);
	return pyramid;
}
