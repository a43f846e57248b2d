#include "media/recording.h"

#include "base/jobs.h"
#include "base/log.h"
#include "base/memory.h"
#include "media/sound/ambience.h"

/* In frames. What lies behind is kept for a pause, which goes back to what was last heard. */
enum { STEP = SOUND_RATE / 10, RING = 20 * STEP, AHEAD = 15 * STEP };

struct recording {
	struct recording_spec spec;

	/* Used only by the thread, once it has started. */
	struct sound_source *source;
	struct ambience *ambience;
	bool is_studied;
	struct sound_frame step[STEP];

	GMutex lock;
	GCond changed;
	bool has_thread, is_closed, has_failed;
	int64_t wanted;
	int64_t start, end; /* of what the ring holds */
	int64_t length;     /* NEVER until the end is met */
	struct sound_frame ring[RING];
};

static void release(struct recording *recording)
{
	ambience_destroy(recording->ambience);
	sound_source_close(recording->source);
	g_bytes_unref(recording->spec.speech.samples);
	g_free((char *)recording->spec.path);
	g_mutex_clear(&recording->lock);
	g_cond_clear(&recording->changed);
	free(recording);
}

struct recording *recording_open(const struct recording_spec *spec)
{
	struct recording *recording = memory_create(1, sizeof *recording);

	recording->spec = *spec;
	recording->spec.path = g_strdup(spec->path);
	recording->length = NEVER;
	g_mutex_init(&recording->lock);
	g_cond_init(&recording->changed);
	if (spec->speech.samples)
		g_bytes_ref(spec->speech.samples);
	if (spec->child) {
		recording->source = sound_source_open(spec->path, spec->child, &(struct error){0});
		recording->length = recording->source ? NEVER : 0;
	}
	return recording;
}

void recording_close(struct recording *recording)
{
	if (!recording)
		return;
	g_mutex_lock(&recording->lock);

	bool has_thread = recording->has_thread;

	recording->is_closed = true;
	g_cond_broadcast(&recording->changed);
	g_mutex_unlock(&recording->lock);
	if (!has_thread)
		release(recording);
}

static bool study(struct recording *recording, struct error *error)
{
	if (!recording->source)
		recording->source = sound_source_open(recording->spec.path, NULL, error);
	if (!recording->source || !sound_source_study(recording->source, MEASURED_EXCERPTS, error))
		return false;
	if (recording->spec.is_ambience)
		recording->ambience = ambience_create(recording->source);
	recording->is_studied = true;
	return true;
}

/* Each round's start comes from its time, since a round is seldom a whole number of frames. */
static int read_round(struct recording *recording, int64_t position, struct error *error)
{
	moment loop = recording->spec.loop;
	int64_t round = sound_time(position) / loop;

	while (sound_frames((round + 1) * loop) <= position)
		round++;

	int count = (int)MIN(STEP, sound_frames((round + 1) * loop) - position);

	memset(recording->step, 0, sizeof recording->step);
	return sound_source_read(recording->source, position - sound_frames(round * loop),
				 recording->step, count, error) < 0
		       ? -1
		       : count;
}

/* Returns how many frames it put in `step`: 0 at the end, or -1. */
static int read_step(struct recording *recording, int64_t position, struct error *error)
{
	if (recording->spec.speech.samples)
		return speech_read(&recording->spec.speech, position, recording->step, STEP);
	if (!recording->is_studied && !study(recording, error))
		return -1;
	if (recording->ambience)
		return ambience_read(recording->ambience, recording->step, STEP, error) ? STEP : -1;
	if (recording->spec.loop)
		return read_round(recording, position, error);
	return sound_source_read(recording->source, position, recording->step, STEP, error);
}

static void keep_step(struct recording *recording, int count)
{
	int at = (int)(recording->end % RING);
	int before_wrap = MIN(count, RING - at);

	memcpy(recording->ring + at, recording->step,
	       (size_t)before_wrap * sizeof *recording->step);
	memcpy(recording->ring, recording->step + before_wrap,
	       (size_t)(count - before_wrap) * sizeof *recording->step);
	recording->end += count;
	recording->start = MAX(recording->start, recording->end - RING);
	if (!count)
		recording->length = recording->end;
}

static bool has_room(const struct recording *recording)
{
	return recording->end < MIN(recording->wanted + AHEAD, recording->length);
}

/* Called with the lock, which it lets go while it reads. */
static void fill(struct recording *recording)
{
	int64_t position = recording->end;
	struct error error;

	g_mutex_unlock(&recording->lock);

	int count = read_step(recording, position, &error);

	/* A film's child also stops when the film is closed, and the player reports its faults. */
	if (count < 0 && !recording->spec.child)
		log_line("%s: %s", recording->spec.path, error.message);
	g_mutex_lock(&recording->lock);
	recording->has_failed |= count < 0;
	if (count < 0)
		recording->length = 0;
	else if (position == recording->end)
		keep_step(recording, count);
	g_cond_broadcast(&recording->changed);
}

static void *read_ahead(void *data)
{
	struct recording *recording = data;

	g_mutex_lock(&recording->lock);
	while (!recording->is_closed) {
		if (has_room(recording))
			fill(recording);
		else
			g_cond_wait(&recording->changed, &recording->lock);
	}
	g_mutex_unlock(&recording->lock);
	release(recording);
	return NULL;
}

bool recording_has_failed(struct recording *recording)
{
	g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&recording->lock);

	return recording->has_failed;
}

static void want(struct recording *recording, int64_t position)
{
	pthread_t thread;

	if (position < recording->start || position > recording->end + AHEAD)
		recording->start = recording->end = position;
	recording->wanted = position;
	if (!has_room(recording))
		return;
	if (recording->has_thread)
		g_cond_broadcast(&recording->changed);
	else if ((recording->has_thread = jobs_start_thread(&thread, read_ahead, recording)))
		pthread_detach(thread);
	else
		recording->length = 0;
}

static enum recording_state state_of(const struct recording *recording, int64_t position, int count)
{
	if (position >= recording->length)
		return RECORDING_ENDED;
	return recording->end >= MIN(position + count, recording->length) ? RECORDING_READY
									  : RECORDING_LATE;
}

enum recording_state recording_read(struct recording *recording, int64_t position,
				    struct sound_frame *frames, int count, moment patience)
{
	gint64 deadline = g_get_monotonic_time() + patience;

	g_mutex_lock(&recording->lock);
	want(recording, position);
	while (state_of(recording, position, count) == RECORDING_LATE && patience > 0 &&
	       g_cond_wait_until(&recording->changed, &recording->lock, deadline))
		continue;

	enum recording_state state = state_of(recording, position, count);
	int held = (int)MIN(recording->end - position, count);
	int first = (int)(position % RING);

	for (int i = 0; state == RECORDING_READY && i < count; i++)
		frames[i] =
			i < held ? recording->ring[(first + i) % RING] : (struct sound_frame){0};
	g_mutex_unlock(&recording->lock);
	return state;
}
