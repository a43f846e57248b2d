#include "check/sim_kiosk.h"

#include "check/boards.h"
#include "raster/store.h"

enum { SHORTER_THAN_ANY_TIMEOUT_MS = 500 };

static bool next_step(void *data, struct step *step)
{
	struct sim_kiosk *sim = data;

	if (sim->step)
		*step = *sim->step;
	return g_steal_pointer(&sim->step);
}

/* The loop ends when the steps run out, and carries on from there when it is run again. */
static void take_step(struct sim_kiosk *sim, struct step step)
{
	sim->step = &step;
	kiosk_run(sim->kiosk);
	sim->step = NULL;
}

static void count_frame(void *data, const struct frame *frame)
{
	struct resource_use *load = ((struct sim_kiosk *)data)->load;

	load->frames++;
	load->weight += boards_weigh_frame(frame);
	load->heaviest_frame = MAX(load->heaviest_frame, boards_weigh_frame(frame));
}

static char *key_of(const struct text_fault *fault, bool large_text)
{
	return g_strdup_printf("%d %d %s %s", large_text, fault->kind, fault->language,
			       fault->words);
}

/* What does not fit at the normal size goes without saying at the larger. */
static bool is_news(const struct sim_kiosk *sim, const struct text_fault *fault)
{
	g_autofree char *normal = key_of(fault, false);
	g_autofree char *own = key_of(fault, sim->large_text);

	return !g_hash_table_contains(sim->reported, normal) &&
	       !g_hash_table_contains(sim->reported, own);
}

static void note_fault(void *data, const struct text_fault *fault)
{
	struct sim_kiosk *sim = data;
	struct text_fault kept = *fault;

	if (!is_news(sim, fault))
		return;
	kept.words = g_string_chunk_insert_const(sim->words, fault->words);
	g_array_append_val(sim->faults, kept);
}

void sim_kiosk_init(struct sim_kiosk *sim, struct checker *checker, struct exhibit *exhibit)
{
	struct sim_options options = checker->options->sim;

	options.next = next_step;
	options.presented = count_frame;
	options.data = sim;
	*sim = (struct sim_kiosk){
		.checker = checker,
		.platform = sim_create(&options),
		.load = &checker->shell,
		.faults = g_array_new(FALSE, FALSE, sizeof(struct text_fault)),
		.reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
		.words = g_string_chunk_new(1024),
	};
	sim->kiosk = kiosk_create(sim->platform, exhibit,
				  &(struct kiosk_options){.seed = checker->options->seed,
							  .volume = USUAL_VOLUME,
							  .volume_cap = 100,
							  .watcher = {note_fault, sim}});
	take_step(sim, (struct step){STEP_SCREENSHOT});
}

void sim_kiosk_finish(struct sim_kiosk *sim)
{
	kiosk_destroy(sim->kiosk);
	sim->platform->ops->destroy(sim->platform);
	g_array_unref(sim->faults);
	g_hash_table_unref(sim->reported);
	g_string_chunk_free(sim->words);
}

void sim_kiosk_set_style(struct sim_kiosk *sim, int language, bool large_text)
{
	sim->language = sim->checker->exhibit->languages[language];
	sim->large_text = large_text;
	g_array_set_size(sim->faults, 0);
	kiosk_set_style(sim->kiosk, language, large_text);
}

bool sim_kiosk_open(struct sim_kiosk *sim, const struct activity *activity, struct error *error)
{
	g_array_set_size(sim->faults, 0);
	return kiosk_open(sim->kiosk, activity, error);
}

void sim_kiosk_wait(struct sim_kiosk *sim, int milliseconds)
{
	take_step(sim, (struct step){STEP_WAIT, .span = millis(milliseconds)});
	/* A job that was still at work would make the count a matter of luck. */
	jobs_drain(sim->platform->jobs);
	sim->load->picture_bytes = MAX(sim->load->picture_bytes, store_bytes_held());
}

void sim_kiosk_attend(struct sim_kiosk *sim, int milliseconds)
{
	for (; milliseconds > 0; milliseconds -= SHORTER_THAN_ANY_TIMEOUT_MS) {
		kiosk_attend(sim->kiosk);
		sim_kiosk_wait(sim, int_min(milliseconds, SHORTER_THAN_ANY_TIMEOUT_MS));
	}
}

bool sim_kiosk_rehearse(struct sim_kiosk *sim, const struct object *object)
{
	const struct play *play = kiosk_play(sim->kiosk);
	const struct activity_type *game = play->art ? activity_type_of(play->activity) : NULL;

	return game && game->rehearse &&
	       game->rehearse(play->game, object, sim->platform->ops->now(sim->platform));
}

struct bitmap sim_kiosk_view(struct sim_kiosk *sim)
{
	take_step(sim, (struct step){STEP_SCREENSHOT});
	return sim_screenshot(sim->platform);
}

static int take_shot(struct sim_kiosk *sim, struct screenshot_caption caption)
{
	g_autofree char *larger = g_strconcat(caption.title, ", with larger text", NULL);
	struct bitmap view = sim_kiosk_view(sim);

	if (sim->large_text)
		caption.title = larger;

	int shot = screenshots_add(sim->checker->screenshots, &view, &caption);

	bitmap_finish(&view);
	return shot;
}

struct location sim_kiosk_record(struct sim_kiosk *sim, const struct activity *activity,
				 enum screenshot_kind kind, const char *title)
{
	struct location location = {activity};
	bool has_faults = sim->faults->len;

	/* Details are folded away, and a problem must not be. */
	if (sim->checker->screenshots && (has_faults || !sim->large_text))
		location.screenshot = take_shot(
			sim,
			(struct screenshot_caption){activity, has_faults ? SCREENSHOT_SCREEN : kind,
						    title, sim->language});
	for (guint i = 0; i < sim->faults->len; i++) {
		const struct text_fault *fault = &g_array_index(sim->faults, struct text_fault, i);

		if (!is_news(sim, fault))
			continue;
		g_hash_table_add(sim->reported, key_of(fault, sim->large_text));
		check_text_fault(sim->checker, fault, sim->large_text,
				 (struct location){activity, location.screenshot, fault->area});
	}
	g_array_set_size(sim->faults, 0);
	return location;
}
