#include "media/filter.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

static double cubic(double x)
{
	if (x < 1)
		return (1.5 * x - 2.5) * x * x + 1;
	return x < 2 ? ((-0.5 * x + 2.5) * x - 4) * x + 2 : 0;
}

static double lanczos(double x)
{
	double angle = M_PI * x;

	if (x < 1e-9)
		return 1;
	return x < 3 ? 3 * sin(angle) * sin(angle / 3) / (angle * angle) : 0;
}

/* Rounding the running total keeps the sum exact, so that flat colour stays as it is. */
static void quantise(const double *exact, int count, int16_t *weights)
{
	double total = 0;
	double so_far = 0;
	long given = 0;

	for (int i = 0; i < count; i++)
		total += exact[i];
	for (int i = 0; i < count; i++) {
		so_far += exact[i];

		long due = lround(so_far / total * (1 << FILTER_BITS));

		weights[i] = (int16_t)(due - given);
		given = due;
	}
}

struct span filter_init_part(struct filter *filter, enum filter_shape shape, int from,
			     double extent, int to, struct span part)
{
	double step = extent / to;
	double stretch = fmax(step, 1);
	double radius = (shape == FILTER_LANCZOS ? 3 : 2) * stretch;
	int taps = (int_min((int)ceil(2 * radius), from) + 1) & ~1;
	double *exact = memory_create((size_t)taps, sizeof *exact);
	int outputs = span_width(part);
	struct span source = {0};

	*filter = (struct filter){
		.taps = taps,
		.count = outputs,
		.first = memory_create((size_t)outputs, sizeof *filter->first),
		.weights = memory_create((size_t)outputs * taps, sizeof *filter->weights)};
	for (int i = 0; i < outputs; i++) {
		double centre = (part.x0 + i + 0.5) * step - 0.5;
		int first = int_clamp((int)floor(centre - radius) + 1, 0, from - 1);
		int count = int_min(taps, from - first);

		for (int k = 0; k < count; k++) {
			double x = fabs(first + k - centre) / stretch;

			exact[k] = shape == FILTER_LANCZOS ? lanczos(x) : cubic(x);
		}
		source = span_union(source, (struct span){first, first + count});
		filter->first[i] = first - source.x0;
		quantise(exact, count, filter->weights + (size_t)i * taps);
	}
	free(exact);
	return source;
}

void filter_init(struct filter *filter, enum filter_shape shape, int from, double extent, int to)
{
	filter_init_part(filter, shape, from, extent, to, (struct span){0, to});
}

void filter_finish(struct filter *filter)
{
	free(filter->first);
	free(filter->weights);
}

static int outputs_before(const struct filter *filter, int source)
{
	int low = 0;
	int high = filter->count;

	while (low < high) {
		int middle = (low + high) / 2;

		if (filter->first[middle] < source)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

struct span filter_output_span(const struct filter *filter, struct span span)
{
	if (span_is_empty(span))
		return (struct span){0};
	return (struct span){outputs_before(filter, span.x0 - filter->taps + 1),
			     outputs_before(filter, span.x1)};
}
