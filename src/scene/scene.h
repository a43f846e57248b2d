/* What is on the screen: layers of sprites. Setters skip no-ops and record their own damage, so
 * callers may set everything on every frame. Coordinates are upright, whatever the rotation.
 * Whatever no sprite covers is black. One thread at a time. */
#pragma once

#include "raster/image.h"
#include "raster/pose.h"
#include "scene/quarter_turn.h"

struct layer;
struct sprite;

/* `size` is upright. */
struct scene *scene_create(struct size size, enum rotation rotation);

/* Destroys the layers that remain. Accepts NULL. */
void scene_destroy(struct scene *scene);

enum rotation scene_rotation(const struct scene *scene);

/* Whether the next frame would differ from the last one drawn. */
bool scene_has_damage(struct scene *scene);

/* Layers. A higher z lies on top, and so does the later of two with the same z. A layer has no
 * buffer: its opacity multiplies that of each sprite. */

struct layer *scene_add_layer(struct scene *scene, int z);

/* Destroys its sprites too. Accepts NULL. */
void layer_destroy(struct layer *layer);
void layer_clear(struct layer *layer);

void layer_move(struct layer *layer, struct point offset);
void layer_set_opacity(struct layer *layer, int opacity); /* 0 to 255 */
void layer_set_visible(struct layer *layer, bool visible);

struct point layer_offset(const struct layer *layer);
int layer_opacity(const struct layer *layer);
int layer_z(const struct layer *layer);

/* In screen coordinates: the clip stays put when the layer moves. At first, the whole screen. */
void layer_set_clip(struct layer *layer, struct rect clip);

/* Turns the whole layer, offset included, on its way to the screen. No pixel is filtered, and a
 * frame costs what it did: each image keeps a turned copy of itself, which is made here or when its
 * sprite is added. So a job that builds the same layer spares the loop that work. */
void layer_set_turn(struct layer *layer, struct quarter_turn turn);
struct quarter_turn layer_turn(const struct layer *layer);

/* While it is set, all of the layer is decoration, whatever the sprites' touch roles. */
void layer_set_touch_through(struct layer *layer, bool through);
bool layer_is_touch_through(const struct layer *layer);

/* Makes `to`, to which nothing else adds sprites, look as `from` does now, but for its turn and its
 * clip. Its sprites have the same owners and touch roles. Only what differs is damaged. */
void layer_copy(struct layer *to, struct layer *from);

/* Sprites. Within a layer, a higher z (0 at first) lies on top, then the later sprite. */

/* What a sprite does to a touch, at the pixels whose alpha is above its threshold. Opacity plays
 * no part, so a hotspot is a target of opacity 0; an invisible sprite or layer is not there. */
enum touch_role {
	TOUCH_THROUGH, /* the default: decoration */
	TOUCH_BLOCKS,  /* scenery: hides what is behind it */
	TOUCH_TARGET,
};

enum { DEFAULT_THRESHOLD = 50 };

/* The layer owns the sprite, and the sprite holds its own reference to `image`, which must have
 * been made for the scene's rotation. `at` is the top left corner, relative to the layer. */
struct sprite *layer_add_sprite(struct layer *layer, struct image *image, struct point at);

/* The same for a bitmap that only this sprite shows; takes it over, as image_create does. */
struct sprite *layer_add_bitmap(struct layer *layer, struct bitmap *bitmap, struct point at);

/* A rectangle of one colour. */
struct sprite *layer_add_solid(struct layer *layer, struct rect area, uint32_t colour);

void sprite_destroy(struct sprite *sprite); /* accepts NULL */

void sprite_move(struct sprite *sprite, struct point to);
void sprite_centre(struct sprite *sprite, struct point on); /* at its present size */
void sprite_set_z(struct sprite *sprite, int z);
void sprite_set_opacity(struct sprite *sprite, int opacity); /* 0 to 255 */
void sprite_set_visible(struct sprite *sprite, bool visible);

/* Another image is shown whole. */
void sprite_set_image(struct sprite *sprite, struct image *image);

/* Shows only this part of the image, with its corner at the sprite's position. Beyond the image's
 * edges there is nothing, unless the sprite wraps: then the image repeats in both directions. */
void sprite_set_source(struct sprite *sprite, struct rect source);
void sprite_set_wrap(struct sprite *sprite, bool wrap);

/* Scales and turns a sprite; see pose.h. Drawing, picking and collisions all follow the pose, which
 * is POSE_PLAIN at first and outlasts a change of image. sprite_position, sprite_bounds and
 * sprite_centre take no notice of it. */
void sprite_set_pose(struct sprite *sprite, struct pose pose);
struct pose sprite_pose(const struct sprite *sprite);

/* The usual pose: about the middle of what the sprite shows now. */
struct pose sprite_centred_pose(const struct sprite *sprite, double scale, double degrees);

/* A posed sprite's edges are soft at first: the filter takes all beyond the source as transparent.
 * With hard edges, the sprite has just those pixels whose centres lie in its source, and the filter
 * reads on into the rest of the image. Film always has hard edges, and never wraps.
 *
 * That is how tiles of one picture meet with no seam. Give each tile's image a margin of one pixel
 * from its neighbours, and leave the margin out of its source. Put each sprite where it lies in the
 * unscaled picture, and give all the same pose, with the pivot at the same point of that picture.
 * They then draw exactly what one sprite of the whole picture would. */
void sprite_set_hard_edges(struct sprite *sprite, bool hard);

/* Says that the planes of its film hold a new frame. */
void sprite_refresh(struct sprite *sprite);

void sprite_set_touch(struct sprite *sprite, enum touch_role role);
void sprite_set_threshold(struct sprite *sprite, int threshold); /* 0 to 254 */

/* For the owner, to tell which of its things was picked. NULL at first. */
void sprite_set_owner(struct sprite *sprite, void *owner);
void *sprite_owner(const struct sprite *sprite);

/* Something that lasts only as long as its sprite or layer, such as an animation. It is a member of
 * the caller's own struct, and `destroy` is called just before the sprite or layer goes. */
struct attachment {
	void (*destroy)(struct attachment *attachment);
};

/* Where a sprite or a layer keeps its one attachment, which is NULL at first. */
struct attachment **sprite_attachment(struct sprite *sprite);
struct attachment **layer_attachment(struct layer *layer);

int sprite_opacity(const struct sprite *sprite);
struct layer *sprite_layer(const struct sprite *sprite);
struct image *sprite_image(const struct sprite *sprite);
struct point sprite_position(const struct sprite *sprite);

/* Whether both it and its layer are set visible. */
bool sprite_is_visible(const struct sprite *sprite);

/* In its layer. */
struct rect sprite_area(const struct sprite *sprite);

/* On the screen, with the layer's offset and turn, and before any clipping. */
struct rect sprite_bounds(const struct sprite *sprite);

/* The same, around the sprite as it is posed; up to two pixels too large if it is turned. */
struct rect sprite_posed_bounds(const struct sprite *sprite);
