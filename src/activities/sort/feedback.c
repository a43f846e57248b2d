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

static struct banner_spec prompt_of(const struct shell *shell)
{
	const struct sort_art *art = shell->art;

	return (struct banner_spec){.icon = ICON_HAND,
				    .words =
					    banner_words(shell->ui, shell->activity, "sort-prompt"),
				    .places = 1,
				    .scene = sort_picture_area(art, shell->stage.room),
				    .avoid = art->scene && !shell->ended ? &art->busy : NULL};
}

/* Makes `spec` tell an item's or a bin's story, or else ask where an item goes. Returns its words,
 * for the caller to free. */
static char *speak_of(struct banner_spec *spec, const struct shell *shell, int id, bool is_story)
{
	const struct sort_art *art = shell->art;
	struct callout_spec story = callout_about(shell->ui, sort_object_of(art, id));
	const char *more = needs_card(&story) ? NULL : story.text;
	char *line = g_strjoin(" \u2014 ", story.title,
			       is_story ? more : ui_label(shell->ui, "sort-where"), NULL);

	if (is_story)
		spec->icon = id < art->rules.item_count ? ICON_TICK : ICON_SORT;
	spec->words = line;
	return line;
}

void feedback_draw_ahead(const struct shell *shell, struct banners_ahead *ahead, int item)
{
	struct banner_spec spec = prompt_of(shell);
	char *line = speak_of(&spec, shell, item, true);

	banners_ahead_add(ahead, &spec);
	g_free(line);
}

void feedback_show_banner(struct shell *shell, const struct sorting *sorting, struct banner *banner,
			  int topic, int selected)
{
	int id = topic != NOWHERE ? topic : selected;
	struct banner_spec spec = prompt_of(shell);
	g_autofree char *line = id == NOWHERE ? NULL : speak_of(&spec, shell, id, id == topic);

	if (!line && shell->ended)
		return;
	banner_show(banner, &shell->stage, &spec);
	banner_set_progress(banner, sorting->sorted_count, sorting->item_count);
}

static struct footprint waiting_items(const struct sort_art *art, const struct sorting *sorting,
				      int except)
{
	struct footprint items = {0};

	for (int item = 0; item < sorting->item_count; item++)
		if (sorting->items[item].slot != NOWHERE && item != except)
			footprint_add_rect(&items, art->screen.size,
					   art->slots[sorting->items[item].slot]);
	return items;
}

static struct kept_clear open_bins(const struct sort_art *art, const struct sorting *sorting,
				   int except)
{
	struct kept_clear bins = {0};

	for (int bin = 0; bin < art->rules.bin_count && !sorting_is_done(sorting); bin++)
		if (sort_bin_is_open(art, sorting, bin) && bin != except)
			kept_clear_add(&bins, &art->screen, art->bins[bin].area,
				       rect_centre(art->bins[bin].area), NULL);
	return bins;
}

static struct callout_spec refusal(struct shell *shell, const struct sorting *sorting, int item)
{
	const struct sort_art *art = shell->art;
	const struct settings *settings = art->items[item].object->settings;
	const char *why = ui_text(shell->ui, settings, "wrong");

	return (struct callout_spec){.title = ui_text(shell->ui, settings, "title"),
				     .text = why ? why : ui_label(shell->ui, "sort-wrong"),
				     .beside = art->slots[int_max(sorting->items[item].slot, 0)],
				     .fleeting = !why};
}

bool feedback_has_card(struct shell *shell, const struct sorting *sorting, int id)
{
	struct callout_spec story = callout_about(shell->ui, sort_object_of(shell->art, id));

	return (id < sorting->item_count && sorting->items[id].bin == NOWHERE) ||
	       needs_card(&story);
}

void feedback_show_callout(struct shell *shell, const struct sorting *sorting, int id, moment now)
{
	const struct sort_art *art = shell->art;
	int bin = id < sorting->item_count ? sorting->items[id].bin : id - sorting->item_count;
	struct callout_spec callout = bin == NOWHERE
					      ? refusal(shell, sorting, id)
					      : callout_about(shell->ui, sort_object_of(art, id));

	callout.id = id;
	callout.spared = open_bins(art, sorting, bin);
	/* Whatever else the card has to cover, it leaves every waiting item in view. */
	callout.subject = waiting_items(art, sorting, id);
	footprint_add(&callout.spared.whole, &callout.subject);
	if (bin != NOWHERE)
		callout.beside = art->bins[bin].area;
	footprint_add_rect(&callout.subject, art->screen.size, callout.beside);
	callouts_show(shell->callouts, &callout, now);
}

void feedback_make_way(struct shell *shell, const struct sorting *sorting, int item, moment now)
{
	struct footprint way = waiting_items(shell->art, sorting, NOWHERE);
	struct kept_clear bins = open_bins(shell->art, sorting, NOWHERE);

	footprint_add(&way, &bins.middles);
	callouts_close(shell->callouts, item, now);
	callouts_uncover(shell->callouts, &way, now);
}
