#include "activities/jigsaw/art.h"

#include "activities/whole_picture.h"
#include "base/memory.h"
#include "ui/wall_label.h"
#include "ui/widget.h"

enum { FINGERTIP_MM = 9 };

/* In controls: what the bar needs for the kiosk's buttons and the game's; what the names of
 * languages may add; and the least that is worth giving to the wall label. */
enum { BAR_CONTROLS = 6, LANGUAGE_CONTROLS = 7, LABEL_CONTROLS = 4 };
enum { STEP_CONTROLS = 3, MOST_NAMES = 3 };

/* About what the wall label needs to keep each of its texts on one line, in any language. */
static int label_width(const struct art_request *request)
{
	static const char *const keys[] = {"title", "credit"};
	const struct exhibit *exhibit = request->exhibit;
	long longest = 0;

	for (int i = 0; i < exhibit->language_count; i++)
		for (int key = 0; key < COUNT_OF(keys); key++) {
			const char *text = settings_text(request->activity->settings, keys[key],
							 exhibit->languages[i]);

			longest = MAX(longest, text ? g_utf8_strlen(text, -1) : 0);
		}
	return (int)(0.6 * (double)longest * screen_capital(&request->screen));
}

/* A title with no credit can take two lines, in the place that is kept for the step buttons. */
static bool bar_holds_title(const struct art_request *request, const struct metrics *metrics)
{
	const struct settings *settings = request->activity->settings;
	int languages = request->exhibit->language_count;
	int pitch = metrics->control + metrics->gap;
	int buttons = (BAR_CONTROLS + !settings_flag(settings, "guide")) * pitch +
		      (languages > 1 ? int_min(languages, MOST_NAMES) * pitch * 4 / 3 : 0);
	int spare = request->screen.size.width - buttons;

	return !settings_has(settings, "credit") && spare >= 0 &&
	       label_width(request) <= 3 * (spare + STEP_CONTROLS * metrics->control) / 2;
}

static int strip_height(const struct art_request *request, const struct metrics *metrics)
{
	int controls =
		BAR_CONTROLS + (request->exhibit->language_count > 1 ? LANGUAGE_CONTROLS : 0);
	int wanted = controls * metrics->control +
		     int_max(label_width(request), LABEL_CONTROLS * metrics->control);

	if (request->screen.size.width >= wanted || request->screen.is_table ||
	    bar_holds_title(request, metrics))
		return 0;
	return int_max(wall_label_height(&request->screen) + metrics->padding, metrics->control);
}

static struct size fit_within(struct size shape, int width, int height, struct size largest)
{
	return size_fit(shape, (struct size){int_clamp(width, 1, largest.width),
					     int_clamp(height, 1, largest.height)});
}

/* The story goes beside the picture or below it, whichever leaves the picture larger. */
static struct jigsaw_ending_layout ending_layout_of(struct rect table, struct size shape,
						    struct size largest,
						    const struct metrics *metrics)
{
	struct size room = rect_size(table);
	int gap = metrics->card_gap;
	int width = int_min(int_max(metrics->narrow_card, room.width / 3), room.width / 2);
	int height = int_min(int_max(metrics->narrow_card, room.height / 4), room.height * 3 / 5);
	struct size beside = fit_within(shape, room.width - gap - width, room.height, largest);
	struct size above = fit_within(shape, room.width, room.height - gap - height, largest);
	bool is_beside =
		beside.width == above.width ? room.width > room.height : beside.width > above.width;
	struct rect both;

	if (is_beside) {
		width = int_clamp(room.width - gap - beside.width, width, metrics->wide_column);
		both = rect_centred((struct size){beside.width + gap + width, room.height}, table);
		return (struct jigsaw_ending_layout){
			.picture = rect_centred(
				beside,
				(struct rect){both.x0, both.y0, both.x0 + beside.width, both.y1}),
			.aside = {both.x1 - width, both.y0, both.x1, both.y1}};
	}
	height = int_clamp(room.height - gap - above.height, height, metrics->column);
	both = rect_centred((struct size){room.width, above.height + gap + height}, table);

	struct rect picture = rect_centred(above, rect_take_top(&both, above.height, gap));

	return (struct jigsaw_ending_layout){.picture = picture, .aside = both};
}

struct jigsaw_layout jigsaw_art_layout(const struct jigsaw_art *art, int pieces)
{
	return jigsaw_layout_of(art->table, art->shape, cut_grid(art->shape, pieces),
				art->spec.turns);
}

static struct jigsaw_art plan(const struct art_request *request)
{
	const struct activity *activity = request->activity;
	struct metrics metrics = metrics_of(&request->screen);
	struct rect room = rect_inset(request->room, metrics.padding);
	struct jigsaw_art art = {.strip = rect_take_foot(&room, strip_height(request, &metrics), 0),
				 .shape = activity->canvas,
				 .spec = {.theme = theme_of(request->exhibit),
					  .rotation = request->screen.rotation,
					  .rim = metrics.thin_line,
					  .turns = settings_flag(activity->settings, "turn"),
					  .has_guide = settings_flag(activity->settings, "guide")},
				 .pixels_per_mm = request->screen.pixels_per_mm};

	art.table = room;

	struct jigsaw_layout layout =
		jigsaw_art_layout(&art, settings_number(activity->settings, "pieces"));
	struct size board = rect_size(layout.board);

	art.spec.cut = (struct jigsaw_cut){
		.grid = layout.grid, .picture = board, .seed = g_str_hash(activity->name)};
	/* It is first shown at the board's size, and would shimmer below half its own. */
	art.ending = ending_layout_of(rect_inset(room, metrics.gap), art.shape,
				      (struct size){board.width * 9 / 5, board.height * 9 / 5},
				      &metrics);
	return art;
}

