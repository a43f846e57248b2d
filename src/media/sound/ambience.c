#include "media/sound/ambience.h"

#include "base/memory.h"

#include <glib.h>
#include <math.h>

/* In frames. */
enum {
	LONGEST_JOIN = SOUND_RATE / 2,
	MOST_SHIFT = SOUND_RATE / 40, /* a period of the lowest hum */
	COMPARED = SOUND_RATE / 20,
};

/* It plays from `overlap + shift` to `overlap` before the end, and then the join. */
struct ambience {
	struct sound_source *source;
	int overlap, most_shift;
	int shift;                       /* of the start against the end, to bring them in phase */
	struct sound_frame *head, *join; /* NULL until they are reached */
	int64_t position, join_at;
};

struct ambience *ambience_create(struct sound_source *source)
{
	struct ambience *ambience = memory_create(1, sizeof *ambience);
	int64_t length = MAX(sound_source_length(source), 4);

	ambience->source = source;
	ambience->overlap = (int)MIN(length / 4, LONGEST_JOIN);
	ambience->most_shift = MIN(ambience->overlap, MOST_SHIFT);
	ambience->join_at = length - ambience->overlap;
	ambience->position = ambience->overlap + ambience->most_shift;
	return ambience;
}

void ambience_destroy(struct ambience *ambience)
{
	if (!ambience)
		return;
	free(ambience->head);
	free(ambience->join);
	free(ambience);
}

static bool read_padded(const struct ambience *ambience, int64_t position,
			struct sound_frame *frames, int count, struct error *error)
{
	memset(frames, 0, (size_t)count * sizeof *frames);
	return sound_source_read(ambience->source, position, frames, count, error) >= 0;
}

static float product(const struct sound_frame *a, const struct sound_frame *b, int count)
{
	float sum = 0;

	for (int i = 0; i < count; i++)
		sum += a[i].left * b[i].left + a[i].right * b[i].right;
	return sum;
}

/* An engine's hum would cancel itself if it met itself out of phase. */
static int best_shift(const struct ambience *ambience)
{
	int count = MIN(ambience->overlap, COMPARED);
	int middle = (ambience->overlap - count) / 2;
	float most = 0;
	int best = 0;

	for (int shift = 0; shift < ambience->most_shift; shift++) {
		float match =
			product(ambience->join + middle, ambience->head + middle + shift, count);

		if (match > most) {
			most = match;
			best = shift;
		}
	}
	return best;
}

/* Keeps the power even: unrelated sounds add by their squares, and like ones by their levels. */
static void cross_fade(struct sound_frame *tail, const struct sound_frame *head, int count)
{
	float powers = sqrtf(product(tail, tail, count) * product(head, head, count));
	float likeness = powers > 0 ? fmaxf(product(tail, head, count) / powers, 0) : 0;

	for (int i = 0; i < count; i++) {
		float in = (float)i / (float)count;
		float out = 1 - in;
		float gain = 1 / sqrtf(in * in + out * out + 2 * in * out * likeness);

		tail[i].left = (tail[i].left * out + head[i].left * in) * gain;
		tail[i].right = (tail[i].right * out + head[i].right * in) * gain;
	}
}

static bool read_head(struct ambience *ambience, struct error *error)
{
	int count = ambience->overlap + ambience->most_shift;

	ambience->head = memory_create((size_t)count, sizeof *ambience->head);
	return read_padded(ambience, 0, ambience->head, count, error);
}

/* The end is read in its turn, since not every format seeks to the very sample. */
static bool make_join(struct ambience *ambience, struct error *error)
{
	ambience->join = memory_create((size_t)ambience->overlap, sizeof *ambience->join);
	if (!read_padded(ambience, ambience->join_at, ambience->join, ambience->overlap, error))
		return false;
	ambience->shift = best_shift(ambience);
	cross_fade(ambience->join, ambience->head + ambience->shift, ambience->overlap);
	return true;
}

/* Returns how many frames it gave, or -1. */
static int read_some(struct ambience *ambience, struct sound_frame *frames, int count,
		     struct error *error)
{
	int64_t into_join = ambience->position - ambience->join_at;

	count = (int)MIN(count, into_join < 0 ? -into_join : ambience->overlap - into_join);
	if (into_join < 0)
		return read_padded(ambience, ambience->position, frames, count, error) ? count : -1;
	if (!ambience->join && !make_join(ambience, error))
		return -1;
	memcpy(frames, ambience->join + into_join, (size_t)count * sizeof *frames);
	return count;
}

bool ambience_read(struct ambience *ambience, struct sound_frame *frames, int count,
		   struct error *error)
{
	if (!ambience->head && !read_head(ambience, error))
		return false;
	for (int given = 0, got; given < count; given += got) {
		got = read_some(ambience, frames + given, count - given, error);
		if (got < 0)
			return false;
		ambience->position += got;
		if (ambience->position == ambience->join_at + ambience->overlap)
			ambience->position = ambience->overlap + ambience->shift;
	}
	return true;
}
