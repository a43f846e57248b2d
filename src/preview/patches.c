#include "preview/patches.h"

#include "base/memory.h"
#include "media/encoders.h"
#include "preview/link.h"
#include "ui/layout.h"

/* A multiple of JPEG's 16 pixels, at half size too. */
enum { TILE = 32 };

/* A patch costs a header, and a decoder in the browser: about as much as so many tiles. */
enum { MAX_PATCHES = 16, TILES_A_PATCH = 12 };

enum { QUALITY = 82, REST_MS = 300, EXACT_TILES = 48, SMALL_TILES = 64 };

struct patch_tile {
	bool is_damaged;
	moment rests; /* when it will have; NEVER once it is exact */
};

struct patcher {
	struct bitmap sent; /* what the patches so far were made from */
	bool has_sent;
	struct size grid;
	struct patch_tile *tiles;
};

/* In tiles. */
struct patch_plan {
	struct rect all[MAX_PATCHES];
	int count;
};

struct patcher *patcher_create(struct size screen)
{
	struct patcher *patcher = memory_create(1, sizeof *patcher);

	patcher->sent = bitmap_create(screen);
	patcher->grid =
		(struct size){divide_up(screen.width, TILE), divide_up(screen.height, TILE)};
	patcher->tiles =
		memory_create((size_t)rect_area(rect_of(patcher->grid)), sizeof *patcher->tiles);
	for (int i = 0; i < rect_area(rect_of(patcher->grid)); i++)
		patcher->tiles[i].rests = NEVER;
	return patcher;
}

void patcher_destroy(struct patcher *patcher)
{
	if (!patcher)
		return;
	bitmap_finish(&patcher->sent);
	free(patcher->tiles);
	free(patcher);
}

static struct patch_tile *tile_at(const struct patcher *patcher, int x, int y)
{
	return &patcher->tiles[y * patcher->grid.width + x];
}

static struct rect pixels_of(const struct patcher *patcher, struct rect tiles)
{
	return rect_intersect(
		(struct rect){tiles.x0 * TILE, tiles.y0 * TILE, tiles.x1 * TILE, tiles.y1 * TILE},
		rect_of(patcher->sent.size));
}

void patcher_damage(struct patcher *patcher, struct rect area)
{
	area = rect_intersect(area, rect_of(patcher->sent.size));
	for (int y = area.y0 / TILE; y < divide_up(area.y1, TILE); y++)
		for (int x = area.x0 / TILE; x < divide_up(area.x1, TILE); x++)
			tile_at(patcher, x, y)->is_damaged = true;
}

/* Copies it from the screen, and returns whether it differed. An edit draws the whole view again,
 * but changes little of it. */
static bool take_tile(struct patcher *patcher, const struct bitmap *screen, int x, int y)
{
	if (!tile_at(patcher, x, y)->is_damaged)
		return false;

	struct rect area = pixels_of(patcher, (struct rect){x, y, x + 1, y + 1});
	size_t bytes = rect_width(area) * sizeof *screen->pixels;
	bool differs = !patcher->has_sent;

	tile_at(patcher, x, y)->is_damaged = false;
	for (int row = area.y0; row < area.y1; row++) {
		const uint32_t *from = bitmap_row(screen, row) + area.x0;
		uint32_t *to = bitmap_row(&patcher->sent, row) + area.x0;

		differs = differs || memcmp(to, from, bytes) != 0;
		if (differs)
			memcpy(to, from, bytes);
	}
	return differs;
}

/* Joins it to the patch that then gains the fewest needless tiles, if that is worth while. */
static void plan_add(struct patch_plan *plan, struct rect run)
{
	struct rect *best = NULL;
	int64_t least = plan->count < MAX_PATCHES ? TILES_A_PATCH : INT64_MAX;

	for (struct rect *patch = plan->all; patch < plan->all + plan->count; patch++) {
		int64_t waste =
			rect_area(rect_union(*patch, run)) - rect_area(*patch) - rect_area(run);

		if (waste < least) {
			least = waste;
			best = patch;
		}
	}
	if (best)
		*best = rect_union(*best, run);
	else
		plan->all[plan->count++] = run;
}

static struct patch_plan take_changes(struct patcher *patcher, const struct bitmap *screen)
{
	struct patch_plan plan = {0};