void *jigsaw_art_load(const struct art_request *request, struct error *error)
{
	struct jigsaw_art art = plan(request);
	struct size board = art.spec.cut.picture;
	struct size ending = rect_size(art.ending.picture);
	bool grows = ending.width > board.width;
	struct bitmap larger;

	if (!whole_picture_load(request->exhibit, request->activity, grows ? ending : board,
				&larger, error))
		return NULL;
	/* Wins lead to more pieces, on a larger board, and those are cut with no way to refuse. */
	if (!bitmaps_fit(piece_set_cost(&art.spec),
			 rect_size(jigsaw_art_layout(&art, JIGSAW_MAX_PIECES).board), error)) {
		bitmap_finish(&larger);
		return NULL;
	}

	struct bitmap smaller = picture_scale(&larger, grows ? board : ending);

	art.set = memory_create(1, sizeof *art.set);
	*art.set = piece_set_create(&art.spec, grows ? &smaller : &larger);
	art.picture = image_create(grows ? &larger : &smaller, request->screen.rotation);
	bitmap_finish(&larger);
	bitmap_finish(&smaller);
	return g_memdup2(&art, sizeof art);
}

void jigsaw_art_unload(void *data)
{
	struct jigsaw_art *art = data;

	piece_set_destroy(*art->set);
	free(art->set);
	image_release(art->picture);
	g_free(art);
}

static double piece_mm(const struct jigsaw_art *art, int pieces)
{
	struct jigsaw_layout layout = jigsaw_art_layout(art, pieces);
	struct jigsaw_cut cut = {.grid = layout.grid, .picture = rect_size(layout.board)};

	return cut_shorter(&cut) / art->pixels_per_mm;
}

int jigsaw_art_more_pieces(const struct jigsaw_art *art, int pieces)
{
	int more = int_min(2 * pieces, JIGSAW_MAX_PIECES);

	return 3 * more >= 4 * pieces && piece_mm(art, more) >= FINGERTIP_MM ? more : 0;
}

static void review_size(const struct jigsaw_art *art, int pieces, struct review *review)
{
	double side = piece_mm(art, pieces);
	int most = pieces;

	if (side >= FINGERTIP_MM)
		return;
	while (most >= JIGSAW_MIN_PIECES && piece_mm(art, most) < FINGERTIP_MM)
		most -= 1 + most / 10;

	g_autofree char *remedy = most >= JIGSAW_MIN_PIECES
					  ? g_strdup_printf("set pieces = %d or fewer", most)
					  : g_strdup("use a picture that is nearer to square");

	review->advise(review,
		       "its pieces are %d mm across on this screen, too small for a finger: %s",
		       (int)side, remedy);
}

/* Pieces lie all over the table, and none can be moved without a touch on it. */
static void review_reach(const struct jigsaw_art *art, int pieces, struct review *review)
{
	struct jigsaw_layout layout = jigsaw_art_layout(art, pieces);
	int half = (int)(cut_shorter(&art->spec.cut) / 2) + 1;

	for (int i = 0; i < jigsaw_place_count(&layout); i++)
		review->target(review, "the pieces", rect_inset(jigsaw_place(&layout, i), -half));
}

void jigsaw_art_review(const struct activity *activity, const void *data, struct review *review)
{
	const struct jigsaw_art *art = data;
	int pieces = settings_number(activity->settings, "pieces");

	whole_picture_review(activity, review, image_size(art->picture));
	review_size(art, pieces, review);
	review_reach(art, pieces, review);
}

struct cutting_job {
	struct piece_set_spec spec;
	struct image *picture;
	struct piece_set *made;

	/* These are good only until it is cancelled. */
	struct piece_set **kept;
	struct job **handle;
	void (*ready)(void *data, const struct piece_set *set);
	void *data;
};

/* It claims no memory: loading made sure of room for the largest set. */
static void cutting_work(void *data)
{
	struct cutting_job *job = data;
	struct bitmap whole = image_copy(job->picture, rect_of(image_size(job->picture)));
	struct bitmap picture = picture_scale(&whole, job->spec.cut.picture);

	bitmap_finish(&whole);
	job->made = piece_set_create(&job->spec, &picture);
	bitmap_finish(&picture);
}

static void cutting_finish(void *data, bool cancelled, moment now G_GNUC_UNUSED)
{
	struct cutting_job *job = data;

	if (cancelled) {
		piece_set_destroy(job->made);
	} else {
		*job->handle = NULL;
		*job->kept = job->made;
		job->ready(job->data, job->made);
	}
	image_release(job->picture);
	free(job);
}

static void cancel_cutting(void *handle)
{
	job_cancel(*(struct job **)handle);
}

void jigsaw_art_fetch(const struct jigsaw_art *art, const struct jigsaw_cut *cut,
		      struct stage *stage, void (*ready)(void *data, const struct piece_set *set),
		      void *data)
{
	static const struct job_type type = {.work = cutting_work, .finish = cutting_finish};

	if (*art->set && size_equal((*art->set)->spec.cut.grid, cut->grid)) {
		ready(data, *art->set);
		return;
	}

	struct cutting_job *job = memory_create(1, sizeof *job);
	struct job **handle = stage_allocate(stage, 1, sizeof *handle);

	*job = (struct cutting_job){.spec = art->spec,
				    .picture = image_retain(art->picture),
				    .kept = art->set,
				    .handle = stage_own(stage, handle, cancel_cutting),
				    .ready = ready,
				    .data = data};
	job->spec.cut = *cut;
	g_clear_pointer(art->set, piece_set_destroy);
	*handle = jobs_submit_urgent(stage->jobs, &type, job);
}
