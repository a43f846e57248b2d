#include "kiosk/visit/navigator.h"

#include "kiosk/menu/menu_list.h"

void navigator_init(struct navigator *navigator, const struct exhibit *exhibit,
		    const struct exhibit_watcher *watcher, uint64_t seed)
{
	*navigator = (struct navigator){
		.arrival = NEVER, .deals.state = seed, .demonstrations.state = ~seed};
	activity_list_init(&navigator->activities, exhibit, watcher);
}

void navigator_finish(struct navigator *navigator, struct jobs *jobs)
{
	shell_destroy(navigator->shell);
	art_loader_clear(&navigator->loader);
	jobs_drain(jobs);
	activity_list_finish(&navigator->activities);
}

struct destination navigator_menu(const struct navigator *navigator, const struct submenu *submenu)
{
	const struct activity_list *activities = &navigator->activities;

	if (activities->count == 1)
		return (struct destination){.place = PLACE_GAME,
					    .activity = activities->playable[0]};
	return (struct destination){.place = PLACE_MENU,
				    .submenu = menu_resolve(activities, submenu)};
}

struct destination navigator_back(const struct navigator *navigator)
{
	const struct destination *here = &navigator->here;

	return here->submenu ? navigator_menu(navigator, here->submenu->parent)
			     : navigator_recover(navigator);
}

struct destination navigator_recover(const struct navigator *navigator)
{
	const struct destination *here = &navigator->here;

	return navigator_menu(navigator,
			      here->place == PLACE_GAME ? here->activity->submenu : here->submenu);
}

struct destination navigator_take_attraction(struct navigator *navigator)
{
	struct destination next = {.place = PLACE_ATTRACT};

	if (!navigator->activities.count)
		return next;
	next.attraction =
		attraction_numbered(&navigator->activities, ++navigator->attraction_count);
	next.activity = next.attraction.is_still ? NULL : next.attraction.activity;
	return next;
}

void navigator_go(struct navigator *navigator, struct destination to, moment now, moment delay)
{
	const struct destination *here = &navigator->here;
	bool is_showing = here->activity ? navigator_is_playing(navigator)
					 : here->place == PLACE_MENU || here->attraction.number;

	navigator->next = to;
	navigator->arrival = moment_earlier(navigator->arrival, now + (is_showing ? delay : 0));
}

void navigator_arrive(struct navigator *navigator, struct destination at)
{
	g_clear_pointer(&navigator->shell, shell_destroy);
	navigator->here = at;
	navigator->arrival = NEVER;
}

/* The menu holds no art, so the next activity's can load while the menu fades. */
const struct destination *navigator_wanted(const struct navigator *navigator)
{
	bool is_ahead = !navigator->here.activity && navigator->arrival != NEVER;

	return is_ahead ? &navigator->next : &navigator->here;
}

bool navigator_is_stranded(struct navigator *navigator)
{
	struct activity_list *activities = &navigator->activities;
	struct destination here = navigator->here;

	if (navigator->loader.failed)
		activity_list_remove(activities, navigator->loader.request.activity,
				     &navigator->loader.error);
	if (here.place == PLACE_MENU)
		return activities->count < 2 ||
		       menu_resolve(activities, here.submenu) != here.submenu;

	const struct activity *shown = here.activity ? here.activity : here.attraction.activity;

	return shown ? activity_list_fault(activities, shown) != NULL : false;
}

void navigator_start(struct navigator *navigator, struct shell_host *host, moment now)
{
	uint64_t seed = random_next(host ? &navigator->deals : &navigator->demonstrations);

	navigator->shell = shell_create(navigator->here.activity, host, seed, now);
}

bool navigator_is_playing(const struct navigator *navigator)
{
	return navigator->shell && navigator->shell->ui;
}

void navigator_hide(struct navigator *navigator)
{
	if (navigator->shell)
		shell_hide(navigator->shell);
}
