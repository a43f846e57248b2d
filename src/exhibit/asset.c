#include "exhibit/asset.h"

#include "base/budget.h"
#include "base/jobs.h"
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

/* Decodes without applying group opacity, and without adding the name to an error. */
static bool asset_decode(const struct asset *asset, const struct picture_request *request,
			 struct picture *picture, struct error *error)
{
	const struct picture_member member = {
		.name = asset->member, .whole_bytes = asset->info.whole_bytes, .unpack = unpack};
	struct picture_source source = {.path = asset->path,
					.member = asset->member ? &member : NULL};

	return picture_load(&source, request, picture, error);
}

/* How the canvas maps on to the layer's bitmap. */
struct canvas_mapping {
	struct point origin; /* the layer's own offset */
	double scale_x, scale_y;
	struct rect area; /* the bitmap, within the scaled layer */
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
	if (rect_area(area) > PICTURE_MAX_MEGAPIXELS * INT64_C(1000000))
		return error_set(error,
				 "a layer in its group is far larger than the canvas: crop it");
	if (!asset_decode(layer->asset,
			  &(struct picture_request){.size = rect_size(area), .trim = true},
			  &picture, error))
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

/* Group opacity applies to the flattened group, so its layers must not show through one another.
 * But each layer must stay a separate sprite, to be touchable. So each is drawn with the group's
 * opacity, and this first removes the alpha that would otherwise show through the layers above. */
static bool knock_out(const struct stack_node *layer, struct size size, struct picture *picture,
		      struct error *error)
{
	const struct stack_node *faded = stack_faded_group(layer);
	struct canvas_mapping view = {.origin = layer->offset,
				      .scale_x = (double)size.width / layer->asset->info.size.width,
				      .scale_y =
					      (double)size.height / layer->asset->info.size.height,
				      .area = rect_at(picture->offset, picture->bitmap.size)};
	int64_t count = rect_area(view.area);

	if (!faded || faded->layer_count == 1 || faded->layer_count > MAX_FADED_LAYERS || !count)
		return true;
	if (!budget_allows(count * (int64_t)sizeof(struct pixel_cover), error))
		return false;

	struct pixel_cover *covers = g_new(struct pixel_cover, count);
	bool drawn = true;
	uint32_t *pixels = picture->bitmap.pixels;

	for (int64_t i = 0; i < count; i++)
		covers[i] = (struct pixel_cover){.uncovered = 1};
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
	if (!asset_decode(asset, request, picture, error))
		return locate_error(asset, error);
	if (!asset->node || knock_out(asset->node, request->size, picture, error))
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

struct pyramid *asset_open_pyramid(const struct asset *asset, const struct pyramid_watcher *watcher,
				   struct error *error)
{
	const struct picture_member member = {
		.name = asset->member, .whole_bytes = asset->info.whole_bytes, .unpack = unpack};
	struct picture_source source = {.path = asset->path,
					.member = asset->member ? &member : NULL};
	struct picture_request request = {.size = asset->info.size};

	if (auditor)
		auditor->will_load(auditor->data, asset, &request);

	struct pyramid *pyramid = pyramid_open(&source, watcher, error);

	if (!pyramid)
		(void)locate_error(asset, error);
	if (auditor && !job_is_abandoned())
		auditor->has_loaded(auditor->data, asset, pyramid ? NULL : error);
	return pyramid;
}
