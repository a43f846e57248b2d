#include "check/trial_preparation.h"

#include "base/jobs.h"

#include <stdatomic.h>

struct preparation {
	struct preparation_options options;
	const struct preparation_observer *observer;
	const struct preparation_step *batch; /* the first of the steps that are being taken */
	int64_t total;
	_Atomic int64_t done;
};

int64_t preparation_total_cost(const GArray *steps)
{
	int64_t total = 0;

	for (guint i = 0; i < steps->len; i++)
		total += preparation_cost(&g_array_index(steps, struct preparation_step, i));
	return total;
}

static void report(const struct preparation *preparation, double cost)
{
	preparation->observer->progress(preparation->observer->data,
					cost / (double)MAX(preparation->total, 1));
}

static void follow_pyramid(void *data, double done)
{
	const struct preparation *preparation = data;
	int64_t before = preparation->done;

	report(preparation, (double)before + done * (double)preparation_cost(preparation->batch));
}

static void take_step(void *data, int index)
{
	struct preparation *preparation = data;
	const struct preparation_step *step = &preparation->batch[index];
	struct error ignored;

	preparation->observer->begin(preparation->observer->data, step->asset);
	preparation_take_step(step, &preparation->options, &ignored);

	int64_t cost = preparation_cost(step);

	report(preparation, (double)(atomic_fetch_add(&preparation->done, cost) + cost));
}

/* A pyramid takes all cores by itself, and thumbnails take one each. */
void preparation_run(const GArray *steps, struct preparation_options options,
		     const struct preparation_observer *observer)
{
	struct preparation preparation = {
		.options = options, .observer = observer, .total = preparation_total_cost(steps)};
	const struct pyramid_watcher watcher = {.progress = follow_pyramid, .data = &preparation};

	preparation.options.watcher = &watcher;
	for (guint first = 0, count; first < steps->len; first += count) {
		preparation.batch = &g_array_index(steps, struct preparation_step, first);
		for (count = 0;
		     first + count < steps->len && preparation.batch[count].thumbnail_size;)
			count++;
		count = MAX(count, 1);
		jobs_spread((int)count, take_step, &preparation);
	}
}
