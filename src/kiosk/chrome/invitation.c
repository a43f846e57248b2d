#include "kiosk/chrome/invitation.h"

#include "base/memory.h"
#include "base/random.h"
#include "kiosk/chrome/state.h"
#include "ui/widget.h"

enum { TURN_MS = 7000, FADE_MS = 400, TAP_MS = 1400, LANGUAGES_AT_ONCE = 4 };

struct invitation {
	struct ui *ui;
	struct layer *layer;
	struct sprite *hand;
	struct point hand_at;
	moment start;
	int64_t turn;
	struct jobs *jobs;
	struct job *job;          /* that draws the next turn's card */
	struct image_set *images; /* that it drew */
};

struct turn_job {
	struct invitation *invitation;
	struct ui ui; /* a copy, of which only the plain values are of use */
	int64_t turn;
	struct image_set *images;
};

struct invitation_lines {
	struct bitmap bitmaps[1 + LANGUAGES_AT_ONCE];
	int count;
	struct size size;
};

static void add_line(struct invitation_lines *lines, const struct ui *ui, const struct text *text,
		     struct size room)
{
	struct bitmap line = ui_render_text(ui, text, room);

	lines->bitmaps[lines->count++] = line;
	lines->size.width = int_max(lines->size.width, line.size.width);
	lines->size.height += line.size.height;
}

/* A curator's words in the first language would invite nobody in this one. */
static const char *invitation_in(const struct ui *ui, const char *language)
{
	const char *own = settings_translation(ui->exhibit->settings, "invitation", language);

	return own ? own : ui_label_in(ui, "touch-to-play", language);
}

/* Where the text is large for the screen, a full card would hide the game. */
static bool is_cramped(const struct ui *ui)
{
	return ui_capital(ui, TEXT_BODY) * 36 >
	       int_min(ui->screen.size.width, ui->screen.size.height);
}

static struct invitation_lines set_lines(const struct ui *ui, int first, struct size room)
{
	const struct exhibit *exhibit = ui->exhibit;
	const char *lead = exhibit->languages[first];
	const char *said[LANGUAGES_AT_ONCE + 1] = {0};
	struct invitation_lines lines = {0};
	bool cramped = is_cramped(ui);
	enum text_role first_role = cramped ? TEXT_HEADING : TEXT_DISPLAY;
	enum text_role other_role = cramped ? TEXT_BODY : TEXT_BUTTON;

	if (settings_has(exhibit->settings, "title") && !cramped)
		add_line(&lines, ui,
			 &(struct text){.words = settings_text(exhibit->settings, "title", lead),
					.role = TEXT_BODY,
					.colour = ui->theme.on_panel_muted,
					.across = ALIGN_CENTRE,
					.language = lead},
			 (struct size){room.width, room.height / 5});
	for (int i = 0, count = 0; i < exhibit->language_count && count < LANGUAGES_AT_ONCE; i++) {
		const char *language = exhibit->languages[(first + i) % exhibit->language_count];
		struct text text = {.words = invitation_in(ui, language),
				    .role = i ? other_role : first_role,
				    .colour = ui->theme.on_panel,
				    .across = ALIGN_CENTRE,
				    .language = language};

		if (g_strv_contains(said, text.words))
			continue;
		said[count++] = text.words;
		add_line(&lines, ui, &text, (struct size){room.width, room.height / (i ? 6 : 3)});
	}
	return lines;
}

/* Takes over the lines. Leaves `top` clear, for the hand. */
static struct bitmap draw_card(const struct ui *ui, struct invitation_lines *lines, int pad,
			       int top)
{
	struct size size = {lines->size.width + 2 * pad, lines->size.height + top + pad * 2 / 3};
	struct bitmap card = ui_raised_shape(ui, size, 2 * ui->metrics.radius, ui->theme.panel);
	int y = ui->metrics.shadow + top;

	for (int i = 0; i < lines->count; i++) {
		struct bitmap *line = &lines->bitmaps[i];

		bitmap_draw(&card, line,
			    (struct point){(card.size.width - line->size.width) / 2, y}, 255);
		y += line->size.height;
		bitmap_finish(line);
	}
	return card;
}

static struct bitmap draw_hand(const struct ui *ui, int side)
{
	struct size size = {side, side};
	struct bitmap disc = ui_raised_shape(ui, size, side / 2, ui->theme.accent);

	shape_icon(&disc, rect_inset(rect_centred(size, rect_of(disc.size)), side / 5), ICON_HAND,
		   ui->theme.on_accent);
	return disc;
}

/* Each place in turn, and never twice quite the same. They leave the middle to the game. */
static struct point choose_place(struct size spare, int64_t turn)
{
	static const struct point places[] = {{45, 88}, {2, 4},  {88, 88},
					      {2, 88},  {88, 4}, {45, 4}};
	enum { SCATTER = 10 };
	struct random random = {(uint64_t)turn};
	struct point percent = places[turn % COUNT_OF(places)];

	return (struct point){
		(int)(spare.width * (percent.x + SCATTER * random_unit(&random)) / 100),
		(int)(spare.height * (percent.y + SCATTER * random_unit(&random)) / 100)};
}

static int leading_language(const struct ui *ui, int64_t turn)
{
	int first = 0;

	while (ui->exhibit->languages[first] != ui->language)
		first++;
	return (int)((first + turn) % ui->exhibit->language_count);
}

