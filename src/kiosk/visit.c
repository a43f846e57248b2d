#include "kiosk/visit.h"

#include "base/memory.h"
#include "kiosk/events.h"
#include "kiosk/play.h"
#include "kiosk/shelf.h"

#include <glib.h>
#include <stdlib.h>

struct visit {
	struct game_host host;
	struct platform *platform;
	const struct exhibit *exhibit;
	const struct kiosk_options *options;
	const struct activity *wanted;
	struct random random;
	struct fonts *fonts;
	struct stage stage;
	struct layer *backdrop;
	struct shelf shelf;
	struct play play;
};

static moment now_of(const struct visit *visit)
{
	return visit->platform->ops->now(visit->platform);
}

static void on_picked(struct game_host *host, const struct object *object)
{
	struct visit *visit = (struct visit *)host;

	event_text(visit->options->events, now_of(visit), "pick", "name",
		   object ? object->name : NULL);
}

static void on_board(struct game_host *host, int columns, int rows, const uint8_t *tiles,
		     struct rect area)
{
	struct visit *visit = (struct visit *)host;

	event_board(visit->options->events, now_of(visit), (struct size){columns, rows}, tiles,
		    area);
}

static void on_won(struct game_host *host)
{
	struct visit *visit = (struct visit *)host;

	event_text(visit->options->events, now_of(visit), "won", "activity", visit->wanted->name);
}

static void on_effect(struct game_host *host, enum effect effect)
{
	audio_play_effect(((struct visit *)host)->platform->audio, effect);
}

static void on_narrate(struct game_host *host, const struct settings *settings)
{
	struct visit *visit = (struct visit *)host;
	const struct recording *sound =
		settings ? settings_sound(settings, "sound", visit->exhibit->languages[0]) : NULL;

	audio_narrate(visit->platform->audio, sound ? sound->path : NULL);
}

struct visit *visit_create(struct platform *platform, const struct exhibit *exhibit,
			   const struct kiosk_options *options)
{
	struct visit *visit = memory_create(1, sizeof *visit);

	visit->host = (struct game_host){platform->jobs, false,     on_picked, on_board,
					 on_won,         on_effect, on_narrate};
	visit->platform = platform;
	visit->exhibit = exhibit;
	visit->options = options;
	visit->random.state = options->seed;
	visit->fonts = fonts_create(settings_font(exhibit->settings, "font"));
	return visit;
}

void visit_destroy(struct visit *visit)
{
	if (!visit)
		return;
	visit_set_screen(visit, NULL, NULL);
	visit_end(visit);
	shelf_clear(&visit->shelf);
	jobs_drain(visit->platform->jobs);
	fonts_destroy(visit->fonts);
	free(visit);
}

void visit_set_screen(struct visit *visit, struct scene *scene, const struct screen *screen)
{
	play_hide(&visit->play);
	g_clear_pointer(&visit->backdrop, layer_destroy);
	g_clear_pointer(&visit->stage.ui, ui_destroy);
	if (!scene)
		return;

	struct ui *ui = ui_create(scene, screen, visit->exhibit, visit->fonts,
				  &(struct ui_style){.language = visit->exhibit->languages[0]});
	struct metrics m = ui->metrics;
	int top = screen->size.height - m.control - 2 * m.margin;

	visit->stage = (struct stage){ui,
				      {0, 0, screen->size.width, top},
				      {m.margin + m.control + m.gap, top + m.margin,
				       screen->size.width - m.margin - 2 * (m.control + m.gap),
				       top + m.margin + m.control}};
	visit->backdrop = scene_add_layer(scene, Z_BACKDROP);
	layer_add_solid(visit->backdrop, rect_of(screen->size), ui->theme.background);
}

void visit_touch(struct visit *visit, const struct contact *contact, bool deliberate)
{
	if (!visit->wanted && deliberate && visit->exhibit->activity_count)
		visit->wanted = visit->exhibit->activities;
	else if (!ui_touch(visit->stage.ui, contact))
		play_touch(&visit->play, contact);
}

void visit_press(struct visit *visit, enum press key)
{
	play_press(&visit->play, key, now_of(visit));
}

bool visit_open(struct visit *visit, const char *name, struct error *error)
{
	visit_end(visit);
	visit->wanted = exhibit_find(visit->exhibit, name);
	if (!visit->wanted)
		return error_set(error, "there is no activity named \"%s\"", name);
	visit_step(visit);
	jobs_drain(visit->platform->jobs);
	visit_step(visit);
	return !visit->shelf.failed || error_set(error, "%s", visit->shelf.error.message);
}

const struct activity *visit_activity(const struct visit *visit)
{
	return visit->wanted;
}

void visit_end(struct visit *visit)
{
	play_stop(&visit->play);
	visit->wanted = NULL;
}

void visit_show_notice(struct visit *visit, const char *message, double progress)
{
	(void)visit, (void)message, (void)progress;
}

moment visit_step(struct visit *visit)
{
	if (!visit->wanted || !visit->stage.ui)
		return NEVER;
	shelf_fetch(&visit->shelf, visit->platform->jobs,
		    &(struct art_request){visit->exhibit, visit->wanted, visit->stage.ui->screen,
					  visit->stage.room});
	if (!visit->shelf.art)
		return NEVER;
	if (!visit->play.activity) {
		event_text(visit->options->events, now_of(visit), "open", "activity",
			   visit->wanted->name);
		play_start(&visit->play, &visit->host, visit->wanted, visit->shelf.art,
			   random_next(&visit->random), now_of(visit));
	}
	play_show(&visit->play, visit->shelf.art, &visit->stage, now_of(visit));
	return NEVER;
}

moment visit_advance(struct visit *visit, moment shown)
{
	moment wake = play_advance(&visit->play, shown);

	return moment_earlier(wake, ui_advance(visit->stage.ui, shown));
}
