/* The overlays of --show picks and --show touches. They take no touches. */
#pragma once

#include "base/screen.h"
#include "input/contact.h"
#include "scene/scene.h"

/* `show` holds SHOW_ flags. Destroy it before its scene. */
struct inspect *inspect_create(struct scene *scene, const struct screen *screen, unsigned show);
void inspect_destroy(struct inspect *inspect); /* accepts NULL */

/* Takes every decoded contact, ghosts and palms included. */
void inspect_contact(struct inspect *inspect, const struct contact *contact);

/* Call it last before a frame. */
void inspect_update(struct inspect *inspect);
