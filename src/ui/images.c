#include "ui/images.h"

#include "ui/lists.h"

enum { MAX_KEPT_BYTES = 1536 * 1024 };

struct image_set {
	GHashTable *by_key;
};

struct image *ui_kept_image(const struct ui *ui, const char *key)
{
	struct widgets *widgets = ui->widgets;
	struct image *image = g_hash_table_lookup(widgets->images, key);

	for (GSList *lent = widgets->lent; lent && !image; lent = lent->next) {
		image = g_hash_table_lookup(((struct image_set *)lent->data)->by_key, key);
		if (image && ui->is_offscreen)
			g_hash_table_insert(widgets->images, g_strdup(key), image_retain(image));
	}
	return image;
}

/* Dropping an image that is on the screen would free nothing. */
static gboolean drop_if_unused(gpointer key G_GNUC_UNUSED, gpointer image, gpointer widgets)
{
	if (image_is_shared(image))
		return false;
	((struct widgets *)widgets)->image_bytes -= image_bytes(image);
	return true;
}

void ui_drop_unused_images(const struct ui *ui)
{
	if (!ui->is_offscreen)
		g_hash_table_foreach_remove(ui->widgets->images, drop_if_unused, ui->widgets);
}

struct image *ui_keep_image(const struct ui *ui, const char *key, struct bitmap *bitmap)
{
	struct widgets *widgets = ui->widgets;
	struct image *image = image_create(bitmap, ui->screen.rotation);

	if (widgets->image_bytes > MAX_KEPT_BYTES)
		ui_drop_unused_images(ui);
	widgets->image_bytes += image_bytes(image);
	g_hash_table_insert(widgets->images, g_strdup(key), image);
	return image;
}

struct image_set *ui_take_images(const struct ui *ui)
{
	struct image_set *set = g_atomic_rc_box_new(struct image_set);

	set->by_key = g_hash_table_ref(ui->widgets->images);
	return set;
}

struct image_set *image_set_retain(struct image_set *set)
{
	return set ? g_atomic_rc_box_acquire(set) : NULL;
}

static void image_set_clear(gpointer set)
{
	g_hash_table_unref(((struct image_set *)set)->by_key);
}

void image_set_release(struct image_set *set)
{
	if (set)
		g_atomic_rc_box_release_full(set, image_set_clear);
}

void ui_lend_images(const struct ui *ui, struct image_set *set)
{
	if (set && !g_slist_find(ui->widgets->lent, set))
		ui->widgets->lent = g_slist_prepend(ui->widgets->lent, set);
}

void ui_take_back_images(const struct ui *ui, struct image_set *set)
{
	ui->widgets->lent = g_slist_remove(ui->widgets->lent, set);
}
