#include "base/memory.h"
#include "media/track_output.h"

/* How long the clock waits for the first sound. A film's decoder is already running, and visitors
 * would see its picture stand still. After that the sound joins in wherever the clock has got to.
 */
enum { FILM_WAIT_MS = 700, RECORDING_WAIT_MS = 3000 };

/* After a shorter hitch of the card the clock waits for the sound, and after a longer one the sound
 * jumps to the clock. */
enum { LONGEST_HITCH_MS = 250 };

struct track_clock {
	moment position, time; /* it runs through this point */
	moment least;          /* the last position that was given out or set */
	bool runs;
	unsigned changes; /* counts plays, pauses and seeks */
};

struct track {
	gatomicrefcount references;
	struct recording *recording; /* NULL for a clock alone */
	moment wait;

	GMutex lock;
	struct track_clock clock;
	bool is_heard, is_destroyed;

	/* Used only by the audio thread. */
	bool sounds;
	int64_t next; /* frame, while it sounds */
	unsigned changes_seen;
};

#define LOCK(track) \
	g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&(track)->lock)

struct track *track_create(const struct track_spec *spec)
{
	struct track *track = memory_create(1, sizeof *track);

	g_atomic_ref_count_init(&track->references);
	g_mutex_init(&track->lock);
	track->wait = millis(spec->child ? FILM_WAIT_MS : RECORDING_WAIT_MS);
	if (spec->path)
		track->recording = recording_open(&(struct recording_spec){
			.path = spec->path, .child = spec->child, .loop = spec->loop});
	return track;
}

static void release(struct track *track)
{
	if (!g_atomic_ref_count_dec(&track->references))
		return;
	recording_close(track->recording);
	g_mutex_clear(&track->lock);
	free(track);
}

void track_destroy(struct track *track)
{
	if (!track)
		return;
	g_mutex_lock(&track->lock);
	track->is_destroyed = true;
	track->clock.runs = false;
	g_mutex_unlock(&track->lock);
	release(track);
}

static moment clock_read(const struct track_clock *clock, moment now)
{
	return clock->runs ? moment_later(clock->position + now - clock->time, clock->least)
			   : clock->least;
}

static void restart(struct track *track, moment position, bool runs, moment now)
{
	track->clock = (struct track_clock){.position = position,
					    .time = now + (track->is_heard ? track->wait : 0),
					    .least = position,
					    .runs = runs,
					    .changes = track->clock.changes + 1};
}

void track_play(struct track *track, moment now)
{
	LOCK(track);

	if (!track->clock.runs)
		restart(track, track->clock.least, true, now);
}

void track_pause(struct track *track, moment now)
{
	LOCK(track);

	restart(track, clock_read(&track->clock, now), false, now);
}

void track_seek(struct track *track, moment position, moment now)
{
	LOCK(track);

	restart(track, moment_later(position, 0), track->clock.runs, now);
}

bool track_is_playing(struct track *track)
{
	LOCK(track);

	return track->clock.runs;
}

bool track_has_failed(struct track *track)
{
	return track->recording && recording_has_failed(track->recording);
}

moment track_position(struct track *track, moment now)
{
	LOCK(track);

	return track->clock.least = clock_read(&track->clock, now);
}

bool track_attach(struct track *track)
{
	LOCK(track);

	if (!track->recording)
		return false;
	g_atomic_ref_count_inc(&track->references);
	track->is_heard = true;
	return true;
}

void track_detach(struct track *track)
{
	g_mutex_lock(&track->lock);
	track->is_heard = false;
	g_mutex_unlock(&track->lock);
	release(track);
}

void track_go_unheard(struct track *track, moment now)
{
	LOCK(track);

	track->clock.position = clock_read(&track->clock, now);
	track->clock.time = now;
	track->is_heard = track->sounds = false;
}

bool track_is_destroyed(struct track *track)
{
	LOCK(track);

	return track->is_destroyed;
}

static struct track_clock copy_clock(struct track *track)
{
	LOCK(track);

	track->is_heard = true;
	return track->clock;
}

static void set_clock(struct track *track, int64_t frame, moment heard_at)
{
	LOCK(track);

	if (track->clock.changes != track->changes_seen)
		return;
	track->clock.position = sound_time(frame);
	track->clock.time = heard_at;
}

static void fade(struct sound_frame *frames, int count, bool is_in)
{
	for (int i = 0; i < count; i++) {
		float gain = (float)(is_in ? i : count - i) / (float)count;

		frames[i].left *= gain;
		frames[i].right *= gain;
	}
}

static enum recording_state fade_out(struct track *track, struct sound_frame *frames, int count)
{
	track->sounds = false;
	if (recording_read(track->recording, track->next, frames, count, 0) != RECORDING_READY)
		return RECORDING_LATE;
	fade(frames, count, false);
	return RECORDING_READY;
}

enum recording_state track_render(struct track *track, moment heard_at, struct sound_frame *frames,
				  int count, moment patience)
{
	struct track_clock clock = copy_clock(track);
	moment due = clock_read(&clock, heard_at);
	bool sounded = track->sounds;

	if (sounded && (!clock.runs || clock.changes != track->changes_seen ||
			due - sound_time(track->next) > millis(LONGEST_HITCH_MS)))
		return fade_out(track, frames, count);
	if (!sounded && track_is_destroyed(track))
		return RECORDING_ENDED;

	/* While it is paused, this reads ahead from where it will go on. */
	int64_t frame = sounded ? track->next : sound_frames(due);
	enum recording_state state =
		recording_read(track->recording, frame, frames, count, sounded ? patience : 0);

	track->changes_seen = clock.changes;
	track->sounds = clock.runs && state != RECORDING_LATE;
	if (!track->sounds)
		return RECORDING_LATE;
	set_clock(track, frame, heard_at);
	track->next = frame + count;
	if (state == RECORDING_ENDED)
		return RECORDING_LATE;
	if (!sounded && frame)
		fade(frames, count, true);
	return RECORDING_READY;
}
