/* A machine of fake device nodes and a fake clock, on which nothing sleeps. */
#pragma once

#include "base/moment.h"

#include <stdbool.h>
#include <stddef.h>

/* What the kernel would do. A driver fails the test on whatever it must never be asked. */
struct driver {
	void (*open)(void *device);
	void (*close)(void *device);
	int (*ioctl)(void *device, unsigned long request, void *argument); /* 0 or an errno value */
	int (*memory)(void *device, int64_t offset, size_t length);        /* a descriptor to map */
	/* Does what is due, and says when more will be. */
	moment (*tick)(void *device);
};

struct node {
	const char *path;
	const struct driver *driver;
	void *device;
	bool gone, denied, awaits_udev;
	int descriptor, events; /* the two ends of a pipe; 0 while closed */
	int opens;
};

struct machine {
	moment now;
	int wakes;
	bool graphics_mode;
	char log[4096];
	struct node *nodes[4];
	int node_count;
};

extern struct machine machine;

void machine_reset(void);
void machine_add(struct node *node);

/* Sends a uevent. */
void machine_announce(void);
