#include "media/film/description.h"

#include "media/film/protocol.h"
#include "media/film/tone_map.h"

#include <glib.h>

enum { MAX_PIXEL_STRETCH = 8, USUAL_RATE = 25, MAX_RATE = 1000 };

static const int32_t *display_matrix(const AVStream *stream)
{
#if LIBAVFORMAT_VERSION_MAJOR >= 61
	const AVPacketSideData *data = stream->codecpar->coded_side_data;
	int count = stream->codecpar->nb_coded_side_data;
#else
	const AVPacketSideData *data = stream->side_data;
	int count = stream->nb_side_data;
#endif

	for (int i = 0; i < count; i++)
		if (data[i].type == AV_PKT_DATA_DISPLAYMATRIX && data[i].size >= sizeof(int32_t[9]))
			return (const int32_t *)data[i].data;
	return NULL;
}

/* The matrix takes (x, y) to (x m[0] + y m[3], x m[1] + y m[4]). */
struct plane_turn description_turn(const struct demuxer *demuxer)
{
	const int32_t *m = display_matrix(demuxer->picture);

	if (!m)
		return (struct plane_turn){0};
	if (llabs(m[1]) > llabs(m[0]))
		return (struct plane_turn){
			.transposes = true, .mirrors_x = m[3] < 0, .mirrors_y = m[1] < 0};
	return (struct plane_turn){.mirrors_x = m[0] < 0, .mirrors_y = m[4] < 0};
}

static bool is_rate(AVRational rate)
{
	return rate.num > 0 && rate.den > 0 && av_q2d(rate) < MAX_RATE;
}

/* AVI's average counts the empty frames that it pads with, and a broadcast's guess counts fields.
 */
static double rate_of(const struct demuxer *demuxer)
{
	AVRational average = demuxer->picture->avg_frame_rate;
	AVRational guess = av.av_guess_frame_rate(demuxer->format, demuxer->picture, NULL);

	if (is_rate(average) && is_rate(guess))
		return MIN(av_q2d(average), av_q2d(guess));
	return is_rate(average) ? av_q2d(average) : is_rate(guess) ? av_q2d(guess) : USUAL_RATE;
}

moment description_frame_time(const struct demuxer *demuxer)
{
	return (moment)(AV_TIME_BASE / rate_of(demuxer));
}

static struct size shown_size(const struct demuxer *demuxer, struct size size)
{
	AVRational ratio = av.av_guess_sample_aspect_ratio(demuxer->format, demuxer->picture, NULL);
	double stretch = ratio.num > 0 && ratio.den > 0 ? av_q2d(ratio) : 1;

	if (stretch < MAX_PIXEL_STRETCH && stretch > 1.0 / MAX_PIXEL_STRETCH)
		size.width = int_clamp((int)lround(size.width * stretch), 1, 2 * FILM_MAX_SIDE);
	return plane_turn_size(description_turn(demuxer), size);
}

static bool describe_picture(const struct demuxer *demuxer, struct film_info *info,
			     struct error *error)
{
	const AVCodecParameters *codec = demuxer->picture->codecpar;
	const AVPixFmtDescriptor *pixels = av.av_pix_fmt_desc_get(codec->format);

	if (!av.avcodec_find_decoder(codec->codec_id))
		return error_set(error,
				 "its picture is in a form that cannot be played; " FILM_REMEDY);
	if (codec->width < 1 || codec->height < 1)
		return error_set(error, "its picture is damaged; copy or export it again");
	if (int_max(codec->width, codec->height) > FILM_MAX_SIDE)
		return error_set(error,
				 "%d x %d pixels is over the limit of %d a side; " FILM_REMEDY,
				 codec->width, codec->height, FILM_MAX_SIDE);
	info->stored = (struct size){codec->width, codec->height};
	info->size = shown_size(demuxer, info->stored);
	info->rate = rate_of(demuxer);
	info->bit_rate = demuxer->format->bit_rate;
	g_strlcpy(info->codec, av.avcodec_get_name(codec->codec_id), sizeof info->codec);
	info->depth = pixels ? pixels->comp[0].depth : 8;
	info->is_420 = pixels && pixels->log2_chroma_w == 1 && pixels->log2_chroma_h == 1;
	info->is_interlaced = codec->field_order > AV_FIELD_PROGRESSIVE;
	info->is_hdr = tone_map_is_hdr(codec->color_trc);
	info->holds_subtitles = av.av_find_best_stream(demuxer->format, AVMEDIA_TYPE_SUBTITLE, -1,
						       -1, NULL, 0) >= 0;
	return true;
}

struct film_coding description_coding(const struct demuxer *demuxer)
{
	const AVCodecParameters *codec = demuxer->picture ? demuxer->picture->codecpar : NULL;

	if (!codec)
		return (struct film_coding){0};
	return (struct film_coding){.is_known = true,
				    .format = codec->format,
				    .matrix = (int)codec->color_space,
				    .range = (int)codec->color_range,
				    .transfer = (int)codec->color_trc,
				    .primaries = (int)codec->color_primaries,
				    .field_order = (int)codec->field_order,
				    .delay = codec->video_delay};
}

void description_recall(struct demuxer *demuxer, const struct film_coding *coding)
{
	AVCodecParameters *codec = demuxer->picture ? demuxer->picture->codecpar : NULL;

	if (!codec || !coding->is_known)
		return;
	codec->format = coding->format;
	codec->color_space = coding->matrix;
	codec->color_range = coding->range;
	codec->color_trc = coding->transfer;
	codec->color_primaries = coding->primaries;
	codec->field_order = coding->field_order;
	codec->video_delay = coding->delay;
}

