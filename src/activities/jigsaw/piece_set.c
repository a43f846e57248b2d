#include "activities/jigsaw/piece_set.h"

#include "activities/jigsaw/piece_art.h"
#include "base/jobs.h"
#include "base/memory.h"
#include "ui/shape.h"

/* With more pieces than this, the lines of the cut would only be clutter. */
enum { MOST_OUTLINED = 40 };
enum { MOST_IN_EVERY_TURN = 40 };
enum {
	GUIDE_OPACITY = 122,
	LINE_OPACITY = 110,
	WELL_TINT = 62,
	PAPER_TINT = 235,
	FRAME_TINT = 130
};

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

static void cut_look(const struct cutting *cutting, int piece, enum rotation turn)
{
	const struct piece_set_spec *spec = &cutting->set->spec;
	const struct jigsaw_cut *cut = &spec->cut;
	struct piece_images *images = &cutting->set->pieces[piece];
	struct piece_drawing drawing = piece_draw(cut, cutting->picture, piece, turn);

	if (turn == ROTATE_0)
		images->face = prepare(drawing.face, spec->rotation);
	else
		bitmap_finish(&drawing.face.bitmap);
	images->turns[turn] = (struct piece_look){
		.resting = prepare(drawing.resting, spec->rotation),
		.shadow = prepare(piece_draw_shadow(cut, piece, turn), spec->rotation),
		.glow = prepare(piece_draw_glow(cut, piece, turn, spec->theme.accent),
				spec->rotation)};
}

static void cut_piece(const struct cutting *cutting, int piece)
{
	const struct piece_set_spec *spec = &cutting->set->spec;
	int dealt = cut_dealt_turn(&spec->cut, piece);
	int last = cut_count(&spec->cut) <= MOST_IN_EVERY_TURN ? ROTATE_270 : dealt;

	cut_look(cutting, piece, ROTATE_0);
	for (int turn = int_max(dealt, ROTATE_90); spec->turns && turn <= last; turn++)
		cut_look(cutting, piece, (enum rotation)turn);
}

/* A faint picture keeps its colours only on a pale ground. A bare well need only be one that a dark
 * piece stands out from. */
static uint32_t well_colour(const struct piece_set_spec *spec)
{
	const struct theme *theme = &spec->theme;

	if (theme->is_pale)
		return theme->raised;
	return colour_mix(theme->background, theme->on_background,
			  spec->has_guide ? PAPER_TINT : WELL_TINT);
}

/* A frame with the faint picture in it. */
static struct cutout draw_board(const struct piece_set_spec *spec, const struct bitmap *picture)
{
	const struct theme *theme = &spec->theme;
	struct rect inside = rect_at((struct point){spec->rim, spec->rim}, picture->size);
	struct bitmap board = bitmap_create(rect_size(rect_inset(inside, -spec->rim)));
	uint32_t frame = colour_mix(theme->background, theme->on_background, FRAME_TINT);

	shape_rounded(&board, rect_of(board.size), theme->is_plain ? 0 : spec->rim,
		      theme->is_plain ? theme->rule : frame);
	bitmap_fill(&board, inside, well_colour(spec));
	if (spec->has_guide)
		bitmap_draw(&board, picture, rect_origin(inside), GUIDE_OPACITY);
	if (spec->has_guide && cut_count(&spec->cut) <= MOST_OUTLINED)
		cut_draw_lines(
			&spec->cut, &board, rect_origin(inside),
			pixel_scale(theme->is_pale ? theme->on_background : theme->background,
				    LINE_OPACITY));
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
		for (int turn = 0; turn < COUNT_OF(images->turns); turn++) {
			cutout_finish(&images->turns[turn].resting);
			cutout_finish(&images->turns[turn].shadow);
			cutout_finish(&images->turns[turn].glow);
		}
	}
	cutout_finish(&set->board);
	free(set);
}

int piece_set_cost(const struct piece_set_spec *spec)
{
	return spec->turns ? 10 : 7;
}
