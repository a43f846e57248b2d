/* Notices when anything is saved in a folder, or in the folders within it. */
#pragma once

#include "base/error.h"
#include "platform/poller.h"

/* Calls `changed` once things have been quiet for a moment, since one save is many events. */
struct folder_watch *folder_watch_create(struct poller *poller, const char *folder,
					 void (*changed)(void *data), void *data,
					 struct error *error);
void folder_watch_destroy(struct folder_watch *watch); /* accepts NULL */
