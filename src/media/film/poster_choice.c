#include "media/film/poster_choice.h"

#include "base/memory.h"
#include "media/film/description.h"
#include "media/film/frame_converter.h"
#include "media/film/video.h"

enum { SAMPLE_SIDE = 64, TONES = 64, MAX_FRAMES_PAST_KEY = 120 };

/* Places to look, in percent of the length. An earlier one wins unless a later is clearly richer.
 */
static const int PLACES[] = {30, 50, 15, 70, 85};
static const double CLEARLY_RICHER = 0.3, RICH_ENOUGH = 5, ACCEPTABLE = 3.5; /* bits */

struct poster_search {
	struct film_session *session;
	struct error *error;
	struct frame_pool *pool;
	struct video *video;
	struct frame_converter *converter;
	AVFrame *best, *candidate, *scratch;
	double richness; /* of the best */
};

/* The entropy of its tones. Black and a title have one or two, and a fade has only the dark ones.
 */
static double richness_of(const AVFrame *sample)
{
	int counts[TONES] = {0};
	double bits = 0;

	for (int y = 0; y < SAMPLE_SIDE; y++)
		for (int x = 0; x < SAMPLE_SIDE; x++)
			counts[sample->data[0][y * sample->linesize[0] + x] * TONES / 256]++;
	for (int i = 0; i < TONES; i++) {
		double share = counts[i] / (double)(SAMPLE_SIDE * SAMPLE_SIDE);

		bits -= counts[i] ? share * log2(share) : 0;
	}
	return bits;
}

static bool judge(struct poster_search *search)
{
	struct frame_conversion small = {.size = {SAMPLE_SIDE, SAMPLE_SIDE}, .has_own_size = true};

	if (av.av_frame_ref(search->scratch, search->candidate) < 0)
		return ffmpeg_lack_memory(search->error);
	if (!frame_converter_apply(search->converter, &small, search->scratch, search->error))
		return false;

	double richness = richness_of(search->scratch);

	av.av_frame_unref(search->scratch);
	if (!search->best->buf[0] || richness > search->richness + CLEARLY_RICHER) {
		av.av_frame_unref(search->best);
		av.av_frame_move_ref(search->best, search->candidate);
		search->richness = richness;
	}
	av.av_frame_unref(search->candidate);
	return true;
}

/* Judges the frame at `position`, or the last that so many frames from a key frame reach. */
static bool try_place(struct poster_search *search, moment position, int frames)
{
	video_seek(search->video, position);
	video_hurry(search->video, position);
	for (int i = 0; i <= frames && !(i && search->candidate->pts >= position); i++) {
		enum video_result result =
			video_read(search->video, search->scratch, search->error);

		if (result == VIDEO_FAILED)
			return false;
		if (result == VIDEO_END)
			break;
		av.av_frame_unref(search->candidate);
		av.av_frame_move_ref(search->candidate, search->scratch);
		session_report(search->session, 0);
	}
	return !search->candidate->buf[0] || judge(search);
}

static bool try_places(struct poster_search *search, moment length, int frames)
{
	for (int i = 0; i < COUNT_OF(PLACES) && search->richness < RICH_ENOUGH; i++)
		if (!try_place(search, length * PLACES[i] / 100, frames))
			return false;
	return true;
}

/* Key frames are quick to reach, but a short film may have only its first, which is often dim. */
static bool choose(struct poster_search *search)
{
	moment length;

	if (!description_measure(search->session->demuxer, &length, search->error) ||
	    !try_places(search, length, 0))
		return false;
	if ((search->richness < ACCEPTABLE || search->best->pts < length / 10) &&
	    !try_places(search, length, MAX_FRAMES_PAST_KEY))
		return false;
	return search->best->buf[0] ||
	       error_set(search->error, "its picture is damaged; copy or export it again");
}

static bool send_best(struct poster_search *search)
{
	struct frame_conversion conversion = {.turn = description_turn(search->session->demuxer),
					      .size = search->session->request.size,
					      .has_own_size = true};

	if (!frame_converter_apply(search->converter, &conversion, search->best, search->error))
		return false;
	frame_pool_send(search->pool, search->best, &(struct film_answer){0},
			search->session->socket);
	return true;
}

bool poster_choice_send(struct film_session *session, struct error *error)
{
	struct poster_search search = {.session = session,
				       .error = error,
				       .pool = frame_pool_create(),
				       .best = ffmpeg_need(av.av_frame_alloc()),
				       .candidate = ffmpeg_need(av.av_frame_alloc()),
				       .scratch = ffmpeg_need(av.av_frame_alloc())};

	search.converter = frame_converter_create(search.pool);
	search.video = video_open(session->demuxer, search.pool,
				  (struct video_options){.threads = 1}, error);

	bool sent = search.video && choose(&search) && send_best(&search);

	av.av_frame_free(&search.best);
	av.av_frame_free(&search.candidate);
	av.av_frame_free(&search.scratch);
	frame_converter_destroy(search.converter);
	video_close(search.video);
	frame_pool_destroy(search.pool);
	return sent;
}
