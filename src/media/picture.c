#include "media/picture.h"

#include "base/budget.h"
#include "base/jobs.h"
#include "base/memory.h"
#include "media/cache.h"
#include "media/decoder.h"
#include "media/orientation.h"
#include "media/pyramid_scale.h"
#include "media/scaler.h"
#include "media/thumbnail.h"

bool picture_has_extension(const char *name)
{
	static const char *const extensions[] = {
		".png",  ".jpg",  ".jpeg", ".jpe",  ".jfif", ".tif", ".tiff", ".webp",
		".heic", ".heif", ".hif",  ".avif", ".jp2",  ".jpx", ".jpf",  ".j2k",
		".j2c",  ".gif",  ".apng", ".bmp",  ".dib",  ".svg", ".svgz"};
	const char *dot = strrchr(name, '.');

	for (int i = 0; dot && i < COUNT_OF(extensions); i++)
		if (g_ascii_strcasecmp(dot, extensions[i]) == 0)
			return true;
	return false;
}

static bool read_header(const struct reader *reader, struct picture_info *info, struct error *error)
{
	struct decoder decoder;
	bool opened = decoder_open(&decoder, reader, error);

	*info = (struct picture_info){.size = orientation_size(decoder.size, decoder.orientation),
				      .has_alpha = decoder.layout.alpha != ALPHA_NONE,
				      .is_drawing = decoder.is_drawing,
				      .has_levels = decoder.has_levels,
				      .whole_bytes = decoder.whole_bytes};
	decoder_close(&decoder);
	return opened;
}

static bool recall_header(const struct reader *reader, struct picture_info *info,
			  struct error *error)
{
	g_autoptr(GBytes) kept = cache_fetch_facts(reader, "header");

	if (kept && g_bytes_get_size(kept) == sizeof *info) {
		memcpy(info, g_bytes_get_data(kept, NULL), sizeof *info);
		return true;
	}
	if (!read_header(reader, info, error))
		return false;
	cache_store_facts(reader, "header", info, sizeof *info);
	return true;
}

bool picture_probe(const struct picture_source *source, struct picture_info *info,
		   struct error *error)
{
	struct reader reader;

	if (!reader_open(&reader, source, error))
		return false;

	const struct format *format = format_detect(&reader);
	bool probed =
		(format && format->asks_child ? recall_header : read_header)(&reader, info, error);

	reader_close(&reader);
	return probed;
}

/* An SD card is slow: reading raw pixels beats decoding only if there are far fewer of them, or if
 * the format is slow to decode. */
static bool is_worth_caching(const struct decoder *decoder, const struct picture *picture)
{
	enum { SMALL_PIXELS = 250000 };
	int64_t decoded = rect_area(rect_of(decoder->size));

	if (decoder->format->asks_child)
		return true;
	return decoded > SMALL_PIXELS && (decoder->whole_bytes || decoder->is_slow ||
					  decoded >= 2 * rect_area(rect_of(picture->bitmap.size)));
}

struct picture_loader {
	const struct picture_request *request;
	struct cache_key key;
	struct picture *picture;
	struct error *error;
};

static bool is_packed(const struct picture_request *request)
{
	return request->is_thumbnail && !request->trim && thumbnail_can_pack(request->size);
}

static void keep(const struct picture_loader *loader)
{
	if (!is_packed(loader->request) && !loader->request->is_passing)
		cache_store(&loader->key, loader->picture);
}

/* The picture is then what the cache will give, so that a thumbnail always looks the same. */
static bool pack(const struct picture_loader *loader)
{
	struct bitmap *bitmap = &loader->picture->bitmap;
	g_autoptr(GBytes) packed = thumbnail_pack(bitmap, loader->error);

	if (!packed || !thumbnail_unpack(packed, bitmap, loader->error)) {
		bitmap_finish(bitmap);
		return false;
	}
	if (!job_is_abandoned())
		cache_store_thumbnail(&loader->key, packed);
	return true;
}

static bool fetch_packed(const struct picture_loader *loader)
{
	g_autoptr(GBytes) packed = cache_fetch_thumbnail(&loader->key);
	struct bitmap *bitmap = &loader->picture->bitmap;

	if (!packed)
		return false;
	*bitmap = bitmap_create(loader->request->size);
	if (!thumbnail_unpack(packed, bitmap, loader->error))
		bitmap_finish(bitmap);
	return bitmap->pixels;
}

/* A result is held twice while it is trimmed, or turned for the panel. */
static bool claim(const struct picture_loader *loader, int64_t whole_bytes, int64_t *claimed)
{
	int64_t result_bytes = 2 * bitmap_bytes(loader->request->size);

	*claimed = result_bytes + whole_bytes;
	if (budget_claim(*claimed, loader->error))
		return true;
	if (!loader->error->lacks_memory || whole_bytes < 2 * result_bytes)
		return false;
	return error_lack_memory(loader->error,
				 "reading it takes %d MB, which is more memory than this machine "
				 "has left; export a smaller copy, or a PNG or a JPEG",
				 (int)(*claimed >> 20));
}

static bool fetch(const struct picture_loader *loader)
{
	int64_t claimed;

	if (loader->request->bypass_cache || !claim(loader, 0, &claimed))
		return false;

	bool found = is_packed(loader->request) ? fetch_packed(loader)
						: cache_fetch(&loader->key, loader->picture);

	budget_release(claimed);
	return found;
}

