#include "media/film/verification.h"

#include "media/film/description.h"

#include <glib.h>
#include <libavutil/intreadwrite.h>

/* A hole that a failed copy leaves is at least one sector. */
enum { HOLE_BYTES = 512 };

enum { MAX_LEADING_FRAMES = 16 };

/* Sound that was cut from a broadcast starts in the middle of a packet. */
enum { SOUND_SETTLING_PACKETS = 2 };

struct stream_check {
	const char *name;
	const AVStream *stream; /* or NULL */
	AVCodecContext *codec;
	bool is_decoding;
	int64_t key; /* the pts at which this stretch began */
	int packets; /* decoded in this stretch */
	bool has_frame;
};

struct verification {
	struct film_session *session;
	struct error *error;
	struct stream_check picture, sound;
	AVPacket *packet;
	AVFrame *frame;
	moment started, position;
};

static bool is_damaged(const struct verification *verification, const char *part)
{
	int second = (int)(CLAMP(verification->position, 0, seconds(INT_MAX)) / seconds(1));

	return error_set(verification->error, "%s is damaged at %d:%02d; copy or export it again",
			 part, second / 60, second % 60);
}

/* It takes one thread, since decoders report errors reliably only then. */
static bool open_decoder(struct stream_check *check, struct error *error)
{
	if (!check->stream)
		return true;

	const AVCodecParameters *codec = check->stream->codecpar;
	const AVCodec *decoder = av.avcodec_find_decoder(codec->codec_id);

	check->codec = decoder ? av.avcodec_alloc_context3(decoder) : NULL;
	if (check->codec && av.avcodec_parameters_to_context(check->codec, codec) >= 0) {
		check->codec->pkt_timebase = check->stream->time_base;
		/* HEVC's decoder marks no frame as damaged. Others, made this strict, would also
		 * refuse the harmless quirks of cameras. */
		if (codec->codec_id == AV_CODEC_ID_HEVC)
			check->codec->err_recognition = AV_EF_EXPLODE;
		check->codec->skip_loop_filter = AVDISCARD_ALL;
		if (av.avcodec_open2(check->codec, decoder, NULL) >= 0)
			return true;
	}
	return error_set(error,
			 "%s is in a form that cannot be played; export it as an MP4 in "
			 "H.264 with AAC sound",
			 check->name);
}

/* In MP4 and Matroska, a packet of H.264 or HEVC is a chain of units, each after its length. No
 * unit has three zero bytes in a row, though some encoders pad its end with them. */
static bool has_valid_framing(const AVCodecParameters *codec, const AVPacket *packet)
{
	static const uint8_t hole[HOLE_BYTES];
	int length_at = codec->codec_id == AV_CODEC_ID_H264   ? 4
			: codec->codec_id == AV_CODEC_ID_HEVC ? 21
							      : INT_MAX;
	const uint8_t *at = packet->data, *end = at + packet->size;

	if (codec->extradata_size <= length_at || codec->extradata[0] != 1 ||
	    (codec->extradata[length_at] & 3) != 3)
		return true;
	while (end - at > 4 && AV_RB32(at) && AV_RB32(at) <= (size_t)(end - at - 4)) {
		const uint8_t *unit = at + 4;

		at = unit + AV_RB32(at);
		if (at[-1] && memmem(unit, (size_t)(at - unit), hole, sizeof hole))
			return false;
	}
	return end - at <= 4;
}

static double share_read(const struct verification *verification)
{
	const struct demuxer *demuxer = verification->session->demuxer;

	return (double)demuxer->offset / (double)demuxer->bytes;
}

/* A tenth of the time is granted at once, so that a short film is decoded whole. */
static bool has_time(const struct verification *verification, double leeway)
{
	return (double)(clock_cpu() - verification->started) <=
	       (double)verification->session->request.position *
		       (leeway + share_read(verification));
}

