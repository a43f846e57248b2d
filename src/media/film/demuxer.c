#include "media/film/demuxer.h"

#include "base/memory.h"

#include <glib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_BYTES = 64 << 10 };

/* A gap of this many seconds in a joined stream is a join. */
enum { JOIN_SAMPLES = 12, JOIN_GAP_SECONDS = 10 };

/* Those that hold their own packets. Playlists, scripts and lists of pictures are left out. */
static const char CONTAINERS[] = "mov,matroska,mpegts,mpeg,mpegvideo,avi,asf,flv,ogg,dv,mxf,"
				 "wav,w64,mp3,flac,aac,aiff,caf,au,amr,ac3,eac3,wv";

static int read_bytes(void *data, uint8_t *to, int count)
{
	struct demuxer *demuxer = data;
	ssize_t got =
		TEMP_FAILURE_RETRY(pread(demuxer->descriptor, to, (size_t)count, demuxer->offset));

	if (got <= 0)
		return got ? AVERROR(errno) : AVERROR_EOF;
	demuxer->offset += got;
	if (demuxer->has_read)
		demuxer->has_read(demuxer->data, (double)demuxer->offset / (double)demuxer->bytes);
	return (int)got;
}

static int64_t seek_bytes(void *data, int64_t offset, int whence)
{
	struct demuxer *demuxer = data;

	if (whence & AVSEEK_SIZE)
		return demuxer->bytes;
	if ((whence & ~AVSEEK_FORCE) != SEEK_SET || offset < 0)
		return AVERROR(EINVAL);
	return demuxer->offset = offset;
}

static int refuse_link(AVFormatContext *format, AVIOContext **io, const char *address, int flags,
		       AVDictionary **options)
{
	(void)format, (void)io, (void)address, (void)flags, (void)options;
	return AVERROR(EPERM);
}

static bool is_matroska(const AVFormatContext *format)
{
	return format->iformat && g_str_has_prefix(format->iformat->name, "matroska");
}

/* Matroska's demuxer tells of damage only in the log. */
static void note_complaint(void *source, int level, const char *text, va_list arguments)
{
	const AVFormatContext *format = source;

	(void)text, (void)arguments;
	if (level <= AV_LOG_ERROR && source &&
	    *(const AVClass **)source == av.avformat_get_class() &&
	    format->io_open == refuse_link && format->opaque && is_matroska(format))
		((struct demuxer *)format->opaque)->complaints++;
}

/* FFmpeg decodes a frame to describe a picture, which takes longer than all the rest of starting a
 * film. The headers of MP4 and Matroska say enough for reading packets. */
static void forbid_picture_decoders(AVFormatContext *format)
{
	g_autoptr(GString) allowed = g_string_new("none");

	if (!g_str_has_prefix(format->iformat->name, "mov") && !is_matroska(format))
		return;
	for (unsigned i = 0; i < format->nb_streams; i++) {
		const AVCodecParameters *codec = format->streams[i]->codecpar;
		const AVCodec *decoder = av.avcodec_find_decoder(codec->codec_id);

		if (decoder && (codec->codec_type != AVMEDIA_TYPE_VIDEO || !codec->width))
			g_string_append_printf(allowed, ",%s", decoder->name);
	}
	av.av_opt_set(format, "codec_whitelist", allowed->str, 0);
}

/* FFmpeg seeks in a WAV by its bit rate, which some encoders of ADPCM leave at a default. */
static void correct_bit_rate(const AVFormatContext *format)
{
	AVCodecParameters *codec = format->nb_streams == 1 ? format->streams[0]->codecpar : NULL;

	if (!codec || codec->block_align <= 0 ||
	    !g_str_has_prefix(av.avcodec_get_name(codec->codec_id), "adpcm"))
		return;

	int samples = av.av_get_audio_frame_duration2(codec, codec->block_align);

	if (samples > 0)
		codec->bit_rate = av.av_rescale_q(codec->block_align,
						  (AVRational){codec->sample_rate, samples},
						  (AVRational){1, CHAR_BIT});
}

