/* Seeded random numbers that are the same on every machine. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Any value is a good seed: `struct random random = {.state = seed}`. */
struct random {
	uint64_t state;
};

uint64_t random_next(struct random *random);

/* Uniform in [0, count); count must be positive. */
int random_below(struct random *random, int count);

/* Uniform in [low, high]. */
int random_between(struct random *random, int low, int high);

/* Uniform in [0, 1). */
double random_unit(struct random *random);

/* Every order is equally likely. */
void random_shuffle(struct random *random, void *items, int count, size_t item_size);
