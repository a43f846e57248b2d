/* Threads that sleep until a heavy frame needs them. */
#pragma once

enum { CREW_MAX = 4 };

/* `size` counts the caller, which is member 0. */
struct crew *crew_create(int size, void (*work)(void *data, int member), void *data);
void crew_destroy(struct crew *crew);

/* Calls `work` on the caller, and on each member that wakes before the caller is done; then waits
 * for those. So members must share out the work among themselves. */
void crew_run(struct crew *crew);
