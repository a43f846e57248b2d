#include "activities/sort/feedback.h"

#include "activities/layered/banner.h"
#include "activities/layered/finale.h"
#include "activities/sort/bins.h"

#include <glib.h>

enum { LONGEST_IN_BANNER = 110 };

const struct label sort_labels[] = {
	[LABEL_INVITATION] = {"sort", "Sort them out", "À vous de trier", "Clasifícalos",
			      "Richtig einordnen", "صنّفها"},
	[LABEL_PROMPT] = {"sort-prompt", "Take each one to where it belongs",
			  "Mettez chaque chose à sa place", "Lleva cada cosa a su sitio",
			  "Bring alles an seinen Platz", "ضع كل شيء في مكانه"},
	[LABEL_WHERE] = {"sort-where", "Now touch where it belongs", "Touchez maintenant sa place",
			 "Ahora toca su sitio", "Berühre jetzt seinen Platz",
			 "المس الآن مكانه الصحيح"},
	[LABEL_WRONG] = {"sort-wrong", "This belongs somewhere else. Try again!",
			 "Sa place est ailleurs. Réessayez\u00a0!",
			 "Su sitio es otro. ¡Prueba otra vez!",
			 "Das gehört woanders hin. Versuch es noch einmal!",
			 "ليس هذا مكانه. حاول مرة أخرى!"},
	[LABEL_PRAISE] = {"sort-won", "Everything is in its place.", "Tout est à sa place.",
			  "Todo está en su sitio.", "Alles ist an seinem Platz.",
			  "كل شيء في مكانه."},
	WELL_DONE_LABEL,
	PLAY_AGAIN_LABEL,
	{0},
};

void feedback_init(struct feedback *feedback, moment now)
{
	const struct stage *stage = feedback->stage;
	struct rect top = {0, 0, stage->room.x1, banner_foot(&stage->ui->screen)};

	feedback->notes = notes_create(stage, feedback->host->jobs, &feedback->art->busy);
	notes_reserve(feedback->notes, top, now);
}

void feedback_finish(struct feedback *feedback)
{
	banner_destroy(feedback->banner);
	notes_destroy(feedback->notes);
	g_free(feedback->line);
	*feedback = (struct feedback){0};
}

/* Either of `about` and `words` may be NULL. */
static void announce(struct feedback *feedback, enum icon icon, const struct object *about,
		     const char *words)
{
	const char *title = about ? ui_text(feedback->stage->ui, about->settings, "title") : NULL;
	g_autofree char *line =
		g_strjoin(" \u2014 ", title ? title : words, title ? words : NULL, NULL);

	if (feedback->host->attract ||
	    (icon == feedback->icon && !g_strcmp0(line, feedback->line) &&
	     feedback->sorted_count == feedback->sorting->sorted_count))
		return;
	g_clear_pointer(&feedback->banner, banner_destroy);
	g_free(feedback->line);
	feedback->icon = icon;
	feedback->line = g_steal_pointer(&line);
	feedback->sorted_count = feedback->sorting->sorted_count;
}

static void show_banner(struct feedback *feedback)
{
	bool may_sit_low = feedback->art->scene && !sorting_is_done(feedback->sorting);

	feedback->banner = banner_create(
		feedback->stage,
		&(struct banner_spec){.icon = feedback->icon,
				      .words = feedback->line,
				      .places = 1,
				      .avoid = may_sit_low ? &feedback->art->busy : NULL});
	banner_set_progress(feedback->banner, feedback->sorted_count,
			    feedback->sorting->item_count);
}

moment feedback_advance(struct feedback *feedback, moment now)
{
	if (feedback->line && !feedback->banner)
		show_banner(feedback);
	return notes_advance(feedback->notes, now);
}

void feedback_prompt(struct feedback *feedback, int selected)
{
	const struct ui *ui = feedback->stage->ui;

	if (selected != NOWHERE)
		announce(feedback, ICON_HAND, feedback->art->items[selected].object,
			 ui_label(ui, &sort_labels[LABEL_WHERE]));
	else if (!sorting_is_done(feedback->sorting))
		announce(feedback, ICON_HAND, NULL,
			 banner_words(ui, feedback->activity, &sort_labels[LABEL_PROMPT]));
}

static void spare(struct spared *spared, const struct feedback *feedback, struct rect area)
{
	spared_add(spared, &feedback->art->screen, area, rect_centre(area), NULL);
}

static struct spared what_is_left(const struct feedback *feedback)
{
	const struct sorting *sorting = feedback->sorting;
	struct spared spared = {0};

