/* Reads the big-endian fields of a Photoshop file in order. */
#pragma once

#include "media/reader.h"

#include <string.h>

/* Past `end`, fields read as zeros and `has_failed` is set, so a caller need check only once. */
struct fields {
	const struct reader *reader;
	int64_t at, end;
	bool has_failed;
};

static inline int64_t fields_left(const struct fields *fields)
{
	return fields->end - fields->at;
}

static inline void fields_skip(struct fields *fields, uint64_t count)
{
	fields->has_failed |= count > (uint64_t)fields_left(fields);
	fields->at = fields->has_failed ? fields->end : fields->at + (int64_t)count;
}

static inline void fields_read(struct fields *fields, void *to, size_t count)
{
	int64_t at = fields->at;

	fields_skip(fields, count);
	fields->has_failed =
		fields->has_failed || reader_read(fields->reader, at, to, count) != count;
	if (fields->has_failed)
		memset(to, 0, count);
}

static inline uint64_t fields_number(struct fields *fields, size_t bytes)
{
	uint64_t number = 0;

	fields_read(fields, (uint8_t *)&number + sizeof number - bytes, bytes);
	return GUINT64_FROM_BE(number);
}

static inline double fields_double(struct fields *fields)
{
	uint64_t bits = fields_number(fields, sizeof bits);
	double value;

	memcpy(&value, &bits, sizeof value);
	return value;
}

/* Four letters, such as "8BIM". */
struct fields_key {
	char text[5];
};

static inline struct fields_key fields_key(struct fields *fields)
{
	struct fields_key key = {0};

	fields_read(fields, key.text, 4);
	return key;
}

/* `keys` is any number of them, end to end. */
static inline bool key_is(struct fields_key key, const char *keys)
{
	while (*keys && memcmp(keys, key.text, 4) != 0)
		keys += 4;
	return *keys;
}

/* Passes over a part that starts with its own length, and returns a reader of that part. */
static inline struct fields fields_section(struct fields *fields, size_t length_bytes)
{
	uint64_t length = fields_number(fields, length_bytes);
	int64_t start = fields->at;

	fields_skip(fields, length);
	return (struct fields){.reader = fields->reader,
			       .at = fields->has_failed ? fields->at : start,
			       .end = fields->at,
			       .has_failed = fields->has_failed};
}

/* The next tagged block, if there is one. Programs pad them differently, so up to three bytes
 * before its signature are passed over. */
static inline bool fields_block(struct fields *fields, bool is_large, struct fields_key *key,
				struct fields *block)
{
	enum { HEADER_BYTES = 12 };

	for (int padding = 0; padding < 4 && fields_left(fields) >= HEADER_BYTES; padding++) {
		struct fields_key signature = fields_key(fields);

		if (!key_is(signature, "8BIM8B64")) {
			fields->at -= 3;
			continue;
		}
		*key = fields_key(fields);
		is_large &= key_is(signature, "8B64") ||
			    key_is(*key, "LMskLr16Lr32LayrMt16Mt32MtrnAlphFMsklnk2FEidFXidPxSD");
		*block = fields_section(fields, is_large ? 8 : 4);
		return !fields->has_failed;
	}
	return false;
}
