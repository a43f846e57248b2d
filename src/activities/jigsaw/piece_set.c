#include "activities/jigsaw/piece_set.h"

#include "activities/jigsaw/piece_art.h"
#include "base/jobs.h"
#include "base/memory.h"
#include "ui/shape.h"

/* With more pieces than this, the lines of the cut would only be clutter. */
enum { MOST_OUTLINED = 40 };
enum { GUIDE_OPACITY = 78, LINE_OPACITY = 84, WELL_TINT = 62, FRAME_TINT = 130 };

struct cutting {
	struct piece_set *set;
	const struct bitmap *picture;
};

static struct cutout prepare(struct picture picture, enum rotation rotation)
{
	struct cutout cutout = cutout_create(&picture.bitmap, picture.offset, rotation);

	image_prepare_for_poses(cutout.image);
	return cutout;
}

static void cut_piece(const struct cutting *cutting, int piece)
{
	const struct piece_set_spec *spec = &cutting->set->spec;
	const struct jigsaw_cut *cut = &spec->cut;
	struct piece_images *images = &cutting->set->pieces[piece];
	struct piece_drawing drawing = piece_draw(cut, cutting->picture, piece, ROTATE_0);

	images->face = prepare(drawing.face, spec->rotation);
	images->resting = prepare(drawing.resting, spec->rotation);
	images->shadow = prepare(piece_draw_shadow(cut, piece, ROTATE_0), spec->rotation);
	images->glow = prepare(piece_draw_glow(cut, piece, spec->theme.accent), spec->rotation);
	if (!spec->turns)
		return;
	drawing = piece_draw(cut, cutting->picture, piece, cut_dealt_turn(cut, piece));
	bitmap_finish(&drawing.face.bitmap);
	images->dealt = prepare(drawing.resting, spec->rotation);
	images->dealt_shadow =
		prepare(piece_draw_shadow(cut, piece, cut_dealt_turn(cut, piece)), spec->rotation);
}

/* A frame with the faint picture in it, on a ground that a dark piece stands out from. */
static struct cutout draw_board(const struct piece_set_spec *spec, const struct bitmap *picture)
{
	const struct theme *theme = &spec->theme;
	struct rect inside = rect_at((struct point){spec->rim, spec->rim}, picture->size);
	struct bitmap board = bitmap_create(rect_size(rect_inset(inside, -spec->rim)));
	uint32_t frame = colour_mix(theme->background, theme->on_background, FRAME_TINT);

	shape_rounded(&board, rect_of(board.size), theme->is_plain ? 0 : spec->rim,
		      theme->is_plain ? theme->rule : frame);
	bitmap_fill(&board, inside,
		    theme->is_pale
			    ? theme->raised
			    : colour_mix(theme->background, theme->on_background, WELL_TINT));
	if (spec->has_guide)
		bitmap_draw(&board, picture, rect_origin(inside), GUIDE_OPACITY);
	if (spec->has_guide && cut_count(&spec->cut) <= MOST_OUTLINED)
		cut_draw_lines(&spec->cut, &board, rect_origin(inside),
			       pixel_scale(theme->on_background, LINE_OPACITY));
	return cutout_create(&board, (struct point){-spec->rim, -spec->rim}, spec->rotation);
}

/* The board is the longest part, so it starts first. */
static void cut_part(void *data, int index)
{
	const struct cutting *cutting = data;

	if (job_is_abandoned())
		return;
	if (index == 0)
		cutting->set->board = draw_board(&cutting->set->spec, cutting->picture);
	else
		cut_piece(cutting, index - 1);
}

struct piece_set *piece_set_create(const struct piece_set_spec *spec, const struct bitmap *picture)
{
	int count = cut_count(&spec->cut);
	struct piece_set *set = memory_create(1, sizeof *set + (size_t)count * sizeof *set->pieces);

	set->spec = *spec;
	jobs_spread(count + 1, cut_part, &(struct cutting){.set = set, .picture = picture});
	if (!job_is_abandoned())
		return set;
	piece_set_destroy(set);
	return NULL;
}

void piece_set_destroy(struct piece_set *set)
{
	if (!set)
		return;
	for (int i = 0; i < cut_count(&set->spec.cut); i++) {
		struct piece_images *images = &set->pieces[i];

		cutout_finish(&images->face);
		cutout_finish(&images->resting);
		cutout_finish(&images->dealt);
		cutout_finish(&images->dealt_shadow);
		cutout_finish(&images->shadow);
		cutout_finish(&images->glow);
	}
	cutout_finish(&set->board);
	free(set);
}

int piece_set_cost(const struct piece_set_spec *spec)
{
	return spec->turns ? 9 : 7;
}
