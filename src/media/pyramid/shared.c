#include "media/pyramid/shared.h"

#include "base/budget.h"
#include "base/jobs.h"
#include "media/orientation.h"
#include "media/pyramid/folder.h"
#include "media/pyramid/maker.h"

enum {
	WAIT_MS = 20,
	MAX_REPAIRS = 2, /* a disk that goes on losing data is not worn further */
	/* A temporary file is lost when it is closed, so the latest stay open though nobody uses
	 * them: a few whatever their size, and more while they are small. */
	FEWEST_IDLE = 4,
	MOST_IDLE = 256,
	MAX_IDLE_BYTES = 256 << 20,
};

struct shared_pyramid {
	struct cache_key key;
	struct picture_source source;
	struct picture_member member;
	struct pyramid_file *_Atomic file;

	/* Under the lock. */
	int users;
	bool is_busy, is_temporary;
	double done;
	GSList *damaged_files; /* other threads may still be reading them */
};

static GMutex lock;
static GCond changed;
static GQueue all; /* the most recently opened first */
/* By key, the length at which a file outgrew the disk. The attract loop asks for a picture again on
 * every round, and filling the disk each time would wear a card out. */
static GHashTable *outgrown;

bool shared_pyramid_key_for(const struct picture_source *source, struct cache_key *key,
			    struct error *error)
{
	struct reader reader;

	if (!reader_open(&reader, source, error))
		return false;
	*key = cache_key_for(&reader, source->member ? source->member->name : NULL,
			     &(struct picture_request){0});
	reader_close(&reader);
	return true;
}

static struct shared_pyramid *shared_create(const struct picture_source *source,
					    const struct cache_key *key)
{
	struct shared_pyramid *shared = g_new0(struct shared_pyramid, 1);

	shared->key = *key;
	shared->source.frame = source->frame;
	shared->source.drawn_size = source->drawn_size;
	if (source->member) {
		shared->member = *source->member;
		shared->member.name = g_strdup(source->member->name);
		shared->source.member = &shared->member;
	}
	return shared;
}

static void close_file(void *file)
{
	pyramid_file_close(file);
}

static void shared_destroy(struct shared_pyramid *shared)
{
	g_queue_remove(&all, shared);
	pyramid_file_close(shared->file);
	g_slist_free_full(shared->damaged_files, close_file);
	g_free((char *)shared->source.path);
	g_free((char *)shared->member.name);
	g_free(shared);
}

static struct shared_pyramid *acquire(const struct picture_source *source,
				      const struct cache_key *key)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&lock);
	GList *link = all.head;

	while (link && strcmp(((struct shared_pyramid *)link->data)->key.name, key->name) != 0)
		link = link->next;

	struct shared_pyramid *shared = link ? link->data : shared_create(source, key);

	/* An idle one's picture may have moved, with its folder, since it was made. */
	if (!shared->users++) {
		g_free((char *)shared->source.path);
		shared->source.path = g_strdup(source->path);
	}
	if (link)
		g_queue_delete_link(&all, link);
	g_queue_push_head(&all, shared);
	return shared;
}

static void trim_idle(void)
{
	int64_t bytes = 0;
	int count = 0;

	for (GList *link = all.head, *next; link; link = next) {
		struct shared_pyramid *shared = link->data;

		next = link->next;
		if (shared->users)
			continue;
		bytes += shared->file->length;
		if (++count > MOST_IDLE || (count > FEWEST_IDLE && bytes > MAX_IDLE_BYTES))
			shared_destroy(shared);
	}
}

void shared_pyramid_release(struct shared_pyramid *shared)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&lock);

	if (!--shared->users && !shared->is_temporary)
		shared_destroy(shared);
}

struct pyramid_making {
	struct shared_pyramid *shared;
	const struct pyramid_watcher *watcher;
	struct pyramid_file *file;
	bool is_temporary;
};

static void tell(const struct pyramid_watcher *watcher, double done)
{
	if (watcher)
		watcher->progress(watcher->data, done);
}

static void share_progress(void *data, double done)
{
	struct pyramid_making *making = data;

	g_mutex_lock(&lock);
	making->shared->done = done;
	g_mutex_unlock(&lock);
	tell(making->watcher, done);
}

static bool may_fit(const struct pyramid_file *file, const struct cache_key *key,
		    struct error *error)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&lock);
	const int64_t *length = outgrown ? g_hash_table_lookup(outgrown, key->name) : NULL;

	return !length || pyramid_file_expect(file, *length, error);
}

static void note_outgrown(const struct cache_key *key, int64_t length)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&lock);

	if (!outgrown)
		outgrown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	g_hash_table_insert(outgrown, g_strdup(key->name), g_memdup2(&length, sizeof length));
}

/* A cancelled job's reads are cut short, which a decoder may mistake for a missing profile. */
static bool write_file(struct pyramid_making *making, struct decoder *decoder,
		       const struct slice_grid *grid)
{
	const struct pyramid_watcher watcher = {.progress = share_progress, .data = making};
	const struct cache_key *key = &making->shared->key;
	struct pyramid_draft draft;

	if (!pyramid_draft_begin(&draft, pyramid_disk_bytes(grid->upright), decoder->error))
		return false;
	making->file =
		pyramid_file_create(draft.descriptor, grid, decoder->layout.alpha != ALPHA_NONE);
	if (may_fit(making->file, key, decoder->error) &&
	    pyramid_make(decoder, making->file, &watcher) && job_is_wanted(decoder->error) &&
	    pyramid_file_complete(making->file, key, decoder->error)) {
		making->is_temporary = !pyramid_draft_publish(&draft, key);
		return true;
	}
	if (making->file->has_outgrown_disk)
		note_outgrown(key, making->file->length);
	pyramid_draft_discard(&draft);
	g_clear_pointer(&making->file, pyramid_file_close);
	return false;
}

