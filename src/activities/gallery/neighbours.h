/* The pictures on either side of an open one. They are loaded ahead, and slide in and out with it.
 */
#pragma once

#include "activities/gallery/collection.h"
#include "activities/gallery/mount.h"
#include "ui/stage.h"

/* How a work of the collection hangs when it is open. */
struct mount work_mount(const struct collection *collection, int index, const struct ui *ui,
			struct rect room);

/* The stage owns it. */
struct neighbours *neighbours_create(struct stage *stage, const struct collection *collection,
				     struct rect room);

/* For the work that is now open, or NO_ITEM. At first only thumbnails are loaded. */
void neighbours_set_work(struct neighbours *neighbours, int index);

/* The open work is sharp. If it is also whole, the one that the visitor is heading for is loaded at
 * its full size; while it is zoomed, its tiles have that memory. */
void neighbours_rest(struct neighbours *neighbours, bool is_whole);

/* Before each frame. `offset` is how far to the right of its place the open picture is. */
void neighbours_follow(struct neighbours *neighbours, int offset);

/* From the open picture to the next one, rightwards. */
int neighbours_pitch(const struct neighbours *neighbours);

/* The best that has been loaded of any work, borrowed; or NULL. */
struct image *neighbours_image(const struct neighbours *neighbours, int index);
