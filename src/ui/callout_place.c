#include "ui/callout_place.h"

#include "base/memory.h"
#include "ui/margins.h"
#include "ui/widget.h"

/* In heights of a capital letter of body text. */
enum { NARROWEST_CARD = 7, LOWEST_CARD = 3, COMPACT_WIDTH = 16, COMPACT_HEIGHT = 10 };

/* A card may have one more page for each square of this side, so that no page is a scrap. */
enum { PAGE_SIDE = 11 };

/* How much a card gives up for the sake of a place: nothing; some size and a page or two; any
 * number of pages, if each is of a fair size; and all but legibility. */
enum card_standard { CARD_WHOLE, CARD_COMFORTABLE, CARD_PAGED, CARD_LEGIBLE, CARD_STANDARDS };

static const int least_percents[CARD_STANDARDS] = {90, 70, 70, LEGIBLE_PERCENT};

#define BIT(obstacle) (1U << OBSTACLE_##obstacle)
#define ALWAYS (BIT(SUBJECT) | BIT(CONTROLS))
#define PLAY (ALWAYS | BIT(SPARED) | BIT(WORDS))

/* The first of these that has room for the card is taken. */
static const struct card_choice {
	bool in_margins;
	unsigned obstacles;
	enum card_standard standard;
} choices[] = {
	{true, PLAY | BIT(OTHERS) | BIT(READ_CARDS) | BIT(OLD_CARDS), CARD_COMFORTABLE},
	{true, PLAY | BIT(OTHERS) | BIT(READ_CARDS), CARD_COMFORTABLE},
	{false, PLAY | BIT(OTHERS) | BIT(READ_CARDS) | BIT(OLD_CARDS), CARD_WHOLE},
	{false, PLAY | BIT(OTHERS) | BIT(READ_CARDS), CARD_WHOLE},
	{false, PLAY | BIT(READ_CARDS), CARD_COMFORTABLE},
	{false, ALWAYS | BIT(SPARED) | BIT(READ_CARDS), CARD_PAGED},
	{false, ALWAYS | BIT(SPARED_MIDDLES) | BIT(READ_CARDS), CARD_COMFORTABLE},
	{false, ALWAYS | BIT(SPARED), CARD_PAGED},
	{false, ALWAYS | BIT(SPARED_MIDDLES), CARD_PAGED},
	{false, ALWAYS | BIT(READ_CARDS), CARD_LEGIBLE},
	{false, ALWAYS, CARD_LEGIBLE},
	{false, BIT(SUBJECT), CARD_LEGIBLE},
};

enum { MAX_FITS = 24 };

/* The card as it would be in a room of some size. Sizes are on the screen. */
struct card_trial {
	struct size room;
	struct card_fit fit;
	bool is_compact;
};

struct card_search {
	const struct ui *ui;
	const struct card_spec *card;
	const struct card_site *site;
	struct card_trial whole; /* with all the room */
	/* Planning shapes text many times, so its results are kept. */
	struct card_trial trials[MAX_FITS];
	int trial_count;
};

struct card_candidate {
	struct card_trial trial;
	struct rect clearing;
	double cost;
};

void kept_clear_add(struct kept_clear *spared, const struct screen *screen, struct rect bounds,
		    struct point middle, const struct footprint *shape)
{
	struct rect around =
		rect_inset(rect_at(middle, (struct size){1, 1}), -metrics_of(screen).near);

	if (shape)
		footprint_add(&spared->whole, shape);
	else
		footprint_add_rect(&spared->whole, screen->size, bounds);
	footprint_add_rect(&spared->middles, screen->size, rect_intersect(around, bounds));
}

static bool holds(struct size room, struct size size)
{
	return rect_encloses(rect_of(room), rect_of(size));
}

static struct size in_capitals(const struct ui *ui, int across, int down)
{
	double capital = ui_capital(ui, TEXT_BODY);

	return (struct size){(int)(across * capital), (int)(down * capital)};
}

static struct card_trial try_card(const struct card_search *search, struct size room)
{
	struct size upright = size_rotate(room, search->site->facing);
	struct card_spec card = *search->card;

	card.is_compact = !holds(upright, in_capitals(search->ui, COMPACT_WIDTH, COMPACT_HEIGHT));

	struct card_fit fit = ui_fit_card(search->ui, &card, upright);

	fit.size = size_rotate(fit.size, search->site->facing);
	return (struct card_trial){.room = room, .fit = fit, .is_compact = card.is_compact};
}

static int most_pages(const struct ui *ui, struct size size, enum card_standard standard)
{
	int64_t area = rect_area(rect_of(size));
	int64_t page = rect_area(rect_of(in_capitals(ui, PAGE_SIDE, PAGE_SIDE)));
	bool is_fair = area >= (int64_t)ui->metrics.narrow_card * ui->metrics.thumbnail;

	if (standard == CARD_LEGIBLE || (standard == CARD_PAGED && is_fair))
		return INT_MAX;
	return standard == CARD_WHOLE ? 1
				      : int_min(1 + (int)(area / MAX(page, 1)), ui_most_pages(ui));
}

/* A card that is poor even with all the room is asked for no more than that. */
static bool meets(const struct card_search *search, const struct card_trial *trial,
		  enum card_standard standard)
{
	const struct card_fit *fit = &trial->fit;
	const struct card_fit *whole = &search->whole.fit;

