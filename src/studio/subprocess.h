/* Runs `vitrine ...`, so that a curator's file is never decoded in the studio's own process. For
 * any thread. A child is the first that the kernel ends when memory runs out. */
#pragma once

#include "studio/http/http.h"

/* `arguments` start with the command's name and end with NULL. The child has `descriptors[i]` as
 * its descriptor i, and no others. Where that is -1 or missing, it has /dev/null for input and
 * output, and the studio's own standard error. They stay the caller's to close. */
struct subprocess *subprocess_start(const char *const *arguments, const int *descriptors, int count,
				    struct error *error);

/* Waits for it and frees it. Returns its exit status, or 128 and the signal that ended it. */
int subprocess_wait(struct subprocess *child);

/* Kills it first. Accepts NULL. */
void subprocess_destroy(struct subprocess *child);

pid_t subprocess_id(const struct subprocess *child);

enum { SUBPROCESS_OUTPUT_MAX_BYTES = 32 << 20 };

struct subprocess_result {
	int status;
	GString *output, *errors;
};

/* Runs it to its end. Fails if it crashes, says too much, outlasts `patience`, or if `request`,
 * which may be NULL, is abandoned. Finish the result either way. */
bool subprocess_run(const char *const *arguments, moment patience,
		    const struct http_request *request, struct subprocess_result *result,
		    struct error *error);
void subprocess_result_finish(struct subprocess_result *result);

/* For the studio's end: kills every child, and lets no more start. */
void subprocess_stop_all(void);