static int open_format(struct demuxer *demuxer, const char *container)
{
	uint8_t *buffer = av.av_malloc(READ_BYTES);

	demuxer->io = buffer ? av.avio_alloc_context(buffer, READ_BYTES, 0, demuxer, read_bytes,
						     NULL, seek_bytes)
			     : NULL;
	demuxer->format = demuxer->io ? av.avformat_alloc_context() : NULL;
	if (!demuxer->format)
		return AVERROR(ENOMEM);
	demuxer->format->pb = demuxer->io;
	demuxer->format->io_open = refuse_link;
	demuxer->format->opaque = demuxer;
	av.av_log_set_callback(note_complaint);
	if (av.av_opt_set(demuxer->format, "format_whitelist", container ? container : CONTAINERS,
			  0) < 0 ||
	    av.av_opt_set(demuxer->format, "protocol_whitelist", "none", 0) < 0)
		return AVERROR(ENOMEM);

	int result = av.avformat_open_input(
		&demuxer->format, "", container ? av.av_find_input_format(container) : NULL, NULL);

	if (result < 0 || container)
		return result;
	correct_bit_rate(demuxer->format);
	if (!demuxer->describes_pixels)
		forbid_picture_decoders(demuxer->format);
	return av.avformat_find_stream_info(demuxer->format, NULL);
}

static int rank_of(const AVStream *stream, enum AVMediaType type)
{
	const AVCodecParameters *codec = stream->codecpar;

	if (codec->codec_type != type ||
	    stream->disposition & (AV_DISPOSITION_ATTACHED_PIC | AV_DISPOSITION_TIMED_THUMBNAILS))
		return 0;
	return 1 + !!(stream->disposition & AV_DISPOSITION_DEFAULT) +
	       2 * (codec->width > 0 || codec->sample_rate > 0) +
	       4 * !!av.avcodec_find_decoder(codec->codec_id);
}

/* The first of the best: a phone adds tracks that nothing can decode beside the ordinary ones. */
static AVStream *choose_stream(const AVFormatContext *format, enum AVMediaType type)
{
	AVStream *best = NULL;

	for (unsigned i = 0; i < format->nb_streams; i++)
		if (rank_of(format->streams[i], type) > (best ? rank_of(best, type) : 0))
			best = format->streams[i];
	return best;
}

static moment start_of(const AVStream *stream)
{
	return stream && stream->start_time != AV_NOPTS_VALUE
		       ? av.av_rescale_q(stream->start_time, stream->time_base, AV_TIME_BASE_Q)
		       : NEVER;
}

/* Matroska's packets do not say when they are decoded, and without that FFmpeg sets no start. */
static moment picture_start(const struct demuxer *demuxer)
{
	AVStream *stream = demuxer->picture;
	const AVIndexEntry *key = stream && is_matroska(demuxer->format)
					  ? av.avformat_index_get_entry(stream, 0)
					  : NULL;

	return key ? av.av_rescale_q(key->timestamp, stream->time_base, AV_TIME_BASE_Q)
		   : start_of(stream);
}

/* Sound often starts a little early, by its encoder's delay. Counting from there would hold one
 * frame too long at each join of a loop. */
static void find_times(struct demuxer *demuxer)
{
	moment picture = picture_start(demuxer);
	moment first = moment_earlier(picture, start_of(demuxer->sound));

	if (first != NEVER)
		demuxer->origin =
			picture != NEVER && picture - DEMUXER_SLACK <= first ? picture : first;
	demuxer->length = moment_later(demuxer->format->duration, 0);
}

static bool is_broadcast(const struct demuxer *demuxer)
{
	return !strcmp(demuxer->format->iformat->name, "mpegts") ||
	       !strcmp(demuxer->format->iformat->name, "mpeg");
}

static bool seek_byte(struct demuxer *demuxer, int64_t offset)
{
	return av.av_seek_frame(demuxer->format, -1, offset, AVSEEK_FLAG_BYTE) >= 0;
}

/* The position of the stream's next packet that has one, which is used up. NEVER at the end. */
static moment pass_packet(struct demuxer *demuxer, const AVStream *stream)
{
	AVPacket *packet = ffmpeg_need(av.av_packet_alloc());
	moment position = NEVER;

	for (; position == NEVER && demuxer_read(demuxer, packet) >= 0; av.av_packet_unref(packet))
		if (packet->stream_index == stream->index && packet->dts != AV_NOPTS_VALUE)
			position = demuxer_position(demuxer, stream, packet->dts);
	av.av_packet_free(&packet);
	return position;
}