/* A cancelled job's reads are cut short, which a decoder may mistake for a missing profile, so its
 * result is not cached. */
static bool decode(const struct picture_loader *loader, struct decoder *decoder)
{
	if (!decoder_load(decoder, loader->request, loader->picture))
		return false;
	if (is_worth_caching(decoder, loader->picture) && !job_is_abandoned())
		keep(loader);
	return true;
}

static bool load_file(const struct picture_loader *loader, const struct reader *reader)
{
	struct decoder decoder;
	int64_t claimed;
	bool may_start = decoder_open(&decoder, reader, loader->error) &&
			 claim(loader, decoder_working_bytes(&decoder, loader->request), &claimed);
	bool loaded = may_start && decode(loader, &decoder);

	decoder_close(&decoder);
	if (may_start)
		budget_release(claimed);
	return loaded;
}

static bool unpack_and_decode(const struct picture_loader *loader,
			      const struct picture_source *source)
{
	g_autoptr(GBytes) bytes =
		source->member->unpack(source->path, source->member->name, loader->error);

	if (!bytes)
		return false;

	struct reader reader = {.descriptor = -1,
				.bytes = g_bytes_get_data(bytes, NULL),
				.length = (int64_t)g_bytes_get_size(bytes)};
	struct decoder decoder;
	bool loaded = decoder_open(&decoder, &reader, loader->error) && decode(loader, &decoder);

	decoder_close(&decoder);
	return loaded;
}

/* Large members load one at a time, so that the peak is the same on one core as on four. */
static bool load_member(const struct picture_loader *loader, const struct picture_source *source)
{
	enum { LARGE_BYTES = 8 << 20 };
	static GMutex one_large_member;
	g_autoptr(GMutexLocker) locker G_GNUC_UNUSED =
		source->member->whole_bytes > LARGE_BYTES ? g_mutex_locker_new(&one_large_member)
							  : NULL;
	int64_t claimed;

	if (!claim(loader, source->member->whole_bytes, &claimed))
		return false;

	bool loaded = unpack_and_decode(loader, source);

	budget_release(claimed);
	return loaded;
}

void picture_trim(struct picture *picture)
{
	struct bitmap whole = picture->bitmap;
	struct rect painted = bitmap_painted_area(&whole, 0);

	if (rect_equal(painted, rect_of(whole.size)))
		return;
	*picture = (struct picture){.bitmap = bitmap_crop(&whole, painted),
				    .offset = point_add(picture->offset, rect_origin(painted))};
	bitmap_finish(&whole);
}

/* No claim is held, since the pyramid makes one of its own if it has to be repaired. */
static bool scale_pyramid(const struct picture_loader *loader, const struct picture_source *source)
{
	struct pyramid *pyramid = pyramid_open(source, NULL, loader->error);
	struct size size = loader->request->size;
	bool scaled = pyramid && budget_allows(2 * bitmap_bytes(size), loader->error) &&
		      pyramid_read_scaled(pyramid, pyramid_has_alpha(pyramid), size, rect_of(size),
					  &loader->picture->bitmap, loader->error);

	if (scaled && loader->request->trim && pyramid_has_alpha(pyramid))
		picture_trim(loader->picture);
	if (scaled)
		keep(loader);
	pyramid_release(pyramid);
	return scaled;
}

/* A picture whose pyramid cannot be made, as on a full disk, can still be shown. */
static bool load_afresh(const struct picture_loader *loader, const struct picture_source *source,
			const struct reader *reader)
{
	if (loader->request->from_pyramid && scale_pyramid(loader, source))
		return true;
	return source->member ? load_member(loader, source) : load_file(loader, reader);
}

bool picture_load(const struct picture_source *source, const struct picture_request *request,
		  struct picture *picture, struct error *error)
{
	struct size size = request->size;
	struct reader reader;

	*picture = (struct picture){0};
	if (rect_is_empty(rect_of(size)) || !picture_can_be_held(size))
		return error_set(error,
				 "cannot be shown at %d x %d pixels; give it a more usual shape",
				 size.width, size.height);
	if (!reader_open(&reader, source, error))
		return false;

	const char *member = source->member ? source->member->name : NULL;
	struct picture_loader loader = {.request = request, .picture = picture, .error = error};

	if (cache_folder())
		loader.key = cache_key_for(&reader, member, request);

	bool loaded = fetch(&loader) || (load_afresh(&loader, source, &reader) &&
					 (!is_packed(request) || pack(&loader)));

	reader_close(&reader);
	return loaded;
}

void picture_use_cache(const char *folder)
{
	cache_use(folder, CACHE_MAX_BYTES);
}

bool picture_cache_has_room(void)
{
	return cache_disk_has(CACHE_SPARED_BYTES);
}

struct bitmap picture_scale(const struct bitmap *bitmap, struct size size)
{
	if (rect_is_empty(rect_of(bitmap->size)) || rect_is_empty(rect_of(size)))
		return bitmap_create(size);

	struct scaler *scaler = scaler_create(
		&(struct scaler_source){.size = bitmap->size, .reduction = 1, .has_alpha = true},
		&(struct picture_request){.size = size, .trim = false});

	scaler_add_bitmap(scaler, bitmap);

	struct picture picture = scaler_take(scaler);

	scaler_destroy(scaler);
	return picture.bitmap;
}
