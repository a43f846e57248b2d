#include "check/trial_playables.h"

#include "media/film.h"
#include "media/sound.h"

#include <sys/stat.h>

struct playables_pass {
	const struct playables_observer *observer;
	int64_t total, done, current; /* in bytes */
};

static int64_t bytes_of(const struct playable *playable)
{
	struct stat file;

	return stat(playable->path, &file) == 0 ? file.st_size : 0;
}

/* A film that is also some section's `sound` has to be sound in both ways. */
static GPtrArray *list_distinct(const GArray *playables)
{
	g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	GPtrArray *distinct = g_ptr_array_new();

	for (guint i = 0; i < playables->len; i++) {
		struct playable *playable = &g_array_index(playables, struct playable, i);

		if (g_hash_table_add(seen,
				     g_strdup_printf("%d%s", playable->medium, playable->path)))
			g_ptr_array_add(distinct, playable);
	}
	return distinct;
}

int64_t playables_total_bytes(const GArray *playables)
{
	g_autoptr(GPtrArray) distinct = list_distinct(playables);
	int64_t total = 0;

	for (guint i = 0; i < distinct->len; i++)
		total += bytes_of(distinct->pdata[i]);
	return total;
}

static void report(void *data, double share)
{
	const struct playables_pass *pass = data;

	pass->observer->progress(pass->observer->data,
				 ((double)pass->done + share * (double)pass->current) /
					 (double)MAX(pass->total, 1));
}

/* Where the player's own probe fails too, its words are taken, so that the fault is told once. */
static bool verify_recording(const char *path, struct error *error)
{
	if (sound_verify(path, error))
		return true;
	film_probe(path, &(struct film_info){0}, error);
	return false;
}

static bool verify(const struct playable *playable, struct playables_pass *pass,
		   struct error *error)
{
	if (playable->medium == MEDIUM_RECORDING)
		return verify_recording(playable->path, error);
	if (!film_verify(playable->path, report, pass, error))
		return false;
	if (!playable->is_silent)
		soundtrack_prepare(playable->path);
	return true;
}

void playables_verify(const GArray *playables, const struct playables_observer *observer)
{
	g_autoptr(GPtrArray) distinct = list_distinct(playables);
	struct playables_pass pass = {.observer = observer,
				      .total = playables_total_bytes(playables)};

	for (guint i = 0; i < distinct->len; i++) {
		const struct playable *playable = distinct->pdata[i];
		struct error error;

		pass.current = bytes_of(playable);
		observer->begin(observer->data, playable);
		if (!verify(playable, &pass, &error)) {
			error_locate(&error, "%s", playable->shown);
			error.source = playable->source;
			observer->fail(observer->data, &error);
		}
		report(&pass, 1);
		pass.done += pass.current;
	}
}
