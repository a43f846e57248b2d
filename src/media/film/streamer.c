#include "media/film/streamer.h"

#include "base/jobs.h"
#include "media/film/description.h"
#include "media/film/frame_converter.h"
#include "media/film/video.h"

#include <glib.h>

enum {
	MAX_THREADS = 4,
	ROUGH_SEEK_MS = 60, /* of decoding, after which a rough seek shows where it has got to */
	LATE_MS = 100,      /* behind the kiosk, from which frames are left out */
	LOST_MS = 500,      /* behind it, from which it is worth jumping to a key frame */
	UNEVEN_MS = 500,    /* the longest that a frame is expected to show for */
};

/* A decoder may give one buffer again, for a frame in which nothing changes. */
struct lent_frame {
	int buffer;
	AVFrame *frame;
};

struct streamer {
	struct film_session *session;
	struct error *error;
	struct frame_pool *pool;
	struct video *video;
	struct frame_converter *converter;
	struct frame_conversion conversion;
	GQueue lent; /* struct lent_frame: those that the kiosk holds */

	int serial;
	moment length;  /* 0 until it is measured */
	moment round;   /* the position at which this round of a loop began */
	moment decoded; /* the position of the last frame read, or NEVER if none since a seek */
	moment sent;    /* the same for the last one sent */
	moment shown;   /* the kiosk's position, when it last spoke */
	bool has_ended;

	/* The frame for a seek's target is the last one before it, which only the next one shows.
	 */
	bool is_seeking;
	moment target, deadline;
	AVFrame *candidate;
	AVFrame *ready; /* decoded, and waiting for the kiosk to have room */
};

static bool is_filled(const AVFrame *frame)
{
	return frame->buf[0];
}

static void replace(AVFrame *frame, AVFrame *contents)
{
	av.av_frame_unref(frame);
	av.av_frame_move_ref(frame, contents);
}

static bool lend(struct streamer *streamer, AVFrame *frame)
{
	struct film_answer answer = {.serial = streamer->serial,
				     .position = streamer->sent = frame->pts,
				     .uses_hardware = video_uses_hardware(streamer->video)};

	if (!frame_converter_apply(streamer->converter, &streamer->conversion, frame,
				   streamer->error))
		return false;
	frame_pool_send(streamer->pool, frame, &answer, streamer->session->socket);

	struct lent_frame lent = {answer.buffer, ffmpeg_need(av.av_frame_alloc())};

	av.av_frame_move_ref(lent.frame, frame);
	g_queue_push_tail(&streamer->lent, g_memdup2(&lent, sizeof lent));
	return true;
}

static void lent_frame_destroy(void *lent)
{
	av.av_frame_free(&((struct lent_frame *)lent)->frame);
	g_free(lent);
}

static void take_back(struct streamer *streamer, int buffer)
{
	for (GList *link = streamer->lent.head; link; link = link->next) {
		if (((struct lent_frame *)link->data)->buffer == buffer) {
			lent_frame_destroy(link->data);
			g_queue_delete_link(&streamer->lent, link);
			return;
		}
	}
}

static bool measure(struct streamer *streamer)
{
	return streamer->length ||
	       description_measure(streamer->session->demuxer, &streamer->length, streamer->error);
}

/* Whether decoding on from where it is gets there no later than a key frame would. */
static bool is_on_the_way(const struct streamer *streamer, moment target)
{
	if (streamer->decoded == NEVER || streamer->has_ended || target <= streamer->decoded ||
	    (streamer->length && target >= streamer->round + streamer->length))
		return false;

	moment key = video_key_before(streamer->video, target - streamer->round);

	return key == NEVER ? target - streamer->decoded < millis(LOST_MS)
			    : streamer->round + key <= streamer->decoded;
}

static bool jump(struct streamer *streamer, moment target)
{
	if (streamer->session->request.loops && target > 0 && !measure(streamer))
		return false;
	streamer->round = streamer->session->request.loops && target > 0
				  ? target - target % streamer->length
				  : 0;
	video_seek(streamer->video, target - streamer->round);
	av.av_frame_unref(streamer->ready);
	av.av_frame_unref(streamer->candidate);
	streamer->decoded = NEVER;
	streamer->has_ended = false;
	return true;
}

static bool begin_seek(struct streamer *streamer, const struct film_request *request)
{
	if (is_filled(streamer->ready))
		replace(streamer->candidate, streamer->ready);

	/* With no candidate, the frame that is shown may be one later than the target's own. */
	bool may_go_on = is_filled(streamer->candidate) || !streamer->session->request.is_exact;

	streamer->serial = request->serial;
	streamer->target = streamer->shown = request->position;
	streamer->deadline = request->is_rough ? clock_monotonic() + millis(ROUGH_SEEK_MS) : NEVER;
	streamer->is_seeking = true;
	streamer->sent = NEVER;
	if (!(may_go_on && is_on_the_way(streamer, streamer->target)) &&
	    !jump(streamer, streamer->target))
		return false;

	/* The frame that shows at the target began some time before it. */
	moment margin = streamer->session->request.is_exact
				? millis(UNEVEN_MS)
				: 2 * description_frame_time(streamer->session->demuxer);

	video_hurry(streamer->video, streamer->target - streamer->round - margin);
	return true;
}

