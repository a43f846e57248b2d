#include "support/game_rig.h"

#include "base/memory.h"
#include "kiosk/kiosk.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static void note_event(struct shell_host *host G_GNUC_UNUSED, const char *name G_GNUC_UNUSED,
		       const struct event_field *fields G_GNUC_UNUSED)
{
}

static void note_pick(struct shell_host *host, const struct activity *activity G_GNUC_UNUSED,
		      const struct object *object)
{
	((struct game_rig *)host)->picked = object;
	((struct game_rig *)host)->picks++;
}

static void note_answer(struct shell_host *host, const struct object *question G_GNUC_UNUSED,
			int answer G_GNUC_UNUSED, bool is_vote G_GNUC_UNUSED)
{
	((struct game_rig *)host)->answers++;
}

static int64_t count_votes(struct shell_host *host G_GNUC_UNUSED,
			   const struct object *question G_GNUC_UNUSED, int answer G_GNUC_UNUSED)
{
	return 0;
}

static void note_end(struct shell_host *host, const struct activity *activity G_GNUC_UNUSED,
		     bool earned)
{
	struct game_rig *rig = (struct game_rig *)host;

	rig->wins += earned;
	rig->other_ends += !earned;
	rig->ended_at = rig->now;
}

static void note_effect(struct shell_host *host, enum effect effect)
{
	((struct game_rig *)host)->effect = effect;
	((struct game_rig *)host)->effects[effect]++;
}

static void note_narration(struct shell_host *host, const struct settings *settings)
{
	((struct game_rig *)host)->narrations += settings != NULL;
}

static void note_reading(struct shell_host *host G_GNUC_UNUSED,
			 const struct settings *settings G_GNUC_UNUSED)
{
}

static void set_stage(struct game_rig *rig)
{
	struct ui *ui = rig->screen->ui;
	struct metrics metrics = ui->metrics;
	struct rect room = rect_of(ui->screen.size);
	struct rect bar = rect_inset(room, metrics.margin);

	bar = (struct rect){bar.x0 + 2 * metrics.control, bar.y1 - metrics.control,
			    bar.x1 - 2 * metrics.control, bar.y1};
	room.y1 = bar.y0 - metrics.margin;
	rig->stage = (struct stage){.ui = ui, .jobs = rig->stage.jobs, .room = room, .bar = bar};
}

struct game_rig *game_rig_create(const char *activity, struct ui_rig_options options)
{
	return game_rig_open("assets/exhibit", activity, options);
}

struct game_rig *game_rig_open(const char *folder, const char *activity,
			       struct ui_rig_options options)
{
	struct game_rig *rig = memory_create(1, sizeof *rig);
	struct error error;

	rig->host = (struct shell_host){.event = note_event,
					.pick = note_pick,
					.answer = note_answer,
					.votes = count_votes,
					.end = note_end,
					.effect = note_effect,
					.narrate = note_narration,
					.allow_reading = note_reading};
	rig->exhibit = exhibit_open(folder, kiosk_schema(), &error);
	rig->activity = exhibit_find(rig->exhibit, activity);
	rig->type = activity_type_of(rig->activity);
	rig->screen = ui_rig_create(options);
	rig->stage.jobs = jobs_create(JOBS_SIMULATED);
	set_stage(rig);
	rig->art = rig->type->load(&(struct art_request){.exhibit = rig->exhibit,
							 .activity = rig->activity,
							 .screen = rig->stage.ui->screen,
							 .room = rig->stage.room},
				   &error);
	return rig;
}

void game_rig_destroy(struct game_rig *rig)
{
	shell_destroy(rig->shell);
	rig->type->unload(rig->art);
	jobs_destroy(rig->stage.jobs);
	ui_rig_destroy(rig->screen);
	exhibit_close(rig->exhibit);
	free(rig);
}

static void show(struct game_rig *rig)
{
	memset(rig->down, 0, sizeof rig->down);
	shell_show(rig->shell, rig->art, &rig->stage, rig->now);
	rig->wake = rig->now;
}

void game_rig_start(struct game_rig *rig, uint64_t seed, bool attract)
{
	shell_destroy(rig->shell);
	rig->wins = rig->other_ends = rig->picks = rig->answers = rig->narrations = 0;
	rig->now = rig->ended_at = 0;
	memset(rig->effects, 0, sizeof rig->effects);
	rig->shell = shell_create(rig->activity, attract ? NULL : &rig->host, seed, rig->now);
	show(rig);
}

void game_rig_restyle(struct game_rig *rig, struct ui_style style)
{
	struct ui_rig *screen = rig->screen;
	struct screen same = screen->ui->screen;

	shell_hide(rig->shell);
	panel_destroy(screen->panel);
	screen->panel = NULL;
	ui_destroy(screen->ui);
	screen->ui = ui_create(screen->scene, &same, screen->exhibit, screen->fonts, &style);
	set_stage(rig);
	show(rig);
}

/* The game is advanced only when the kiosk would do so, which tests what it says of waking. */
void game_rig_advance(struct game_rig *rig, moment length)
{
	rig->now += length;
	if (jobs_next_due(rig->stage.jobs) <= rig->now)
		rig->wake = rig->now;
	jobs_deliver(rig->stage.jobs, rig->now);
	if (rig->wake > rig->now)
		return;
	shell_update(rig->shell, false, rig->now);
	rig->wake = ui_advance(rig->stage.ui, rig->now);
}

/* A game that asks for no next frame must have nothing more to show, or it would stall. */
bool game_rig_step(struct game_rig *rig)
{
	struct scene *scene = rig->screen->scene;

	game_rig_advance(rig, seconds(1) / 60);
	if (!scene_has_damage(scene))
		return false;
	ui_rig_paint(rig->screen);
	if (rig->wake > rig->now) {
		rig->wake = rig->now;
		game_rig_advance(rig, 0);
		assert(!scene_has_damage(scene));
	}
	return true;
}

void game_rig_wait(struct game_rig *rig, moment length)
{
	for (moment end = rig->now + length; rig->now < end;)
		game_rig_step(rig);
}

/* No panel is offered it, so that a game stays won. */
void game_rig_touch(struct game_rig *rig, enum contact_phase phase, int finger, struct point at)
{
	struct gesture *gesture = gestures_feed(
		rig->stage.ui->gestures,
		&(struct contact){.phase = phase, .id = finger, .at = at, .time = rig->now});

	rig->down[finger] = phase == CONTACT_DOWN || phase == CONTACT_MOVE;
	rig->fingers[finger] = at;
	rig->wake = rig->now;
	if (gesture)
		shell_touch(rig->shell, gesture);
}

void game_rig_select(struct game_rig *rig, struct touch_target target)
{
	shell_select(rig->shell, target, rig->now);
	rig->wake = rig->now;
}

void game_rig_fidget(struct game_rig *rig, struct random *random, int fingers)
{
	struct size size = rig->stage.ui->screen.size;
	int finger = random_below(random, fingers);
	struct point at = rig->fingers[finger];
	struct point anywhere = {random_below(random, size.width), 0};
	int choice = random_below(random, 10);

	anywhere.y = random_below(random, size.height);
	if (!rig->down[finger])
		game_rig_touch(rig, CONTACT_DOWN, finger, anywhere);
	else if (choice < 3)
		game_rig_touch(rig, CONTACT_MOVE, finger, anywhere);
	else if (choice < 5)
		game_rig_touch(rig, CONTACT_MOVE, finger,
			       (struct point){int_max(at.x - 3, 0), at.y});
	else
		game_rig_touch(rig, choice == 9 ? CONTACT_CANCEL : CONTACT_UP, finger, at);
}
