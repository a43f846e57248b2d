#include "media/film/video.h"

#include "base/memory.h"
#include "media/film/deinterlacer.h"
#include "media/film/description.h"

#include <glib.h>

enum { MAX_FAULTS_IN_A_ROW = 100 };

/* The most that a Raspberry Pi's decoder takes, either way up. */
enum { HARDWARE_MAX_SIDE = 1920, HARDWARE_MAX_PIXELS = 1920 * 1088 };

/* Each is copied out at once. FFmpeg's default of 20 would take 60 MB of contiguous memory. */
enum { HARDWARE_FRAMES = 8 };

struct video {
	struct demuxer *demuxer;
	struct frame_pool *pool;
	struct video_options options;
	AVCodecContext *codec; /* NULL until the next frame is wanted */
	bool uses_hardware;
	AVPacket *packet;
	bool has_packet; /* that is still to be sent */
	struct deinterlacer *deinterlacer;
	bool is_drained;
	int faults;

	moment frame_time, wanted_from;
	moment sought; /* by the last seek */
	moment key;    /* where the last seek landed */
	bool is_timed; /* whether packets say when they are shown, which those of an AVI do not */
	moment delay; /* if they do not, from a frame's time to that of the packet which frees it */
	moment last;  /* of the last frame since that seek, or NEVER */
	moment shift; /* from the file's times to positions */
};

static AVCodecContext *codec_open(const struct video *video, const AVCodec *decoder, int threads)
{
	const AVStream *stream = video->demuxer->picture;
	AVCodecContext *codec = decoder ? av.avcodec_alloc_context3(decoder) : NULL;

	if (codec && av.avcodec_parameters_to_context(codec, stream->codecpar) >= 0) {
		codec->pkt_timebase = stream->time_base;
		codec->thread_count = threads;
		codec->max_pixels = (int64_t)FILM_MAX_SIDE * FILM_MAX_SIDE;
		av.av_opt_set_int(codec, "num_capture_buffers", HARDWARE_FRAMES,
				  AV_OPT_SEARCH_CHILDREN);
		frame_pool_serve(video->pool, codec);
		if (av.avcodec_open2(codec, decoder, NULL) >= 0)
			return codec;
	}
	av.avcodec_free_context(&codec);
	return NULL;
}

/* FFmpeg's V4L2 decoders do not mark interlaced frames, so those films go to software. */
static const AVCodec *hardware_decoder(const AVCodecParameters *codec)
{
	g_autofree char *name = g_strconcat(codec->codec_id == AV_CODEC_ID_MPEG2VIDEO
						    ? "mpeg2"
						    : av.avcodec_get_name(codec->codec_id),
					    "_v4l2m2m", NULL);

	if ((codec->format != AV_PIX_FMT_YUV420P && codec->format != AV_PIX_FMT_YUVJ420P) ||
	    codec->field_order > AV_FIELD_PROGRESSIVE ||
	    MAX(codec->width, codec->height) > HARDWARE_MAX_SIDE ||
	    codec->width * codec->height > HARDWARE_MAX_PIXELS)
		return NULL;
	return av.avcodec_find_decoder_by_name(name);
}

static bool start_codec(struct video *video, struct error *error)
{
	const AVCodecParameters *codec = video->demuxer->picture->codecpar;

	if (video->options.may_use_hardware)
		video->codec = codec_open(video, hardware_decoder(codec), 1);
	video->uses_hardware = video->options.may_use_hardware = video->codec;
	if (!video->codec)
		video->codec = codec_open(video, av.avcodec_find_decoder(codec->codec_id),
					  video->options.threads);
	return video->codec || error_set(error, "its picture (%s) cannot be decoded; " FILM_REMEDY,
					 av.avcodec_get_name(codec->codec_id));
}

struct video *video_open(struct demuxer *demuxer, struct frame_pool *pool,
			 struct video_options options, struct error *error)
{
	if (!demuxer->picture) {
		error_describe(error, "has only sound, and no picture; put a film in its place");
		return NULL;
	}

	struct video *video = memory_create(1, sizeof *video);

	*video = (struct video){.demuxer = demuxer,
				.pool = pool,
				.options = options,
				.packet = ffmpeg_need(av.av_packet_alloc()),
				.frame_time = description_frame_time(demuxer),
				.last = NEVER};
	video->delay = demuxer->picture->codecpar->video_delay * video->frame_time;
	return video;
}

