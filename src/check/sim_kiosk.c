#include "check/sim_kiosk.h"

#include "activities/layered/keys.h"
#include "activities/whereabouts.h"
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
	boards_count_frame(((struct sim_kiosk *)data)->load, frame);
}

static char *key_of(const struct text_fault *fault, bool large_text)
{
	return g_strdup_printf("%d %d %s %s", large_text, fault->kind, fault->language,
			       fault->words);
}

/* A fault at the normal text size is not reported again at the larger size. */
static bool is_unreported(const struct sim_kiosk *sim, const struct text_fault *fault)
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

	if (!is_unreported(sim, fault))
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
	sim->kiosk = kiosk_create(
		sim->platform, exhibit,
		&(struct kiosk_options){.seed = checker->options->seed,
					.volume = USUAL_VOLUME,
					.volume_cap = 100,
					.watcher = {.fault = note_fault, .data = sim}});
	sim->visit = kiosk_visit(sim->kiosk);
	take_step(sim, (struct step){.kind = STEP_SCREENSHOT});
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
	visit_set_style(sim->visit, language, large_text);
}

bool sim_kiosk_open(struct sim_kiosk *sim, const struct activity *activity, struct error *error)
{
	g_array_set_size(sim->faults, 0);
	return visit_open(sim->visit, activity->name, error);
}

void sim_kiosk_wait(struct sim_kiosk *sim, int milliseconds)
{
	take_step(sim, (struct step){.kind = STEP_WAIT, .span = millis(milliseconds)});
	/* A job that is still running would make the count depend on timing. */
	jobs_drain(sim->platform->jobs);
	sim->load->picture_bytes = MAX(sim->load->picture_bytes, store_bytes_held());
}

void sim_kiosk_attend(struct sim_kiosk *sim, int milliseconds)
{
	for (; milliseconds > 0; milliseconds -= SHORTER_THAN_ANY_TIMEOUT_MS) {
		visit_attend(sim->visit);
		sim_kiosk_wait(sim, int_min(milliseconds, SHORTER_THAN_ANY_TIMEOUT_MS));
	}
}

static moment sim_now(const struct sim_kiosk *sim)
{
	return sim->platform->ops->now(sim->platform);
}

void sim_kiosk_select_any(struct sim_kiosk *sim, struct random *random)
{
	struct shell *shell = visit_shell(sim->visit);

	if (shell)
		shell_select_any(shell, random, sim_now(sim));
}

static bool is_sampled(const struct shell *shell, const struct object *object)
{
	int most = shell->type->most_checked;

	return !most || object->index % divide_up(shell->activity->object_count, most) == 0;
}

bool sim_kiosk_show_object(struct sim_kiosk *sim, const struct object *object, int turn)
{
	struct shell *shell = visit_shell(sim->visit);
	moment now = sim_now(sim);

	if (!shell || turn > 1 || !object_is_target(object) || !is_sampled(shell, object))
		return false;
	if (turn == 0 && !shell_target_of(shell, object).is_next) {
		shell->featured = object;
		shell_play_again(shell, now);
	}

	struct touch_target target = shell_target_of(shell, object);

	if (!target.object || turn > target.has_destination)
		return false;
	shell_choose(shell, target, turn == 0, now);
	return true;
}

bool sim_kiosk_show_ending(struct sim_kiosk *sim)
{
	struct shell *shell = visit_shell(sim->visit);

	return shell && shell_play_out(shell, sim_now(sim));
}

struct bitmap sim_kiosk_view(struct sim_kiosk *sim)
{
	take_step(sim, (struct step){.kind = STEP_SCREENSHOT});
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
	struct location location = {.activity = activity};
	bool has_faults = sim->faults->len;

	/* The report collapses detail shots, so one with a fault is stored as a full screen. */
	if (sim->checker->screenshots && (has_faults || !sim->large_text))
		location.screenshot = take_shot(
			sim,
			(struct screenshot_caption){.activity = activity,
						    .kind = has_faults ? SCREENSHOT_SCREEN : kind,
						    .title = title,
						    .language = sim->language});
	for (guint i = 0; i < sim->faults->len; i++) {
		const struct text_fault *fault = &g_array_index(sim->faults, struct text_fault, i);

		if (!is_unreported(sim, fault))
			continue;
		g_hash_table_add(sim->reported, key_of(fault, sim->large_text));
		check_text_fault(sim->checker, fault, sim->large_text,
				 (struct location){.activity = activity,
						   .screenshot = location.screenshot,
						   .area = fault->area});
	}
	g_array_set_size(sim->faults, 0);
	return location;
}