static bool end_seek(struct streamer *streamer)
{
	streamer->is_seeking = false;
	return lend(streamer, streamer->candidate);
}

static bool go_on_seeking(struct streamer *streamer)
{
	moment position = streamer->ready->pts;

	if (position > streamer->target + FILM_TIME_SLACK && is_filled(streamer->candidate))
		return end_seek(streamer);
	replace(streamer->candidate, streamer->ready);
	return (position < streamer->target && clock_monotonic() < streamer->deadline) ||
	       end_seek(streamer);
}

static bool reach_end(struct streamer *streamer)
{
	if (streamer->decoded == NEVER)
		return error_set(streamer->error,
				 "its picture is damaged; copy or export it again");
	if (streamer->is_seeking && !is_filled(streamer->candidate))
		return jump(streamer, streamer->target);
	if (!measure(streamer) || (streamer->is_seeking && !end_seek(streamer)))
		return false;

	/* Frames whose times had to be guessed may run on past the last packet's. */
	if (streamer->decoded >= streamer->round + streamer->length)
		streamer->length = streamer->decoded - streamer->round +
				   description_frame_time(streamer->session->demuxer);

	moment end = streamer->round + streamer->length;

	if (streamer->session->request.loops)
		return jump(streamer, end);
	streamer->has_ended = true;
	session_answer(streamer->session->socket, (struct film_answer){.kind = FILM_ANSWER_END,
								       .serial = streamer->serial,
								       .position = end});
	return true;
}

/* A board that is too slow first leaves out the frames on which no other depends. If it still falls
 * behind, it jumps to a key frame. Just after a rough seek it is behind by design. */
static bool catch_up(struct streamer *streamer)
{
	moment lag = streamer->decoded == NEVER ? 0 : streamer->shown - streamer->decoded;

	if (streamer->session->request.is_exact || streamer->is_seeking || lag < millis(LATE_MS))
		return true;
	if (lag > millis(LOST_MS) && streamer->shown > streamer->target + millis(LOST_MS) &&
	    !is_on_the_way(streamer, streamer->shown)) {
		streamer->target = streamer->shown;
		if (!jump(streamer, streamer->shown))
			return false;
	}
	video_hurry(streamer->video, streamer->shown - streamer->round + lag);
	return true;
}

static bool decode_next(struct streamer *streamer)
{
	if (!catch_up(streamer))
		return false;

	enum video_result result = video_read(streamer->video, streamer->ready, streamer->error);

	if (result != VIDEO_FRAME)
		return result == VIDEO_END && reach_end(streamer);
	streamer->decoded = streamer->ready->pts += streamer->round;
	if (streamer->is_seeking)
		return go_on_seeking(streamer);
	if (streamer->decoded <= streamer->sent)
		av.av_frame_unref(streamer->ready);
	return true;
}

static bool is_idle(const struct streamer *streamer)
{
	return streamer->has_ended ||
	       (is_filled(streamer->ready) && streamer->lent.length >= FILM_MAX_LENT);
}

static bool obey(struct streamer *streamer, const struct film_request *request)
{
	if (request->kind == FILM_SEEK)
		return begin_seek(streamer, request);
	if (request->kind == FILM_RELEASE) {
		take_back(streamer, request->buffer);
		streamer->shown = request->position;
	}
	return true;
}

static bool work(struct streamer *streamer)
{
	if (is_filled(streamer->ready))
		return lend(streamer, streamer->ready);
	if (streamer->is_seeking)
		session_report(streamer->session, 0);
	return decode_next(streamer);
}

static bool run(struct streamer *streamer)
{
	for (bool is_well = begin_seek(streamer, &streamer->session->request); is_well;) {
		struct film_request request;
		int file;

		if (session_receive(streamer->session->socket, is_idle(streamer), &request, &file))
			is_well = obey(streamer, &request);
		else if (is_idle(streamer))
			return true;
		else
			is_well = work(streamer);
	}
	return false;
}

static void streamer_finish(struct streamer *streamer)
{
	g_queue_clear_full(&streamer->lent, lent_frame_destroy);
	av.av_frame_free(&streamer->candidate);
	av.av_frame_free(&streamer->ready);
	frame_converter_destroy(streamer->converter);
	video_close(streamer->video);
	frame_pool_destroy(streamer->pool);
}

bool streamer_play(struct film_session *session, struct error *error)
{
	const struct film_request *request = &session->request;
	struct video_options options = {.threads = int_min(jobs_core_count(), MAX_THREADS),
					.may_use_hardware = !request->avoids_hardware};
	struct streamer streamer = {.session = session,
				    .error = error,
				    .pool = frame_pool_create(),
				    .candidate = ffmpeg_need(av.av_frame_alloc()),
				    .ready = ffmpeg_need(av.av_frame_alloc()),
				    .decoded = NEVER};

	streamer.converter = frame_converter_create(streamer.pool);
	streamer.video = video_open(session->demuxer, streamer.pool, options, error);
	if (streamer.video)
		streamer.conversion = (struct frame_conversion){
			.turn = plane_turn_further(description_turn(session->demuxer),
						   request->turn),
			.size = request->size};

	bool played = streamer.video && run(&streamer);

	streamer_finish(&streamer);
	return played;
}
