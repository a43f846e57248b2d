#include "media/film/frame_pool.h"

#include "base/memory.h"

#include <fcntl.h>
#include <glib.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

/* Half of it suits the widest vectors. Decoders may touch a little beyond each plane. */
enum { PITCH_UNIT = 128, PLANE_SLACK = 256 };

struct pool_buffer {
	uint8_t *bytes; /* NULL if there is none */
	size_t length;
	int descriptor;
	bool was_sent;
	atomic_bool is_used;
};

struct frame_pool {
	GMutex lock;
	struct pool_buffer buffers[FILM_MAX_BUFFERS];
};

struct frame_pool *frame_pool_create(void)
{
	struct frame_pool *pool = memory_create(1, sizeof *pool);

	g_mutex_init(&pool->lock);
	return pool;
}

static void buffer_finish(struct pool_buffer *buffer)
{
	if (!buffer->bytes)
		return;
	munmap(buffer->bytes, buffer->length);
	close(buffer->descriptor);
	buffer->bytes = NULL;
	buffer->length = 0;
}

void frame_pool_destroy(struct frame_pool *pool)
{
	if (!pool)
		return;
	for (int i = 0; i < FILM_MAX_BUFFERS; i++)
		buffer_finish(&pool->buffers[i]);
	g_mutex_clear(&pool->lock);
	free(pool);
}

/* The seals promise the kiosk that reading its mapping cannot raise SIGBUS. */
static bool buffer_init(struct pool_buffer *buffer, size_t length)
{
	int descriptor = memfd_create("vitrine-frame", MFD_CLOEXEC | MFD_ALLOW_SEALING);
	void *bytes = MAP_FAILED;

	if (descriptor < 0)
		return false;
	if (!ftruncate(descriptor, (off_t)length) &&
	    !fcntl(descriptor, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW))
		bytes = mmap(NULL, length, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE,
			     descriptor, 0);
	if (bytes == MAP_FAILED) {
		close(descriptor);
		return false;
	}
	buffer->bytes = bytes;
	buffer->length = length;
	buffer->descriptor = descriptor;
	buffer->was_sent = false;
	return true;
}

/* One of another length is replaced before a new one is added, so a film whose size changes does
 * not pile them up. */
static struct pool_buffer *find_free(struct frame_pool *pool, size_t length)
{
	struct pool_buffer *other = NULL;

	for (int i = 0; i < FILM_MAX_BUFFERS; i++) {
		struct pool_buffer *buffer = &pool->buffers[i];

		if (buffer->is_used)
			continue;
		if (buffer->length == length)
			return buffer;
		other = other ? other : buffer;
	}
	if (!other)
		return NULL;
	buffer_finish(other);
	return buffer_init(other, length) ? other : NULL;
}

static struct pool_buffer *take(struct frame_pool *pool, size_t length)
{
	g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&pool->lock);
	struct pool_buffer *buffer = find_free(pool, length);

	if (buffer)
		buffer->is_used = true;
	return buffer;
}

static void give_back(void *buffer, uint8_t *bytes)
{
	(void)bytes;
	((struct pool_buffer *)buffer)->is_used = false;
}

bool frame_pool_fill(struct frame_pool *pool, AVFrame *frame, struct size size)
{
	if (int_max(size.width, size.height) > 2 * FILM_MAX_SIDE)
		return false;

	int pitch = FFALIGN(size.width, PITCH_UNIT);
	size_t luma = (size_t)pitch * (size_t)FFALIGN(size.height, 2) + PLANE_SLACK;
	size_t chroma = (size_t)(pitch / 2) * (size_t)((size.height + 1) / 2) + PLANE_SLACK;
	struct pool_buffer *buffer = take(pool, luma + 2 * chroma);

	if (!buffer)
		return false;
	frame->buf[0] = av.av_buffer_create(buffer->bytes, buffer->length, give_back, buffer, 0);
	if (!frame->buf[0]) {
		buffer->is_used = false;
		return false;
	}
	frame->data[0] = buffer->bytes;
	frame->data[1] = frame->data[0] + luma;
	frame->data[2] = frame->data[1] + chroma;
	frame->linesize[0] = pitch;
	frame->linesize[1] = frame->linesize[2] = pitch / 2;
	frame->extended_data = frame->data;
	return true;
}

static int get_buffer(AVCodecContext *codec, AVFrame *frame, int flags)
{
	struct size size = {frame->width, frame->height};
	int alignments[AV_NUM_DATA_POINTERS];

	if (frame->format != AV_PIX_FMT_YUV420P && frame->format != AV_PIX_FMT_YUVJ420P)
		return av.avcodec_default_get_buffer2(codec, frame, flags);
	av.avcodec_align_dimensions2(codec, &size.width, &size.height, alignments);
	return frame_pool_fill(codec->opaque, frame, size) ? 0 : AVERROR(ENOMEM);
}

void frame_pool_serve(struct frame_pool *pool, AVCodecContext *codec)
{
	if (!(codec->codec->capabilities & AV_CODEC_CAP_DR1))
		return;
	codec->opaque = pool;
	codec->get_buffer2 = get_buffer;
#if LIBAVCODEC_VERSION_MAJOR < 60
	G_GNUC_BEGIN_IGNORE_DEPRECATIONS
	codec->thread_safe_callbacks = 1;
	G_GNUC_END_IGNORE_DEPRECATIONS
#endif
}

static int buffer_of(struct frame_pool *pool, const AVFrame *frame)
{
	const void *opaque = av.av_buffer_get_opaque(frame->buf[0]);

	for (int i = 0; i < FILM_MAX_BUFFERS; i++)
		if (opaque == &pool->buffers[i])
			return i;
	return -1;
}

bool frame_pool_holds(struct frame_pool *pool, const AVFrame *frame)
{
	return buffer_of(pool, frame) >= 0 && frame->linesize[0] > 0;
}

bool frame_pool_send(struct frame_pool *pool, const AVFrame *frame, struct film_answer *answer,
		     int socket)
{
	answer->kind = FILM_ANSWER_FRAME;
	answer->buffer = buffer_of(pool, frame);
	answer->layout =
		(struct film_layout){.size = {frame->width, frame->height},
				     .is_bt709 = frame->colorspace == AVCOL_SPC_BT709,
				     .is_full_range = frame->color_range == AVCOL_RANGE_JPEG};

	struct pool_buffer *buffer = &pool->buffers[answer->buffer];
	struct packet packet = {.bytes = answer,
				.size = sizeof *answer,
				.descriptors = {buffer->descriptor},
				.descriptor_count = !buffer->was_sent};

	for (int i = 0; i < 3; i++) {
		answer->layout.offsets[i] = (int)(frame->data[i] - buffer->bytes);
		answer->layout.pitches[i] = frame->linesize[i];
	}
	buffer->was_sent = true;
	return packet_send(socket, &packet);
}
