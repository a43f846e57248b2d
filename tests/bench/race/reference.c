#include "bench/race/reference.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Blue, green, red and alpha. */
typedef float colour[4];

static void add_pixel(colour sum, const struct trace_image *image, int x, int y, double weight)
{
	if (x < 0 || y < 0 || x >= image->w || y >= image->h)
		return;
	for (int c = 0; c < 4; c++)
		sum[c] += (float)(weight * (image->pixels[y * image->w + x] >> 8 * c & 255));
}

static void paint_row(const struct trace *t, const struct trace_sprite *s, int y, colour *row)
{
	const struct trace_image *image = &t->images[s->image];
	pixman_box32_t box = box_of(t, s);
	int fringe = trace_is_posed(s) ? (int)s->scale + 1 : 0;

	if (y < box.y1 - fringe || y >= box.y2 + fringe)
		return;

	struct trace_map m = trace_map_of(t, s);

	for (int x = MAX(box.x1 - fringe, 0); x < MIN(box.x2 + fringe, t->w); x++) {
		double u = m.ux * (x + .5) + m.uy * (y + .5) + m.u0 - .5;
		double v = m.vx * (x + .5) + m.vy * (y + .5) + m.v0 - .5;
		colour sum = {0};

		for (int tap = 0; tap < (fringe ? 4 : 1); tap++) {
			int i = (int)floor(u) + tap % 2, j = (int)floor(v) + tap / 2;

			add_pixel(sum, image, i, j,
				  (1 - fabs(u - i)) * (1 - fabs(v - j)) * s->opacity / 255);
		}
		for (int c = 0; c < 3; c++)
			row[x][c] = sum[c] + row[x][c] * (1 - sum[3] / 255);
	}
}

int largest_error(const struct trace *t, const uint32_t *buffer)
{
	colour *row = malloc((size_t)t->w * sizeof *row);
	float worst = 0;

	for (int y = 0; y < t->h; y++) {
		memset(row, 0, (size_t)t->w * sizeof *row);
		for (int i = 0; i < t->n_sprites; i++)
			paint_row(t, &t->sprites[i], y, row);
		for (int i = 0; i < 3 * t->w; i++) {
			float got = (float)(buffer[y * t->w + i / 3] >> 8 * (i % 3) & 255);

			worst = fmaxf(worst, fabsf(got - row[i / 3][i % 3]));
		}
	}
	free(row);
	return (int)lroundf(worst);
}