static void stop_clocks(struct demuxer *demuxer)
{
	demuxer->picture_clock = demuxer->sound_clock = (struct stream_clock){0};
}

/* Samples the clock through the file, to see whether it ever goes back, or leaps. */
static bool has_joins(struct demuxer *demuxer)
{
	moment last = -seconds(1), widest = 0;
	bool goes_back = false;

	for (int i = 1; i <= JOIN_SAMPLES && !goes_back; i++) {
		stop_clocks(demuxer);
		seek_byte(demuxer, demuxer->bytes / (JOIN_SAMPLES + 1) * i);

		moment position = pass_packet(demuxer, demuxer->picture);

		if (position == NEVER)
			break;
		goes_back = position < last - DEMUXER_SLACK;
		widest = moment_later(widest, position - last);
		last = position;
	}
	demuxer_seek(demuxer, demuxer->picture, 0);
	return goes_back || (widest > seconds(JOIN_GAP_SECONDS) && widest > last / 2);
}

/* Each link of a chain has its own serial number, which every page of it bears. */
static bool has_links(const struct demuxer *demuxer)
{
	enum { LONGEST_PAGE = 64 << 10, SERIAL_AT = 14, SERIAL_BYTES = 4, HEADER = 18 };
	static const char mark[] = "OggS"; /* and version 0 */
	g_autofree char *tail = g_malloc(LONGEST_PAGE);
	char first[HEADER];
	ssize_t length = pread(demuxer->descriptor, tail, LONGEST_PAGE,
			       MAX(demuxer->bytes - LONGEST_PAGE, 0));

	if (pread(demuxer->descriptor, first, HEADER, 0) != HEADER)
		return false;
	for (ssize_t at = length - HEADER; at >= 0; at--)
		if (memcmp(tail + at, mark, sizeof mark) == 0)
			return memcmp(tail + at + SERIAL_AT, first + SERIAL_AT, SERIAL_BYTES) != 0;
	return false;
}

static bool open_streams(struct demuxer *demuxer, const char *container, struct error *error)
{
	struct stat status;

	if (fstat(demuxer->descriptor, &status) || !status.st_size)
		return error_set(error, "the file is empty; copy or export it again");
	demuxer->bytes = status.st_size;

	int result = open_format(demuxer, container);

	if (result == AVERROR(ENOMEM))
		return ffmpeg_lack_memory(error);
	if (result == AVERROR(EINVAL))
		return error_set(error, "is a playlist, a link or some other kind of file, and "
					"holds no film or sound; put the film or the recording "
					"itself in its place");
	if (result < 0)
		return error_set(error, "is damaged or cut short, or is not a film or a "
					"recording; copy or export it again");
	demuxer->picture = choose_stream(demuxer->format, AVMEDIA_TYPE_VIDEO);
	demuxer->sound = choose_stream(demuxer->format, AVMEDIA_TYPE_AUDIO);
	if (!demuxer->picture && !demuxer->sound)
		return error_set(error, "has neither picture nor sound; export it again");
	find_times(demuxer);
	demuxer->is_joined = demuxer->picture && is_broadcast(demuxer) && has_joins(demuxer);
	demuxer->is_chained = !demuxer->picture && !strcmp(demuxer->format->iformat->name, "ogg") &&
			      has_links(demuxer);
	return true;
}

static struct demuxer *create(struct demuxer start, const char *container, struct error *error)
{
	struct demuxer *demuxer = memory_create(1, sizeof *demuxer);

	*demuxer = start;
	if (open_streams(demuxer, container, error))
		return demuxer;
	demuxer_close(demuxer);
	return NULL;
}

struct demuxer *demuxer_open(int descriptor, struct error *error)
{
	return create((struct demuxer){.descriptor = descriptor}, NULL, error);
}

struct demuxer *demuxer_open_fully(int descriptor, struct error *error)
{
	return create((struct demuxer){.descriptor = descriptor, .describes_pixels = true}, NULL,
		      error);
}

struct demuxer *demuxer_open_as(int descriptor, const char *container, struct error *error)
{
	return create((struct demuxer){.descriptor = descriptor}, container, error);
}

