/* Threads that sleep until a heavy frame needs them. */
#pragma once

enum { THREAD_POOL_MAX = 4 };

/* `size` counts the caller, which is member 0. */
struct thread_pool *thread_pool_create(int size, void (*work)(void *data, int member), void *data);
void thread_pool_destroy(struct thread_pool *pool);

/* Calls `work` on the caller, and on each member that wakes before the caller is done; then waits
 * for those. So members must share out the work among themselves. */
void thread_pool_run(struct thread_pool *pool);
