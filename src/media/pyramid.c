#include "media/pyramid.h"

#include "media/picture.h"
#include "media/reader.h"

enum { MAX_LEVELS = 16 };

struct pyramid {
	struct bitmap levels[MAX_LEVELS];
};

static bool probe(const struct picture_source *source, struct picture_info *info,
		  struct error *error)
{
	if (!source->member)
		return picture_probe(source, info, error);

	g_autoptr(GBytes) bytes = source->member->unpack(source->path, source->member->name, error);

	return bytes &&
	       picture_probe(&(struct picture_source){.bytes = g_bytes_get_data(bytes, NULL),
						      .length = g_bytes_get_size(bytes)},
			     info, error);
}

struct pyramid *pyramid_open(const struct picture_source *source,
			     const struct pyramid_watcher *watcher, struct error *error)
{
	struct picture_info info;
	struct picture whole;

	if (!probe(source, &info, error) ||
	    !picture_load(source, &(struct picture_request){.size = info.size}, &whole, error))
		return NULL;

	struct pyramid *pyramid = g_atomic_rc_box_new0(struct pyramid);

	pyramid->levels[0] = whole.bitmap;
	for (int level = 1; level < pyramid_level_count(info.size); level++)
		pyramid->levels[level] = picture_scale(&pyramid->levels[level - 1],
						       pyramid_level_size(info.size, level));
	if (watcher)
		watcher->progress(watcher->data, 1);
	return pyramid;
}

struct pyramid *pyramid_retain(struct pyramid *pyramid)
{
	return g_atomic_rc_box_acquire(pyramid);
}

static void pyramid_clear(void *data)
{
	for (int level = 0; level < MAX_LEVELS; level++)
		bitmap_finish(&((struct pyramid *)data)->levels[level]);
}

void pyramid_release(struct pyramid *pyramid)
{
	if (pyramid)
		g_atomic_rc_box_release_full(pyramid, pyramid_clear);
}

struct size pyramid_size(const struct pyramid *pyramid)
{
	return pyramid->levels[0].size;
}

bool pyramid_tile_is_blank(const struct pyramid *pyramid, int level, struct point tile)
{
	struct rect area = pyramid_tile_area(pyramid_size(pyramid), level, tile);

	for (int y = area.y0; y < area.y1; y++)
		for (int x = area.x0; x < area.x1; x++)
			if (bitmap_row(&pyramid->levels[level], y)[x])
				return false;
	return true;
}

bool pyramid_read_area(const struct pyramid *pyramid, int level, struct rect area,
		       struct bitmap *bitmap, struct error *error)
{
	(void)error;
	*bitmap = bitmap_create(rect_size(area));
	bitmap_draw(bitmap, &pyramid->levels[level], (struct point){-area.x0, -area.y0}, 255);
	return true;
}

bool pyramid_read_tile(const struct pyramid *pyramid, int level, struct point tile,
		       struct picture *picture, struct error *error)
{
	struct rect area = pyramid_tile_area(pyramid_size(pyramid), level, tile);

	picture->offset = rect_origin(area);
	return pyramid_read_area(pyramid, level, area, &picture->bitmap, error);
}
