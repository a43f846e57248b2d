#include "media/formats/frames.h"

#include "base/memory.h"
#include "media/formats/sandboxed.h"

#include <fcntl.h>
#include <stdlib.h>

/* A frame is drawn over those before it, and they are asked for one at a time. So the child keeps
 * its place in the latest animation, or the work would be quadratic. */
static struct {
	const struct frame_library *library; /* NULL if nothing is kept */
	void *state;
	struct reader reader;
	int frame; /* the latest to be read, from 1 */
} kept;

static bool is_gif(const uint8_t *signature)
{
	return !memcmp(signature, "GIF8", 4);
}

static bool is_bmp(const uint8_t *signature)
{
	return !memcmp(signature, "BM", 2);
}

static bool is_png_or_webp(const uint8_t *signature)
{
	return png_format.recognise(signature) || webp_format.recognise(signature);
}

static int little_endian(const struct decoder *decoder, int offset, size_t count)
{
	int32_t value = 0;

	reader_read(decoder->reader, offset, &value, count);
	return GINT32_FROM_LE(value);
}

/* The library holds the frame, the one before, and what a frame may have to restore. */
static int64_t working_bytes(const struct decoder *decoder)
{
	int frames = decoder->format == &bmp_format ? 1 : 3;

	return decoder->reader->length + frames * bitmap_bytes(decoder->size);
}

/* Sizes are read here, since FFmpeg learns them only by decoding. */
static bool describe(struct decoder *decoder, struct size size, bool has_alpha)
{
	enum { LARGE_BYTES = 32 << 20 };

	decoder->size = size;
	decoder->layout = (struct sample_layout){
		.alpha = has_alpha ? ALPHA_STRAIGHT : ALPHA_NONE, .depth = 8, .channels = 4};
	if (picture_within_limits(size) && working_bytes(decoder) > LARGE_BYTES)
		decoder->whole_bytes = working_bytes(decoder);
	return true;
}

static bool open_gif(struct decoder *decoder)
{
	return describe(decoder,
			(struct size){little_endian(decoder, 6, 2), little_endian(decoder, 8, 2)},
			true);
}

/* Only the header of version 5 can say where a profile lies. */
static GBytes *read_bmp_profile(const struct decoder *decoder)
{
	enum { HEADER_AT = 14, V5_BYTES = 124, EMBEDDED = 0x4d424544 };
	int64_t offset = (uint32_t)little_endian(decoder, HEADER_AT + 112, 4);
	int64_t length = (uint32_t)little_endian(decoder, HEADER_AT + 116, 4);

	if (little_endian(decoder, HEADER_AT, 4) != V5_BYTES ||
	    little_endian(decoder, HEADER_AT + 56, 4) != EMBEDDED)
		return NULL;
	return decoder_read_profile(decoder, HEADER_AT + offset, length);
}

unsigned bmp_short_alpha_mask(const struct decoder *decoder)
{
	enum { HEADER_AT = 14, MASK_AT = 52, BIT_FIELDS = 3 };

	if (decoder->format != &bmp_format || little_endian(decoder, HEADER_AT, 4) <= MASK_AT ||
	    little_endian(decoder, HEADER_AT + 14, 2) != 16 ||
	    little_endian(decoder, HEADER_AT + 16, 4) != BIT_FIELDS)
		return 0;
	return (unsigned)little_endian(decoder, HEADER_AT + MASK_AT, 2);
}

/* A negative height says that the rows run from the top. */
static bool open_bmp(struct decoder *decoder)
{
	enum { OS2_HEADER_BYTES = 12 };
	int64_t height = little_endian(decoder, 22, 4);

	if (little_endian(decoder, 14, 4) == OS2_HEADER_BYTES)
		return describe(
			decoder,
			(struct size){little_endian(decoder, 18, 2), little_endian(decoder, 20, 2)},
			false);
	decoder->profile = read_bmp_profile(decoder);
	return describe(decoder,
			(struct size){int_max(little_endian(decoder, 18, 4), 0),
				      (int)MIN(ABS(height), INT_MAX)},
			little_endian(decoder, 28, 2) == 32 || bmp_short_alpha_mask(decoder));
}

static bool open_animation(struct decoder *decoder)
{
	struct reader file = *decoder->reader;
	struct decoder still;

	file.frame = 0;

	bool opened =
		decoder_open(&still, &file, decoder->error) && describe(decoder, still.size, true);

	decoder->orientation = still.orientation;
	decoder->profile = g_steal_pointer(&still.profile);
	decoder_close(&still);
	return opened;
}

static void forget(void)
{
	if (!kept.library)
		return;
	kept.library->close(kept.state);
	kept.library = NULL;
	free(kept.state);
	reader_close(&kept.reader);
}

static bool rewind_frames(const struct decoder *decoder)
{
	forget();
	if (!reader_adopt(&kept.reader, fcntl(decoder->reader->descriptor, F_DUPFD_CLOEXEC, 0),
			  decoder->error))
		return false;
	kept.library = format_detect(&kept.reader) == &webp_format ? &webp_frames : &ffmpeg_frames;
	kept.state = memory_create(1, kept.library->state_size);
	kept.frame = 0;
	return kept.library->open(kept.state, &kept.reader, decoder);
}

static bool is_kept(const struct reader *reader)
{
	const struct stat *own = &kept.reader.status, *other = &reader->status;

	return kept.library && own->st_dev == other->st_dev && own->st_ino == other->st_ino &&
	       own->st_size == other->st_size &&
	       !memcmp(&own->st_ctim, &other->st_ctim, sizeof own->st_ctim);
}

static bool decode_frame(struct decoder *decoder)
{
	int wanted = int_max(decoder->reader->frame, 1);

	if ((!is_kept(decoder->reader) || kept.frame > wanted) && !rewind_frames(decoder))
		return false;
	for (; kept.frame < wanted; kept.frame++) {
		enum frame_step step = kept.library->step(kept.state, decoder, NULL);

		if (step != FRAME_READ)
			return step == FRAME_END && decoder_truncated(decoder);
	}
	decoder_start(decoder, decoder->size, 1);

	bool added = kept.library->add_rows(kept.state, decoder);

	if (!decoder->reader->frame)
		forget();
	return added;
}

GArray *frames_durations(const struct decoder *decoder)
{
	g_autoptr(GArray) durations = g_array_new(false, false, sizeof(moment));
	enum frame_step step = rewind_frames(decoder) ? FRAME_READ : FRAME_FAILED;
	moment duration;

	while (step == FRAME_READ && durations->len <= MAX_ANIMATION_FRAMES &&
	       (step = kept.library->step(kept.state, decoder, &duration)) == FRAME_READ)
		g_array_append_val(durations, duration);
	forget();
	if (step == FRAME_READ)
		error_describe(
			decoder->error,
			"the animation has over %d frames; use fewer, or export it as a film",
			MAX_ANIMATION_FRAMES);
	return step == FRAME_END ? g_steal_pointer(&durations) : NULL;
}

#define FRAMES_FORMAT(title, recogniser, opener) \
	{ \
		.name = (title), .recognise = (recogniser), .open = (opener), \
		.working_bytes = working_bytes, .decode = decode_frame \
	}

const struct format gif_format = FRAMES_FORMAT("GIF", is_gif, open_gif);
const struct format bmp_format = FRAMES_FORMAT("BMP", is_bmp, open_bmp);
const struct format animation_format = FRAMES_FORMAT("animation", is_png_or_webp, open_animation);
