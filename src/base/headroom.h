/* How much more memory this process may take, by the kernel's own count. All in bytes. */
#pragma once

#include <stdint.h>

struct headroom {
	int64_t shared; /* of the board's or the cgroup's memory, shared with child processes */
	int64_t own;    /* under this process's rlimits, which apply to each child separately */
};

struct headroom headroom_now(void);

static inline int64_t headroom_least(struct headroom headroom)
{
	return headroom.shared < headroom.own ? headroom.shared : headroom.own;
}

/* What is left for a kiosk, of the memory that Linux reports, once the system has its part. */
int64_t headroom_of_board(int64_t total);

/* Sets RLIMIT_DATA so that this process can allocate only `bytes` more than it holds now, within
 * the limit that it started with. For one thread. */
void headroom_confine(int64_t bytes);

/* Tunes the heap and threads' stacks for a small machine. Call it before any thread starts. */
void headroom_use_sparingly(void);

/* When the machine runs out, the kernel then ends this process and spares the kiosk. */
void headroom_prefer_oom_kill(void);

/* MemAvailable: what the whole machine could still allocate at this moment. */
int64_t available_bytes(void);

int64_t resident_bytes(void);

/* The peak resident size since the last call, which resets it. */
int64_t resident_take_peak(void);
