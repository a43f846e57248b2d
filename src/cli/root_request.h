/* What the kiosk, which has no privilege, asks of vitrine-staff@.service, which is root.
 *
 * A request is one of these lines, and the kiosk then closes its side of the socket:
 *	set-clock SECONDS_SINCE_1970
 *	copy-counts LABEL		followed by the file's contents
 *	restart
 *	shut-down
 * The answer is "ok" or "failed", a space, and words for staff. */
#pragma once

#include "base/error.h"

#include <glib.h>

#define ROOT_REQUEST_SOCKET "/run/vitrine-staff.socket"

/* The counts' own file is limited to 2 MB, which makes far less than this as a spreadsheet. */
enum { ROOT_REQUEST_MAX_BYTES = 32 << 20 };

enum root_action { ROOT_SET_CLOCK, ROOT_COPY_COUNTS, ROOT_RESTART, ROOT_SHUT_DOWN };

struct root_request {
	enum root_action action;
	int64_t time;
	const char *label;
	const GString *csv;
};

/* Returns the answer's words, which are the caller's to g_free, or NULL and an error. */
char *root_request_send(const char *socket_path, const struct root_request *request,
			struct error *error);

/* Takes one request from a connected socket, and answers it with what `perform` gives. `perform`
 * is called only for a request that is valid in every part. False and an error for any failure. */
bool root_request_serve(int connection,
			char *(*perform)(const struct root_request *request, struct error *error),
			struct error *error);
