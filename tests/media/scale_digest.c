/* Prints a digest of many random scalings, which must be the same on every CPU. */
#include "base/random.h"
#include "media/scaler.h"

#include <inttypes.h>
#include <stdio.h>

static struct size any_size(struct random *random)
{
	int width = random_between(random, 1, 90);

	return (struct size){width, random_between(random, 1, 90)};
}

static uint64_t digest_scaling(struct random *random, uint64_t digest)
{
	struct bitmap before = bitmap_create(any_size(random));

	for (int64_t i = 0; i < rect_area(rect_of(before.size)); i++) {
		int alpha = int_clamp(random_between(random, -200, 500), 0, 255);

		before.pixels[i] = pixel_scale((uint32_t)random_next(random) | 0xff000000, alpha);
	}

	struct scaler *scaler = scaler_create(&(struct scaler_source){before.size, 1, true},
					      &(struct picture_request){.size = any_size(random)});

	scaler_add_bitmap(scaler, &before);

	struct bitmap after = scaler_take(scaler).bitmap;

	scaler_destroy(scaler);

	for (int64_t i = 0; i < rect_area(rect_of(after.size)); i++)
		digest = digest * 1000003 + after.pixels[i];
	bitmap_finish(&before);
	bitmap_finish(&after);
	return digest;
}

int main(void)
{
	struct random random = {1};
	uint64_t digest = 0;

	for (int i = 0; i < 100; i++)
		digest = digest_scaling(&random, digest);
	printf("%016" PRIx64 "\n", digest);
	return 0;
}
