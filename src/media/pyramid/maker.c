/* One thread decodes rows into bands, a band being one row of slices. The others take a slice at a
 * time: they convert its colours, halve it into its parent band, one level up, and code it. A
 * parent joins the queue once both its children are done. The decoding thread helps whenever it is
 * ahead. */
#include "media/pyramid/maker.h"

#include "base/jobs.h"
#include "base/memory.h"
#include "media/pyramid/halve.h"

enum { MAX_THREADS = 4, MAX_FIRST_BANDS = 3 };

struct band {
	int level, row;
	struct placed_pixels pixels;
	struct span painted; /* all else is transparent */
	struct band *parent; /* NULL at the last level */
	int children_left;
	int next_column, slices_left;
	bool is_spare;
};

struct pyramid_maker {
	struct decoder *decoder;
	struct pyramid_file *file;
	const struct slice_grid *grid;
	const struct pyramid_watcher *watcher;

	/* The decoding thread's own. */
	struct slice_worker *own_worker;
	struct band *filling;
	int next_y;

	GMutex lock; /* for the rest, and for all of a queued band but its pixels */
	GCond changed;
	GPtrArray *bands;
	GQueue queue;    /* bands with slices that nobody has taken */
	int first_bands; /* those of level 0 that are in use */
	int last_bands_left;
	bool is_over;
	atomic_bool has_failed;
	struct error failure;
};

struct slice_worker {
	struct slice_encoder *encoder;
	uint32_t pixels[SLICE_MAX_PIXELS];
};

static struct size band_size(const struct slice_grid *grid, int level)
{
	return (struct size){rect_width(grid->levels[level].extent), grid->slice_rows};
}

/* Two bands at each further level add up to two of the first. */
int64_t pyramid_making_bytes(const struct slice_grid *grid)
{
	enum { THREAD_BYTES = 1 << 20 };

	return (MAX_FIRST_BANDS + 2) * bitmap_bytes(band_size(grid, 0)) +
	       (int64_t)MAX_THREADS * THREAD_BYTES;
}

static void band_destroy(void *band)
{
	free(((struct band *)band)->pixels.first);
	free(band);
}

static struct band *find_spare(struct pyramid_maker *maker, int level)
{
	struct size size = band_size(maker->grid, level);

	for (guint i = 0; i < maker->bands->len; i++) {
		struct band *band = maker->bands->pdata[i];

		if (band->is_spare && band->level == level)
			return band;
	}

	struct band *band = memory_create(1, sizeof *band);

	band->pixels.first = memory_create((size_t)bitmap_bytes(size), 1);
	g_ptr_array_add(maker->bands, band);
	return band;
}

static int count_children(const struct slice_grid *grid, int level, int row)
{
	struct rect below = level ? grid->levels[level - 1].slices : (struct rect){0};

	return int_min(2 * row + 2, below.y1) - int_max(2 * row, below.y0);
}

/* Starts it if it is not yet in use. */
static struct band *band_for(struct pyramid_maker *maker, int level, int row)
{
	const struct slice_grid_level *whole = &maker->grid->levels[level];

	for (guint i = 0; i < maker->bands->len; i++) {
		struct band *band = maker->bands->pdata[i];

		if (!band->is_spare && band->level == level && band->row == row)
			return band;
	}

	struct band *band = find_spare(maker, level);

	*band = (struct band){
		.level = level,
		.row = row,
		.pixels = {.first = band->pixels.first,
			   .origin = {whole->extent.x0, row * maker->grid->slice_rows},
			   .pitch = rect_width(whole->extent)},
		.children_left = count_children(maker->grid, level, row),
		.next_column = whole->slices.x0,
		.slices_left = rect_width(whole->slices)};
	return band;
}

/* Higher levels go first, so that they do not pile up. */
static void enqueue(struct pyramid_maker *maker, struct band *band)
{
	if (band->level + 1 < maker->grid->level_count) {
		struct span half = {band->painted.x0 / 2, (band->painted.x1 + 1) / 2};

		band->parent = band_for(maker, band->level + 1, band->row / 2);
		band->parent->painted = span_union(band->parent->painted, half);
	}
	(band->level ? g_queue_push_head : g_queue_push_tail)(&maker->queue, band);
}

/* An opaque picture overwrites every pixel of the next band anyway. */
static void retire(struct pyramid_maker *maker, struct band *band)
{
	for (int y = 0;
	     maker->file->has_alpha && !span_is_empty(band->painted) && y < maker->grid->slice_rows;
	     y++)
		memset(placed_pixel(band->pixels, band->painted.x0, band->pixels.origin.y + y), 0,
		       (size_t)span_width(band->painted) * sizeof(uint32_t));
	band->is_spare = true;
	maker->first_bands -= band->level == 0;
	if (!band->parent)
		maker->is_over |= !--maker->last_bands_left;
	else if (!--band->parent->children_left)
		enqueue(maker, band->parent);
	g_cond_broadcast(&maker->changed);
}