/* Frames that come after a key frame but show before it need the stretch that was passed over. */
static bool should_decode(const struct verification *verification, struct stream_check *check)
{
	const AVPacket *packet = verification->packet;
	bool is_key = packet->flags & AV_PKT_FLAG_KEY;

	if (check->is_decoding && check == &verification->picture && check->has_frame &&
	    !has_time(verification, is_key ? 0.1 : 0.2)) {
		av.avcodec_flush_buffers(check->codec);
		check->is_decoding = false;
	} else if (!check->is_decoding && is_key &&
		   (!check->has_frame || has_time(verification, 0.1))) {
		check->is_decoding = true;
		check->key = packet->pts;
		check->packets = 0;
	}
	return check->is_decoding && (packet->pts == AV_NOPTS_VALUE || packet->pts >= check->key ||
				      check->packets > MAX_LEADING_FRAMES);
}

static bool decode(struct verification *verification, struct stream_check *check,
		   const AVPacket *packet)
{
	AVFrame *frame = verification->frame;
	int result = av.avcodec_send_packet(check->codec, packet);

	while (result >= 0 && (result = av.avcodec_receive_frame(check->codec, frame)) >= 0) {
		check->has_frame = true;
		if (frame->decode_error_flags)
			result = AVERROR_INVALIDDATA;
	}
	if (result == AVERROR(ENOMEM))
		return ffmpeg_lack_memory(verification->error);
	return result == AVERROR(EAGAIN) || result == AVERROR_EOF ||
	       (check == &verification->sound && check->packets <= SOUND_SETTLING_PACKETS) ||
	       is_damaged(verification, check->name);
}

static bool check_packet(struct verification *verification, struct stream_check *check)
{
	const AVPacket *packet = verification->packet;

	if (!check->stream || packet->stream_index != check->stream->index || !packet->size)
		return true;
	if (packet->dts != AV_NOPTS_VALUE)
		verification->position = demuxer_position(verification->session->demuxer,
							  check->stream, packet->dts);
	/* A transport stream's count of packets also starts again at a join. */
	if ((packet->flags & AV_PKT_FLAG_CORRUPT && !verification->session->demuxer->is_joined) ||
	    !has_valid_framing(check->stream->codecpar, packet))
		return is_damaged(verification, check->name);
	if (!should_decode(verification, check))
		return true;
	check->packets++;
	return decode(verification, check, packet);
}

static bool check_end(struct verification *verification, struct stream_check *check)
{
	return !check->stream || (decode(verification, check, NULL) &&
				  (check->has_frame || is_damaged(verification, check->name)));
}

/* A transport stream declares no length, but is made of packets of one size. */
static bool ends_on_packet(const struct demuxer *demuxer)
{
	int64_t size;

	return av.av_opt_get_int(demuxer->format, "ts_packetsize", AV_OPT_SEARCH_CHILDREN, &size) <
		       0 ||
	       size <= 0 || demuxer->bytes % size == 0;
}

static bool check_packets(struct verification *verification)
{
	struct demuxer *demuxer = verification->session->demuxer;
	int complaints = demuxer->complaints;
	int result;

	if (!ends_on_packet(demuxer))
		return error_set(verification->error, FILM_IS_CUT_SHORT);
	while ((result = demuxer_read(demuxer, verification->packet)) >= 0 &&
	       demuxer->complaints == complaints) {
		if (!check_packet(verification, &verification->picture) ||
		    !check_packet(verification, &verification->sound))
			return false;
		av.av_packet_unref(verification->packet);
		session_report(verification->session, share_read(verification));
	}
	if (result != AVERROR_EOF || demuxer->complaints != complaints)
		return is_damaged(verification, "the file");
	return check_end(verification, &verification->picture) &&
	       check_end(verification, &verification->sound);
}

bool verification_run(struct film_session *session, struct error *error)
{
	struct verification verification = {
		.session = session,
		.error = error,
		.picture = {.name = "its picture", .stream = session->demuxer->picture},
		.sound = {.name = "its sound", .stream = session->demuxer->sound},
		.packet = ffmpeg_need(av.av_packet_alloc()),
		.frame = ffmpeg_need(av.av_frame_alloc()),
		.started = clock_cpu()};
	bool is_whole = open_decoder(&verification.picture, error) &&
			open_decoder(&verification.sound, error) && check_packets(&verification);

	av.avcodec_free_context(&verification.picture.codec);
	av.avcodec_free_context(&verification.sound.codec);
	av.av_packet_free(&verification.packet);
	av.av_frame_free(&verification.frame);
	if (is_whole)
		session_answer(session->socket, (struct film_answer){.kind = FILM_ANSWER_END});
	return is_whole;
}
