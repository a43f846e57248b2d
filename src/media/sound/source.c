#include "media/sound/source.h"

#include "base/memory.h"
#include "media/cache.h"
#include "media/sound/link.h"
#include "media/sound/loudness.h"

#include <math.h>

/* Together they take as long to decode as a short sound. */
enum { EXCERPTS = 15, EXCERPT_FRAMES = SOUND_RATE };
enum { SHORT_FRAMES = SHORT_SOUND_SECONDS * SOUND_RATE };

/* As they are cached. */
struct sound_facts {
	int64_t length;
	int32_t measure;
	int32_t is_whole;
	float gain;
	float peak; /* what full scale stands for in the clip */
};

struct clip_frame {
	int16_t left, right;
};

struct sound_source {
	struct reader reader;
	struct sound_link *link; /* NULL until it is needed */
	struct sound_facts facts;
	bool is_known; /* whether this source has found its facts itself */
	GBytes *clip;  /* all of a short sound, as struct clip_frame */
};

struct sound_source *sound_source_open(const char *path, struct child *child, struct error *error)
{
	struct reader reader;

	if (!reader_open(&reader, &(struct picture_source){.path = path}, error))
		return NULL;

	struct sound_source *source = memory_create(1, sizeof *source);

	source->reader = reader;
	if (!child || (source->link = sound_link_open(reader.descriptor, child, error)))
		return source;
	sound_source_close(source);
	return NULL;
}

void sound_source_close(struct sound_source *source)
{
	if (!source)
		return;
	sound_link_close(source->link);
	reader_close(&source->reader);
	g_bytes_unref(source->clip);
	free(source);
}

static bool need_link(struct sound_source *source, struct error *error)
{
	if (!source->link)
		source->link = sound_link_open(source->reader.descriptor, NULL, error);
	return source->link;
}

static bool fetch_facts(struct sound_source *source)
{
	g_autoptr(GBytes) bytes = cache_fetch_facts(&source->reader, "sound");

	if (!bytes || g_bytes_get_size(bytes) != sizeof source->facts)
		return false;
	memcpy(&source->facts, g_bytes_get_data(bytes, NULL), sizeof source->facts);
	return true;
}

static void store(const struct sound_source *source)
{
	if (source->clip)
		cache_store_sound(&source->reader, source->clip);
	cache_store_facts(&source->reader, "sound", &source->facts, sizeof source->facts);
}

static bool is_short(const struct sound_source *source)
{
	return source->facts.length <= SHORT_FRAMES;
}

static bool fetch_clip(struct sound_source *source)
{
	if (!source->clip)
		source->clip = cache_fetch_sound(&source->reader);
	return source->clip;
}

static GBytes *pack_clip(const GArray *kept, float peak)
{
	const struct sound_frame *frames = (const struct sound_frame *)kept->data;
	struct clip_frame *clip = g_new(struct clip_frame, kept->len);
	float scale = INT16_MAX / peak;

	for (unsigned i = 0; i < kept->len; i++)
		clip[i] = (struct clip_frame){.left = (int16_t)lrintf(frames[i].left * scale),
					      .right = (int16_t)lrintf(frames[i].right * scale)};
	return g_bytes_new_take(clip, kept->len * sizeof *clip);
}

/* Returns how many frames there were, or -1. `kept`, if given, gets them while they are few. */
static int64_t measure_span(struct sound_source *source, int64_t start, int64_t most,
			    struct loudness *loudness, GArray *kept, struct error *error)
{
	g_autofree struct sound_frame *frames = g_new(struct sound_frame, SOUND_CHUNK);
	int64_t total = 0;

	for (int got = SOUND_CHUNK; got == SOUND_CHUNK && total < most; total += got) {
		got = sound_link_read(source->link, start + total, frames, SOUND_CHUNK, error);
		if (got < 0)
			return -1;
		loudness_add(loudness, frames, got);
		if (kept && total + got <= SHORT_FRAMES + SOUND_RATE)
			g_array_append_vals(kept, frames, (unsigned)got);
	}
	return total;
}

/* Formats differ in whether their length counts the encoder's delay and padding. */
static bool is_nearly_all(int64_t decoded, int64_t declared)
{
	return decoded >= declared - CLAMP(declared / 20, SOUND_RATE / 10, SOUND_RATE / 2);
}

