#include "studio/draft/vitrine_call.h"

#include "studio/draft/disk.h"
#include "studio/subprocess.h"

#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

enum { GLANCE_MS = 50, LOWEST_PRIORITY = 19, SIGNAL_STATUS = 128 };

static struct subprocess *start(const struct vitrine_call *call, int *output, struct error *error)
{
	const char *text = call->input ? call->input : "";
	auto_close int input = memfd_create("input", MFD_CLOEXEC);
	int ends[2];

	if (input < 0 || !disk_write_all(input, text, strlen(text)) ||
	    pipe2(ends, O_CLOEXEC) != 0) {
		error_describe(error, "%s", g_strerror(errno));
		return NULL;
	}

	auto_close int writing = ends[1];
	struct subprocess *child =
		subprocess_start(call->arguments, (int[]){input, writing}, 2, error);

	*output = ends[0];
	if (child && call->is_background)
		setpriority(PRIO_PROCESS, (id_t)subprocess_id(child), LOWEST_PRIORITY);
	return child;
}

static bool collect(const struct vitrine_call *call, int output, GByteArray *bytes,
		    struct error *error)
{
	moment start_time = g_get_monotonic_time();
	guint8 piece[64 << 10];

	for (;;) {
		bool is_ready = poll(&(struct pollfd){output, POLLIN}, 1, GLANCE_MS) > 0;
		ssize_t length = is_ready ? read(output, piece, sizeof piece) : -1;

		if (length == 0)
			return true;
		if (length > 0)
			g_byte_array_append(bytes, piece, (guint)length);
		if (bytes->len > SUBPROCESS_OUTPUT_MAX_BYTES)
			return error_set(error, "it had too much to say");
		if (g_get_monotonic_time() - start_time > call->patience)
			return error_set(error, "it took too long");
		if (call->is_unwanted && call->is_unwanted(call->data))
			return error_set(error, "it was no longer wanted");
	}
}

GBytes *vitrine_call_run(const struct vitrine_call *call, int *status, struct error *error)
{
	auto_close int output = -1;
	struct subprocess *child = start(call, &output, error);
	g_autoptr(GByteArray) bytes = g_byte_array_new();

	if (!child || !collect(call, output, bytes, error)) {
		subprocess_destroy(child);
		return NULL;
	}
	*status = subprocess_wait(child);
	if (*status < SIGNAL_STATUS)
		return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
	error_describe(error, "it was stopped (%s)", g_strsignal(*status - SIGNAL_STATUS));
	return NULL;
}
