/* The overlays of --show picks and --show touches. They take no touches. */
#pragma once

#include "base/screen.h"
#include "input/contact.h"
#include "scene/scene.h"

/* `show` holds SHOW_ flags. Destroy it before its scene. */
struct debug_overlay *debug_overlay_create(struct scene *scene, const struct screen *screen,
					   unsigned show);
void debug_overlay_destroy(struct debug_overlay *overlay); /* accepts NULL */

/* Takes every decoded contact, ghosts and palms included. */
void debug_overlay_contact(struct debug_overlay *overlay, const struct contact *contact);

/* Call it last before a frame. */
void debug_overlay_update(struct debug_overlay *overlay);
