/* Files on their way in. Each batch lies in a scratch folder until it is accepted, so nothing half
 * sent is ever in the exhibit. For any thread. Whatever takes a request refuses it on failure. */
#pragma once

#include "studio/draft/draft.h"
#include "studio/http/http.h"

#define ARRIVAL_MAX_FILE_BYTES ((int64_t)16 << 30)
#define ARRIVAL_MAX_BYTES ((int64_t)64 << 30)

/* One more ends the one that has been left alone for longest, as a closed tab leaves one. */
enum { MAX_ARRIVALS = 8 };

typedef struct arrival {
	char *scratch;
	char *folder; /* within that, of the files that are whole */

	GMutex lock;
	int64_t files, bytes;
	bool is_closed;            /* to further files */
	struct arrival_plan *plan; /* set once, and read atomically without the lock */

	moment used_at; /* under the lock of all arrivals */
} staged_arrival;

struct arrivals *arrivals_create(struct draft *draft);
void arrivals_destroy(struct arrivals *arrivals);

/* Replies with the name of a new one. */
void arrivals_open(struct arrivals *arrivals, struct http_request *request);

/* A new reference. `name` may be NULL. */
struct arrival *arrivals_find(struct arrivals *arrivals, struct http_request *request,
			      const char *name);
void arrival_unref(struct arrival *arrival);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(staged_arrival, arrival_unref)

/* Its files go with its last reference. */
void arrivals_discard(struct arrivals *arrivals, const char *name);

/* Whether one arrival may hold so much. */
bool arrival_admits(struct http_request *request, int64_t files, int64_t bytes);
