/* The reference is zlib. */
#include "base/memory.h"
#include "base/random.h"
#include "media/inflate.h"
#include "support/test.h"

#include <glib.h>
#include <string.h>
#include <zlib.h>

struct source {
	const uint8_t *bytes;
	size_t left, most_at_once;
};

static size_t read_source(void *data, uint8_t *to, size_t room)
{
	struct source *source = data;
	size_t count = MIN(room, MIN(source->left, source->most_at_once));

	memcpy(to, source->bytes, count);
	source->bytes += count;
	source->left -= count;
	return count;
}

static int any_size(struct random *random, int most_bits)
{
	return random_between(random, 1, 2 << random_below(random, most_bits));
}

/* Noise, bytes so skewed that some have the longest codes, and repeats from near and far. */
static GByteArray *any_bytes(struct random *random, int length)
{
	GByteArray *plain = g_byte_array_set_size(g_byte_array_new(), (guint)length);

	for (int i = 0; i < length;) {
		int kind = random_below(random, 4), distance = any_size(random, 15);

		for (int end = i + any_size(random, 12); i < MIN(end, length); i++)
			plain->data[i] =
				kind > 1 && distance <= i ? plain->data[i - distance]
				: kind ? (uint8_t)__builtin_ctzll(random_next(random) | 1U << 30)
				       : (uint8_t)random_next(random);
	}
	return plain;
}

/* Each part has a level and a strategy of its own, so that blocks of all kinds follow each other.
 */
static GByteArray *pack(struct random *random, const GByteArray *plain)
{
	GByteArray *packed = g_byte_array_set_size(g_byte_array_new(), 2 * plain->len + 4096);
	z_stream stream = {
		.next_in = plain->data, .next_out = packed->data, .avail_out = packed->len};
	int memory_level = random_between(random, 1, MAX_MEM_LEVEL);

	deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS, memory_level, Z_DEFAULT_STRATEGY);
	for (int parts = random_between(random, 1, 5); parts > 0; parts--) {
		int level = random_below(random, 7);

		deflateParams(&stream, level, random_below(random, Z_FIXED + 1));
		stream.avail_in = (plain->len - (uInt)stream.total_in) / (uInt)parts;
		deflate(&stream, random_below(random, Z_FULL_FLUSH + 1));
	}
	assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
	g_byte_array_set_size(packed, (guint)stream.total_out);
	deflateEnd(&stream);
	return packed;
}

/* Returns how many bytes both gave before they stopped. */
static size_t assert_like_zlib(struct random *random, const GByteArray *packed, size_t row_bytes)
{
	struct source source = {.bytes = packed->data,
				.left = packed->len,
				.most_at_once = (size_t)any_size(random, 16)};
	struct inflater *inflater = inflater_create(&(struct inflate_input){
		.read = read_source, .data = &source, .row_bytes = row_bytes});
	z_stream stream = {.next_in = packed->data, .avail_in = packed->len};
	g_autofree uint8_t *wanted = g_malloc(row_bytes + INFLATE_SLACK);
	size_t total = 0;

	inflateInit2(&stream, MAX_WBITS);
	for (;; total += row_bytes) {
		const uint8_t *row = inflater_next_row(inflater);

		stream.next_out = wanted;
		stream.avail_out = (uInt)row_bytes;
		inflate(&stream, Z_NO_FLUSH);
		assert_int_equal(!row, stream.avail_out > 0);
		if (!row)
			break;
		assert_true(!memcmp(row, wanted, row_bytes));
		memcpy(wanted, row, row_bytes + INFLATE_SLACK);
	}
	assert_null(inflater_next_row(inflater));
	inflateEnd(&stream);
	inflater_destroy(inflater);
	return total;
}

TEST(every_kind_of_block_is_unpacked_in_rows_of_any_length)
{
	for (uint64_t seed = 0; seed < 300; seed++) {
		struct random random = {seed};
		int length = seed % 10 ? any_size(&random, 15) : 500000;
		size_t row_bytes = (size_t)any_size(&random, seed % 10 ? 8 : 18);
		g_autoptr(GByteArray) plain = any_bytes(&random, length);
		g_autoptr(GByteArray) packed = pack(&random, plain);

		assert_int_equal(assert_like_zlib(&random, packed, row_bytes),
				 plain->len - plain->len % row_bytes);
	}
}

TEST(a_damaged_or_short_stream_ends_at_the_row_where_zlib_ends_it)
{
	for (uint64_t seed = 0; seed < 300; seed++) {
		struct random random = {seed};
		g_autoptr(GByteArray) plain = any_bytes(&random, any_size(&random, 13));
		g_autoptr(GByteArray) packed = pack(&random, plain);

		for (int round = 0; round < 30; round++) {
			guint at = (guint)(any_size(&random, 12) - 1) % packed->len;
			uint8_t flipped = (uint8_t)(1 << random_below(&random, 8));

			packed->data[at] ^= flipped;
			assert_like_zlib(&random, packed, (size_t)any_size(&random, 8));
			packed->data[at] ^= flipped;
		}
		while (packed->len) {
			g_byte_array_set_size(packed, packed->len * 7 / 8);
			assert_like_zlib(&random, packed, (size_t)any_size(&random, 8));
		}
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_kind_of_block_is_unpacked_in_rows_of_any_length),
		cmocka_unit_test(a_damaged_or_short_stream_ends_at_the_row_where_zlib_ends_it),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
