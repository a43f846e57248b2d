#include "media/shared_pictures.h"

#include "base/headroom.h"
#include "base/jobs.h"

#include <glib.h>

enum { MOST_BYTES = 40 << 20 };

struct shared_picture {
	const void *owner;
	struct size size;
	GMutex lock; /* held while it loads */
	bool is_kept;
	struct picture picture;
};

static GMutex lock;
static int holds;
static GSList *all;
static int64_t kept_bytes;

static void shared_destroy(void *data)
{
	struct shared_picture *shared = data;

	bitmap_finish(&shared->picture.bitmap);
	g_mutex_clear(&shared->lock);
	g_free(shared);
}

void shared_pictures_hold(void)
{
	g_mutex_lock(&lock);
	holds++;
	g_mutex_unlock(&lock);
}

void shared_pictures_release(void)
{
	g_mutex_lock(&lock);
	if (!--holds) {
		g_slist_free_full(g_steal_pointer(&all), shared_destroy);
		kept_bytes = 0;
	}
	g_mutex_unlock(&lock);
}

static struct shared_picture *find_or_add(const void *owner, struct size size)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&lock);
	struct shared_picture *shared;

	for (GSList *link = all; link; link = link->next) {
		shared = link->data;
		if (shared->owner == owner && size_equal(shared->size, size))
			return shared;
	}
	shared = g_new0(struct shared_picture, 1);
	shared->owner = owner;
	shared->size = size;
	g_mutex_init(&shared->lock);
	all = g_slist_prepend(all, shared);
	return shared;
}

/* Keeping only saves time, so it must not take memory that the scene itself may need. */
static bool make_room(int64_t bytes)
{
	enum { MARGIN = 8 };
	int64_t room = headroom_least(headroom_now());
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&lock);
	bool fits = kept_bytes + bytes <= MAX(MOST_BYTES, bytes) && MARGIN * bytes < room;

	kept_bytes += fits ? bytes : 0;
	return fits;
}

static struct picture crop(const struct picture *whole, struct rect part)
{
	part = rect_intersect(part, rect_at(whole->offset, whole->bitmap.size));
	if (rect_is_empty(part))
		return (struct picture){0};
	return (struct picture){
		.offset = rect_origin(part),
		.bitmap = bitmap_crop(&whole->bitmap,
				      rect_at(point_subtract(rect_origin(part), whole->offset),
					      rect_size(part)))};
}

bool shared_pictures_read(const void *owner, const struct picture_source *source,
			  const struct picture_request *request, struct rect part,
			  struct picture *picture, struct error *error)
{
	struct shared_picture *shared = find_or_add(owner, request->size);
	g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&shared->lock);

	*picture = (struct picture){0};
	if (!shared->is_kept && !picture_load(source, request, &shared->picture, error))
		return false;
	shared->is_kept = shared->is_kept || (!job_is_abandoned() &&
					      make_room(bitmap_bytes(shared->picture.bitmap.size)));
	if (shared->is_kept)
		g_clear_pointer(&locked, g_mutex_locker_free);
	*picture = crop(&shared->picture, part);
	if (!shared->is_kept)
		bitmap_finish(&shared->picture.bitmap);
	return true;
}
