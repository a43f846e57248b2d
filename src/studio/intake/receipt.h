/* One file of an arrival, from the request's body to its place. */
#pragma once

#include "studio/intake/arrivals.h"

/* A route's `begin` and `handle`. A path that ends with a slash is an empty folder. */
void receipt_begin(struct http_request *request, struct arrivals *arrivals);
void receipt_end(struct http_request *request);
