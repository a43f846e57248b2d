/* zlib is the reference. */
#include "base/random.h"
#include "media/formats/inflater.h"
#include "support/test.h"

#include <glib.h>
#include <zlib.h>

struct stream {
	uint8_t *bytes;
	size_t length, at;
};

static size_t supply(void *data, uint8_t *to, size_t capacity)
{
	struct stream *stream = data;
	size_t count = MIN(capacity, stream->length - stream->at);

	memcpy(to, stream->bytes + stream->at, count);
	stream->at += count;
	return count;
}

/* Noise, skewed noise that needs long codes, and repeats at every distance. */
static struct stream any_bytes(struct random *random, size_t length)
{
	struct stream plain = {g_malloc(length), length};

	for (size_t at = 0; at < length;) {
		int kind = random_below(random, 3);
		size_t distance = (size_t)random_between(random, 1, 1 << random_below(random, 16));
		size_t end = at + (size_t)random_between(random, 1, 1 << random_below(random, 13));

		for (; at < MIN(end, length); at++) {
			uint64_t noise = random_next(random);

			if (kind == 0 && distance <= at)
				plain.bytes[at] = plain.bytes[at - distance];
			else
				plain.bytes[at] =
					(uint8_t)(distance == 3 ? noise
								: (uint64_t)__builtin_ctzll(noise));
		}
	}
	return plain;
}

static struct stream pack(struct random *random, struct stream plain)
{
	size_t room = 2 * plain.length + 1000;
	struct stream packed = {g_malloc(room)};
	z_stream zlib = {.next_in = plain.bytes, .next_out = packed.bytes, .avail_out = (uInt)room};

	deflateInit2(&zlib, random_below(random, 7), Z_DEFLATED, random_between(random, 9, 15),
		     random_between(random, 1, 9),
		     random_between(random, Z_DEFAULT_STRATEGY, Z_FIXED));
	zlib.avail_in = (uInt)plain.length / 2;
	deflate(&zlib, random_between(random, Z_NO_FLUSH, Z_FULL_FLUSH));
	zlib.avail_in = (uInt)(plain.length - zlib.total_in);
	assert_int_equal(deflate(&zlib, Z_FINISH), Z_STREAM_END);
	packed.length = zlib.total_out;
	deflateEnd(&zlib);
	return packed;
}

/* Unpacks up to `length` bytes, in pieces of any size, and returns how many it got. */
static size_t unpack(struct random *random, struct stream packed, uint8_t *to, size_t length)
{
	int longest = 16 << random_below(random, 14);
	struct inflater *inflater = inflater_create((size_t)longest, supply, &packed);
	size_t at = 0;

	while (at < length) {
		size_t count =
			(size_t)random_between(random, 1, (int)MIN((size_t)longest, length - at));
		const uint8_t *piece = inflater_take(inflater, count);

		if (!piece)
			break;
		memcpy(to + at, piece, count);
		at += count;
	}
	inflater_destroy(inflater);
	return at;
}

TEST(unpacks_whatever_zlib_packs_and_no_more)
{
	for (uint64_t seed = 0; seed < 200; seed++) {
		struct random random = {seed};
		struct stream plain = any_bytes(&random, (size_t)1 << random_below(&random, 20));
		struct stream packed = pack(&random, plain);
		uint8_t *got = g_malloc(plain.length + 1);

		assert_int_equal(unpack(&random, packed, got, plain.length), plain.length);
		assert_true(memcmp(got, plain.bytes, plain.length) == 0);
		assert_true(unpack(&random, packed, got, plain.length + 1) <= plain.length);
		g_free(got);
		g_free(plain.bytes);
		g_free(packed.bytes);
	}
}

TEST(a_cut_stream_gives_no_wrong_byte_and_a_damaged_one_no_fault)
{
	for (uint64_t seed = 0; seed < 2000; seed++) {
		struct random random = {seed};
		uint8_t got[2000];
		struct stream plain = any_bytes(&random, sizeof got);
		struct stream packed = pack(&random, plain);
		struct stream cut = {packed.bytes,
				     (size_t)random_below(&random, (int)packed.length)};

		assert_memory_equal(got, plain.bytes, unpack(&random, cut, got, sizeof got));
		packed.bytes[random_below(&random, (int)MIN(packed.length, 90))] ^=
			(uint8_t)(1 << random_below(&random, 8));
		unpack(&random, packed, got, sizeof got);
		g_free(plain.bytes);
		g_free(packed.bytes);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(unpacks_whatever_zlib_packs_and_no_more),
		cmocka_unit_test(a_cut_stream_gives_no_wrong_byte_and_a_damaged_one_no_fault),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
