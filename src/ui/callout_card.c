#include "ui/callout_card.h"

#include "base/log.h"
#include "base/memory.h"
#include "ui/widget.h"

struct card_job {
	void (*done)(void *data, const struct prepared_card *prepared, moment now);
	void *data;
	struct ui ui; /* a copy, of which only the plain values are of use */
	struct card_order order;
	struct picture photo;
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
				      .leader.avoid = site->obstacles[OBSTACLE_SPARED],
				      .images = image_set_retain(prepared->images)};
	if (ui->theme.is_plain)
		footprint_add_rect(&card->leader.avoid, ui->screen.size, site->picture);
	spec.photo = prepared->photo;
	spec.is_compact = prepared->place.is_compact;
	ui_lend_images(ui, card->images);
	panel_face(card->panel, site->facing);
	panel_add_card(card->panel,
		       turn_rect(turn_inverse(layer_turn(card->panel->layer)), card->area), &spec);
	callout_card_point(card, site->subject);
}

void callout_card_finish(struct callout_card *card)
{
	if (!card->panel)
		return;
	ui_take_back_images(card->panel->ui, card->images);
	image_set_release(card->images);
	leader_finish(&card->leader);
	panel_destroy(card->panel);
	*card = (struct callout_card){0};
}

void callout_card_fade(struct callout_card *card, int opacity, struct timing timing)
{
	layer_fade(card->panel->ui, card->panel->layer, opacity, timing);
	layer_fade(card->panel->ui, card->leader.lines, opacity, timing);
}

static void load_photo(struct card_job *job)
{
	const struct asset *asset = job->order.words.photo_source;
	struct picture_request request = {
		.size = card_photo_size(&job->ui.screen, asset->info.size)};
	struct error error;

	if (!asset_load(asset, &request, &job->photo, &error) && !job_is_abandoned())
		log_line("%s", error.message);
}

static void card_job_work(void *data)
{
	struct card_job *job = data;
	struct ui_style style = {.language = job->ui.language, .large_text = job->ui.large_text};
	struct card_spec spec = job->order.words;
	struct callout_card card;

	if (spec.photo_source)
		load_photo(job);
	if (job_is_abandoned())
		return;

	struct ui *ui = ui_create(NULL, &job->ui.screen, job->ui.exhibit, job->ui.fonts, &style);

	spec.photo = &job->photo.bitmap;
	job->prepared = (struct prepared_card){.order = &job->order,
					       .photo = spec.photo,
					       .place = callout_place(ui, &spec, &job->order.site)};
	callout_card_init(&card, ui, &job->prepared);
	callout_card_finish(&card);
	job->prepared.images = ui_take_images(ui);
	ui_destroy(ui);
}

static void card_job_finish(void *data, bool cancelled, moment now)
{
	struct card_job *job = data;

	if (!cancelled)
		job->done(job->data, &job->prepared, now);
	image_set_release(job->prepared.images);
	bitmap_finish(&job->photo.bitmap);
	free(job);
}

struct job *
callout_card_prepare(struct jobs *jobs, const struct ui *ui, const struct card_order *order,
		     void (*done)(void *data, const struct prepared_card *prepared, moment now),
		     void *data)
{
	static const struct job_type type = {.work = card_job_work, .finish = card_job_finish};
	struct card_job *job = memory_create(1, sizeof *job);

	*job = (struct card_job){.done = done, .data = data, .ui = *ui, .order = *order};
	return jobs_submit_urgent(jobs, &type, job);
}
