/* Runner: the scenery streams past, and a tap jumps. Nobody loses: a stumble costs only points. */
#include "activities/layered/banner.h"
#include "activities/layered/finale.h"
#include "activities/runner/gauges.h"
#include "activities/runner/view.h"
#include "base/memory.h"

#include <glib.h>
#include <stdlib.h>

/* About ten seconds of running. */
enum { HOME_STRETCH = 10000 };

enum { LABEL_INVITATION, LABEL_PROMPT, LABEL_PRAISE, LABEL_FAULTLESS };

static const struct label labels[] = {
	[LABEL_INVITATION] = {"runner", "Run and jump", "Courez et sautez", "Corre y salta",
			      "Laufen und springen", "اركض واقفز"},
	[LABEL_PROMPT] = {"runner-prompt", "Tap anywhere to jump.", "Touchez l’écran pour sauter.",
			  "Toca la pantalla para saltar.", "Zum Springen tippen.",
			  "المس الشاشة للقفز."},
	[LABEL_PRAISE] = {"runner-won", "You reached the finish.", "Vous avez franchi l’arrivée.",
			  "Has llegado a la meta.", "Du bist im Ziel.", "وصلت إلى خط النهاية."},
	[LABEL_FAULTLESS] = {"runner-faultless", "All the way without a stumble!",
			     "Jusqu’au bout sans trébucher\u00a0!", "¡Hasta la meta sin tropezar!",
			     "Ohne Stolpern bis ins Ziel!", "وصلت إلى النهاية دون تعثّر!"},
	WELL_DONE_LABEL,
	PLAY_AGAIN_LABEL,
	{0},
};

struct runner {
	struct activity_host *host;
	const struct activity *activity;
	struct random random;
	struct course course;
	struct track track;
	struct rollback rollback;
	struct {
		int jumps, prizes, stumbles;
		bool won;
	} announced;
	/* A jump comes on landing, before it is known whether a finger or a palm has landed. */
	struct {
		uint64_t fingers_down; /* a bit for each id */
		int presses;
		double latest; /* how far along the course the last press ended */
	} effort;
	bool focus_moved; /* so that select may mean one of the kiosk's buttons */

	const struct runner_art *art;
	const struct stage *stage;
	struct runner_view *view;
	struct gauges *gauges;
	struct finale *finale;
};

static void new_race(struct runner *runner, const struct cast *cast, moment now)
{
	int jumps = settings_number(runner->activity->settings, "jumps");

	course_lay(&runner->course, cast, jumps, &runner->random);
	rollback_init(&runner->rollback, runner->rollback.race.distance, runner->host->attract,
		      now);
	memset(&runner->announced, 0, sizeof runner->announced);
	runner->effort.presses = 0;
}

static void *runner_start(struct activity_host *host, const struct activity *activity,
			  const void *art, uint64_t seed, moment now)
{
	struct runner *runner = memory_create(1, sizeof *runner);

	runner->host = host;
	runner->activity = activity;
	runner->random = (struct random){seed};
	runner->track = (struct track){.course = &runner->course, .referee = referee_create()};
	new_race(runner, &((const struct runner_art *)art)->cast, now);
	return runner;
}

static void runner_stop(void *game)
{
	struct runner *runner = game;

	referee_destroy(runner->track.referee);
	free(runner);
}

static void runner_hide(void *game)
{
	struct runner *runner = game;

	runner->effort.fingers_down = 0;
	g_clear_pointer(&runner->finale, finale_destroy);
	g_clear_pointer(&runner->gauges, gauges_destroy);
	g_clear_pointer(&runner->view, runner_view_destroy);
}

static void runner_layout(void *game, const void *art, const struct stage *stage, moment now);

static void play_again(void *game, int tag G_GNUC_UNUSED, moment now)
{
	struct runner *runner = game;

	runner_hide(runner);
	new_race(runner, runner->track.cast, now);
	runner_layout(runner, runner->art, runner->stage, now);
}

