#include "studio/access/rate_limit.h"

#include <glib.h>
#include <netinet/in.h>

/* A bucket is kept as the time at which it will have drained. */
struct rate_limit {
	GMutex lock;
	struct rate each, all;
	moment drained;
	GHashTable *buckets; /* by address */
};

struct rate_limit *rate_limit_create(struct rate each, struct rate all)
{
	struct rate_limit *limit = g_new0(struct rate_limit, 1);

	g_mutex_init(&limit->lock);
	limit->each = each;
	limit->all = all;
	limit->buckets = g_hash_table_new_full(g_bytes_hash, g_bytes_equal,
					       (GDestroyNotify)g_bytes_unref, g_free);
	return limit;
}

void rate_limit_destroy(struct rate_limit *limit)
{
	if (!limit)
		return;
	g_hash_table_unref(limit->buckets);
	g_mutex_clear(&limit->lock);
	g_free(limit);
}

static GBytes *address_of(const struct sockaddr *peer)
{
	if (peer->sa_family == AF_INET6)
		return g_bytes_new(&((const struct sockaddr_in6 *)peer)->sin6_addr,
				   sizeof(struct in6_addr));
	return g_bytes_new(&((const struct sockaddr_in *)peer)->sin_addr, sizeof(struct in_addr));
}

static moment wait_for_room(struct rate rate, moment drained, moment now)
{
	return MAX(drained - (rate.burst - 1) * rate.interval - now, 0);
}

moment rate_limit_wait(struct rate_limit *limit, const struct sockaddr *peer, moment now)
{
	g_autoptr(GBytes) address = address_of(peer);

	g_mutex_lock(&limit->lock);

	const moment *drained = g_hash_table_lookup(limit->buckets, address);
	moment wait = moment_later(wait_for_room(limit->all, limit->drained, now),
				   drained ? wait_for_room(limit->each, *drained, now) : 0);

	g_mutex_unlock(&limit->lock);
	return wait;
}

static gboolean has_drained(void *address, void *drained, void *now)
{
	(void)address;
	return *(moment *)drained <= *(moment *)now;
}

/* The limit for all is also what keeps the table small. */
void rate_limit_count(struct rate_limit *limit, const struct sockaddr *peer, moment now)
{
	GBytes *address = address_of(peer);

	g_mutex_lock(&limit->lock);
	g_hash_table_foreach_remove(limit->buckets, has_drained, &now);

	const moment *before = g_hash_table_lookup(limit->buckets, address);
	moment drained = (before ? *before : now) + limit->each.interval;

	g_hash_table_replace(limit->buckets, address, g_memdup2(&drained, sizeof drained));
	limit->drained = moment_later(limit->drained, now) + limit->all.interval;
	g_mutex_unlock(&limit->lock);
}
