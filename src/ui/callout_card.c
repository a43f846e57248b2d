#include "ui/callout_card.h"

#include "base/memory.h"
#include "ui/widget.h"

struct card_job {
	void (*done)(void *data, const struct prepared_card *prepared, moment now);
	void *data;
	struct card_order order;
	struct bitmap photo;
	struct prepared_card prepared;
};

void callout_card_point(struct callout_card *card, struct rect subject)
{
	struct quarter_turn back = turn_inverse(layer_turn(card->panel->layer));

	leader_point(&card->leader, card->panel, turn_rect(back, card->area),
		     turn_rect(back, subject));
}

void callout_card_init(struct callout_card *card, struct ui *ui,
		       const struct prepared_card *prepared)
{
	const struct card_site *site = &prepared->order->site;
	struct card_spec spec = prepared->order->words;

	*card = (struct callout_card){.panel = panel_create(ui, Z_CALLOUT),
				      .area = prepared->place.area,
				      .leader.avoid = site->obstacles[OBSTACLE_SPARED]};
	if (ui->theme.is_plain)
		footprint_add_rect(&card->leader.avoid, ui->screen.size, site->picture);
	spec.photo = prepared->photo;
	spec.is_compact = prepared->place.is_compact;
	panel_face(card->panel, site->facing);
	panel_add_card(card->panel,
		       turn_rect(turn_inverse(layer_turn(card->panel->layer)), card->area), &spec);
	callout_card_point(card, site->subject);
}

void callout_card_finish(struct callout_card *card)
{
	if (!card->panel)
		return;
	leader_finish(&card->leader);
	panel_destroy(card->panel);
	*card = (struct callout_card){0};
}

void callout_card_fade(struct callout_card *card, int opacity, struct timing timing)
{
	layer_fade(card->panel->ui, card->panel->layer, opacity, timing);
	layer_fade(card->panel->ui, card->leader.lines, opacity, timing);
}

static struct bitmap load_photo(const struct asset *asset, const struct screen *screen)
{
	struct picture_request request = {.size = card_photo_size(screen, asset->info.size)};

	return asset_load_optional(asset, &request);
}

static void draw_card(void *data, struct ui *ui)
{
	struct card_job *job = data;
	struct card_spec spec = job->order.words;
	struct callout_card card;

	if (spec.photo_source)
		job->photo = load_photo(spec.photo_source, &ui->screen);
	if (job_is_abandoned())
		return;
	spec.photo = &job->photo;
	job->prepared = (struct prepared_card){.order = &job->order,
					       .photo = spec.photo,
					       .place = callout_place(ui, &spec, &job->order.site)};
	callout_card_init(&card, ui, &job->prepared);
	callout_card_finish(&card);
}

static void deliver_card(void *data, moment now)
{
	struct card_job *job = data;

	job->done(job->data, &job->prepared, now);
}

static void destroy_job(void *data)
{
	struct card_job *job = data;

	bitmap_finish(&job->photo);
	free(job);
}

void callout_card_prepare(struct drawn_ahead *ahead, struct jobs *jobs, const struct ui *ui,
			  const struct card_order *order,
			  void (*done)(void *data, const struct prepared_card *prepared,
				       moment now),
			  void *data)
{
	static const struct drawing_type type = {
		.draw = draw_card, .done = deliver_card, .destroy = destroy_job, .is_urgent = true};
	struct card_job *job = memory_create(1, sizeof *job);

	*job = (struct card_job){.done = done, .data = data, .order = *order};
	drawn_ahead_start(ahead, ui, jobs, &type, job);
}
