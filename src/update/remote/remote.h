/* Answers the studio, on the socket that socket.h describes. Whatever might wait, for the studio or
 * for the disk, happens on the listener's thread. */
#pragma once

#include "update/updater.h"

/* All that is passed in must outlive it, but for the options' exhibit. If it cannot listen, it logs
 * why, and the kiosk plays on. */
struct remote *remote_create(struct platform *platform, struct kiosk *kiosk,
			     struct updater *updater, const struct updater_options *options,
			     const char *usage_file);
void remote_destroy(struct remote *remote);
