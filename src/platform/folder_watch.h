/* Watches a folder and its subfolders with inotify, and reports when a file is saved. */
#pragma once

#include "base/error.h"
#include "platform/poller.h"

/* Calls `changed` once events have stopped for a moment, since one save causes many. */
struct folder_watch *folder_watch_create(struct poller *poller, const char *folder,
					 void (*changed)(void *data), void *data,
					 struct error *error);
void folder_watch_destroy(struct folder_watch *watch); /* accepts NULL */
