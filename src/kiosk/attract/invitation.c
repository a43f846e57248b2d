#include "kiosk/attract/invitation.h"

#include "base/memory.h"
#include "base/random.h"
#include "kiosk/attract/invitation_card.h"
#include "kiosk/chrome/state.h"
#include "kiosk/logo.h"
#include "ui/drawn_ahead.h"
#include "ui/widget.h"

enum { TURN_MS = INVITATION_TURN_MS, FADE_MS = 400, TAP_MS = 1400 };

struct invitation {
	struct ui *ui;
	struct jobs *jobs;
	struct layer *layer;
	struct rect zone; /* empty until it is placed */
	enum rotation facing;
	struct invitation_card_spec spec;
	moment start, end; /* of turn 0; and when it has faded for good, or NEVER */
	int64_t turn;

	struct rect card;
	struct sprite *hand; /* NULL until the card has been drawn for its place */
	struct point hand_at;
	struct image *logo;
	struct size logo_size; /* at which it was asked for */
	struct job *logo_job;

	struct drawn_ahead next_turn; /* its card */
};

struct logo_job {
	struct invitation *invitation;
	const struct exhibit *exhibit;
	struct size size;
	uint32_t ground;
	enum rotation rotation;
	struct image *image;
};

static void add_logo(struct invitation *invitation)
{
	struct rect area = invitation->card;

	if (!invitation->logo || !invitation->hand)
		return;
	area.y0 += invitation_logo_top(invitation->ui);
	area.y1 = area.y0 + invitation->logo_size.height;
	layer_add_sprite(invitation->layer, invitation->logo,
			 rect_origin(rect_centred(image_size(invitation->logo), area)));
}

/* It is the menu that logs a logo which cannot be read. */
static void logo_work(void *data)
{
	struct logo_job *job = data;
	struct bitmap bitmap;
	struct error error;

	if (logo_draw(job->exhibit, job->size, job->ground, &bitmap, &error))
		job->image = image_create(&bitmap, job->rotation);
}

static void logo_finish(void *data, bool cancelled, moment now G_GNUC_UNUSED)
{
	struct logo_job *job = data;

	if (!cancelled) {
		job->invitation->logo_job = NULL;
		job->invitation->logo = g_steal_pointer(&job->image);
		add_logo(job->invitation);
	}
	image_release(job->image);
	free(job);
}

static void forget_logo(struct invitation *invitation)
{
	g_clear_pointer(&invitation->logo_job, job_cancel);
	g_clear_pointer(&invitation->logo, image_release);
}

static void fetch_logo(struct invitation *invitation)
{
	static const struct job_type type = {.work = logo_work, .finish = logo_finish};
	const struct ui *ui = invitation->ui;
	struct size size = invitation_logo_size(ui, &invitation->spec);

	if (size_equal(size, invitation->logo_size))
		return;

	struct logo_job *job = memory_create(1, sizeof *job);

	*job = (struct logo_job){.invitation = invitation,
				 .exhibit = ui->exhibit,
				 .size = size,
				 .ground = ui->theme.is_plain ? ui->theme.background
							      : ui->theme.panel,
				 .rotation = ui->screen.rotation};
	forget_logo(invitation);
	invitation->logo_size = size;
	invitation->logo_job = jobs_submit(invitation->jobs, &type, job);
}

static struct invitation_card_spec spec_of_turn(const struct invitation *invitation, int64_t turn)
{
	const struct ui *ui = invitation->ui;
	struct invitation_card_spec spec = invitation->spec;
	int first = 0;

	while (ui->exhibit->languages[first] != ui->language)
		first++;
	spec.language = (int)((first + turn) % ui->exhibit->language_count);
	return spec;
}

static void draw_turn(void *spec, struct ui *offscreen)
{
	invitation_card_image(offscreen, spec);
}

/* A watcher must hear of every fault in the text, so for it all is drawn on the loop. */
static void prepare_next_turn(struct invitation *invitation)
{
	static const struct drawing_type type = {.draw = draw_turn, .destroy = g_free};
	const struct ui *ui = invitation->ui;

	if (invitation->next_turn.job || invitation->next_turn.images || ui->watcher.fault ||
	    (invitation->hand && ui->exhibit->language_count < 2))
		return;

	struct invitation_card_spec spec = spec_of_turn(invitation, invitation->turn + 1);

	drawn_ahead_start(&invitation->next_turn, ui, invitation->jobs, &type,
			  g_memdup2(&spec, sizeof spec));
}

/* Each place in turn, and never twice quite the same. Over a game, they leave it the middle. */
static struct point choose_place(struct size spare, int64_t turn, bool is_over_game)
{
	static const struct point places[] = {{2, 90}, {88, 2},  {88, 90},
					      {2, 2},  {45, 90}, {45, 2}};
	enum { SCATTER = 10, MIDDLE = 50, FIRST_CENTRED = 4 };
	struct random random = {(uint64_t)turn};
	struct point percent =
		places[(turn + (is_over_game ? 0 : FIRST_CENTRED)) % COUNT_OF(places)];

	if (!is_over_game)
		percent = (struct point){(percent.x + MIDDLE) / 2,
					 (100 - percent.y + MIDDLE) / 2 - SCATTER};
	return (struct point){
		(int)(spare.width * (percent.x + SCATTER * random_unit(&random)) / 100),
		(int)(spare.height * (percent.y + SCATTER * random_unit(&random)) / 100)};
}

