#include "activities/find/hunt.h"

#include "base/geometry.h"
#include "base/memory.h"

#include <stdlib.h>

void hunt_deal(struct hunt *hunt, const bool *eligible, int thing_count, int count,
	       struct random *random)
{
	int drawn = 0;

	hunt_finish(hunt);
	hunt->states = memory_create((size_t)thing_count, sizeof *hunt->states);
	hunt->wanted = memory_create((size_t)thing_count, sizeof *hunt->wanted);
	for (int thing = 0; thing < thing_count; thing++)
		if (eligible[thing])
			hunt->wanted[drawn++] = thing;
	random_shuffle(random, hunt->wanted, drawn, sizeof *hunt->wanted);
	hunt->wanted_count = int_min(count, drawn);
	for (int i = 0; i < hunt->wanted_count; i++)
		hunt->states[hunt->wanted[i]] = THING_WANTED;
}

void hunt_finish(struct hunt *hunt)
{
	free(hunt->states);
	free(hunt->wanted);
	*hunt = (struct hunt){0};
}

void hunt_ask_first(struct hunt *hunt, int thing)
{
	int ousted = hunt->wanted[0];

	hunt->states[ousted] = hunt->states[thing];
	hunt->states[thing] = THING_WANTED;
	for (int i = 1; i < hunt->wanted_count; i++)
		if (hunt->wanted[i] == thing)
			hunt->wanted[i] = ousted;
	hunt->wanted[0] = thing;
}

void hunt_find(struct hunt *hunt, int thing)
{
	hunt->states[thing] = THING_FOUND;
	hunt->found_count++;
}

int hunt_next(const struct hunt *hunt)
{
	for (int i = 0; i < hunt->wanted_count; i++)
		if (hunt->states[hunt->wanted[i]] == THING_WANTED)
			return hunt->wanted[i];
	return -1;
}