	for (int bin = 0; bin < feedback->art->rules.bin_count && !sorting_is_done(sorting); bin++)
		if (sort_bin_is_open(feedback->art, sorting, bin))
			spare(&spared, feedback, feedback->art->bins[bin].area);
	for (int item = 0; item < sorting->item_count; item++)
		if (sorting->items[item].slot != NOWHERE)
			spare(&spared, feedback, feedback->art->slots[sorting->items[item].slot]);
	return spared;
}

static bool needs_card(const struct note_spec *note)
{
	return note->photo || note->credit ||
	       (note->text && g_utf8_strlen(note->text, -1) > LONGEST_IN_BANNER);
}

static const struct object *object_of(const struct feedback *feedback, struct topic topic)
{
	return topic.item != NOWHERE ? feedback->art->items[topic.item].object
				     : feedback->art->bins[topic.bin].object;
}

/* Two items may be pictures of one object, and each has a card of its own. */
static const void *card_key(const struct feedback *feedback, struct topic topic)
{
	return topic.item != NOWHERE ? (const void *)&feedback->art->items[topic.item]
				     : &feedback->art->bins[topic.bin];
}

static void tell_in_banner(struct feedback *feedback, struct topic topic)
{
	const struct object *object = object_of(feedback, topic);
	struct note_spec note = note_about(feedback->stage->ui, object);

	feedback->told = topic;
	announce(feedback, topic.item != NOWHERE ? ICON_TICK : ICON_SORT, object,
		 needs_card(&note) ? NULL : note.text);
}

static void tell_on_card(struct feedback *feedback, struct topic topic, moment now)
{
	struct note_spec note = note_about(feedback->stage->ui, object_of(feedback, topic));

	note.about = card_key(feedback, topic);
	note.beside = feedback->art->bins[topic.bin].area;
	note.spared = what_is_left(feedback);
	if (needs_card(&note))
		notes_show(feedback->notes, &note, now);
	else
		notes_close(feedback->notes, note.about, now);
}

void feedback_tell(struct feedback *feedback, struct topic topic, moment now)
{
	if (feedback->host->attract)
		return;
	feedback->host->narrate(feedback->host, object_of(feedback, topic)->settings);
	tell_in_banner(feedback, topic);
	tell_on_card(feedback, topic, now);
}

void feedback_make_way(struct feedback *feedback, int item, moment now)
{
	struct spared way = what_is_left(feedback);

	notes_close(feedback->notes, card_key(feedback, (struct topic){item, NOWHERE}), now);
	notes_uncover(feedback->notes, &way.whole, now);
}

/* The card leaves the item in view, and wherever it should go. */
void feedback_refuse(struct feedback *feedback, int item, moment now)
{
	const struct ui *ui = feedback->stage->ui;
	const struct sort_art *art = feedback->art;
	const struct object *object = art->items[item].object;
	const char *why = ui_text(ui, object->settings, "wrong");
	int slot = feedback->sorting->items[item].slot;
	struct note_spec note = {.about = card_key(feedback, (struct topic){item, NOWHERE}),
				 .title = ui_text(ui, object->settings, "title"),
				 .text = why ? why : ui_label(ui, &sort_labels[LABEL_WRONG]),
				 .beside = art->slots[int_max(slot, 0)],
				 .spared = what_is_left(feedback),
				 .fleeting = !why};

	footprint_add_rect(&note.subject, ui->screen.size, note.beside);
	for (int other = 0; other < art->rules.bin_count; other++)
		if (*rulebook_entry(&art->rules, item, other))
			footprint_add_rect(&note.subject, ui->screen.size, art->bins[other].area);
	notes_show(feedback->notes, &note, now);
}

static struct topic topic_of(const struct feedback *feedback, const void *key)
{
	const struct sort_art *art = feedback->art;

	for (int item = 0; item < art->rules.item_count; item++)
		if (key == &art->items[item])
			return (struct topic){item, feedback->sorting->items[item].bin};
	return (struct topic){NOWHERE, (int)((const struct bin_art *)key - art->bins)};
}

struct feedback_memory feedback_remember(const struct feedback *feedback)
{
	struct feedback_memory memory = {.banner = feedback->told,
					 .has_banner =
						 feedback->line && feedback->icon != ICON_HAND};
	const void *keys[MAX_OPEN_NOTES];

	notes_list(feedback->notes, keys);
	for (int i = 0; i < MAX_OPEN_NOTES && keys[i]; i++)
		memory.cards[memory.card_count++] = topic_of(feedback, keys[i]);
	return memory;
}

void feedback_repeat(struct feedback *feedback, const struct feedback_memory *memory, moment now)
{
	for (int i = 0; i < memory->card_count; i++)
		if (memory->cards[i].bin != NOWHERE)
			tell_on_card(feedback, memory->cards[i], now);
		else
			feedback_refuse(feedback, memory->cards[i].item, now);
	if (memory->has_banner)
		tell_in_banner(feedback, memory->banner);
}