	return holds(trial->room, fit->size) && (!fit->is_cramped || whole->is_cramped) &&
	       fit->percent >= int_min(least_percents[standard], whole->percent) &&
	       fit->pages <= int_max(most_pages(search->ui, fit->size, standard), whole->pages);
}

/* NULL where the card would fall below the standard. */
static const struct card_trial *fit_room(struct card_search *search, struct size room,
					 enum card_standard standard)
{
	if (holds(room, search->whole.fit.size))
		return &search->whole;
	for (int i = 0; i < int_min(search->trial_count, MAX_FITS); i++) {
		const struct card_trial *known = &search->trials[i];

		if (holds(known->room, room) && !meets(search, known, standard))
			return NULL;
		if (size_equal(known->room, room))
			return known;
	}

	struct card_trial *trial = &search->trials[search->trial_count++ % MAX_FITS];

	*trial = try_card(search, room);
	return meets(search, trial, standard) ? trial : NULL;
}

/* In pixels of distance from the subject, which is what a worse card is weighed against. */
static double cost_of(const struct card_search *search, const struct card_trial *trial,
		      struct rect clearing)
{
	struct point aim = rect_centre(search->site->subject);
	struct point nearest = {int_clamp(aim.x, clearing.x0, clearing.x1),
				int_clamp(aim.y, clearing.y0, clearing.y1)};
	double controls = 3 * (trial->fit.pages - 1) + (100 - trial->fit.percent) / 5.0 +
			  2 * (trial->is_compact && !search->whole.is_compact);

	return point_distance(aim, nearest) + controls * search->ui->metrics.control;
}

/* A large clearing can spare a little air around the card. */
static struct rect with_air(const struct ui *ui, struct rect clearing)
{
	int block = ui->metrics.block;
	int across = int_clamp((rect_width(clearing) - block) / 8, 0, ui->metrics.gap);
	int down = int_clamp((rect_height(clearing) - block) / 8, 0, ui->metrics.gap);

	return (struct rect){clearing.x0 + across, clearing.y0 + down, clearing.x1 - across,
			     clearing.y1 - down};
}

static void search_room(struct card_search *search, const struct footprint *taken, struct rect room,
			enum card_standard standard, struct card_candidate *best)
{
	struct size least = in_capitals(search->ui, NARROWEST_CARD, LOWEST_CARD);
	struct clearings clearings = footprint_clearings(taken, search->ui->screen.size, room,
							 size_rotate(least, search->site->facing));

	for (int i = 0; i < clearings.count; i++) {
		struct rect clearing = with_air(search->ui, clearings.all[i]);

		if (cost_of(search, &search->whole, clearing) >= best->cost)
			continue;

		const struct card_trial *trial = fit_room(search, rect_size(clearing), standard);
		double cost = trial ? cost_of(search, trial, clearing) : INFINITY;

		if (trial && cost < best->cost)
			*best = (struct card_candidate){
				.trial = *trial, .clearing = clearing, .cost = cost};
	}
}

static struct footprint merge(const struct card_site *site, unsigned obstacles)
{
	struct footprint all = {0};

	for (int i = 0; i < OBSTACLE_COUNT; i++)
		if (obstacles >> i & 1)
			footprint_add(&all, &site->obstacles[i]);
	return all;
}

static struct card_place settle(const struct card_search *search, const struct card_trial *trial,
				struct rect room, unsigned never)
{
	const struct card_site *site = search->site;
	struct obstacles obstacles = {.never = merge(site, never),
				      .rather_not =
					      merge(site, PLAY | BIT(READ_CARDS) | BIT(OLD_CARDS)),
				      .if_convenient = site->obstacles[OBSTACLE_OTHERS],
				      .picture = site->picture};

	return (struct card_place){.area = obstacles_place(&obstacles, search->ui->screen.size,
							   room, trial->fit.size, site->subject),
				   .is_compact = trial->is_compact};
}

static bool try_choice(struct card_search *search, const struct card_choice *choice,
		       struct card_place *place)
{
	const struct card_site *site = search->site;
	struct footprint taken = merge(site, choice->obstacles);
	struct margins margins = margins_around(search->ui, site->picture, site->room);
	struct card_candidate best = {.cost = INFINITY};

	if (!choice->in_margins)
		search_room(search, &taken, site->room, choice->standard, &best);
	else if (!rect_is_empty(site->picture))
		for (int i = 0; i < MARGIN_COUNT; i++)
			search_room(search, &taken, margins.all[i], choice->standard, &best);
	if (isinf(best.cost))
		return false;

	struct rect room = rect_union(best.clearing, with_air(search->ui, site->room));

	*place = settle(search, &best.trial, choice->in_margins ? best.clearing : room,
			choice->obstacles);
	return true;
}

struct card_place callout_place(const struct ui *ui, const struct card_spec *card,
				const struct card_site *site)
{
	struct card_search search = {.ui = ui, .card = card, .site = site};
	struct card_place place;

	search.whole = try_card(&search, rect_size(site->room));
	for (int i = 0; i < COUNT_OF(choices); i++)
		if (try_choice(&search, &choices[i], &place))
			return place;
	return settle(&search, &search.whole, site->room, BIT(SUBJECT));
}