void demuxer_close(struct demuxer *demuxer)
{
	if (!demuxer)
		return;
	av.avformat_close_input(&demuxer->format);
	if (demuxer->io)
		av.av_freep(&demuxer->io->buffer);
	av.avio_context_free(&demuxer->io);
	free(demuxer);
}

void demuxer_keep_only(struct demuxer *demuxer, const AVStream *stream)
{
	for (unsigned i = 0; i < demuxer->format->nb_streams; i++) {
		AVStream *each = demuxer->format->streams[i];

		each->discard = !stream || each == stream ? AVDISCARD_DEFAULT : AVDISCARD_ALL;
	}
}

static void keep_time(const struct demuxer *demuxer, const AVStream *stream,
		      struct stream_clock *clock, AVPacket *packet)
{
	if (!stream || packet->stream_index != stream->index)
		return;
	if (packet->dts == AV_NOPTS_VALUE) {
		clock->last += clock->step;
	} else {
		moment gap = av.av_rescale_q(packet->dts + clock->shift - clock->last,
					     stream->time_base, AV_TIME_BASE_Q);

		if (clock->is_running && (gap < -DEMUXER_SLACK ||
					  (demuxer->is_joined && gap > seconds(JOIN_GAP_SECONDS))))
			clock->shift = clock->last + clock->step - packet->dts;
		clock->is_running = true;
		clock->last = packet->dts += clock->shift;
	}
	if (packet->duration > 0)
		clock->step = packet->duration;
	if (packet->pts != AV_NOPTS_VALUE)
		packet->pts += clock->shift;
}

int demuxer_read(struct demuxer *demuxer, AVPacket *packet)
{
	int result = av.av_read_frame(demuxer->format, packet);

	if (result >= 0 && is_broadcast(demuxer)) {
		keep_time(demuxer, demuxer->picture, &demuxer->picture_clock, packet);
		keep_time(demuxer, demuxer->sound, &demuxer->sound_clock, packet);
	}
	return result;
}

moment demuxer_count_sound(struct demuxer *demuxer)
{
	AVPacket *packet = ffmpeg_need(av.av_packet_alloc());
	int64_t total = 0;

	for (; demuxer_read(demuxer, packet) >= 0; av.av_packet_unref(packet))
		if (packet->stream_index == demuxer->sound->index)
			total += CLAMP(packet->duration, 0, INT32_MAX);
	av.av_packet_free(&packet);
	return av.av_rescale_q(total, demuxer->sound->time_base, AV_TIME_BASE_Q);
}

/* Far beyond any real time, and small enough that sums of a few cannot overflow. */
static moment bounded(moment time)
{
	return moment_later(moment_earlier(time, INT64_MAX / 16), -INT64_MAX / 16);
}

moment demuxer_position(const struct demuxer *demuxer, const AVStream *stream, int64_t timestamp)
{
	return bounded(av.av_rescale_q(timestamp, stream->time_base, AV_TIME_BASE_Q)) -
	       bounded(demuxer->origin);
}

int64_t demuxer_timestamp(const struct demuxer *demuxer, const AVStream *stream, moment position)
{
	return av.av_rescale_q(position + bounded(demuxer->origin), AV_TIME_BASE_Q,
			       stream->time_base);
}

/* Only counting from the start tells the time in a joined stream. */
static bool read_up_to(struct demuxer *demuxer, moment position)
{
	const AVStream *stream = demuxer->picture && demuxer->picture->discard != AVDISCARD_ALL
					 ? demuxer->picture
					 : demuxer->sound;
	moment short_of = position - seconds(1);

	if (!seek_byte(demuxer, 0))
		return false;
	while (stream && short_of > 0 && pass_packet(demuxer, stream) < short_of)
		continue;
	return true;
}

bool demuxer_seek(struct demuxer *demuxer, const AVStream *stream, moment position)
{
	AVFormatContext *format = demuxer->format;
	int64_t timestamp = demuxer_timestamp(demuxer, stream, moment_later(position, 0));

	stop_clocks(demuxer);
	/* A search by time in a broadcast stream can pass over its first packets. */
	if (demuxer->is_joined || (position <= 0 && is_broadcast(demuxer)))
		return read_up_to(demuxer, position);
	return av.av_seek_frame(format, stream->index, timestamp, AVSEEK_FLAG_BACKWARD) >= 0 ||
	       av.av_seek_frame(format, stream->index, timestamp, 0) >= 0;
}