static bool index_passes_end(const struct demuxer *demuxer, AVStream *stream)
{
	int count = stream ? av.avformat_index_get_entries_count(stream) : 0;
	const AVIndexEntry *last = count ? av.avformat_index_get_entry(stream, count - 1) : NULL;

	return last && last->pos > demuxer->bytes - last->size;
}

bool description_read(const struct demuxer *demuxer, struct film_info *info, struct error *error)
{
	*info = (struct film_info){.has_picture = demuxer->picture,
				   .has_sound = demuxer->sound,
				   .length = demuxer->length};
	if (index_passes_end(demuxer, demuxer->picture) ||
	    index_passes_end(demuxer, demuxer->sound))
		return error_set(error, FILM_IS_CUT_SHORT);
	return !demuxer->picture || describe_picture(demuxer, info, error);
}

struct stream_ends {
	moment picture, sound, any; /* 0 where no packet was met */
};

static void note_packet(const struct demuxer *demuxer, const AVPacket *packet,
			struct stream_ends *ends)
{
	const AVStream *stream = demuxer->format->streams[packet->stream_index];
	int64_t stamp = packet->pts != AV_NOPTS_VALUE ? packet->pts : packet->dts;
	moment duration = av.av_rescale_q(packet->duration, stream->time_base, AV_TIME_BASE_Q);

	if (stamp == AV_NOPTS_VALUE || packet->flags & AV_PKT_FLAG_DISCARD)
		return;
	if (duration <= 0 && stream == demuxer->picture)
		duration = description_frame_time(demuxer);

	moment end = demuxer_position(demuxer, stream, stamp) + CLAMP(duration, 0, INT64_MAX / 16);

	/* A program stream says of only some frames when they show. The last is one frame late. */
	if (stream->codecpar->video_delay && packet->dts != AV_NOPTS_VALUE &&
	    !strcmp(demuxer->format->iformat->name, "mpeg"))
		end = moment_later(end, demuxer_position(demuxer, stream, packet->dts) +
						2 * description_frame_time(demuxer));
	if (stream == demuxer->picture)
		ends->picture = moment_later(ends->picture, end);
	if (stream == demuxer->sound)
		ends->sound = moment_later(ends->sound, end);
	ends->any = moment_later(ends->any, end);
}

static struct stream_ends read_ends(struct demuxer *demuxer, moment from)
{
	AVPacket *packet = ffmpeg_need(av.av_packet_alloc());
	struct stream_ends ends = {0};

	demuxer_seek(demuxer, demuxer->picture ? demuxer->picture : demuxer->sound, from);
	for (; demuxer_read(demuxer, packet) >= 0; av.av_packet_unref(packet))
		note_packet(demuxer, packet, &ends);
	av.av_packet_free(&packet);
	return ends;
}

/* How far the header says that the packets go, or 0. Matroska counts from time 0 and not from the
 * first packet, and its length may be that of a subtitle, which is not met again near the end.
 * FFmpeg shortens the length of a cut AVI, but leaves its count of frames. */
static moment promised_end(const struct demuxer *demuxer)
{
	const AVFormatContext *format = demuxer->format;
	const AVStream *picture = demuxer->picture;
	const AVDictionaryEntry *tag =
		picture ? av.av_dict_get(picture->metadata, "DURATION", NULL, 0) : NULL;
	int64_t tagged;

	if (picture && !strcmp(format->iformat->name, "avi"))
		return demuxer_position(demuxer, picture, picture->nb_frames);
	if (format->duration_estimation_method != AVFMT_DURATION_FROM_STREAM ||
	    g_str_has_prefix(format->iformat->name, "mov"))
		return 0;
	if (format->nb_streams == (unsigned)(!!picture + !!demuxer->sound))
		return demuxer->length - moment_later(demuxer->origin, 0);
	if (tag && av.av_parse_time(&tagged, tag->value, 1) >= 0)
		return moment_earlier(tagged, demuxer->length) - moment_later(demuxer->origin, 0);
	return 0;
}

bool description_measure(struct demuxer *demuxer, moment *length, struct error *error)
{
	bool is_guess = demuxer->format->duration_estimation_method == AVFMT_DURATION_FROM_BITRATE;
	moment from = is_guess || demuxer->is_joined ? 0 : demuxer->length - seconds(2);

	demuxer_keep_only(demuxer, NULL);

	struct stream_ends ends =
		demuxer->is_chained ? (struct stream_ends){.sound = demuxer_count_sound(demuxer),
							   .any = demuxer->length}
				    : read_ends(demuxer, from);

	if (from > 0 && !(demuxer->picture ? ends.picture : ends.sound))
		ends = read_ends(demuxer, 0);
	if (ends.any + 2 * DEMUXER_SLACK < promised_end(demuxer))
		return error_set(error, FILM_IS_CUT_SHORT);
	*length = !demuxer->picture || ends.sound > ends.picture + DEMUXER_SLACK ? ends.sound
										 : ends.picture;
	if (*length <= 0)
		return error_set(error, "holds nothing to play; if it refers to other files, "
					"export it as one file, and otherwise copy it again");
	if (*length > seconds(FILM_MAX_HOURS * 60 * 60))
		return error_set(error, "is over the limit of %d hours; export a part of it",
				 FILM_MAX_HOURS);
	return true;
}
