/* Runs large libraries in a child process, so that they cost the kiosk neither start-up time,
 * memory nor stability. The two exchange packets, which may carry descriptors.
 *
 * A child is this program again. It can read the system's own files and no others, so it is given
 * the curator's file as a descriptor. */
#pragma once

#include "base/error.h"
#include "base/moment.h"
#include "media/child/packet.h"

struct child_service {
	const char *name; /* for messages and for `ps`, such as "film" */
	/* Runs in the child, and returns once packet_receive fails. */
	void (*serve)(int socket);
	bool reads_any_file; /* for a library that takes only a path; it still can write none */
};

/* Defines a service, from its name, its function and any further fields. The child enters it before
 * `main`, so any program that can ask for a service, a test included, can also be it. */
#define CHILD_SERVICE(variable, service_name, ...) \
	const struct child_service variable = {.name = (service_name), .serve = __VA_ARGS__}; \
	__attribute__((constructor)) static void variable##_enter(int argc, char **argv) \
	{ \
		child_enter(&(variable), argc, argv); \
	}

/* Returns only if this process was not started as that service. */
void child_enter(const struct child_service *service, int argc, char **argv);

/* For the child: until the next call, its heap may grow by so much and no more. */
void child_limit_memory(int64_t bytes);

/* The rest is for the parent, on any thread. */

/* One that was given back lately, or else a new one. It does not wait for the child to start. A
 * child runs at the calling thread's priority, so those of jobs and of the loop are never mixed. */
struct child *child_take(const struct child_service *service, struct error *error);

/* For a child that awaits its next request. It is ended unless it is taken again very soon. */
void child_give_back(struct child *child);

/* Ends every child that was given back, without waiting for its time. */
void child_end_idle(void);

/* Kills it, and does not wait. Accepts NULL. */
void child_destroy(struct child *child);

/* Never blocks. */
bool child_send(struct child *child, const struct packet *packet, struct error *error);

/* Fails if the child dies, if it says nothing for `patience`, or if the job is abandoned. The
 * child is then of no more use. */
bool child_receive(struct child *child, struct packet *packet, moment patience,
		   struct error *error);

/* Readable when a packet has come, or the child has died. */
int child_descriptor(const struct child *child);