static void begin_turn(struct invitation *invitation, int64_t turn)
{
	const struct ui *ui = invitation->ui;
	struct invitation_card_spec spec = spec_of_turn(invitation, turn);
	struct screen side = screen_from_side(&ui->screen);
	bool is_reversed = ui->screen.is_table && turn % 2;
	enum rotation facing =
		is_reversed ? facing_opposite(invitation->facing) : invitation->facing;
	/* The same part of the table, as it is seen from across it. */
	struct rect zone = is_reversed ? turn_rect(screen_turn(&side, ROTATE_180), invitation->zone)
				       : invitation->zone;
	struct image *hand = image_retain(invitation_hand_image(ui));
	struct image *card = invitation_card_image(ui, &spec);
	struct size size = image_size(card);
	struct size hand_size = image_size(hand);
	struct size spare = {spec.zone.width - size.width,
			     spec.zone.height - size.height - hand_size.height / 2};
	struct point at = choose_place(spare, turn, spec.company == INVITATION_OVER);

	invitation->turn = turn;
	invitation->card = rect_at(point_add(rect_origin(zone), at), size);
	invitation->hand_at =
		(struct point){rect_centre(invitation->card).x - hand_size.width / 2,
			       invitation->card.y1 - ui->metrics.shadow - hand_size.height / 2};
	layer_clear(invitation->layer);
	layer_set_turn(invitation->layer, screen_turn(&ui->screen, facing));
	layer_add_sprite(invitation->layer, card, rect_origin(invitation->card));
	invitation->hand = layer_add_sprite(invitation->layer, hand, invitation->hand_at);
	add_logo(invitation);
	image_release(hand);
	drawn_ahead_finish(&invitation->next_turn);
	ui_drop_unused_images(ui);
}

/* A turn: it fades in, the hand taps twice, it keeps still, and it fades out. */
static void invitation_step(void *data, moment now)
{
	struct invitation *invitation = data;
	moment elapsed = moment_later(now - invitation->start, 0);
	moment into = elapsed % millis(TURN_MS);
	moment left = moment_earlier(millis(TURN_MS) - into, invitation->end - now);
	double shown = fmin((double)moment_earlier(into, left) / (double)millis(FADE_MS), 1);
	double taps = fmin(fmax((double)(into - millis(FADE_MS)) / (double)millis(TAP_MS), 0), 1);
	int dip = (int)lround(pow(sin(2 * M_PI * taps), 2) * invitation->ui->metrics.half_gap);

	layer_set_opacity(invitation->layer, (int)lround(255 * ease(EASE_IN_OUT, fmax(shown, 0))));
	if (left <= 0)
		return;
	if (!invitation->hand && invitation->next_turn.job) {
		ui_wake_at(invitation->ui, now);
		return;
	}
	if (elapsed / millis(TURN_MS) != invitation->turn)
		begin_turn(invitation, elapsed / millis(TURN_MS));
	if (taps >= 1)
		prepare_next_turn(invitation);
	sprite_move(invitation->hand, point_subtract(invitation->hand_at, (struct point){0, dip}));
	ui_wake_at(invitation->ui, shown < 1 || taps < 1 ? now : now + left - millis(FADE_MS));
}

struct invitation *invitation_create(struct ui *ui, struct jobs *jobs, bool has_games)
{
	struct invitation *invitation = memory_create(1, sizeof *invitation);

	*invitation = (struct invitation){.ui = ui,
					  .jobs = jobs,
					  .layer = scene_add_layer(ui->scene, Z_INVITATION),
					  .spec.has_games = has_games,
					  .turn = -1};
	layer_animate(ui, invitation->layer, invitation_step, invitation, NULL);
	return invitation;
}

void invitation_destroy(struct invitation *invitation)
{
	if (!invitation)
		return;
	drawn_ahead_finish(&invitation->next_turn);
	forget_logo(invitation);
	layer_destroy(invitation->layer);
	free(invitation);
}

static bool is_placed_as(const struct invitation *invitation, struct attraction_layout layout)
{
	return rect_equal(layout.invitation, invitation->zone) &&
	       layout.facing == invitation->facing && layout.company == invitation->spec.company;
}

void invitation_place(struct invitation *invitation, const struct attraction *attraction,
		      moment now)
{
	const struct ui *ui = invitation->ui;
	struct attraction_layout layout =
		attraction_layout_of(attraction, ui->exhibit, &ui->screen);
	int64_t turn = invitation->turn + 1;

	if (invitation->end == NEVER && is_placed_as(invitation, layout))
		return;
	invitation->zone = layout.invitation;
	invitation->facing = layout.facing;
	invitation->spec.zone = rect_size(layout.invitation);
	invitation->spec.company = layout.company;
	invitation->start = now - (attraction->number ? turn * millis(TURN_MS) : millis(FADE_MS));
	invitation->end = NEVER;
	layer_clear(invitation->layer);
	invitation->hand = NULL;
	fetch_logo(invitation);
	drawn_ahead_finish(&invitation->next_turn);
	if (attraction->number)
		prepare_next_turn(invitation);
	if (!invitation->next_turn.job)
		begin_turn(invitation, turn);
}

void invitation_leave_for(struct invitation *invitation, const struct attraction *next, moment now)
{
	const struct ui *ui = invitation->ui;

	if (!is_placed_as(invitation, attraction_layout_of(next, ui->exhibit, &ui->screen)))
		invitation->end = moment_earlier(invitation->end, now + millis(FADE_MS));
}
