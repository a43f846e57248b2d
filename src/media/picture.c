#include "media/picture.h"

#include "base/budget.h"
#include "base/jobs.h"
#include "base/memory.h"
#include "media/cache.h"
#include "media/decoder.h"
#include "media/orientation.h"
#include "media/scaler.h"

bool picture_has_extension(const char *name)
{
	static const char *const extensions[] = {".png",  ".jpg",  ".jpeg", ".jpe",
						 ".jfif", ".tif",  ".tiff", ".webp",
						 ".heic", ".heif", ".hif"};
	const char *dot = strrchr(name, '.');

	for (int i = 0; dot && i < COUNT_OF(extensions); i++)
		if (g_ascii_strcasecmp(dot, extensions[i]) == 0)
			return true;
	return false;
}

bool picture_probe(const struct picture_source *source, struct picture_info *info,
		   struct error *error)
{
	struct reader reader;
	struct decoder decoder;

	if (!reader_open(&reader, source, error))
		return false;

	bool opened = decoder_open(&decoder, &reader, error);

	*info = (struct picture_info){.size = orientation_size(decoder.size, decoder.orientation),
				      .has_alpha = decoder.layout.alpha != ALPHA_NONE,
				      .whole_bytes = decoder.whole_bytes};
	decoder_close(&decoder);
	reader_close(&reader);
	return opened;
}

/* A memory card is slow: plain pixels beat decoding only where there are far fewer of them, or
 * where the format is a heavy one. */
static bool worth_keeping(const struct decoder *decoder, const struct picture *picture)
{
	enum { SMALL_PIXELS = 250000 };
	int64_t decoded = rect_area(rect_of(decoder->size));

	return decoded > SMALL_PIXELS &&
	       (decoder->whole_bytes || decoded >= 2 * rect_area(rect_of(picture->bitmap.size)));
}

struct picture_loader {
	const struct picture_request *request;
	struct cache_key key;
	struct picture *picture;
	struct error *error;
};

/* A result is held twice while it is trimmed, or turned for the panel. */
static bool claim(const struct picture_loader *loading, int64_t whole_bytes, int64_t *claimed)
{
	int64_t result_bytes = 2 * bitmap_bytes(loading->request->size);

	*claimed = result_bytes + whole_bytes;
	if (budget_claim(*claimed, loading->error))
		return true;
	if (!loading->error->lacks_memory || whole_bytes < 2 * result_bytes)
		return false;
	return error_lack_memory(loading->error,
				 "reading it takes %d MB, which is more memory than this machine "
				 "has left; export a smaller copy, or a PNG or a baseline JPEG",
				 (int)(*claimed >> 20));
}

static bool fetch(const struct picture_loader *loading)
{
	int64_t claimed;

	if (loading->request->afresh || !claim(loading, 0, &claimed))
		return false;

	bool found = cache_fetch(&loading->key, loading->picture);

	budget_release(claimed);
	return found;
}

/* An abandoned job's reads come up short, which a decoder may take for a missing profile. */
static bool decode(const struct picture_loader *loading, struct decoder *decoder)
{
	if (!decoder_load(decoder, loading->request, loading->picture))
		return false;
	if (worth_keeping(decoder, loading->picture) && !job_is_abandoned())
		cache_store(&loading->key, loading->picture);
	return true;
}

static bool load_file(const struct picture_loader *loading, const struct reader *reader)
{
	struct decoder decoder;
	int64_t claimed;
	bool may_start =
		decoder_open(&decoder, reader, loading->error) &&
		claim(loading, decoder_working_bytes(&decoder, loading->request), &claimed);
	bool loaded = may_start && decode(loading, &decoder);

	decoder_close(&decoder);
	if (may_start)
		budget_release(claimed);
	return loaded;
}

static bool unpack_and_decode(const struct picture_loader *loading,
			      const struct picture_source *source)
{
	g_autoptr(GBytes) bytes =
		source->member->unpack(source->path, source->member->name, loading->error);

	if (!bytes)
		return false;

	struct reader reader = {.descriptor = -1,
				.bytes = g_bytes_get_data(bytes, NULL),
				.length = (int64_t)g_bytes_get_size(bytes)};
	struct decoder decoder;
	bool loaded = decoder_open(&decoder, &reader, loading->error) && decode(loading, &decoder);

	decoder_close(&decoder);
	return loaded;
}

/* Large members take turns, so that the peak is the same on one core as on four. */
static bool load_member(const struct picture_loader *loading, const struct picture_source *source)
{
	enum { LARGE_BYTES = 8 << 20 };
	static GMutex one_large_member;
	g_autoptr(GMutexLocker) turn G_GNUC_UNUSED = source->member->whole_bytes > LARGE_BYTES
							     ? g_mutex_locker_new(&one_large_member)
							     : NULL;
	int64_t claimed;

	if (!claim(loading, source->member->whole_bytes, &claimed))
		return false;

	bool loaded = unpack_and_decode(loading, source);

	budget_release(claimed);
	return loaded;
}

bool picture_load(const struct picture_source *source, const struct picture_request *request,
		  struct picture *picture, struct error *error)
{
	struct size size = request->size;
	struct reader reader;

	*picture = (struct picture){0};
	if (rect_is_empty(rect_of(size)) || !picture_within_limits(size))
		return error_set(error,
				 "cannot be shown at %d x %d pixels; give it a more usual shape",
				 size.width, size.height);
	if (!reader_open(&reader, source, error))
		return false;

	const char *member = source->member ? source->member->name : NULL;
	struct picture_loader loading = {.request = request,
					 .key = cache_key_for(&reader, member, request),
					 .picture = picture,
					 .error = error};
	bool loaded = fetch(&loading) ||
		      (member ? load_member(&loading, source) : load_file(&loading, &reader));

	reader_close(&reader);
	return loaded;
}

void picture_use_cache(const char *folder)
{
	cache_use(folder, CACHE_MAX_BYTES);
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
