#include "activities/sort/feedback.h"

#include "activities/sort/bins.h"

enum { LONGEST_IN_BANNER = 110 };

const struct object *sort_object_of(const struct sort_art *art, int id)
{
	int bin = id - art->rules.item_count;

	return bin < 0 ? art->items[id].object : art->bins[bin].object;
}

static bool needs_card(const struct callout_spec *story)
{
	return story->photo || story->credit ||
	       (story->text && g_utf8_strlen(story->text, -1) > LONGEST_IN_BANNER);
}

void feedback_show_banner(struct shell *shell, const struct sorting *sorting, struct banner *banner,
			  int topic, int selected)
{
	const struct sort_art *art = shell->art;
	int id = topic != NOWHERE ? topic : selected;
	struct banner_spec spec = {.icon = ICON_HAND,
				   .words = banner_words(shell->ui, shell->activity, "sort-prompt"),
				   .places = 1,
				   .avoid = art->scene && !shell->ended ? &art->busy : NULL};
	g_autofree char *line = NULL;

	if (id != NOWHERE) {
		struct callout_spec story = callout_about(shell->ui, sort_object_of(art, id));
		const char *more = needs_card(&story) ? NULL : story.text;

		if (topic == NOWHERE)
			more = ui_label(shell->ui, "sort-where");
		else
			spec.icon = topic < sorting->item_count ? ICON_TICK : ICON_SORT;
		line = g_strjoin(" \u2014 ", story.title, more, NULL);
		spec.words = line;
	} else if (shell->ended) {
		return;
	}
	banner_show(banner, &shell->stage, &spec);
	banner_set_progress(banner, sorting->sorted_count, sorting->item_count);
}

static struct kept_clear what_is_left(const struct sort_art *art, const struct sorting *sorting)
{
	struct kept_clear spared = {0};

	for (int bin = 0; bin < art->rules.bin_count && !sorting_is_done(sorting); bin++)
		if (sort_bin_is_open(art, sorting, bin))
			kept_clear_add(&spared, &art->screen, art->bins[bin].area,
				       rect_centre(art->bins[bin].area), NULL);
	for (int item = 0; item < sorting->item_count; item++) {
		int slot = sorting->items[item].slot;

		if (slot != NOWHERE)
			kept_clear_add(&spared, &art->screen, art->slots[slot],
				       rect_centre(art->slots[slot]), NULL);
	}
	return spared;
}

/* The card leaves the item in view, and wherever it should go. */
static struct callout_spec refusal(struct shell *shell, const struct sorting *sorting, int item)
{
	const struct sort_art *art = shell->art;
	const struct settings *settings = art->items[item].object->settings;
	const char *why = ui_text(shell->ui, settings, "wrong");
	struct callout_spec callout = {.title = ui_text(shell->ui, settings, "title"),
				       .text = why ? why : ui_label(shell->ui, "sort-wrong"),
				       .beside = art->slots[int_max(sorting->items[item].slot, 0)],
				       .fleeting = !why};

	footprint_add_rect(&callout.subject, art->screen.size, callout.beside);
	for (int bin = 0; bin < art->rules.bin_count; bin++)
		if (*sort_rules_entry(&art->rules, item, bin))
			footprint_add_rect(&callout.subject, art->screen.size, art->bins[bin].area);
	return callout;
}

void feedback_show_callout(struct shell *shell, const struct sorting *sorting, int id, moment now)
{
	const struct sort_art *art = shell->art;
	int bin = id < sorting->item_count ? sorting->items[id].bin : id - sorting->item_count;
	struct callout_spec callout = bin == NOWHERE
					      ? refusal(shell, sorting, id)
					      : callout_about(shell->ui, sort_object_of(art, id));

	callout.id = id;
	callout.spared = what_is_left(art, sorting);
	if (bin != NOWHERE)
		callout.beside = art->bins[bin].area;
	if (bin == NOWHERE || needs_card(&callout))
		callouts_show(shell->callouts, &callout, now);
	else
		callouts_close(shell->callouts, id, now);
}

void feedback_make_way(struct shell *shell, const struct sorting *sorting, int item, moment now)
{
	struct kept_clear way = what_is_left(shell->art, sorting);

	callouts_close(shell->callouts, item, now);
	callouts_uncover(shell->callouts, &way.whole, now);
}
