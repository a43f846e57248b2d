#include "media/pyramid_scale.h"

#include "media/scaler.h"

int pyramid_level_for(struct size picture, struct size size)
{
	int level = 0;

	while (level + 1 < pyramid_level_count(picture) &&
	       picture.width >> (level + 1) >= size.width &&
	       picture.height >> (level + 1) >= size.height)
		level++;
	return level;
}

/* One row of tiles at a time, so that each is decoded once and few are held. */
static bool feed(struct scaler *scaler, const struct pyramid *pyramid, int level, struct rect area,
		 struct error *error)
{
	for (struct rect band = area; band.y0 < area.y1; band.y0 = band.y1) {
		struct bitmap rows;

		band.y1 = int_min((band.y0 / PYRAMID_TILE_SIDE + 1) * PYRAMID_TILE_SIDE, area.y1);
		if (!pyramid_read_area(pyramid, level, band, &rows, error))
			return false;
		scaler_add_bitmap(scaler, &rows);
		bitmap_finish(&rows);
	}
	return true;
}

bool pyramid_read_scaled(const struct pyramid *pyramid, bool has_alpha, struct size size,
			 struct rect part, struct bitmap *bitmap, struct error *error)
{
	struct size picture = pyramid_size(pyramid);

	if (size_equal(size, picture))
		return pyramid_read_area(pyramid, 0, part, bitmap, error);

	int level = pyramid_level_for(picture, size);
	struct scaler_source source = {
		.size = picture, .reduction = 1 << level, .has_alpha = has_alpha};
	struct rect needed;
	struct scaler *scaler = scaler_create_part(&source, size, part, &needed);
	bool read = feed(scaler, pyramid, level, needed, error);

	if (read)
		*bitmap = scaler_take(scaler).bitmap;
	scaler_destroy(scaler);
	return read;
}
