#include "base/random.h"
#include "media/picture.h"
#include "support/test.h"

#include <stdlib.h>

static struct size any_size(struct random *random)
{
	return (struct size){random_between(random, 1, 2 << random_below(random, 8)),
			     random_between(random, 1, 2 << random_below(random, 8))};
}

TEST(flat_colour_stays_exactly_as_it_is)
{
	for (uint64_t seed = 0; seed < 300; seed++) {
		struct random random = {seed};
		uint32_t colour =
			pixel_scale((uint32_t)random_next(&random) | 0xff000000,
				    seed % 2 ? 255 : (uint32_t)random_below(&random, 256));
		struct size longest = seed ? (struct size){PICTURE_MAX_SIDE, 1}
					   : (struct size){1, PICTURE_MAX_SIDE};
		struct bitmap before = bitmap_create(seed < 2 ? longest : any_size(&random));

		bitmap_fill(&before, rect_of(before.size), colour);

		struct bitmap after =
			picture_scale(&before, seed < 2 ? (struct size){1, 1} : any_size(&random));

		for (int i = 0; i < rect_area(rect_of(after.size)); i++)
			assert_int_equal(after.pixels[i], colour);
		bitmap_finish(&before);
		bitmap_finish(&after);
	}
}

TEST(a_cut_out_takes_neither_a_dark_nor_a_bright_fringe)
{
	for (uint64_t seed = 0; seed < 300; seed++) {
		struct random random = {seed};
		struct bitmap before = bitmap_create(any_size(&random));
		uint32_t orange = 0xffff9020;

		bitmap_fill(&before, rect_centred(any_size(&random), rect_of(before.size)), orange);

		struct bitmap after = picture_scale(&before, any_size(&random));

		for (int i = 0; i < rect_area(rect_of(after.size)); i++) {
			uint32_t pixel = after.pixels[i];
			uint32_t wanted = pixel_scale(orange, pixel_alpha(pixel));

			assert_true((pixel >> 16 & 255) <= pixel_alpha(pixel));
			for (int shift = 0; shift < 24; shift += 8)
				assert_true(abs((int)(pixel >> shift & 255) -
						(int)(wanted >> shift & 255)) <= 1);
		}
		bitmap_finish(&before);
		bitmap_finish(&after);
	}
}

TEST(fine_stripes_shrink_to_an_even_grey)
{
	struct bitmap before = bitmap_create((struct size){601, 601});

	for (int i = 0; i < rect_area(rect_of(before.size)); i++)
		before.pixels[i] =
			(i / 601 % 2 ? 0xff00ff00 : 0xff000000) | (i % 601 % 2 ? 0xff : 0);
	for (int side = 13; side < 250; side += 29) {
		struct bitmap after = picture_scale(&before, (struct size){side, side});

		for (int y = 2; y < side - 2; y++) {
			assert_in_range(bitmap_row(&after, y)[y] & 255, 125, 130);
			assert_in_range(bitmap_row(&after, y)[y] >> 8 & 255, 125, 130);
		}
		bitmap_finish(&after);
	}
	bitmap_finish(&before);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(flat_colour_stays_exactly_as_it_is),
		cmocka_unit_test(a_cut_out_takes_neither_a_dark_nor_a_bright_fringe),
		cmocka_unit_test(fine_stripes_shrink_to_an_even_grey),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
