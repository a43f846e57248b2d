/* The menu's pictures: made in the background, and kept only for the pages in use. */
#pragma once

#include "base/jobs.h"
#include "kiosk/menu/menu_grid.h"

/* An activity whose pictures cannot be read is struck off the activity list. */
struct poster_cache *poster_cache_create(struct jobs *jobs, struct activity_list *activities);
void poster_cache_destroy(struct poster_cache *posters); /* accepts NULL */

/* Lets go of every picture, as they suit only the screen that they were made for. */
void poster_cache_clear(struct poster_cache *posters);

/* Asks for the logo, this page and the next, and lets all else go. Cheap if nothing has changed. */
void poster_cache_prepare(struct poster_cache *posters, const struct ui *ui,
			  const struct menu_list *list, const struct menu_grid *grid, int page);

/* Gives the workers to an activity: drops what is unfinished, and what is not on this page. */
void poster_cache_pause(struct poster_cache *posters);

/* Borrowed until the next call above. NULL until it is ready; a zeroed `item` is the logo. */
struct image *poster_cache_picture(const struct poster_cache *posters, struct menu_item item);

/* Lets the pictures that found no memory be asked for again. Returns whether there were any. */
bool poster_cache_forget_starved(struct poster_cache *posters);