static bool make_slice(const struct pyramid_maker *maker, struct slice_worker *worker,
		       const struct band *band, int column, struct error *error)
{
	struct point at = {column, band->row};
	struct rect area = slice_grid_area(maker->grid, band->level, at);
	struct bitmap slice = {.pixels = worker->pixels, .size = rect_size(area)};
	struct placed_pixels own = {
		.first = slice.pixels, .origin = rect_origin(area), .pitch = slice.size.width};
	struct coded_slice coded;

	if (area.x1 <= band->painted.x0 || area.x0 >= band->painted.x1)
		return true;
	for (int y = area.y0; y < area.y1; y++)
		memcpy(placed_pixel(own, area.x0, y), placed_pixel(band->pixels, area.x0, y),
		       (size_t)slice.size.width * sizeof *slice.pixels);
	if (band->level == 0)
		colour_convert_bitmap(maker->decoder->colour, &slice);
	if (band->parent)
		pixels_halve(own, slice_grid_core(maker->grid, band->level, at),
			     band->parent->pixels);
	slice_encoder_set_level(worker->encoder, band->level);
	return slice_encode(worker->encoder, &slice, &coded, error) &&
	       (!coded.length ||
		pyramid_file_add(maker->file, slice_grid_number(maker->grid, band->level, at),
				 coded, error));
}

/* Of several failures, the first is the cause. */
static void give_up(struct pyramid_maker *maker, const struct error *error)
{
	if (!maker->has_failed)
		maker->failure = *error;
	maker->has_failed = true;
	maker->is_over = true;
	g_cond_broadcast(&maker->changed);
}

/* Makes one slice, or waits for a change if there is none to make. Call it with the lock held. */
static void work(struct pyramid_maker *maker, struct slice_worker *worker)
{
	struct band *band = g_queue_peek_head(&maker->queue);
	struct error error;

	if (!band) {
		g_cond_wait(&maker->changed, &maker->lock);
		return;
	}

	int column = band->next_column++;

	if (band->next_column == maker->grid->levels[band->level].slices.x1)
		g_queue_pop_head(&maker->queue);
	g_mutex_unlock(&maker->lock);

	bool made = make_slice(maker, worker, band, column, &error);

	g_mutex_lock(&maker->lock);
	if (!made)
		give_up(maker, &error);
	else if (!--band->slices_left)
		retire(maker, band);
}

static void submit_filled(struct pyramid_maker *maker)
{
	enqueue(maker, maker->filling);
	g_cond_broadcast(&maker->changed);
}

/* After a failure nothing more is queued, and the decoder's last rows go to a band of their own. */
static void start_band(struct pyramid_maker *maker, int row)
{
	struct rect rows = maker->grid->levels[0].slices;
	struct error error;

	g_mutex_lock(&maker->lock);
	if (!job_is_wanted(&error))
		give_up(maker, &error);
	if (maker->filling && !maker->is_over)
		submit_filled(maker);
	else if (maker->filling)
		maker->filling->is_spare = true;
	while (maker->first_bands >= MAX_FIRST_BANDS && !maker->is_over)
		work(maker, maker->own_worker);
	maker->filling = band_for(maker, 0, row);
	maker->first_bands++;
	g_mutex_unlock(&maker->lock);
	maker->watcher->progress(maker->watcher->data, (double)(row - rows.y0) / rect_height(rows));
}

static uint32_t *add_row(void *data, struct span span)
{
	struct pyramid_maker *maker = data;
	int left = maker->grid->levels[0].extent.x0;
	int y = maker->next_y++;

	if (!maker->filling || y % maker->grid->slice_rows == 0)
		start_band(maker, y / maker->grid->slice_rows);
	if (!span_is_empty(span))
		maker->filling->painted = span_union(maker->filling->painted,
						     (struct span){left + span.x0, left + span.x1});
	return placed_pixel(maker->filling->pixels, left + span.x0, y);
}

static void decode(struct pyramid_maker *maker, struct slice_worker *worker)
{
	const struct row_sink sink = {
		.add_row = add_row, .data = maker, .stop = &maker->has_failed};

	maker->own_worker = worker;

	bool decoded = decoder_stream(maker->decoder, &sink);

	g_mutex_lock(&maker->lock);
	if (decoded)
		submit_filled(maker);
	else
		give_up(maker, maker->decoder->error);
	g_mutex_unlock(&maker->lock);
}

/* Part 0 is begun before any other, so the rest never wait for a thread that has not started. */
static void run_part(void *data, int part)
{
	struct pyramid_maker *maker = data;
	struct slice_worker *worker = memory_create(1, sizeof *worker);

	worker->encoder = slice_encoder_create(
		(struct coding_hints){.has_alpha = maker->file->has_alpha,
				      .is_grey = maker->decoder->layout.model == COLOUR_GREY &&
						 !maker->decoder->layout.indexed,
				      .is_lossy = maker->decoder->is_lossy});
	if (part == 0)
		decode(maker, worker);
	g_mutex_lock(&maker->lock);
	while (!maker->is_over)
		work(maker, worker);
	g_mutex_unlock(&maker->lock);
	slice_encoder_destroy(worker->encoder);
	free(worker);
}

bool pyramid_make(struct decoder *decoder, struct pyramid_file *file,
		  const struct pyramid_watcher *watcher)
{
	struct pyramid_maker maker = {.decoder = decoder,
				      .file = file,
				      .grid = &file->grid,
				      .watcher = watcher,
				      .next_y = file->grid.levels[0].extent.y0,
				      .last_bands_left = rect_height(
					      file->grid.levels[file->grid.level_count - 1].slices),
				      .bands = g_ptr_array_new_with_free_func(band_destroy)};

	g_mutex_init(&maker.lock);
	g_cond_init(&maker.changed);
	jobs_spread(int_min(jobs_core_count(), MAX_THREADS), run_part, &maker);
	g_cond_clear(&maker.changed);
	g_mutex_clear(&maker.lock);
	g_queue_clear(&maker.queue);
	g_ptr_array_unref(maker.bands);
	if (maker.has_failed)
		*decoder->error = maker.failure;
	return !maker.has_failed;
}
