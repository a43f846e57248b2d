#include "media/pyramid/file.h"

#include "base/jobs.h"
#include "base/memory.h"
#include "media/orientation.h"

#include <errno.h>
#include <stdatomic.h>
#include <sys/statvfs.h>
#include <unistd.h>
#include <zlib.h>

enum {
	FORMAT = 1,              /* raise it when slices are cut or coded differently */
	SPARED_BYTES = 16 << 20, /* left free, for usage counts and the journal */
	ROOM_TEST_BYTES = 4 << 20,
	SLACK_BYTES = 4096,
};

struct slice_entry {
	int64_t offset;
	uint32_t length, checksum;
};

struct pyramid_trailer {
	struct size upright;
	int32_t orientation, has_alpha;
	uint32_t checksum; /* of the key, the fields above and the index */
};

struct pyramid_file *pyramid_file_create(int descriptor, const struct slice_grid *grid,
					 bool has_alpha)
{
	struct pyramid_file *file = memory_create(1, sizeof *file);

	file->descriptor = descriptor;
	file->grid = *grid;
	file->has_alpha = has_alpha;
	file->index = memory_create((size_t)grid->slice_count, sizeof *file->index);
	return file;
}

void pyramid_file_close(struct pyramid_file *file)
{
	if (!file)
		return;
	close(file->descriptor);
	free(file->index);
	free(file);
}

static size_t index_bytes(const struct slice_grid *grid)
{
	return (size_t)grid->slice_count * sizeof(struct slice_entry);
}

static struct pyramid_trailer trailer_of(const struct pyramid_file *file,
					 const struct cache_key *key)
{
	struct pyramid_trailer trailer = {.upright = file->grid.upright,
					  .orientation = file->grid.orientation,
					  .has_alpha = file->has_alpha};
	uLong sum = crc32_z(FORMAT, (const uint8_t *)key->name, sizeof key->name);

	sum = crc32_z(sum, (const uint8_t *)&trailer, sizeof trailer);
	sum = crc32_z(sum, (const uint8_t *)file->index, index_bytes(&file->grid));
	trailer.checksum = (uint32_t)sum;
	return trailer;
}

static bool read_at(int descriptor, int64_t offset, void *to, size_t count)
{
	return TEMP_FAILURE_RETRY(pread(descriptor, to, count, offset)) == (ssize_t)count;
}

struct pyramid_file *pyramid_file_open(int descriptor, const struct cache_key *key)
{
	struct pyramid_trailer trailer;
	int64_t length = lseek(descriptor, 0, SEEK_END);
	int64_t index_end = length - (int64_t)sizeof trailer;
	struct slice_grid grid;

	if (!read_at(descriptor, index_end, &trailer, sizeof trailer) ||
	    rect_is_empty(rect_of(trailer.upright)) || !picture_within_limits(trailer.upright)) {
		close(descriptor);
		return NULL;
	}
	slice_grid_init(&grid, trailer.upright, trailer.orientation);

	struct pyramid_file *file = pyramid_file_create(descriptor, &grid, trailer.has_alpha);

	file->length = length;
	if (read_at(descriptor, index_end - (int64_t)index_bytes(&grid), file->index,
		    index_bytes(&grid)) &&
	    trailer_of(file, key).checksum == trailer.checksum)
		return file;
	pyramid_file_close(file);
	return NULL;
}

static bool blame_disk(int cause, struct error *error)
{
	if (cause == ENOSPC || cause == EDQUOT || cause == EFBIG)
		return error_set(error, "the disk is too full to prepare it for zooming; free some "
					"space, or export a smaller copy");
	return error_set(error, "cannot be prepared for zooming (%s); check the kiosk's disk",
			 g_strerror(cause));
}

static bool has_room(const struct pyramid_file *file, int64_t bytes)
{
	struct statvfs disk;

	return fstatvfs(file->descriptor, &disk) ||
	       (uint64_t)disk.f_bavail * disk.f_frsize >=
		       (uint64_t)bytes + SPARED_BYTES + ROOM_TEST_BYTES;
}

bool pyramid_file_expect(const struct pyramid_file *file, int64_t bytes, struct error *error)
{
	return has_room(file, bytes) || blame_disk(ENOSPC, error);
}

/* Gives the offset, or -1. A short write to a file means that the disk is full. */
static int64_t append(struct pyramid_file *file, const void *bytes, size_t length,
		      struct error *error)
{
	int64_t offset = atomic_fetch_add(&file->length, (int64_t)length);
	bool tests_room = offset / ROOM_TEST_BYTES != (offset + (int64_t)length) / ROOM_TEST_BYTES;

	if (tests_room && !pyramid_file_expect(file, 0, error)) {
		file->has_outgrown_disk = true;
		return -1;
	}

	ssize_t written = TEMP_FAILURE_RETRY(pwrite(file->descriptor, bytes, length, offset));

	return written == (ssize_t)length || blame_disk(written < 0 ? errno : ENOSPC, error)
		       ? offset
		       : -1;
}