static int padding_of(const struct ui *ui)
{
	return (int)(ui_capital(ui, TEXT_BODY) * (is_cramped(ui) ? 1.4 : 2));
}

static int hand_side(const struct ui *ui)
{
	return padding_of(ui) * 5 / 2;
}

static struct image *card_image(const struct ui *ui, int64_t turn)
{
	int first = leading_language(ui, turn);
	g_autofree char *key = g_strdup_printf("invitation %d", first);
	struct image *image = ui_kept_image(ui, key);

	if (image)
		return image;

	struct size screen = ui->screen.size;
	int pad = padding_of(ui);
	struct size room = {int_max(screen.width * 7 / 8 - 2 * pad, 1), screen.height * 11 / 20};
	struct invitation_lines lines = set_lines(ui, first, room);
	struct bitmap card = draw_card(ui, &lines, pad, hand_side(ui) * 5 / 8);

	return ui_keep_image(ui, key, &card);
}

static void turn_work(void *data)
{
	struct turn_job *job = data;
	struct ui_style style = {.language = job->ui.language, .large_text = job->ui.large_text};
	struct ui *ui = ui_create(NULL, &job->ui.screen, job->ui.exhibit, job->ui.fonts, &style);

	card_image(ui, job->turn);
	job->images = ui_take_images(ui);
	ui_destroy(ui);
}

static void turn_finish(void *data, bool cancelled, moment now G_GNUC_UNUSED)
{
	struct turn_job *job = data;

	if (!cancelled) {
		job->invitation->job = NULL;
		job->invitation->images = image_set_retain(job->images);
		ui_lend_images(job->invitation->ui, job->images);
	}
	image_set_release(job->images);
	free(job);
}

static void forget_next_turn(struct invitation *invitation)
{
	g_clear_pointer(&invitation->job, job_cancel);
	ui_take_back_images(invitation->ui, invitation->images);
	g_clear_pointer(&invitation->images, image_set_release);
}

/* A watcher must hear of every fault in the text, so for it all is drawn on the loop. */
static void prepare_next_turn(struct invitation *invitation)
{
	static const struct job_type type = {.work = turn_work, .finish = turn_finish};
	const struct ui *ui = invitation->ui;

	if (invitation->job || invitation->images || ui->watcher.fault ||
	    ui->exhibit->language_count < 2)
		return;

	struct turn_job *job = memory_create(1, sizeof *job);

	*job = (struct turn_job){.invitation = invitation, .ui = *ui, .turn = invitation->turn + 1};
	invitation->job = jobs_submit(invitation->jobs, &type, job);
}

static void begin_turn(struct invitation *invitation, int64_t turn)
{
	const struct ui *ui = invitation->ui;
	struct size screen = ui->screen.size;
	int side = hand_side(ui);
	struct image *card = card_image(ui, turn);
	struct size size = image_size(card);
	struct bitmap hand = draw_hand(ui, side);
	struct size spare = {screen.width - size.width, screen.height - size.height - side / 2};
	struct point at = choose_place(spare, turn);

	invitation->turn = turn;
	invitation->hand_at = (struct point){at.x + (size.width - hand.size.width) / 2, at.y};
	layer_clear(invitation->layer);
	layer_add_sprite(invitation->layer, card, (struct point){at.x, at.y + side / 2});
	invitation->hand = layer_add_bitmap(invitation->layer, &hand, invitation->hand_at);
	forget_next_turn(invitation);
	ui_drop_unused_images(ui);
}

/* A turn: it fades in, the hand taps twice, it keeps still, and it fades out. */
static void invitation_step(void *data, moment now)
{
	struct invitation *invitation = data;
	moment elapsed = moment_later(now - invitation->start, 0);
	moment into = elapsed % millis(TURN_MS);
	moment left = millis(TURN_MS) - into;
	double shown = fmin((double)moment_earlier(into, left) / (double)millis(FADE_MS), 1);
	double taps = fmin(fmax((double)(into - millis(FADE_MS)) / (double)millis(TAP_MS), 0), 1);
	int dip = (int)lround(pow(sin(2 * M_PI * taps), 2) * invitation->ui->metrics.gap);

	if (elapsed / millis(TURN_MS) != invitation->turn)
		begin_turn(invitation, elapsed / millis(TURN_MS));
	if (taps >= 1)
		prepare_next_turn(invitation);
	layer_set_opacity(invitation->layer, (int)lround(255 * ease(EASE_IN_OUT, shown)));
	sprite_move(invitation->hand, point_add(invitation->hand_at, (struct point){0, dip}));
	ui_wake_at(invitation->ui, shown < 1 || taps < 1 ? now : now + left - millis(FADE_MS));
}

static void invitation_destroy(void *invitation)
{
	forget_next_turn(invitation);
	free(invitation);
}

struct layer *invitation_show(struct ui *ui, struct jobs *jobs, moment now)
{
	struct invitation *invitation = memory_create(1, sizeof *invitation);

	invitation->ui = ui;
	invitation->jobs = jobs;
	invitation->layer = scene_add_layer(ui->scene, Z_INVITATION);
	/* The first card is there at once. */
	invitation->start = now - millis(FADE_MS);
	begin_turn(invitation, 0);
	layer_animate(ui, invitation->layer, invitation_step, invitation, invitation_destroy);
	return invitation->layer;
}