/* The player, and the air that it jumps through. */
static struct rect player_area(const struct runner *runner)
{
	const struct runner_art *art = runner->art;
	struct posture posture = {&art->cast.actors[PART_PLAYER][0]};
	struct rect standing = runner_place(art, posture, 0);

	posture.y = jump_height(0.5);
	return rect_union(standing, runner_place(art, posture, 0));
}

static void show_finale(struct runner *runner, bool celebrates, moment now)
{
	struct size screen = runner->art->screen.size;
	struct footprint avoid = {0};
	int praise = runner->rollback.race.stumbles ? LABEL_PRAISE : LABEL_FAULTLESS;

	footprint_add_rect(&avoid, screen, player_area(runner));
	runner->finale = finale_create(
		runner->stage,
		&(struct finale_spec){.activity = runner->activity,
				      .praise = &labels[praise],
				      .avoid = &avoid,
				      .near = rect_centred((struct size){1, 1}, rect_of(screen)),
				      .top = screen.height / 5,
				      .celebrates = celebrates,
				      .attract = runner->host->attract,
				      .seed = (uint64_t)runner->course.length,
				      .again = play_again,
				      .data = runner},
		now);
}

static void runner_layout(void *game, const void *art, const struct stage *stage, moment now)
{
	struct runner *runner = game;
	const struct ui *ui = stage->ui;

	runner->art = art;
	runner->stage = stage;
	runner->track.cast = &runner->art->cast;
	rollback_resume(&runner->rollback, now);
	if (!runner->host->attract)
		runner->gauges =
			gauges_create(stage, runner->art,
				      banner_words(ui, runner->activity, &labels[LABEL_PROMPT]));
	runner->view = runner_view_create(ui, runner->art, &runner->track, &runner->rollback,
					  runner->gauges ? gauges_purse(runner->gauges)
							 : (struct rect){0});
	if (runner->announced.won)
		show_finale(runner, false, now);
}

static void announce(struct runner *runner, int *announced, int count, enum effect effect)
{
	if (count > *announced)
		runner->host->effect(runner->host, effect);
	*announced = count;
}

/* Nobody loses, so the flag comes whether or not anyone has stayed to play. */
static bool was_played(const struct runner *runner)
{
	const struct course *course = &runner->course;

	return 3 * runner->effort.presses >= course->jump_count &&
	       course->length - runner->effort.latest <= int_min(course->length / 2, HOME_STRETCH);
}

static void finish(struct runner *runner, moment now)
{
	struct activity_host *host = runner->host;

	runner->announced.won = true;
	show_finale(runner, true, now);
	host->effect(host, EFFECT_WIN);
	if (host->attract || was_played(runner))
		host->won(host);
	else
		host->played_out(host);
}

static moment runner_advance(void *game, moment now)
{
	struct runner *runner = game;
	const struct race *race = &runner->rollback.race;

	rollback_advance(&runner->rollback, &runner->track, now);
	announce(runner, &runner->announced.jumps, race->jumps, EFFECT_JUMP);
	announce(runner, &runner->announced.prizes, race->prizes, EFFECT_COLLECT);
	announce(runner, &runner->announced.stumbles, race->stumbles, EFFECT_REFUSE);
	if (runner->gauges)
		gauges_show(runner->gauges, race, &runner->course);
	if (race->phase >= RACE_SLOWING && !runner->announced.won)
		finish(runner, now);
	return moment_earlier(runner_view_show(runner->view) ? now : NEVER,
			      finale_advance(runner->finale, now));
}

static void count_press(struct runner *runner)
{
	runner->effort.presses++;
	runner->effort.latest = runner->rollback.race.distance - runner->rollback.race.start;
}

static void runner_select(void *game, intptr_t id G_GNUC_UNUSED, moment now)
{
	struct runner *runner = game;

	if (runner->finale)
		return;
	rollback_tap(&runner->rollback, &runner->track, now);
	count_press(runner);
}

