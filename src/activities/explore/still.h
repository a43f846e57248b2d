/* A scene's layers flattened into one picture, which stands in for them while the view moves, as
 * scaling many would take longer than a frame. It is as large as a screen, so a job draws it only
 * when a move is likely, and it goes again afterwards. */
#pragma once

#include "activities/layered/scene.h"

/* The stage owns it. */
struct scene_still *scene_still_create(struct stage *stage, const struct layered_art *art,
				       const struct layered_scene *scene);

/* Has it drawn, as the figures stand now, or lets it go. Does nothing if that is so already. */
void scene_still_keep(struct scene_still *still, bool keeps);
bool scene_still_is_ready(const struct scene_still *still);
bool scene_still_shows(const struct scene_still *still);

/* Once it is ready: covers the scene, with the canvas at `picture`. */
void scene_still_show(struct scene_still *still, struct rect picture);

/* Uncovers a little more of the scene, in each frame. Returns whether any is still covered. */
bool scene_still_withdraw(struct scene_still *still);
