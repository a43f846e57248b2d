/* One `vitrine preview`, and the bytes that pass to and from it. The studio reads none of its
 * messages. */
#pragma once

#include "studio/http/http.h"

struct relay *relay_create(const char *folder, struct error *error);
void relay_destroy(struct relay *relay); /* accepts NULL */

/* As an http_reader. It ends when the child does. */
ssize_t relay_read(struct relay *relay, const struct http_request *request, char *buffer,
		   size_t room);

/* The rest are for any thread, and never block. */

/* Whole lines, as in preview/orders.h. False if the child is too far behind to take more. */
bool relay_send(struct relay *relay, const char *orders);

/* As a draft's news. It takes the place of any that has not set off. */
void relay_send_draft(struct relay *relay, const char *ini, bool files_changed);

/* The child then ends by itself. */
void relay_hang_up(struct relay *relay);
