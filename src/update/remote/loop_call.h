/* Lets one other thread have a short function run by the loop, just after it has drawn. The loop
 * never waits for that thread's work, and a loop that hangs does not hang the thread. */
#pragma once

#include "platform/poller.h"

#include <stdbool.h>

enum call_result {
	CALL_DONE,
	CALL_AGAIN, /* in a further turn, which is to come at once */
	CALL_LATER, /* in the next turn that the loop takes anyway */
};

struct loop_caller *loop_caller_create(struct poller *poller);
void loop_caller_destroy(struct loop_caller *caller);

/* For the other thread. False if the function is not done within some seconds; either way, it is
 * never called after this returns. */
bool loop_call(struct loop_caller *caller, enum call_result (*function)(void *data), void *data);

/* For the loop: the first at the end of each turn, and the second after its last. */
void loop_caller_serve(struct loop_caller *caller);
void loop_caller_close(struct loop_caller *caller);