bool pyramid_file_add(struct pyramid_file *file, int slice_number, struct coded_slice coded,
		      struct error *error)
{
	file->index[slice_number] =
		(struct slice_entry){.offset = append(file, coded.bytes, coded.length, error),
				     .length = (uint32_t)coded.length,
				     .checksum = (uint32_t)crc32_z(0, coded.bytes, coded.length)};
	return file->index[slice_number].offset >= 0;
}

bool pyramid_file_complete(struct pyramid_file *file, const struct cache_key *key,
			   struct error *error)
{
	struct pyramid_trailer trailer = trailer_of(file, key);

	return append(file, file->index, index_bytes(&file->grid), error) >= 0 &&
	       append(file, &trailer, sizeof trailer, error) >= 0;
}

static const struct slice_entry *entry_of(const struct pyramid_file *file, int level,
					  struct point slice)
{
	return &file->index[slice_grid_number(&file->grid, level, slice)];
}

bool pyramid_file_is_blank(const struct pyramid_file *file, struct level_part part)
{
	struct rect slices = slice_grid_cover(&file->grid, part);

	for (int y = slices.y0; y < slices.y1; y++)
		for (int x = slices.x0; x < slices.x1; x++)
			if (entry_of(file, part.level, (struct point){x, y})->length)
				return false;
	return true;
}

struct part_reader {
	const struct pyramid_file *file;
	struct level_part part;
	struct rect area; /* within the level's extent */
	struct rect slices;
	struct bitmap bitmap;
	atomic_int next_slice;
	atomic_bool met_damage;
};

/* One thread's. */
struct slice_reader {
	struct slice_decoder *decoder;
	uint32_t pixels[SLICE_MAX_PIXELS];
	uint8_t bytes[CODED_SLICE_MAX_BYTES + SLACK_BYTES];
};

static bool fetch_slice(struct part_reader *reader, const struct slice_entry *entry, uint8_t *bytes,
			struct error *error)
{
	if (entry->length <= CODED_SLICE_MAX_BYTES &&
	    read_at(reader->file->descriptor, entry->offset, bytes, entry->length) &&
	    crc32_z(0, bytes, entry->length) == entry->checksum)
		return true;
	reader->met_damage = true;
	return error_set(error,
			 "what was prepared for zooming cannot be read back; the kiosk's card "
			 "or disk may be worn out");
}

static bool read_slice(struct part_reader *reader, struct slice_reader *own, struct point at,
		       struct error *error)
{
	const struct slice_grid *grid = &reader->file->grid;
	int level = reader->part.level;
	const struct slice_entry *entry = entry_of(reader->file, level, at);
	struct coded_slice coded = {
		.bytes = own->bytes, .length = entry->length, .slack = SLACK_BYTES};
	struct rect whole = slice_grid_area(grid, level, at);
	struct rect used = rect_intersect(
		reader->part.is_tile ? whole : slice_grid_core(grid, level, at), reader->area);
	struct bitmap slice = {.pixels = own->pixels, .size = rect_size(whole)};

	if (!coded.length)
		return true;
	if (!fetch_slice(reader, entry, own->bytes, error) ||
	    !slice_decode(own->decoder, coded, used.y0 - whole.y0, used.y1 - whole.y0, &slice,
			  error))
		return false;
	for (int y = used.y0; y < used.y1; y++)
		memcpy(bitmap_row(&reader->bitmap, y - reader->area.y0) +
			       (used.x0 - reader->area.x0),
		       bitmap_row(&slice, y - whole.y0) + (used.x0 - whole.x0),
		       (size_t)rect_width(used) * sizeof *slice.pixels);
	return true;
}

static bool read_slices(void *data, int thread G_GNUC_UNUSED, struct error *error)
{
	struct part_reader *reader = data;
	struct rect slices = reader->slices;
	struct slice_reader *own = memory_create(1, sizeof *own);
	bool read = true;

	own->decoder = slice_decoder_create();
	for (int i; read && (i = reader->next_slice++) < rect_area(slices);)
		read = read_slice(reader, own,
				  (struct point){slices.x0 + i % rect_width(slices),
						 slices.y0 + i / rect_width(slices)},
				  error);
	slice_decoder_destroy(own->decoder);
	free(own);
	return read;
}

enum pyramid_reading pyramid_file_read(const struct pyramid_file *file, struct level_part part,
				       struct bitmap *bitmap, struct error *error)
{
	enum { SLICES_WORTH_A_THREAD = 8 };
	struct rect area = slice_grid_from_upright(&file->grid, part.level, part.area);
	struct part_reader reader = {.file = file,
				     .part = part,
				     .area = area,
				     .slices = slice_grid_cover(&file->grid, part),
				     .bitmap = bitmap_create(rect_size(area))};
	int threads = part.is_tile
			      ? 1
			      : int_clamp((int)rect_area(reader.slices) / SLICES_WORTH_A_THREAD, 1,
					  jobs_core_count());

	if (!jobs_try_spread(threads, read_slices, &reader, error)) {
		bitmap_finish(&reader.bitmap);
		return reader.met_damage ? READING_DAMAGED : READING_FAILED;
	}

	struct picture picture = {.bitmap = reader.bitmap};

	orientation_apply(&picture, rect_size(area), file->grid.orientation);
	*bitmap = picture.bitmap;
	return READING_DONE;
}
