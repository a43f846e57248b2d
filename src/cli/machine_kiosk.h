/* A kiosk as kiosk.ini and the command line describe it, with its staff screen and its counts. */
#pragma once

#include "cli/staff_host.h"

struct machine_kiosk {
	struct kiosk *kiosk;
	struct staff_host *staff;
	char *usage_file; /* in the state folder; NULL if there is none */
};

/* As kiosk_create. `events` may be NULL. What `host` points to must outlive the result. */
struct machine_kiosk machine_kiosk_create(struct platform *platform, struct exhibit *exhibit,
					  const struct staff_host_options *host,
					  const struct options *options, FILE *events);
void machine_kiosk_finish(struct machine_kiosk *made);
