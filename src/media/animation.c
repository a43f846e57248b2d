#include "media/animation.h"

#include "media/cache.h"
#include "media/formats/sandboxed.h"

/* The chunk that announces an animation comes before the pixels. */
static bool png_is_animated(const struct reader *reader)
{
	enum { SIGNATURE_BYTES = 8, CHUNK_OVERHEAD = 12, MAX_CHUNKS = 1000 };
	struct {
		uint32_t length;
		char type[4];
	} chunk;
	int64_t at = SIGNATURE_BYTES;

	for (int i = 0; i < MAX_CHUNKS; i++) {
		if (reader_read(reader, at, &chunk, sizeof chunk) != sizeof chunk ||
		    !memcmp(chunk.type, "IDAT", 4))
			break;
		if (!memcmp(chunk.type, "acTL", 4))
			return true;
		at += (int64_t)GUINT32_FROM_BE(chunk.length) + CHUNK_OVERHEAD;
	}
	return false;
}

static bool may_be_animated(const struct reader *reader)
{
	enum { WEBP_CHUNK_AT = 12, WEBP_FLAGS_AT = 20, WEBP_ANIMATED = 2 };
	uint8_t start[WEBP_FLAGS_AT + 1] = {0};

	reader_read(reader, 0, start, sizeof start);
	if (webp_format.recognise(start))
		return !memcmp(start + WEBP_CHUNK_AT, "VP8X", 4) &&
		       start[WEBP_FLAGS_AT] & WEBP_ANIMATED;
	return gif_format.recognise(start) ||
	       (png_format.recognise(start) && png_is_animated(reader));
}

static GArray *recall_durations(const struct reader *reader, struct error *error)
{
	g_autoptr(GBytes) kept = cache_fetch_facts(reader, "durations");

	if (kept)
		return g_array_append_vals(g_array_new(false, false, sizeof(moment)),
					   g_bytes_get_data(kept, NULL),
					   (guint)(g_bytes_get_size(kept) / sizeof(moment)));

	GArray *durations = sandboxed_durations(reader, error);

	if (durations && durations->len)
		cache_store_facts(reader, "durations", durations->data,
				  durations->len * sizeof(moment));
	return durations;
}

/* Browsers show a frame that asks for 10 ms or less for 100 ms, and files are made to suit them. */
static moment as_browsers_show(moment duration)
{
	return duration <= millis(10) ? millis(100) : MIN(duration, seconds(3600));
}

GArray *animation_durations(const struct picture_source *source, struct error *error)
{
	struct reader reader;

	if (!reader_open(&reader, source, error))
		return NULL;

	GArray *durations = may_be_animated(&reader) ? recall_durations(&reader, error)
						     : g_array_new(false, false, sizeof(moment));

	reader_close(&reader);
	if (durations && durations->len == 1)
		g_array_set_size(durations, 0);
	for (guint i = 0; durations && i < durations->len; i++)
		g_array_index(durations, moment, i) =
			as_browsers_show(g_array_index(durations, moment, i));
	return durations;
}
