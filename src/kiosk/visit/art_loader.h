/* Holds the art of one activity at a time, which it loads off the loop. */
#pragma once

#include "activities/activity.h"

/* A zeroed art loader is empty. It must stay where it is while it holds anything. */
struct art_loader {
	struct art_request request;
	struct job *job; /* these two are NULL unless it is loading */
	struct art_load *load;
	void *art; /* NULL until it has loaded */
	bool failed;
	struct error error;
};

/* Whether this very art is there, is on its way or has failed. */
bool art_loader_holds(const struct art_loader *loader, const struct art_request *request);

/* Lets go of any other art first, so no view of that may remain. */
void art_loader_fetch(struct art_loader *loader, struct jobs *jobs,
		      const struct art_request *request);

void art_loader_clear(struct art_loader *loader);
