/* The banner of find: a clue, a likeness of each thing that is wanted, and the count so far. */
#pragma once

#include "activities/find/art.h"
#include "activities/find/hunt.h"
#include "activities/layered/banner.h"

/* `prefix` goes before each clue. Everything is borrowed, and must outlive it. */
struct checklist *checklist_create(const struct stage *stage, const struct find_art *art,
				   const struct hunt *hunt, const char *prefix);
void checklist_destroy(struct checklist *checklist); /* accepts NULL */

/* After the hunt has changed. Accepts NULL. */
void checklist_update(struct checklist *checklist);

struct banner *checklist_banner(const struct checklist *checklist);
