#include "update/remote/loop_call.h"

#include <glib.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 5 };

struct loop_caller {
	int wakeup; /* an eventfd */
	struct watch *watch;
	atomic_bool is_pending;

	/* The other thread holds the lock only to go to sleep and to wake. */
	GMutex lock;
	GCond changed;
	enum call_result (*function)(void *data);
	void *data;
	bool is_closed;
};

static void woken(void *caller, moment now G_GNUC_UNUSED)
{
	eventfd_read(((struct loop_caller *)caller)->wakeup, &(eventfd_t){0});
}

struct loop_caller *loop_caller_create(struct poller *poller)
{
	struct loop_caller *caller = g_new0(struct loop_caller, 1);

	caller->wakeup = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
	if (caller->wakeup < 0)
		abort();
	caller->watch = poller_watch(poller, caller->wakeup, woken, caller);
	g_mutex_init(&caller->lock);
	g_cond_init(&caller->changed);
	return caller;
}

void loop_caller_destroy(struct loop_caller *caller)
{
	watch_destroy(caller->watch);
	close(caller->wakeup);
	g_mutex_clear(&caller->lock);
	g_cond_clear(&caller->changed);
	g_free(caller);
}

bool loop_call(struct loop_caller *caller, enum call_result (*function)(void *data), void *data)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&caller->lock);
	gint64 deadline = g_get_monotonic_time() + seconds(PATIENCE_SECONDS);

	caller->function = function;
	caller->data = data;
	caller->is_pending = true;
	eventfd_write(caller->wakeup, 1);
	while (caller->is_pending && !caller->is_closed &&
	       g_cond_wait_until(&caller->changed, &caller->lock, deadline))
		;
	return !atomic_exchange(&caller->is_pending, false);
}

void loop_caller_serve(struct loop_caller *caller)
{
	if (!caller->is_pending)
		return;

	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&caller->lock);
	enum call_result result = caller->is_pending ? caller->function(caller->data) : CALL_DONE;

	if (result == CALL_AGAIN)
		eventfd_write(caller->wakeup, 1);
	if (result == CALL_DONE) {
		caller->is_pending = false;
		g_cond_signal(&caller->changed);
	}
}

void loop_caller_close(struct loop_caller *caller)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&caller->lock);

	caller->is_closed = true;
	g_cond_signal(&caller->changed);
}
