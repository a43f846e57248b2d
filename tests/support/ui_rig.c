#include "support/ui_rig.h"

#include "base/memory.h"
#include "compose/compositor.h"
#include "support/scratch.h"

#include <glib.h>

static struct exhibit *open_exhibit(const char *ini)
{
	static const struct key no_keys[] = {{NULL}};
	static const struct activity_kind kind = {.name = "none", .keys = no_keys};
	static const struct activity_kind *const kinds[] = {&kind, &kind, NULL};
	static const char *const labels[] = {"hint", NULL};
	static const struct exhibit_schema schema = {.kinds = kinds, .labels = labels};
	char *folder = scratch_create();
	g_autofree char *path = g_build_filename(folder, "exhibit.ini", NULL);

	g_file_set_contents_full(path, ini ? ini : "", -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);

	struct exhibit *exhibit = exhibit_open(folder, &schema, &(struct error){0});

	scratch_destroy(folder);
	return exhibit;
}

static void note_fault(void *data, const struct text_fault *fault)
{
	struct ui_rig *rig = data;

	rig->fault = *fault;
	rig->fault_count++;
}

struct ui_rig *ui_rig_create(struct ui_rig_options options)
{
	struct ui_rig *rig = memory_create(1, sizeof *rig);
	struct size size = options.size.width ? options.size : (struct size){1920, 1080};
	struct screen screen =
		screen_from_panel(size, ROTATE_0, options.diagonal > 0 ? options.diagonal : 21.5);

	if (!options.style.language)
		options.style.language = "en";
	options.style.watcher = (struct text_watcher){note_fault, rig};
	rig->exhibit = open_exhibit(options.ini);
	rig->scene = scene_create(size, ROTATE_0);
	rig->compositor = compositor_create(rig->scene, 1);
	rig->frame = bitmap_create(size);
	rig->fonts = fonts_create(options.font_file);
	rig->ui = ui_create(rig->scene, &screen, rig->exhibit, rig->fonts, &options.style);
	ui_rig_clear(rig);
	return rig;
}

void ui_rig_destroy(struct ui_rig *rig)
{
	panel_destroy(rig->panel);
	ui_destroy(rig->ui);
	fonts_destroy(rig->fonts);
	bitmap_finish(&rig->frame);
	compositor_destroy(rig->compositor);
	scene_destroy(rig->scene);
	exhibit_close(rig->exhibit);
	free(rig);
}

void ui_rig_clear(struct ui_rig *rig)
{
	panel_destroy(rig->panel);
	rig->panel = panel_create(rig->ui, Z_CARD);
}

const struct frame *ui_rig_paint(struct ui_rig *rig)
{
	struct surface surface = {.pixels = (void *)rig->frame.pixels,
				  .size = rig->frame.size,
				  .pitch = rig->frame.size.width * 4,
				  .age = rig->frames_drawn++ > 0};

	return compositor_draw(rig->compositor, &surface);
}

const struct bitmap *ui_rig_draw(struct ui_rig *rig, moment now)
{
	ui_advance(rig->ui, now);
	ui_rig_paint(rig);
	return &rig->frame;
}
