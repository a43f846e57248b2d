/* Runner: the scenery streams past, and a tap jumps. Nobody loses: a stumble costs only points. */
#include "activities/runner/hud.h"
#include "activities/runner/view.h"
#include "activities/shell.h"
#include "ui/banner.h"
#include "ui/wall_label.h"

/* About ten seconds of running. */
enum { HOME_STRETCH = 10000 };

struct runner {
	struct shell *shell;
	struct course course;
	struct racetrack track;
	struct rollback rollback;
	struct {
		int jumps, prizes, stumbles;
	} sounded;
	/* A jump comes on landing, before it is known whether a finger or a palm has landed. So
	 * presses are counted as they end: how many, and how far along the course the last was. */
	int presses;
	double last_press;
	bool focus_moved; /* so that select may mean one of the kiosk's buttons */
	struct rect score_icon;
};

static void runner_deal(void *game, moment now)
{
	struct runner *runner = game;
	struct shell *shell = runner->shell;
	const struct runner_art *art = shell->art;

	if (!runner->track.collider)
		runner->track = (struct racetrack){.course = &runner->course,
						   .collider = collider_create()};
	course_lay(&runner->course, &art->actors,
		   settings_number(shell->activity->settings, "jumps"), &shell->random);
	rollback_init(&runner->rollback, runner->rollback.race.distance, shell->stage.attract, now);
	memset(&runner->sounded, 0, sizeof runner->sounded);
	runner->presses = 0;
}

static void runner_finish(void *game)
{
	g_clear_pointer(&((struct runner *)game)->track.collider, collider_destroy);
}

static void runner_show(void *game, moment now)
{
	struct runner *runner = game;
	const struct runner_art *art = runner->shell->art;

	runner->track.actors = &art->actors;
	runner->shell->stage.picture = rect_of(art->screen.size);
	rollback_resume(&runner->rollback, now);
	runner_view_show(&runner->shell->stage, art, &runner->track, &runner->rollback,
			 &runner->score_icon);
}

/* The player, and the air that it jumps through. */
static struct rect player_area(const struct runner_art *art)
{
	struct actor_pose pose = {.actor = &art->actors.by_part[PART_PLAYER][0]};
	struct rect standing = runner_place(art, pose, 0);

	pose.y = jump_height(0.5);
	return rect_union(standing, runner_place(art, pose, 0));
}

static void runner_show_controls(void *game, moment now G_GNUC_UNUSED)
{
	struct runner *runner = game;
	struct shell *shell = runner->shell;
	struct rect lane = player_area(shell->art);
	struct footprint course = {0};

	runner->score_icon =
		hud_show(&shell->stage, shell->art, &runner->rollback.race, &runner->course,
			 banner_words(shell->ui, shell->activity, "runner-prompt"));
	lane.x0 = 0;
	lane.x1 = shell->ui->screen.size.width;
	footprint_add_rect(&course, shell->ui->screen.size, lane);
	wall_label_show(&shell->stage, shell->activity, &course);
}

static void runner_show_ending(void *game, struct ending *ending, moment now G_GNUC_UNUSED)
{
	struct runner *runner = game;
	struct size screen = runner->shell->ui->screen.size;

	if (!runner->rollback.race.stumbles)
		ending->finale.praise = "runner-faultless";
	footprint_add_rect(&ending->finale.avoid, screen, player_area(runner->shell->art));
	ending->finale.near = rect_centred(size_square(1), rect_of(screen));
	ending->finale.top = screen.height / 5;
}

static void sound(struct runner *runner, int *sounded, int count, enum effect effect)
{
	if (count > *sounded)
		shell_effect(runner->shell, effect);
	*sounded = count;
}

/* Nobody loses, so the flag comes whether or not anyone has stayed to play. */
static bool was_played(const struct runner *runner)
{
	const struct course *course = &runner->course;

	return 3 * runner->presses >= course->jump_count &&
	       course->length - runner->last_press <= int_min(course->length / 2, HOME_STRETCH);
}

static void runner_update(void *game, moment now)
{
	struct runner *runner = game;
	const struct race *race = &runner->rollback.race;

	rollback_advance(&runner->rollback, &runner->track, now);
	sound(runner, &runner->sounded.jumps, race->jumps, EFFECT_JUMP);
	sound(runner, &runner->sounded.prizes, race->prizes, EFFECT_COLLECT);
	sound(runner, &runner->sounded.stumbles, race->stumbles, EFFECT_REFUSE);
	if (race->phase >= RACE_SLOWING && !runner->shell->ended)
		shell_end(runner->shell, was_played(runner), now);
}

static void count_press(struct runner *runner)
{
	runner->presses++;
	runner->last_press = runner->rollback.race.distance - runner->rollback.race.start;
}

static void runner_select(void *game, const struct gesture *tap)
{
	struct runner *runner = game;

	rollback_tap(&runner->rollback, &runner->track, tap->time);
	count_press(runner);
}

/* On landing, since waiting for the finger to lift would make every jump late. A race that only
 * palms have started is called off. */
static void runner_touch(void *game, struct gesture *finger)
{
	struct runner *runner = game;
	struct shell *shell = runner->shell;

	if (shell->ended)
		return;
	if (finger->kind == GESTURE_PRESS) {
		rollback_tap(&runner->rollback, &runner->track, finger->time);
	} else if (gesture_lifts(finger)) {
		count_press(runner);
	} else if (!runner->presses && !gestures_count(shell->ui->gestures, shell, ANY_ITEM)) {
		shell_deal(shell, finger->time);
		shell_show_again(shell, finger->time);
	}
}

static bool runner_press(void *game, enum press key, moment now)
{
	struct runner *runner = game;
	bool jumps = !runner->shell->ended &&
		     (key == PRESS_UP || (key == PRESS_SELECT && !runner->focus_moved));

	runner->focus_moved |= key != PRESS_UP && key != PRESS_SELECT;
	if (jumps)
		runner_select(runner, &(struct gesture){.time = now});
	/* A jump that comes too late must not press whatever the focus has moved to. */
	return jumps || (key == PRESS_SELECT && runner->rollback.race.phase == RACE_SLOWING);
}

static void runner_targets(void *game, struct target_list *targets)
{
	const struct shell *shell = ((struct runner *)game)->shell;

	if (!shell->ended)
		target_list_add(targets, (struct touch_target){.name = "player",
							       .area = player_area(shell->art)});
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

static void runner_describe(void *game, struct description *description)
{
	const struct shell *shell = ((struct runner *)game)->shell;

	if (!shell->ended)
		description_add_label(description, "runner-prompt");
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
	.invitation = "runner",
	.praise = "runner-won",
	.icon = ICON_RUN,
	.load = runner_art_load,
	.unload = runner_art_unload,
	.poster = runner_poster,
	.review = runner_review,
	.size = sizeof(struct runner),
	.deal = runner_deal,
	.finish = runner_finish,
	.show = runner_show,
	.show_controls = runner_show_controls,
	.show_ending = runner_show_ending,
	.update = runner_update,
	.targets = runner_targets,
	.select = runner_select,
	.touch = runner_touch,
	.press = runner_press,
	.describe = runner_describe,
};
