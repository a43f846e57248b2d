#include "ui/widget.h"

#include "base/memory.h"

#include <assert.h>

enum { MAX_KEPT_BYTES = 1536 * 1024 };

static void release_image(gpointer image)
{
	image_release(image);
}

struct ui *ui_create(struct scene *scene, const struct screen *screen,
		     const struct exhibit *exhibit, struct fonts *fonts,
		     const struct ui_style *style)
{
	struct ui *ui = memory_create(1, sizeof *ui);

	*ui = (struct ui){.scene = scene,
			  .screen = *screen,
			  .exhibit = exhibit,
			  .theme = theme_of(exhibit),
			  .metrics = metrics_of(screen),
			  .language = style->language,
			  .right_to_left = language_is_right_to_left(style->language),
			  .large_text = style->large_text,
			  .reduced_motion = style->reduced_motion,
			  .watcher = style->watcher,
			  .fonts = fonts,
			  .widgets = memory_create(1, sizeof *ui->widgets)};
	ui->widgets->panels = g_ptr_array_new();
	ui->widgets->images = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_image);
	return ui;
}

void ui_destroy(struct ui *ui)
{
	if (!ui)
		return;
	assert(ui->widgets->panels->len == 0);
	g_ptr_array_unref(ui->widgets->panels);
	g_hash_table_destroy(ui->widgets->images);
	free(ui->widgets);
	free(ui);
}

/* "fr-ca" is French. */
static bool language_is(const char *language, const char *code)
{
	return g_str_has_prefix(language, code) && !g_ascii_isalpha(language[2]);
}

static const char *built_in(const struct label *label, const char *language)
{
	const struct {
		const char *code, *words;
	} rows[] = {{"en", label->en},
		    {"fr", label->fr},
		    {"es", label->es},
		    {"de", label->de},
		    {"ar", label->ar}};

	for (int i = 0; i < COUNT_OF(rows); i++)
		if (language_is(language, rows[i].code))
			return rows[i].words;
	return NULL;
}

bool ui_has_labels_in(const char *language)
{
	return built_in(&(struct label){"", "", "", "", "", ""}, language);
}

static const char *label_in_only(const struct ui *ui, const struct label *label,
				 const char *language)
{
	const char *own = settings_translation(ui->exhibit->labels, label->key, language);

	return own ? own : built_in(label, language);
}

const char *ui_label_in(const struct ui *ui, const struct label *label, const char *language)
{
	const char *words = label_in_only(ui, label, language);

	if (!words)
		words = label_in_only(ui, label, ui->exhibit->languages[0]);
	return words ? words : label->en;
}

const char *ui_label(const struct ui *ui, const struct label *label)
{
	return ui_label_in(ui, label, ui->language);
}

const char *ui_text(const struct ui *ui, const struct settings *settings, const char *key)
{
	return settings_text(settings, key, ui->language);
}

moment ui_duration(const struct ui *ui, moment length)
{
	return ui->reduced_motion ? 0 : length;
}

struct rect ui_mirror(const struct ui *ui, struct rect area, struct rect within)
{
	int axis = within.x0 + within.x1;

	return ui->right_to_left ? (struct rect){axis - area.x1, area.y0, axis - area.x0, area.y1}
				 : area;
}

struct image *ui_kept_image(const struct ui *ui, const char *key)
{
	return g_hash_table_lookup(ui->widgets->images, key);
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
