#include "platform/console/edid.h"

enum { BLOCK = 128, FIRST_TIMING = 54, INTERLACED = 0x80 };
enum { CTA_EXTENSION = 2, CTA_BASIC_AUDIO = 0x40, CTA_FIRST_DATA = 4, CTA_AUDIO_DATA = 1 };

static struct size size_of_timing(const uint8_t *timing)
{
	bool has_clock = timing[0] || timing[1];
	int fields = timing[17] & INTERLACED ? 2 : 1;

	if (!has_clock)
		return (struct size){0, 0};
	return (struct size){timing[2] | (timing[4] >> 4) << 8,
			     (timing[5] | (timing[7] >> 4) << 8) * fields};
}

/* Each data block of a CTA extension starts with a 3-bit tag and a 5-bit length. */
static bool declares_sound(const uint8_t *extension)
{
	if (extension[0] != CTA_EXTENSION)
		return false;

	int end = int_min(extension[2], BLOCK - 1);

	for (int at = CTA_FIRST_DATA; at < end; at += 1 + (extension[at] & 0x1f))
		if (extension[at] >> 5 == CTA_AUDIO_DATA)
			return true;
	return extension[3] & CTA_BASIC_AUDIO;
}

struct edid edid_parse(const uint8_t *bytes, size_t length)
{
	struct edid edid = {0};

	if (length >= BLOCK)
		edid.native = size_of_timing(bytes + FIRST_TIMING);
	for (size_t at = BLOCK; at + BLOCK <= length; at += BLOCK)
		edid.takes_sound |= declares_sound(bytes + at);
	return edid;
}
