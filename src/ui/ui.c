#include "ui/ui.h"

#include "base/memory.h"
#include "ui/gesture.h"
#include "ui/lists.h"

#include <assert.h>

static void release_image(gpointer image)
{
	image_release(image);
}

struct ui *ui_create(struct scene *scene, const struct screen *screen,
		     const struct exhibit *exhibit, struct fonts *fonts,
		     const struct ui_style *style)
{
	struct ui *ui = memory_create(1, sizeof *ui);
	struct theme theme = theme_of(exhibit);

	*ui = (struct ui){.scene = scene ? scene : scene_create(screen->size, screen->rotation),
			  .is_offscreen = !scene,
			  .screen = *screen,
			  .exhibit = exhibit,
			  .theme = theme,
			  .metrics = metrics_in_theme(screen, &theme),
			  .language = style->language,
			  .right_to_left = language_is_right_to_left(style->language),
			  .large_text = style->large_text,
			  .reduced_motion = style->reduced_motion,
			  .watcher = style->watcher,
			  .fonts = fonts,
			  .widgets = memory_create(1, sizeof *ui->widgets),
			  .gestures = memory_create(1, sizeof *ui->gestures),
			  .animations = memory_create(1, sizeof *ui->animations)};
	gestures_init(ui->gestures, screen, ui->metrics.slop);
	ui->animations->wake = NEVER;
	ui->widgets->panels = g_ptr_array_new();
	ui->widgets->images = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_image);
	return ui;
}

void ui_destroy(struct ui *ui)
{
	if (!ui)
		return;
	assert(ui->widgets->panels->len == 0 && !ui->animations->queue.length);
	g_ptr_array_unref(ui->widgets->panels);
	g_hash_table_unref(ui->widgets->images);
	g_slist_free(ui->widgets->lent);
	if (ui->is_offscreen)
		scene_destroy(ui->scene);
	free(ui->widgets);
	free(ui->gestures);
	free(ui->animations);
	free(ui);
}

const char *ui_text(const struct ui *ui, const struct settings *settings, const char *key)
{
	return settings_text(settings, key, ui->language);
}

struct rect ui_mirror(const struct ui *ui, struct rect area, struct rect within)
{
	int axis = within.x0 + within.x1;

	return ui->right_to_left ? (struct rect){axis - area.x1, area.y0, axis - area.x0, area.y1}
				 : area;
}