static bool make_within_budget(struct pyramid_making *making, struct decoder *decoder)
{
	struct size upright = orientation_size(decoder->size, decoder->orientation);
	struct slice_grid grid;

	slice_grid_init(&grid, upright, decoder->orientation);

	int64_t bytes = pyramid_making_bytes(&grid) +
			decoder_working_bytes(decoder, &(struct picture_request){.size = upright});

	if (!budget_claim(bytes, decoder->error))
		return decoder->error->lacks_memory && decoder_too_large(decoder);

	bool made = write_file(making, decoder, &grid);

	budget_release(bytes);
	return made;
}

static bool make_from(struct pyramid_making *making, struct picture_source source,
		      struct error *error)
{
	g_autoptr(GBytes) unpacked = NULL;
	struct reader reader;
	struct decoder decoder;

	if (source.member) {
		if (!budget_allows(source.member->whole_bytes, error) ||
		    !(unpacked = source.member->unpack(source.path, source.member->name, error)))
			return false;
		source = (struct picture_source){.bytes = g_bytes_get_data(unpacked, NULL),
						 .length = g_bytes_get_size(unpacked)};
	}
	if (!reader_open(&reader, &source, error))
		return false;

	bool made = decoder_open(&decoder, &reader, error) && make_within_budget(making, &decoder);

	decoder_close(&decoder);
	reader_close(&reader);
	return made;
}

/* Waits while another thread is at work on it. True if the file is then still `unwanted`, and the
 * work is this thread's to do. */
static bool take_turn(struct shared_pyramid *shared, const struct pyramid_file *unwanted,
		      const struct pyramid_watcher *watcher)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&lock);

	while (shared->is_busy && shared->file == unwanted && !job_is_abandoned()) {
		double done = shared->done;

		g_mutex_unlock(&lock);
		tell(watcher, done);
		g_mutex_lock(&lock);
		if (shared->is_busy)
			g_cond_wait_until(&changed, &lock,
					  g_get_monotonic_time() +
						  WAIT_MS * G_TIME_SPAN_MILLISECOND);
	}
	if (shared->is_busy || shared->file != unwanted)
		return false;
	shared->is_busy = true;
	shared->done = 0;
	trim_idle();
	return true;
}

static void end_turn(const struct pyramid_making *making)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&lock);
	struct shared_pyramid *shared = making->shared;

	if (making->file && shared->file)
		shared->damaged_files = g_slist_prepend(shared->damaged_files, shared->file);
	if (making->file) {
		shared->file = making->file;
		shared->is_temporary = making->is_temporary;
	}
	shared->is_busy = false;
	g_cond_broadcast(&changed);
}

static bool find_or_make(struct shared_pyramid *shared, const struct picture_source *source,
			 const struct pyramid_watcher *watcher, struct error *error)
{
	if (!take_turn(shared, NULL, watcher))
		return job_is_wanted(error);

	int kept = pyramid_folder_open(&shared->key);
	struct pyramid_making making = {.shared = shared,
					.watcher = watcher,
					.file = kept < 0 ? NULL
							 : pyramid_file_open(kept, &shared->key)};

	if (!making.file && make_from(&making, *source, error))
		tell(watcher, 1);
	end_turn(&making);
	return making.file;
}

struct shared_pyramid *shared_pyramid_open(const struct picture_source *source,
					   const struct pyramid_watcher *watcher,
					   struct error *error)
{
	struct cache_key key;

	if (!shared_pyramid_key_for(source, &key, error) || !job_is_wanted(error))
		return NULL;

	struct shared_pyramid *shared = acquire(source, &key);

	if (find_or_make(shared, source, watcher, error))
		return shared;
	shared_pyramid_release(shared);
	return NULL;
}

static bool is_unchanged(const struct shared_pyramid *shared, struct error *error)
{
	struct cache_key key;

	return shared_pyramid_key_for(&shared->source, &key, error) &&
	       (strcmp(key.name, shared->key.name) == 0 ||
		error_set(error, "was changed while it was being shown; open it again"));
}

bool shared_pyramid_repair(struct shared_pyramid *shared, const struct pyramid_file *damaged,
			   struct error *error)
{
	struct pyramid_making making = {.shared = shared};

	if (!take_turn(shared, damaged, NULL))
		return job_is_wanted(error);

	bool repaired = g_slist_length(shared->damaged_files) < MAX_REPAIRS &&
			is_unchanged(shared, error) && make_from(&making, shared->source, error);

	end_turn(&making);
	return repaired;
}

const struct pyramid_file *shared_pyramid_file(const struct shared_pyramid *shared)
{
	return shared->file;
}

const struct cache_key *shared_pyramid_key(const struct shared_pyramid *shared)
{
	return &shared->key;
}
