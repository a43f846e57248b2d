#include "media/film/deinterlacer.h"

#include "base/memory.h"

#include <glib.h>
#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>

#define GRAPH_CALLS(X) X(avfilter_graph_alloc) X(avfilter_graph_config) X(avfilter_graph_free)
#define NODE_CALLS(X) X(avfilter_get_by_name) X(avfilter_graph_create_filter) X(avfilter_link)
#define SINK_CALLS(X) X(av_buffersink_get_frame) X(av_buffersink_get_time_base)
#define AVFILTER_CALLS(X) GRAPH_CALLS(X) NODE_CALLS(X) SINK_CALLS(X) X(av_buffersrc_add_frame)
LIBRARY(filters, FFMPEG_SONAME("avfilter", LIBAVFILTER_VERSION_MAJOR),
	FFMPEG_PACKAGE("avfilter", LIBAVFILTER_VERSION_MAJOR), AVFILTER_CALLS);

/* Up to this height each field becomes a frame, which keeps television's smooth motion. Above it
 * a board has no time for twice the frames. */
enum { STANDARD_HEIGHT = 608 };

struct deinterlacer {
	AVFilterGraph *graph;
	AVFilterContext *source, *sink;
	int width, height, format;
};

bool deinterlacer_is_needed(const AVFrame *frame)
{
	enum { LEAST_SIDE = 8 };

	if (MIN(frame->width, frame->height) < LEAST_SIDE)
		return false;
#ifdef AV_FRAME_FLAG_INTERLACED
	return frame->flags & AV_FRAME_FLAG_INTERLACED;
#else
	return frame->interlaced_frame;
#endif
}

static bool add_filter(AVFilterGraph *graph, AVFilterContext **filter, const char *name,
		       const char *options)
{
	return filters.avfilter_graph_create_filter(filter, filters.avfilter_get_by_name(name),
						    name, options, NULL, graph) >= 0;
}

static bool build_graph(struct deinterlacer *deinterlacer)
{
	AVFilterGraph *graph = deinterlacer->graph;
	AVFilterContext *filter;
	g_autofree char *source = g_strdup_printf(
		"video_size=%dx%d:pix_fmt=%d:time_base=1/%d:pixel_aspect=1/1", deinterlacer->width,
		deinterlacer->height, deinterlacer->format, AV_TIME_BASE);

	graph->nb_threads = 1;
	return add_filter(graph, &deinterlacer->source, "buffer", source) &&
	       add_filter(graph, &filter, "bwdif",
			  deinterlacer->height <= STANDARD_HEIGHT
				  ? "mode=send_field:deint=interlaced"
				  : "mode=send_frame:deint=interlaced") &&
	       add_filter(graph, &deinterlacer->sink, "buffersink", NULL) &&
	       !filters.avfilter_link(deinterlacer->source, 0, filter, 0) &&
	       !filters.avfilter_link(filter, 0, deinterlacer->sink, 0) &&
	       filters.avfilter_graph_config(graph, NULL) >= 0;
}

struct deinterlacer *deinterlacer_create(const AVFrame *frame, struct error *error)
{
	if (!library_load(&filters_library, error))
		return NULL;

	struct deinterlacer *deinterlacer = memory_create(1, sizeof *deinterlacer);

	*deinterlacer = (struct deinterlacer){.graph = ffmpeg_need(filters.avfilter_graph_alloc()),
					      .width = frame->width,
					      .height = frame->height,
					      .format = frame->format};
	if (build_graph(deinterlacer))
		return deinterlacer;
	deinterlacer_destroy(deinterlacer);
	error_describe(error, "cannot be deinterlaced; " FILM_REMEDY);
	return NULL;
}

void deinterlacer_destroy(struct deinterlacer *deinterlacer)
{
	if (deinterlacer)
		filters.avfilter_graph_free(&deinterlacer->graph);
	free(deinterlacer);
}

bool deinterlacer_suits(const struct deinterlacer *deinterlacer, const AVFrame *frame)
{
	return deinterlacer->width == frame->width && deinterlacer->height == frame->height &&
	       deinterlacer->format == frame->format;
}

void deinterlacer_put(struct deinterlacer *deinterlacer, AVFrame *frame)
{
	if (filters.av_buffersrc_add_frame(deinterlacer->source, frame) < 0 && frame)
		av.av_frame_unref(frame);
}

bool deinterlacer_take(struct deinterlacer *deinterlacer, AVFrame *frame)
{
	if (filters.av_buffersink_get_frame(deinterlacer->sink, frame) < 0)
		return false;
	frame->pts =
		av.av_rescale_q(frame->pts, filters.av_buffersink_get_time_base(deinterlacer->sink),
				AV_TIME_BASE_Q);
	return true;
}
