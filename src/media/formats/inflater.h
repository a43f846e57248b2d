/* Unpacks a zlib stream (RFC 1950 and 1951), a row at a time.
 *
 * A layer is megabytes of one repeated byte. zlib copies such runs byte by byte, and libdeflate
 * needs the whole picture in memory; this fills them a vector at a time. The closing checksum is
 * not read, because PNG guards the packed bytes with its own. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Gives the next packed bytes, and how many: fewer than `capacity` only at the end. */
typedef size_t inflater_supply(void *data, uint8_t *to, size_t capacity);

/* `longest` is the most that will be taken at once. */
struct inflater *inflater_create(size_t longest, inflater_supply *supply, void *data);
void inflater_destroy(struct inflater *inflater);

enum { INFLATER_SLACK = 64 };

/* The next `count` bytes, good until the next call; INFLATER_SLACK more may be read, but mean
 * nothing. NULL if the stream is damaged or ends first, after which it can only be destroyed. */
const uint8_t *inflater_take(struct inflater *inflater, size_t count);
