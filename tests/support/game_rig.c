#include "support/game_rig.h"

#include "base/memory.h"
#include "kiosk/kiosk.h"

#include <stdlib.h>
#include <string.h>

static void note_pick(struct activity_host *host, const struct object *object)
{
	((struct game_rig *)host)->picked = object;
	((struct game_rig *)host)->picks++;
}

static void note_win(struct activity_host *host)
{
	((struct game_rig *)host)->wins++;
}

static void note_end(struct activity_host *host)
{
	((struct game_rig *)host)->other_ends++;
}

static void note_effect(struct activity_host *host, enum effect effect)
{
	((struct game_rig *)host)->effect = effect;
}

static void note_narration(struct activity_host *host, const struct settings *settings)
{
	((struct game_rig *)host)->narrations += settings != NULL;
}

static struct stage stage_for(struct ui *ui)
{
	struct metrics metrics = ui->metrics;
	struct rect room = rect_of(ui->screen.size);
	struct rect bar = rect_inset(room, metrics.margin);

	bar = (struct rect){bar.x0 + 2 * metrics.control, bar.y1 - metrics.control,
			    bar.x1 - 2 * metrics.control, bar.y1};
	room.y1 = bar.y0 - metrics.margin;
	return (struct stage){ui, room, bar};
}

struct game_rig *game_rig_create(const char *activity, struct ui_rig_options options)
{
	struct game_rig *rig = memory_create(1, sizeof *rig);
	struct error error;

	rig->host = (struct activity_host){.jobs = jobs_create(JOBS_SIMULATED),
					   .picked = note_pick,
					   .won = note_win,
					   .played_out = note_end,
					   .effect = note_effect,
					   .narrate = note_narration};
	rig->exhibit = exhibit_open("assets/exhibit", kiosk_schema(), &error);
	rig->activity = exhibit_find(rig->exhibit, activity);
	rig->type = activity_type_of(rig->activity);
	rig->screen = ui_rig_create(options);
	rig->stage = stage_for(rig->screen->ui);
	rig->art = rig->type->load(&(struct art_request){rig->exhibit, rig->activity,
							 rig->stage.ui->screen, rig->stage.room},
				   &error);
	return rig;
}

static void stop_game(struct game_rig *rig)
{
	if (!rig->game)
		return;
	rig->type->hide(rig->game);
	rig->type->stop(rig->game);
}

void game_rig_destroy(struct game_rig *rig)
{
	stop_game(rig);
	rig->type->unload(rig->art);
	jobs_destroy(rig->host.jobs);
	ui_rig_destroy(rig->screen);
	exhibit_close(rig->exhibit);
	free(rig);
}

static void lay_out(struct game_rig *rig)
{
	memset(rig->down, 0, sizeof rig->down);
	rig->type->layout(rig->game, rig->art, &rig->stage, rig->now);
	rig->wake = rig->now;
}

void game_rig_start(struct game_rig *rig, uint64_t seed, bool attract)
{
	stop_game(rig);
	rig->host.attract = attract;
	rig->wins = rig->other_ends = rig->picks = rig->narrations = 0;
	rig->game = rig->type->start(&rig->host, rig->activity, rig->art, seed, rig->now);
	lay_out(rig);
}

void game_rig_restyle(struct game_rig *rig, struct ui_style style)
{
	struct ui_rig *screen = rig->screen;
	struct screen same = screen->ui->screen;

	rig->type->hide(rig->game);
	panel_destroy(screen->panel);
	screen->panel = NULL;
	ui_destroy(screen->ui);
	screen->ui = ui_create(screen->scene, &same, screen->exhibit, screen->fonts, &style);
	rig->stage = stage_for(screen->ui);
	lay_out(rig);
}

/* The game is advanced only when the kiosk would do so, which tests what it says of waking. */
bool game_rig_step(struct game_rig *rig)
{
	rig->now += seconds(1) / 60;
	if (jobs_next_due(rig->host.jobs) <= rig->now)
		rig->wake = rig->now;
	jobs_deliver(rig->host.jobs, rig->now);
	if (rig->wake <= rig->now)
		rig->wake = rig->type->advance(rig->game, rig->now);
	if (!scene_has_damage(rig->screen->scene))
		return false;
	ui_rig_draw(rig->screen, rig->now);
	return true;
}

void game_rig_wait(struct game_rig *rig, moment length)
{
	for (moment end = rig->now + length; rig->now < end;)
		game_rig_step(rig);
}

void game_rig_touch(struct game_rig *rig, enum contact_phase phase, int finger, struct point at)
{
	rig->down[finger] = phase == CONTACT_DOWN || phase == CONTACT_MOVE;
	rig->fingers[finger] = at;
	rig->wake = rig->now;
	rig->type->touch(rig->game, &(struct contact){phase, finger, at, rig->now});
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
