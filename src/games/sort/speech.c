#include "games/sort/speech.h"

#include "games/layered/banner.h"
#include "games/layered/finale.h"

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

void speech_init(struct speech *speech, moment now)
{
	const struct stage *stage = speech->stage;
	struct rect top = {0, 0, stage->room.x1, banner_foot(&stage->ui->screen)};

	speech->notes = notes_create(stage, speech->host->jobs, &speech->art->busy);
	notes_reserve(speech->notes, top, now);
}

void speech_finish(struct speech *speech)
{
	banner_destroy(speech->banner);
	notes_destroy(speech->notes);
	g_free(speech->line);
	*speech = (struct speech){0};
}

/* Either of `about` and `words` may be NULL. */
static void announce(struct speech *speech, enum icon icon, const struct object *about,
		     const char *words)
{
	const char *title = about ? ui_text(speech->stage->ui, about->settings, "title") : NULL;
	g_autofree char *line =
		g_strjoin(" \u2014 ", title ? title : words, title ? words : NULL, NULL);

	if (speech->host->attract || (icon == speech->icon && !g_strcmp0(line, speech->line) &&
				      speech->sorted_count == speech->sorting->sorted_count))
		return;
	g_clear_pointer(&speech->banner, banner_destroy);
	g_free(speech->line);
	speech->icon = icon;
	speech->line = g_steal_pointer(&line);
	speech->sorted_count = speech->sorting->sorted_count;
}

static void show_banner(struct speech *speech)
{
	bool may_sit_low = speech->art->scene && !sorting_is_done(speech->sorting);

	speech->banner = banner_create(
		speech->stage,
		&(struct banner_spec){.icon = speech->icon,
				      .words = speech->line,
				      .places = 1,
				      .avoid = may_sit_low ? &speech->art->busy : NULL});
	banner_set_progress(speech->banner, speech->sorted_count, speech->sorting->item_count);
}

moment speech_advance(struct speech *speech, moment now)
{
	if (speech->line && !speech->banner)
		show_banner(speech);
	return notes_advance(speech->notes, now);
}

void speech_prompt(struct speech *speech, int selected)
{
	const struct ui *ui = speech->stage->ui;

	if (selected != NOWHERE)
		announce(speech, ICON_HAND, speech->art->items[selected].object,
			 ui_label(ui, &sort_labels[LABEL_WHERE]));
	else if (!sorting_is_done(speech->sorting))
		announce(speech, ICON_HAND, NULL,
			 banner_words(ui, speech->activity, &sort_labels[LABEL_PROMPT]));
}

void speech_tell(struct speech *speech, const struct object *object, int bin, moment now)
{
	const struct bin_art *place = &speech->art->bins[bin];
	struct note_spec note = note_about(speech->stage->ui, object);
	bool is_item = object != place->object || speech->art->form == SORT_JIGSAW;
	bool needs_card = note.photo || note.credit ||
			  (note.text && g_utf8_strlen(note.text, -1) > LONGEST_IN_BANNER);

	if (speech->host->attract)
		return;
	speech->host->narrate(speech->host, object->settings);
	announce(speech, is_item ? ICON_TICK : ICON_SORT, object, needs_card ? NULL : note.text);
	note.beside = place->area;
	if (needs_card)
		notes_show(speech->notes, &note, now);
}

/* The card leaves the item in view, and wherever it should go. */
void speech_refuse(struct speech *speech, int item, moment now)
{
	const struct ui *ui = speech->stage->ui;
	const struct sort_art *art = speech->art;
	const struct object *object = art->items[item].object;
	const char *why = ui_text(ui, object->settings, "wrong");
	int slot = speech->sorting->items[item].slot;
	struct note_spec note = {.about = object,
				 .title = ui_text(ui, object->settings, "title"),
				 .text = why ? why : ui_label(ui, &sort_labels[LABEL_WRONG]),
				 .beside = art->slots[int_max(slot, 0)]};

	footprint_add_rect(&note.subject, ui->screen.size, note.beside);
	for (int other = 0; other < art->rules.bin_count; other++)
		if (*rulebook_entry(&art->rules, item, other))
			footprint_add_rect(&note.subject, ui->screen.size, art->bins[other].area);
	notes_show(speech->notes, &note, now);
}