/* On landing, since waiting for the finger to lift would make every jump late. A race that only
 * palms have started is called off. */
static void runner_touch(void *game, const struct contact *contact)
{
	struct runner *runner = game;

	if (contact_ends(contact))
		runner->effort.fingers_down &= ~(UINT64_C(1) << contact->id);
	else
		runner->effort.fingers_down |= UINT64_C(1) << contact->id;
	if (runner->finale)
		return;
	if (contact->phase == CONTACT_DOWN)
		rollback_tap(&runner->rollback, &runner->track, contact->time);
	else if (contact->phase == CONTACT_UP)
		count_press(runner);
	else if (!runner->effort.presses && !runner->effort.fingers_down)
		play_again(runner, 0, contact->time);
}

static bool runner_press(void *game, enum press key, moment now)
{
	struct runner *runner = game;
	bool jumps = !runner->finale &&
		     (key == PRESS_UP || (key == PRESS_SELECT && !runner->focus_moved));

	runner->focus_moved |= key != PRESS_UP && key != PRESS_SELECT;
	if (jumps)
		runner_select(game, 0, now);
	/* A jump that comes too late must not press whatever the focus has moved to. */
	return jumps || (key == PRESS_SELECT && runner->rollback.race.phase == RACE_SLOWING);
}

static int runner_stops(void *game, struct stop *stops, int capacity)
{
	struct runner *runner = game;

	if (runner->finale || capacity < 1)
		return 0;
	stops[0] = (struct stop){player_area(runner)};
	return 1;
}

static bool runner_rehearse(void *game, const struct object *object, moment now)
{
	struct runner *runner = game;

	if (object || runner->finale)
		return false;
	runner->announced.won = true;
	show_finale(runner, true, now);
	return true;
}

static bool runner_is_loose(const struct activity *as_layers G_GNUC_UNUSED,
			    const bool *piece_is_folder G_GNUC_UNUSED)
{
	return true;
}

static bool runner_check(const struct activity *activity, struct error *error)
{
	g_autofree struct parts *parts = g_new(struct parts, 1);

	return parts_read(parts, activity, error);
}

/* clang-format off */
static const struct key keys[] = {
	{.name = "jumps", .kind = VALUE_NUMBER, .low = MIN_JUMPS, .high = MAX_JUMPS,
	 .default_value = "16", .default_note = "about 40 seconds",
	 .help = "How long the course is; one jump in six is only for prizes"},
	{.name = "ground", .kind = VALUE_NUMBER, .low = 0, .high = 50,
	 .default_note = "the top of the ground strip, or 18",
	 .help = "Where the player runs, in percent of the height from the bottom",
	 .example = "18"},
	{0},
};

static const struct key object_keys[] = {
	{.name = "part", .kind = VALUE_CHOICE, .choices = part_names, .default_note = "by its name",
	 .help = "The part that this picture or folder plays", .example = "strip"},
	{.name = "speed", .kind = VALUE_DECIMAL, .low = 0, .high = 300,
	 .default_note = "1 for the first strip, then from 6 up to 100",
	 .help = "How fast a strip passes, in percent of the ground's speed", .example = "25"},
	{0},
};
/* clang-format on */

const struct activity_type runner_type = {
	.kind = {.name = "runner",
		 .keys = keys,
		 .object_keys = object_keys,
		 .is_loose = runner_is_loose,
		 .check = runner_check},
	.labels = labels,
	.invitation = &labels[LABEL_INVITATION],
	.icon = ICON_RUN,
	.load = runner_art_load,
	.unload = runner_art_unload,
	.poster = runner_poster,
	.review = runner_review,
	.start = runner_start,
	.stop = runner_stop,
	.layout = runner_layout,
	.hide = runner_hide,
	.touch = runner_touch,
	.advance = runner_advance,
	.stops = runner_stops,
	.select = runner_select,
	.press = runner_press,
	.rehearse = runner_rehearse,
};
