#include "activities/layered/glows.h"

#include "base/budget.h"
#include "base/memory.h"
#include "ui/tween.h"

#include <stdlib.h>

enum { FADE_IN_MS = 140, FADE_OUT_MS = 260 };

/* Through whatever hides a part of the figure, its outline shows this strongly. */
enum { HIDDEN_OPACITY = 80 };

struct glow {
	const struct figure *figure;
	bool lit;
	struct tween opacity;
	struct figure_sprite near, through;
	struct cutout *halos;       /* one for each frame, empty until it is drawn */
	const struct cutout *shown; /* the last that was ready */
	struct job *job;
};

struct glows {
	const struct ui *ui;
	struct jobs *jobs;
	struct diorama *diorama;
	const struct layered_art *art;
	struct glow **by_figure; /* NULL for those that are dark */
};

/* Holds its own references, because the art may be let go while it runs. */
struct halo_job {
	struct glow *glow;
	int frame;
	struct cutout *pieces;
	int piece_count, threshold;
	struct rect area;
	struct halo_style style;
	enum rotation rotation;
	struct cutout halo;
};

struct halo_style glow_style(const struct screen *screen, const struct theme *theme)
{
	int side = int_min(screen->size.width, screen->size.height);

	return (struct halo_style){.line = fmax(side / 300.0, 1.5),
				   .spread = int_max(side / 45, 9),
				   .line_colour = colour_mix(theme->accent, 0xffffffff, 215),
				   .spread_colour = theme->accent};
}

static struct bitmap draw_halo(const struct halo_job *drawing)
{
	struct bitmap shape = bitmap_create(rect_size(drawing->area));

	for (int i = 0; i < drawing->piece_count; i++)
		cutout_draw(&drawing->pieces[i], &shape, rect_origin(drawing->area));

	struct bitmap halo = halo_render(&shape, drawing->threshold, &drawing->style);

	bitmap_finish(&shape);
	return halo;
}

/* A figure goes without its glow where there is no memory for one. */
static void drawing_work(void *data)
{
	struct halo_job *drawing = data;
	int64_t bytes = halo_working_bytes(drawing->area);
	bool fits = budget_claim(bytes, &(struct error){0});
	struct bitmap halo = fits ? draw_halo(drawing) : (struct bitmap){0};

	drawing->halo = cutout_create(&halo, rect_origin(drawing->area), drawing->rotation);
	if (fits)
		budget_release(bytes);
}

static void drawing_finish(void *data, bool cancelled, moment now)
{
	struct halo_job *drawing = data;

	(void)now;
	if (cancelled) {
		cutout_finish(&drawing->halo);
	} else {
		drawing->glow->halos[drawing->frame] = drawing->halo;
		drawing->glow->job = NULL;
	}
	for (int i = 0; i < drawing->piece_count; i++)
		cutout_finish(&drawing->pieces[i]);
	free(drawing->pieces);
	free(drawing);
}

static void start_drawing(const struct glows *glows, struct glow *glow, int frame)
{
	static const struct job_type type = {.work = drawing_work, .finish = drawing_finish};
	const struct layered_art *art = glows->art;
	struct halo_job *drawing = memory_create(1, sizeof *drawing);

	drawing->glow = glow;
	drawing->frame = frame;
	drawing->style = glow_style(&art->screen, &glows->ui->theme);
	drawing->area = rect_inset(glow->figure->bounds, -drawing->style.spread);
	drawing->rotation = art->screen.rotation;
	drawing->pieces = memory_create((size_t)art->piece_count, sizeof *drawing->pieces);
	for (int i = 0; i < art->piece_count; i++) {
		const struct art_piece *piece = &art->pieces[i];
		const struct cutout *cutout = &piece->frames[frame % piece->frame_count];

		if (piece->figure != glow->figure)
			continue;
		drawing->pieces[drawing->piece_count++] =
			(struct cutout){image_retain(cutout->image), cutout->at};
		drawing->threshold = piece->threshold;
	}
	glow->job = jobs_submit_urgent(glows->jobs, &type, drawing);
}

