#include "media/film/frame_converter.h"

#include "base/memory.h"
#include "media/film/tone_map.h"

#include <libswscale/swscale.h>

#define SWSCALE_CALLS(X) X(sws_alloc_context) X(sws_init_context) X(sws_freeContext) X(sws_scale)
LIBRARY(sws, FFMPEG_SONAME("swscale", LIBSWSCALE_VERSION_MAJOR),
	FFMPEG_PACKAGE("swscale", LIBSWSCALE_VERSION_MAJOR), SWSCALE_CALLS);

/* The engine's quick filter shrinks no further than this. */
enum { MAX_ENGINE_SHRINK = 2 };

struct rescaling {
	struct size from, to;
	int from_format, to_format, is_full_range, filter;
};

struct frame_converter {
	struct frame_pool *pool;
	struct SwsContext *scaler;
	struct rescaling rescaling; /* that the scaler does */
	struct tone_map *tone_map;
	AVFrame *wide; /* ten bits, on their way to the tone map */
	AVFrame *next;
};

struct frame_converter *frame_converter_create(struct frame_pool *pool)
{
	struct frame_converter *converter = memory_create(1, sizeof *converter);

	converter->pool = pool;
	converter->wide = ffmpeg_need(av.av_frame_alloc());
	converter->next = ffmpeg_need(av.av_frame_alloc());
	return converter;
}

void frame_converter_destroy(struct frame_converter *converter)
{
	if (!converter)
		return;
	if (converter->scaler)
		sws.sws_freeContext(converter->scaler);
	tone_map_destroy(converter->tone_map);
	av.av_frame_free(&converter->wide);
	av.av_frame_free(&converter->next);
	free(converter);
}

static struct size size_of(const AVFrame *frame)
{
	return (struct size){frame->width, frame->height};
}

static bool is_rgb(const AVFrame *frame)
{
	return av.av_pix_fmt_desc_get(frame->format)->flags &
	       (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL);
}

static bool is_grey(const AVFrame *frame)
{
	return !is_rgb(frame) && av.av_pix_fmt_desc_get(frame->format)->nb_components < 3;
}

/* Untagged film is BT.601 up to the sizes of standard television, as players agree. RGB is tagged
 * with what swscale will make of it. */
static void settle_tags(AVFrame *frame)
{
	bool is_large = frame->width >= 1280 || frame->height > 576;

	if (!strncmp(av.av_pix_fmt_desc_get(frame->format)->name, "yuvj", strlen("yuvj")) ||
	    (is_grey(frame) && frame->color_range == AVCOL_RANGE_UNSPECIFIED))
		frame->color_range = AVCOL_RANGE_JPEG;
	if (frame->format == AV_PIX_FMT_YUVJ420P)
		frame->format = AV_PIX_FMT_YUV420P;
	if (is_rgb(frame)) {
		frame->colorspace = AVCOL_SPC_SMPTE170M;
		frame->color_range = AVCOL_RANGE_MPEG;
	} else if (frame->colorspace == AVCOL_SPC_SMPTE240M ||
		   (frame->colorspace == AVCOL_SPC_UNSPECIFIED && is_large &&
		    !tone_map_is_needed(frame))) {
		frame->colorspace = AVCOL_SPC_BT709;
	}
}

static struct SwsContext *scaler_for(const struct rescaling *rescaling)
{
	struct SwsContext *scaler = ffmpeg_need(sws.sws_alloc_context());

	av.av_opt_set_int(scaler, "srcw", rescaling->from.width, 0);
	av.av_opt_set_int(scaler, "srch", rescaling->from.height, 0);
	av.av_opt_set_int(scaler, "src_format", rescaling->from_format, 0);
	av.av_opt_set_int(scaler, "src_range", rescaling->is_full_range, 0);
	av.av_opt_set_int(scaler, "dstw", rescaling->to.width, 0);
	av.av_opt_set_int(scaler, "dsth", rescaling->to.height, 0);
	av.av_opt_set_int(scaler, "dst_format", rescaling->to_format, 0);
	av.av_opt_set_int(scaler, "dst_range", rescaling->is_full_range, 0);
	av.av_opt_set_int(scaler, "sws_flags", rescaling->filter, 0);
	av.av_opt_set(scaler, "alphablend", "uniform_color", 0);
	if (sws.sws_init_context(scaler, NULL, NULL) >= 0)
		return scaler;
	sws.sws_freeContext(scaler);
	return NULL;
}

/* The range is left as it is, for the engine to stretch. To swscale, all grey has the full range.
 */
static bool rescale(struct frame_converter *converter, const AVFrame *from, AVFrame *to, int filter,
		    struct error *error)
{
	struct rescaling wanted = {.from = size_of(from),
				   .to = size_of(to),
				   .from_format = from->format,
				   .to_format = to->format,
				   .is_full_range =
					   from->color_range == AVCOL_RANGE_JPEG || is_grey(from),
				   .filter = filter};

