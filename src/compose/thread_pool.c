#include "compose/thread_pool.h"

#include "base/jobs.h"
#include "base/memory.h"

#include <stdlib.h>

struct thread_pool {
	void (*work)(void *data, int member);
	void *data;
	pthread_mutex_t lock;
	pthread_cond_t called, done;
	int places; /* still open in this run; the one taken gives the member its number */
	int working;
	bool stopping;
	int thread_count;
	pthread_t threads[THREAD_POOL_MAX - 1];
};

static void *member_run(void *data)
{
	struct thread_pool *pool = data;

	pthread_mutex_lock(&pool->lock);
	while (!pool->stopping) {
		if (!pool->places) {
			pthread_cond_wait(&pool->called, &pool->lock);
			continue;
		}

		int member = pool->places--;

		pool->working++;
		pthread_mutex_unlock(&pool->lock);
		pool->work(pool->data, member);
		pthread_mutex_lock(&pool->lock);
		if (!--pool->working)
			pthread_cond_signal(&pool->done);
	}
	pthread_mutex_unlock(&pool->lock);
	return NULL;
}

struct thread_pool *thread_pool_create(int size, void (*work)(void *data, int member), void *data)
{
	struct thread_pool *pool = memory_create(1, sizeof *pool);

	pool->work = work;
	pool->data = data;
	pthread_mutex_init(&pool->lock, NULL);
	pthread_cond_init(&pool->called, NULL);
	pthread_cond_init(&pool->done, NULL);
	while (pool->thread_count < size - 1 &&
	       jobs_start_thread(&pool->threads[pool->thread_count], member_run, pool))
		pool->thread_count++;
	return pool;
}

void thread_pool_destroy(struct thread_pool *pool)
{
	pthread_mutex_lock(&pool->lock);
	pool->stopping = true;
	pthread_mutex_unlock(&pool->lock);
	pthread_cond_broadcast(&pool->called);
	for (int i = 0; i < pool->thread_count; i++)
		pthread_join(pool->threads[i], NULL);
	free(pool);
}

void thread_pool_run(struct thread_pool *pool)
{
	pthread_mutex_lock(&pool->lock);
	pool->places = pool->thread_count;
	pthread_mutex_unlock(&pool->lock);
	pthread_cond_broadcast(&pool->called);

	pool->work(pool->data, 0);

	pthread_mutex_lock(&pool->lock);
	pool->places = 0;
	while (pool->working)
		pthread_cond_wait(&pool->done, &pool->lock);
	pthread_mutex_unlock(&pool->lock);
}
