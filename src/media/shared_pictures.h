/* Decodes a picture once for all the threads that want parts of it, as the layers of a scene each
 * want the shading above them. For any thread. */
#pragma once

#include "media/picture.h"

/* Pictures are kept, within a limit, until every hold has been released. */
void shared_pictures_hold(void);
void shared_pictures_release(void);

/* A new picture of what is painted within `part` of a file's picture, scaled to `size`. `owner`
 * stands for the source until the hold is released. */
bool shared_pictures_read(const void *owner, const struct picture_source *source,
			  const struct picture_request *request, struct rect part,
			  struct picture *picture, struct error *error);
