#include "compose/crew.h"

#include "base/jobs.h"
#include "base/memory.h"

#include <stdlib.h>

struct crew {
	void (*work)(void *data, int member);
	void *data;
	pthread_mutex_t lock;
	pthread_cond_t called, done;
	int places; /* still open in this run; the one taken gives the member its number */
	int working;
	bool stopping;
	int thread_count;
	pthread_t threads[CREW_MAX - 1];
};

static void *member_run(void *data)
{
	struct crew *crew = data;

	pthread_mutex_lock(&crew->lock);
	while (!crew->stopping) {
		if (!crew->places) {
			pthread_cond_wait(&crew->called, &crew->lock);
			continue;
		}

		int member = crew->places--;

		crew->working++;
		pthread_mutex_unlock(&crew->lock);
		crew->work(crew->data, member);
		pthread_mutex_lock(&crew->lock);
		if (!--crew->working)
			pthread_cond_signal(&crew->done);
	}
	pthread_mutex_unlock(&crew->lock);
	return NULL;
}

struct crew *crew_create(int size, void (*work)(void *data, int member), void *data)
{
	struct crew *crew = memory_create(1, sizeof *crew);

	crew->work = work;
	crew->data = data;
	pthread_mutex_init(&crew->lock, NULL);
	pthread_cond_init(&crew->called, NULL);
	pthread_cond_init(&crew->done, NULL);
	while (crew->thread_count < size - 1 &&
	       jobs_start_thread(&crew->threads[crew->thread_count], member_run, crew))
		crew->thread_count++;
	return crew;
}

void crew_destroy(struct crew *crew)
{
	pthread_mutex_lock(&crew->lock);
	crew->stopping = true;
	pthread_mutex_unlock(&crew->lock);
	pthread_cond_broadcast(&crew->called);
	for (int i = 0; i < crew->thread_count; i++)
		pthread_join(crew->threads[i], NULL);
	free(crew);
}

void crew_run(struct crew *crew)
{
	pthread_mutex_lock(&crew->lock);
	crew->places = crew->thread_count;
	pthread_mutex_unlock(&crew->lock);
	pthread_cond_broadcast(&crew->called);

	crew->work(crew->data, 0);

	pthread_mutex_lock(&crew->lock);
	crew->places = 0;
	while (crew->working)
		pthread_cond_wait(&crew->done, &crew->lock);
	pthread_mutex_unlock(&crew->lock);
}