	if (!library_load(&sws_library, error))
		return false;
	if (memcmp(&wanted, &converter->rescaling, sizeof wanted) != 0) {
		sws.sws_freeContext(converter->scaler);
		converter->scaler = scaler_for(&wanted);
		converter->rescaling = wanted;
	}
	if (!converter->scaler ||
	    sws.sws_scale(converter->scaler, (const uint8_t *const *)from->data, from->linesize, 0,
			  from->height, to->data, to->linesize) < 0)
		return error_set(error, "its kind of pixels (%s) cannot be shown; " FILM_REMEDY,
				 av.av_pix_fmt_desc_get(from->format)->name);
	return true;
}

/* Readies `next`, to be made from `frame`. */
static bool begin_step(struct frame_converter *converter, const AVFrame *frame, struct size size,
		       struct error *error)
{
	AVFrame *next = converter->next;

	av.av_frame_unref(next);
	next->format = AV_PIX_FMT_YUV420P;
	next->width = size.width;
	next->height = size.height;
	next->pts = frame->pts;
	next->colorspace = frame->colorspace;
	next->color_range = frame->color_range;
	return frame_pool_fill(converter->pool, next, size) || ffmpeg_lack_memory(error);
}

static bool end_step(struct frame_converter *converter, AVFrame *frame)
{
	av.av_frame_unref(frame);
	av.av_frame_move_ref(frame, converter->next);
	return true;
}

static bool widen(struct frame_converter *converter, const AVFrame *frame, struct size size,
		  int filter, struct error *error)
{
	AVFrame *wide = converter->wide;

	if (!wide->buf[0] || !size_equal(size_of(wide), size)) {
		av.av_frame_unref(wide);
		wide->format = AV_PIX_FMT_YUV420P10;
		wide->width = size.width;
		wide->height = size.height;
		if (av.av_frame_get_buffer(wide, 0) < 0)
			return ffmpeg_lack_memory(error);
	}
	return rescale(converter, frame, wide, filter, error);
}

static bool map_tones(struct frame_converter *converter, AVFrame *frame, struct size size,
		      int filter, struct error *error)
{
	bool is_ready = frame->format == AV_PIX_FMT_YUV420P10 && size_equal(size_of(frame), size);

	if (!tone_map_suits(converter->tone_map, frame)) {
		tone_map_destroy(converter->tone_map);
		converter->tone_map = tone_map_create(frame);
	}
	if (!begin_step(converter, frame, size, error) ||
	    (!is_ready && !widen(converter, frame, size, filter, error)))
		return false;
	tone_map_apply(converter->tone_map, is_ready ? frame : converter->wide, converter->next);
	converter->next->colorspace = AVCOL_SPC_BT709;
	converter->next->color_range = AVCOL_RANGE_MPEG;
	return end_step(converter, frame);
}

static bool turn_planes(struct frame_converter *converter, AVFrame *frame, struct plane_turn turn,
			struct error *error)
{
	struct size half = {(frame->width + 1) / 2, (frame->height + 1) / 2};

	if (!begin_step(converter, frame, plane_turn_size(turn, size_of(frame)), error))
		return false;
	for (int i = 0; i < 3; i++)
		plane_turn_copy(turn, (struct yuv_plane){frame->data[i], frame->linesize[i]},
				i ? half : size_of(frame), converter->next->data[i],
				converter->next->linesize[i]);
	return end_step(converter, frame);
}

static struct size working_size(const struct frame_conversion *conversion, struct size own)
{
	struct size shown = plane_turn_size(conversion->turn, conversion->size);

	if (conversion->has_own_size)
		return shown;
	if (own.width <= MAX_ENGINE_SHRINK * shown.width &&
	    own.height <= MAX_ENGINE_SHRINK * shown.height)
		return own;
	return (struct size){int_min(own.width, shown.width), int_min(own.height, shown.height)};
}

bool frame_converter_apply(struct frame_converter *converter,
			   const struct frame_conversion *conversion, AVFrame *frame,
			   struct error *error)
{
	struct size size = working_size(conversion, size_of(frame));
	int filter = conversion->has_own_size ? SWS_LANCZOS | SWS_ACCURATE_RND : SWS_BILINEAR;

	settle_tags(frame);
	if (tone_map_is_needed(frame) && !is_rgb(frame)) {
		if (!map_tones(converter, frame, size, filter, error))
			return false;
	} else if (frame->format != AV_PIX_FMT_YUV420P || !size_equal(size, size_of(frame))) {
		if (!begin_step(converter, frame, size, error) ||
		    !rescale(converter, frame, converter->next, filter, error))
			return false;
		end_step(converter, frame);
	}
	return (plane_turn_is_none(conversion->turn) && frame_pool_holds(converter->pool, frame)) ||
	       turn_planes(converter, frame, conversion->turn, error);
}
