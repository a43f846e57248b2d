/* Keeps loading within the machine's memory. Whatever grows with an exhibit is claimed before it is
 * allocated, so what does not fit is an error, and not the end of the process. For any thread. */
#pragma once

#include "base/error.h"
#include "base/headroom.h"

/* Reserves memory that no claim may take, for views: they are built on the loop and cannot fail. */
void budget_set_spare(int64_t bytes);

/* Blocks if the memory might fit once other claims are released, so a thread may hold only one
 * claim at a time. Also fails if the thread's job has been cancelled. */
bool budget_claim(int64_t bytes, struct error *error);

/* Call when the work is over. Whatever it still holds then counts as ordinary memory in use. */
void budget_release(int64_t bytes);

/* Tests whether a claim would succeed, without holding it. For work that makes its own claims. */
bool budget_allows(int64_t bytes, struct error *error);

/* Whether any claim has failed for lack of memory. */
bool budget_has_refused(void);

/* Waits until no claim is held, so that a decoder's temporary memory is not counted. */
struct headroom budget_settled_headroom(void);
