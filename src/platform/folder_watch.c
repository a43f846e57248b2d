#include "platform/folder_watch.h"

#include "base/memory.h"

#include <errno.h>
#include <glib.h>
#include <sys/inotify.h>
#include <unistd.h>

enum { DEBOUNCE_MS = 150, MAX_DEPTH = 4 };

struct folder_watch {
	char *folder;
	int descriptor;
	struct watch *events, *debounce;
	void (*changed)(void *data);
	void *data;
};

static void watch_tree(struct folder_watch *watch, const char *folder, int depth)
{
	uint32_t mask = IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE | IN_ONLYDIR |
			(depth ? IN_DONT_FOLLOW : 0);

	if (inotify_add_watch(watch->descriptor, folder, mask) < 0 || depth == MAX_DEPTH)
		return;

	g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);

	for (const char *name; entries && (name = g_dir_read_name(entries));) {
		g_autofree char *path = g_build_filename(folder, name, NULL);

		if (*name != '.')
			watch_tree(watch, path, depth + 1);
	}
}

/* A new file counts once it is written, and an editor's hidden scratch files never do. */
static bool is_a_save(const struct inotify_event *event)
{
	return event->mask != IN_CREATE && (event->len == 0 || event->name[0] != '.');
}

static void events_ready(void *data, moment now)
{
	struct folder_watch *watch = data;
	_Alignas(struct inotify_event) char buffer[4096];

	for (ssize_t length; (length = read(watch->descriptor, buffer, sizeof buffer)) > 0;) {
		for (const char *at = buffer; at < buffer + length;) {
			const struct inotify_event *event = (const void *)at;

			if (is_a_save(event))
				watch_set_alarm(watch->debounce, now + millis(DEBOUNCE_MS));
			at += sizeof *event + event->len;
		}
	}
}

static void debounce_expired(void *data, moment now)
{
	struct folder_watch *watch = data;

	(void)now;
	watch_tree(watch, watch->folder, 0);
	watch->changed(watch->data);
}

struct folder_watch *folder_watch_create(struct poller *poller, const char *folder,
					 void (*changed)(void *data), void *data,
					 struct error *error)
{
	int descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);

	if (descriptor < 0) {
		error_describe(error, "%s: cannot watch for changes (%s); restart to see them",
			       folder, g_strerror(errno));
		return NULL;
	}

	struct folder_watch *watch = memory_create(1, sizeof *watch);

	*watch = (struct folder_watch){.folder = g_strdup(folder),
				       .descriptor = descriptor,
				       .changed = changed,
				       .data = data};
	watch->events = poller_watch(poller, descriptor, events_ready, watch);
	watch->debounce = poller_watch(poller, -1, debounce_expired, watch);
	watch_tree(watch, folder, 0);
	return watch;
}

void folder_watch_destroy(struct folder_watch *watch)
{
	if (!watch)
		return;
	watch_destroy(watch->events);
	watch_destroy(watch->debounce);
	close(watch->descriptor);
	g_free(watch->folder);
	free(watch);
}