static bool measure_whole(struct sound_source *source, struct loudness *loudness,
			  struct error *error)
{
	struct sound_facts *facts = &source->facts;
	g_autoptr(GArray) kept =
		is_short(source) ? g_array_sized_new(false, false, sizeof(struct sound_frame),
						     (unsigned)facts->length + SOUND_CHUNK)
				 : NULL;
	int64_t most = MAX(facts->length, (int64_t)SOUND_MAX_MINUTES * 60 * SOUND_RATE);
	int64_t decoded = measure_span(source, 0, most, loudness, kept, error);

	if (decoded < 0)
		return false;
	/* A clip that has left the cache is measured again, and by then the declared length is
	 * gone. */
	if (facts->measure != MEASURED_WHOLE)
		facts->is_whole = is_nearly_all(decoded, facts->length) &&
				  !sound_link_met_damage(source->link);
	facts->measure = MEASURED_WHOLE;
	/* A length that was nearly right is kept, so that timings do not depend on the cache. */
	if (!decoded || !is_nearly_all(MIN(decoded, facts->length), MAX(decoded, facts->length)))
		facts->length = decoded;
	facts->peak = fmaxf(loudness_peak(loudness), 1.0F / INT16_MAX);
	if (kept && kept->len == decoded)
		source->clip = pack_clip(kept, facts->peak);
	return true;
}

static bool measure_excerpts(struct sound_source *source, struct loudness *loudness,
			     struct error *error)
{
	int64_t stride = source->facts.length / EXCERPTS;

	source->facts.measure = MEASURED_EXCERPTS;
	for (int i = 0; i < EXCERPTS; i++)
		if (measure_span(source, i * stride + (stride - EXCERPT_FRAMES) / 2, EXCERPT_FRAMES,
				 loudness, NULL, error) < 0)
			return false;
	return true;
}

static bool take_measure(struct sound_source *source, enum sound_measure measure,
			 struct error *error)
{
	if (!need_link(source, error))
		return false;

	struct loudness *loudness = loudness_create();
	bool is_measured = is_short(source) || measure == MEASURED_WHOLE
				   ? measure_whole(source, loudness, error)
				   : measure_excerpts(source, loudness, error);

	source->facts.gain = loudness_gain(loudness);
	loudness_destroy(loudness);
	return is_measured;
}

bool sound_source_study(struct sound_source *source, enum sound_measure measure,
			struct error *error)
{
	struct sound_facts *facts = &source->facts;
	bool is_known = source->is_known || fetch_facts(source);

	if (is_known && facts->measure >= (int)measure &&
	    (measure == MEASURED_NONE || !is_short(source) || fetch_clip(source)))
		return true;
	if (!is_known &&
	    !(need_link(source, error) && sound_link_describe(source->link, &facts->length, error)))
		return false;
	if (measure != MEASURED_NONE && !take_measure(source, measure, error))
		return false;
	source->is_known = true;
	store(source);
	return true;
}

int64_t sound_source_length(const struct sound_source *source)
{
	return source->facts.length;
}

bool sound_source_is_whole(const struct sound_source *source)
{
	return source->facts.is_whole;
}

static int read_clip(const struct sound_source *source, int64_t position,
		     struct sound_frame *frames, int count)
{
	size_t size;
	const struct clip_frame *clip = g_bytes_get_data(source->clip, &size);
	int given = (int)CLAMP((int64_t)(size / sizeof *clip) - position, 0, count);
	float gain = source->facts.gain * source->facts.peak / INT16_MAX;

	for (int i = 0; i < given; i++)
		frames[i] = (struct sound_frame){.left = (float)clip[position + i].left * gain,
						 .right = (float)clip[position + i].right * gain};
	return given;
}

int sound_source_read(struct sound_source *source, int64_t position, struct sound_frame *frames,
		      int count, struct error *error)
{
	if (source->clip) {
		sound_link_close(g_steal_pointer(&source->link));
		return read_clip(source, position, frames, count);
	}

	int given = need_link(source, error)
			    ? sound_link_read(source->link, position, frames, count, error)
			    : -1;

	for (int i = 0; i < given; i++) {
		frames[i].left *= source->facts.gain;
		frames[i].right *= source->facts.gain;
	}
	return given;
}
