#include "base/budget.h"

#include "base/jobs.h"

#include <stdatomic.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t released = PTHREAD_COND_INITIALIZER;
static int64_t spare, claimed;
static atomic_bool has_refused;

void budget_set_spare(int64_t bytes)
{
	pthread_mutex_lock(&lock);
	spare = bytes;
	pthread_mutex_unlock(&lock);
}

/* Work that is under way counts twice, as a claim and as what it has allocated so far. That can
 * only cause a wait, since a claim is refused only when no other is held. */
static bool fits(int64_t bytes)
{
	return bytes + claimed + spare <= headroom_least(headroom_now());
}

static bool await_room(int64_t bytes)
{
	while (!job_is_abandoned()) {
		if (fits(bytes))
			return true;
		if (!claimed)
			break;
		pthread_cond_wait(&released, &lock);
	}
	return false;
}

bool budget_claim(int64_t bytes, struct error *error)
{
	pthread_mutex_lock(&lock);

	bool granted = await_room(bytes);

	claimed += granted ? bytes : 0;
	pthread_mutex_unlock(&lock);
	if (granted)
		return true;
	if (!job_is_wanted(error))
		return false;
	has_refused = true;
	return error_lack_memory(
		error, "the activity's pictures need more memory than this machine has; use fewer "
		       "frames or layers, a screen of fewer pixels, or a board with more memory");
}

void budget_release(int64_t bytes)
{
	pthread_mutex_lock(&lock);
	claimed -= bytes;
	pthread_cond_broadcast(&released);
	pthread_mutex_unlock(&lock);
}

bool budget_allows(int64_t bytes, struct error *error)
{
	if (!budget_claim(bytes, error))
		return false;
	budget_release(bytes);
	return true;
}

bool budget_has_refused(void)
{
	return has_refused;
}

struct headroom budget_settled_headroom(void)
{
	pthread_mutex_lock(&lock);
	while (claimed)
		pthread_cond_wait(&released, &lock);

	struct headroom headroom = headroom_now();

	pthread_mutex_unlock(&lock);
	return headroom;
}