void video_close(struct video *video)
{
	if (!video)
		return;
	deinterlacer_destroy(video->deinterlacer);
	av.avcodec_free_context(&video->codec);
	av.av_packet_free(&video->packet);
	free(video);
}

static moment position_of(const struct video *video, int64_t timestamp)
{
	return demuxer_position(video->demuxer, video->demuxer->picture, timestamp);
}

/* An empty packet would tell the decoder that the film has ended. */
static bool read_packet(struct video *video)
{
	AVPacket *packet = video->packet;

	do {
		av.av_packet_unref(packet);
		video->has_packet = demuxer_read(video->demuxer, packet) >= 0;
	} while (video->has_packet &&
		 (packet->stream_index != video->demuxer->picture->index || !packet->size));
	return video->has_packet;
}

static bool land_on_key(struct video *video, moment from)
{
	const AVPacket *packet = video->packet;

	demuxer_seek(video->demuxer, video->demuxer->picture, from);
	while (read_packet(video)) {
		int64_t stamp = packet->pts != AV_NOPTS_VALUE ? packet->pts : packet->dts;

		if (!(packet->flags & AV_PKT_FLAG_KEY) || (stamp == AV_NOPTS_VALUE && from > 0))
			continue;
		video->is_timed = packet->pts != AV_NOPTS_VALUE;
		video->key = stamp == AV_NOPTS_VALUE ? 0 : position_of(video, stamp);
		return true;
	}
	return false;
}

/* Goes further and further back, since a file with no index is entered between key frames. */
static void find_key(struct video *video, moment position)
{
	for (moment back = 0; position - back > 0; back = back ? 3 * back : millis(500))
		if (land_on_key(video, position - back) && video->key <= position)
			return;
	if (land_on_key(video, 0))
		return;
	/* No packet is marked as a key, so the decoder must find its own way in. */
	demuxer_seek(video->demuxer, video->demuxer->picture, 0);
	video->key = 0;
}

/* FFmpeg's V4L2 decoders cannot be flushed, and are opened again. */
static void restart(struct video *video, moment position)
{
	if (video->uses_hardware)
		av.avcodec_free_context(&video->codec);
	if (video->codec)
		av.avcodec_flush_buffers(video->codec);
	deinterlacer_destroy(g_steal_pointer(&video->deinterlacer));
	demuxer_keep_only(video->demuxer, video->demuxer->picture);
	find_key(video, position);
	video->last = NEVER;
	video->shift = 0;
	video->is_drained = false;
}

void video_seek(struct video *video, moment position)
{
	video->sought = position;
	video->wanted_from = 0;
	restart(video, position);
}

/* After some key frames, as of a stream that is refreshed a stripe at a time, the decoder gives
 * nothing for a while. Returns false if there is no earlier one to try. */
static bool start_earlier(struct video *video)
{
	moment key = video->key;

	if (key <= 0 || key > video->sought)
		return false;
	restart(video, key - (video->sought - key) - 1);
	if (video->key >= key)
		video->sought = 0;
	return true;
}

void video_hurry(struct video *video, moment position)
{
	video->wanted_from = position;
}

moment video_key_before(const struct video *video, moment position)
{
	AVStream *stream = video->demuxer->picture;

	/* An MPEG program stream indexes every packet as a key. */
	if (video->demuxer->format->iformat->flags & AVFMT_TS_DISCONT)
		return NEVER;

	const AVIndexEntry *entry = av.avformat_index_get_entry_from_timestamp(
		stream, demuxer_timestamp(video->demuxer, stream, position), AVSEEK_FLAG_BACKWARD);

	return entry ? position_of(video, entry->timestamp) : NEVER;
}

bool video_uses_hardware(const struct video *video)
{
	return video->uses_hardware;
}

static int send_packet(struct video *video)
{
	const AVPacket *packet = video->packet;

	if (!video->has_packet && !read_packet(video))
		return av.avcodec_send_packet(video->codec, NULL);

	bool is_unwanted = video->wanted_from > 0 && packet->pts != AV_NOPTS_VALUE &&
			   video->is_timed &&
			   position_of(video, packet->pts) + video->shift < video->wanted_from;

	video->codec->skip_frame = is_unwanted ? AVDISCARD_NONREF : AVDISCARD_DEFAULT;

	int result = av.avcodec_send_packet(video->codec, packet);

	video->has_packet = result == AVERROR(EAGAIN);
	return video->has_packet ? 0 : result;
}