static struct glow *glow_create(struct glows *glows, const struct figure *figure)
{
	struct glow *glow = memory_create(1, sizeof *glow);

	glow->figure = figure;
	glow->halos = memory_create((size_t)figure->frame_count, sizeof *glow->halos);
	diorama_attach(glows->diorama, figure, false, &glow->near);
	diorama_attach(glows->diorama, figure, true, &glow->through);
	return glow;
}

static void glow_destroy(struct glow *glow)
{
	if (!glow)
		return;
	job_cancel(glow->job);
	figure_sprite_finish(&glow->near);
	figure_sprite_finish(&glow->through);
	for (int i = 0; i < glow->figure->frame_count; i++)
		cutout_finish(&glow->halos[i]);
	free(glow->halos);
	free(glow);
}

struct glows *glows_create(const struct ui *ui, struct jobs *jobs, struct diorama *diorama,
			   const struct layered_art *art)
{
	struct glows *glows = memory_create(1, sizeof *glows);

	*glows = (struct glows){ui, jobs, diorama, art,
				memory_create((size_t)art->figure_count, sizeof(struct glow *))};
	return glows;
}

void glows_destroy(struct glows *glows)
{
	if (!glows)
		return;
	for (int i = 0; i < glows->art->figure_count; i++)
		glow_destroy(glows->by_figure[i]);
	free(glows->by_figure);
	free(glows);
}

static void glow_fade(const struct glows *glows, struct glow *glow, moment now)
{
	moment length = ui_duration(glows->ui, millis(glow->lit ? FADE_IN_MS : FADE_OUT_MS));

	tween_to(&glow->opacity, glow->lit ? 255 : 0, now, length, EASE_OUT);
}

void glows_set(struct glows *glows, const struct figure *figure, bool lit, moment now)
{
	struct glow **glow = &glows->by_figure[figure->object->index];

	if (lit && !*glow && figure->frame_count)
		*glow = glow_create(glows, figure);
	if (!*glow || (*glow)->lit == lit)
		return;
	(*glow)->lit = lit;
	if ((*glow)->shown)
		glow_fade(glows, *glow, now);
}

static void glow_follow(const struct glows *glows, struct glow *glow, moment now)
{
	struct pose pose = diorama_pose(glows->diorama, glow->figure);
	const struct cutout *halo = &glow->halos[pose.frame];

	/* A slow board may never catch up with the frame that is showing, so any will do at first.
	 */
	for (int i = 0; !glow->shown && i < glow->figure->frame_count; i++) {
		if (glow->halos[i].image) {
			glow->shown = &glow->halos[i];
			glow_fade(glows, glow, now);
		}
	}
	if (halo->image)
		glow->shown = halo;
	else if (!glow->job)
		start_drawing(glows, glow, pose.frame);

	int opacity = (int)tween_value(&glow->opacity, now);

	figure_sprite_show(&glow->near, glow->shown, pose);
	figure_sprite_show(&glow->through, glow->shown, pose);
	figure_sprite_set_opacity(&glow->near, opacity);
	figure_sprite_set_opacity(&glow->through, opacity * HIDDEN_OPACITY / 255);
}

moment glows_advance(struct glows *glows, moment now)
{
	moment wake = NEVER;

	for (int i = 0; i < glows->art->figure_count; i++) {
		struct glow *glow = glows->by_figure[i];

		if (!glow)
			continue;
		if (!glow->lit && tween_wake(&glow->opacity, now) == NEVER) {
			glow_destroy(glow);
			glows->by_figure[i] = NULL;
			continue;
		}
		glow_follow(glows, glow, now);
		wake = moment_earlier(wake, tween_wake(&glow->opacity, now));
	}
	return wake;
}
