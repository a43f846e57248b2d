/* Lists, opens and monitors device nodes, with or without a udev daemon. */
#pragma once

#include "base/error.h"
#include "platform/poller.h"

/* Calls `changed` after any kernel uevent in these subsystems (NULL ends the list), or after events
 * were lost. Create it before listing the nodes, so that none is missed. A new node gets its
 * permissions from udev a little later, so EACCES is worth retrying. */
struct node_monitor *node_monitor_create(struct poller *poller, const char *const *subsystems,
					 void (*changed)(void *data, moment now), void *data,
					 struct error *error);
void node_monitor_destroy(struct node_monitor *monitor); /* accepts NULL */

/* The paths that match a shell pattern, in numerical order. Release with g_strfreev. */
char **nodes_matching(const char *pattern);

/* For reading and writing, and never blocking; -1 and errno on failure. */
int node_open(const char *path);

/* Whether udev is running and has yet to give this node its permissions. */
bool node_awaits_udev(const char *path);

/* Says that there is no permission for this node, and how to get it. */
void node_describe_refusal(const char *path, struct error *error);
