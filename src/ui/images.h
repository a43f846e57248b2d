/* Images that are drawn once and then found by a key, which names everything that they depend on
 * but the ui itself.
 *
 * This is also how drawing leaves the loop's thread. A job builds a view on an offscreen ui and
 * takes its images. The loop lends them to its own ui and builds the same view, which then draws
 * nothing. Whatever the job did not foresee is drawn as usual, so the picture is the same either
 * way. */
#pragma once

#include "ui/ui.h"

#include <glib.h>

/* Both results are borrowed, and good until the next call of another function here. The first is
 * NULL if there is no such image, and the second takes over `bitmap`. */
struct image *ui_kept_image(const struct ui *ui, const char *key);
struct image *ui_keep_image(const struct ui *ui, const char *key, struct bitmap *bitmap);

/* Both in one, with the key given as to printf. `drawing` is an expression that gives a bitmap, and
 * is evaluated only if there is no such image. */
#define KEPT_IMAGE(ui, drawing, ...) \
	__extension__({ \
		g_autofree char *kept_key = g_strdup_printf(__VA_ARGS__); \
		struct image *kept_image = ui_kept_image(ui, kept_key); \
\
		kept_image ? kept_image : ui_keep_image(ui, kept_key, (struct bitmap[]){drawing}); \
	})

/* Frees those that are no longer on the screen, as also happens once they take too much memory. */
void ui_drop_unused_images(const struct ui *ui);

/* A set never changes, and any thread may hold one. */
struct image_set *image_set_retain(struct image_set *set); /* both accept NULL */
void image_set_release(struct image_set *set);

/* Every image that an offscreen ui has used. Call it when the ui has built all that it will. */
struct image_set *ui_take_images(const struct ui *ui);

/* The set must come from a ui of the same screen, exhibit, language and text size, and last until
 * it is taken back or the ui is destroyed. Lending it twice does no more than once. Both accept
 * NULL. */
void ui_lend_images(const struct ui *ui, struct image_set *set);
void ui_take_back_images(const struct ui *ui, struct image_set *set);