static moment place_frame(struct video *video, int64_t stamp)
{
	bool is_first = video->last == NEVER;
	moment expected = is_first ? video->key : video->last + video->frame_time;

	if (stamp == AV_NOPTS_VALUE)
		return expected;

	moment position = position_of(video, stamp) + video->shift;

	if (is_first && !video->is_timed) {
		if (video->key <= 0)
			video->delay = position;
		video->shift = -video->delay;
		return position - video->delay;
	}
	return is_first || position > video->last ? position : video->last + 1;
}

/* Hardware says nothing of colour, and some containers know more than their streams. */
static void inherit_tags(AVFrame *frame, const AVCodecParameters *codec)
{
	if (frame->colorspace == AVCOL_SPC_UNSPECIFIED)
		frame->colorspace = codec->color_space;
	if (frame->color_range == AVCOL_RANGE_UNSPECIFIED)
		frame->color_range = codec->color_range;
	if (frame->color_trc == AVCOL_TRC_UNSPECIFIED)
		frame->color_trc = codec->color_trc;
	if (frame->color_primaries == AVCOL_PRI_UNSPECIFIED)
		frame->color_primaries = codec->color_primaries;
}

static void accept_frame(struct video *video, AVFrame *frame)
{
	if (video->uses_hardware) {
		frame->colorspace = AVCOL_SPC_UNSPECIFIED;
		frame->color_range = AVCOL_RANGE_UNSPECIFIED;
	}
	inherit_tags(frame, video->demuxer->picture->codecpar);
	frame->pts = video->last = place_frame(video, frame->best_effort_timestamp);
	video->faults = 0;
}

/* Software goes on from the key frame before, so frames may come a second time. */
static void give_up_hardware(struct video *video)
{
	video->options.may_use_hardware = false;
	video_seek(video, video->last == NEVER ? video->sought : video->last);
}

static enum video_result decode(struct video *video, AVFrame *frame, struct error *error)
{
	while (video->codec || start_codec(video, error)) {
		int result = av.avcodec_receive_frame(video->codec, frame);
		bool is_first = video->last == NEVER;

		if (result >= 0) {
			accept_frame(video, frame);
			if (!is_first || frame->pts <= video->sought + FILM_TIME_SLACK ||
			    !start_earlier(video))
				return VIDEO_FRAME;
			av.av_frame_unref(frame);
			continue;
		}
		if (result == AVERROR(EAGAIN) && (result = send_packet(video)) >= 0)
			continue;
		if (video->uses_hardware && (result != AVERROR_EOF || is_first)) {
			give_up_hardware(video);
		} else if (result == AVERROR_EOF) {
			if (!is_first || !start_earlier(video))
				return VIDEO_END;
		} else if (result == AVERROR(ENOMEM)) {
			ffmpeg_lack_memory(error);
			break;
		} else if (++video->faults > MAX_FAULTS_IN_A_ROW) {
			error_describe(error, "its picture is damaged; copy or export it again");
			break;
		}
	}
	return VIDEO_FAILED;
}

enum video_result video_read(struct video *video, AVFrame *frame, struct error *error)
{
	while (!video->deinterlacer || !deinterlacer_take(video->deinterlacer, frame)) {
		enum video_result result =
			video->is_drained ? VIDEO_END : decode(video, frame, error);

		if (result == VIDEO_END && video->deinterlacer && !video->is_drained) {
			deinterlacer_put(video->deinterlacer, NULL);
			video->is_drained = true;
			continue;
		}
		if (result != VIDEO_FRAME)
			return result;
		if (video->deinterlacer && !deinterlacer_suits(video->deinterlacer, frame))
			deinterlacer_destroy(g_steal_pointer(&video->deinterlacer));
		if (!video->deinterlacer && !deinterlacer_is_needed(frame))
			break;
		if (!video->deinterlacer &&
		    !(video->deinterlacer = deinterlacer_create(frame, error)))
			return VIDEO_FAILED;
		deinterlacer_put(video->deinterlacer, frame);
	}
	return VIDEO_FRAME;
}
