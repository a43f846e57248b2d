/* The studio's end of the kiosk's socket: see update/remote/socket.h. Safe from any thread. */
#pragma once

#include "base/error.h"
#include "studio/http/json.h"

typedef struct kiosk_answer {
	struct json_object *json;
	int descriptor; /* or -1 */
	bool is_absent; /* after a failure: no kiosk is running here */
} kiosk_answer;

/* `descriptor` is borrowed, and may be -1. Finish the answer after a failure too. */
bool kiosk_ask(const char *request, int descriptor, struct kiosk_answer *answer,
	       struct error *error);
void kiosk_answer_finish(struct kiosk_answer *answer);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(kiosk_answer, kiosk_answer_finish)

/* If so, it can read only what everyone may. */
bool kiosk_is_another_user(void);

/* Whether it is looked for in this user's own state folder, as on a desktop. */
bool kiosk_link_is_own(void);
