/* A thumbnail is cut across into slices, and each is stored after its length. */
#include "media/thumbnail.h"

#include "media/slice_coding.h"

enum { BLOCK_ROWS = 8 }; /* of JPEG */

static int rows_in_slice(struct size size)
{
	return int_min(SLICE_MAX_PIXELS / size.width / BLOCK_ROWS * BLOCK_ROWS, SLICE_MAX_ROWS);
}

bool thumbnail_can_pack(struct size size)
{
	return rows_in_slice(size) > 0;
}

static struct bitmap slice_at(const struct bitmap *bitmap, int y)
{
	int rows = int_min(rows_in_slice(bitmap->size), bitmap->size.height - y);

	return (struct bitmap){.pixels = bitmap_row(bitmap, y), .size = {bitmap->size.width, rows}};
}

GBytes *thumbnail_pack(struct bitmap *bitmap, struct error *error)
{
	struct slice_encoder *encoder =
		slice_encoder_create((struct coding_hints){.has_alpha = true, .is_small = true});
	g_autoptr(GByteArray) packed = g_byte_array_new();
	bool done = true;

	for (int y = 0; done && y < bitmap->size.height; y += rows_in_slice(bitmap->size)) {
		struct bitmap slice = slice_at(bitmap, y);
		struct coded_slice coded;

		done = slice_encode(encoder, &slice, &coded, error);

		uint32_t length = (uint32_t)coded.length;

		g_byte_array_append(packed, (const uint8_t *)&length, sizeof length);
		g_byte_array_append(packed, coded.bytes, length);
	}
	slice_encoder_destroy(encoder);
	return done ? g_byte_array_free_to_bytes(g_steal_pointer(&packed)) : NULL;
}

static bool take_slice(struct coded_slice *rest, struct coded_slice *coded, struct error *error)
{
	uint32_t length = 0;

	memcpy(&length, rest->bytes, MIN(sizeof length, rest->length));
	if (sizeof length + (uint64_t)length > rest->length)
		return error_set(error, "its thumbnail is cut short");
	rest->length -= sizeof length + length;
	*coded = (struct coded_slice){
		.bytes = rest->bytes + sizeof length, .length = length, .slack = rest->length};
	rest->bytes += sizeof length + length;
	return true;
}

bool thumbnail_unpack(GBytes *packed, struct bitmap *bitmap, struct error *error)
{
	struct slice_decoder *decoder = slice_decoder_create();
	struct coded_slice rest = {.bytes = g_bytes_get_data(packed, NULL),
				   .length = g_bytes_get_size(packed)};
	bool done = true;

	for (int y = 0; done && y < bitmap->size.height; y += rows_in_slice(bitmap->size)) {
		struct bitmap slice = slice_at(bitmap, y);
		struct coded_slice coded;

		done = take_slice(&rest, &coded, error) &&
		       slice_decode(decoder, coded, 0, slice.size.height, &slice, error);
	}
	slice_decoder_destroy(decoder);
	return done;
}