	for (int y = 0; y < patcher->grid.height; y++) {
		for (int x = 0, start = 0; x <= patcher->grid.width; x++) {
			if (x < patcher->grid.width && take_tile(patcher, screen, x, y))
				continue;
			if (x > start)
				plan_add(&plan, (struct rect){start, y, x, y + 1});
			start = x + 1;
		}
	}
	return plan;
}

static uint32_t average(uint32_t a, uint32_t b)
{
	return (a & b) + ((a ^ b) >> 1 & 0x7f7f7f7f);
}

static struct bitmap halve(const struct bitmap *bitmap, struct rect area)
{
	struct bitmap half = bitmap_create(
		(struct size){divide_up(rect_width(area), 2), divide_up(rect_height(area), 2)});

	for (int y = 0; y < half.size.height; y++) {
		const uint32_t *upper = bitmap_row(bitmap, area.y0 + 2 * y);
		const uint32_t *lower =
			bitmap_row(bitmap, int_min(area.y0 + 2 * y + 1, area.y1 - 1));
		uint32_t *row = bitmap_row(&half, y);

		for (int x = 0; x < half.size.width; x++) {
			int left = area.x0 + 2 * x;
			int right = int_min(left + 1, area.x1 - 1);

			row[x] = average(average(upper[left], upper[right]),
					 average(lower[left], lower[right]));
		}
	}
	return half;
}

static GBytes *encode_shrunk(const struct bitmap *bitmap, struct rect area, int shrink)
{
	if (shrink < 2)
		return bitmap_encode_jpeg(bitmap, area, (struct jpeg_settings){.quality = QUALITY});

	struct bitmap half = halve(bitmap, area);
	GBytes *file = encode_shrunk(&half, rect_of(half.size), shrink / 2);

	bitmap_finish(&half);
	return file;
}

static void add_patch(GByteArray *message, struct rect area, GBytes *file)
{
	message_add_number(message, (uint32_t)area.x0, 2);
	message_add_number(message, (uint32_t)area.y0, 2);
	message_add_number(message, (uint32_t)rect_width(area), 2);
	message_add_number(message, (uint32_t)rect_height(area), 2);
	message_add_number(message, (uint32_t)g_bytes_get_size(file), 4);
	g_byte_array_append(message, g_bytes_get_data(file, NULL), (guint)g_bytes_get_size(file));
}

static void set_rest(struct patcher *patcher, struct rect tiles, moment rests)
{
	for (int y = tiles.y0; y < tiles.y1; y++)
		for (int x = tiles.x0; x < tiles.x1; x++)
			tile_at(patcher, x, y)->rests = rests;
}

bool patcher_add_changes(struct patcher *patcher, const struct bitmap *screen, int shrink,
			 moment now, GByteArray *message)
{
	struct patch_plan plan = take_changes(patcher, screen);

	for (const struct rect *patch = plan.all; patch < plan.all + plan.count; patch++) {
		struct rect area = pixels_of(patcher, *patch);
		g_autoptr(GBytes) file = encode_shrunk(
			&patcher->sent, area, rect_area(*patch) > SMALL_TILES ? shrink : 1);

		add_patch(message, area, file);
		set_rest(patcher, *patch, now + millis(REST_MS));
	}
	patcher->has_sent |= plan.count > 0;
	return plan.count > 0;
}

bool patcher_add_exact(struct patcher *patcher, moment now, GByteArray *message)
{
	int left = EXACT_TILES;

	for (int y = 0; y < patcher->grid.height; y++) {
		for (int x = 0; x < patcher->grid.width && left; x++) {
			struct rect run = {x, y, x, y + 1};

			for (; left && x < patcher->grid.width &&
			       tile_at(patcher, x, y)->rests <= now;
			     left--)
				run.x1 = ++x;
			if (rect_is_empty(run))
				continue;

			struct rect area = pixels_of(patcher, run);
			g_autoptr(GBytes) file = bitmap_encode_png(&patcher->sent, area);

			if (file)
				add_patch(message, area, file);
			set_rest(patcher, run, NEVER);
		}
	}
	return left < EXACT_TILES;
}

moment patcher_next_rest(const struct patcher *patcher)
{
	moment next = NEVER;

	for (int i = 0; i < rect_area(rect_of(patcher->grid)); i++)
		next = moment_earlier(next, patcher->tiles[i].rests);
	return next;
}
