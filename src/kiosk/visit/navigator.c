#include "kiosk/visit/navigator.h"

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

struct destination navigator_home(const struct navigator *navigator)
{
	if (navigator->activities.count != 1)
		return (struct destination){.place = PLACE_MENU};
	return (struct destination){.place = PLACE_GAME,
				    .activity = navigator->activities.playable[0]};
}

struct destination navigator_take_demonstration(struct navigator *navigator)
{
	struct destination next = {.place = PLACE_ATTRACT};

	if (navigator->activities.count) {
		navigator->demonstration %= navigator->activities.count;
		next.activity = navigator->activities.playable[navigator->demonstration++];
	}
	return next;
}

void navigator_go(struct navigator *navigator, struct destination to, moment now, moment delay)
{
	bool is_showing = navigator_is_playing(navigator) || navigator->here.place == PLACE_MENU;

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
const struct activity *navigator_wanted(const struct navigator *navigator)
{
	bool is_ahead = !navigator->here.activity && navigator->arrival != NEVER;

	return is_ahead ? navigator->next.activity : navigator->here.activity;
}

bool navigator_is_stranded(struct navigator *navigator)
{
	struct activity_list *activities = &navigator->activities;
	struct destination here = navigator->here;

	if (navigator->loader.failed)
		activity_list_remove(activities, navigator->loader.request.activity,
				     &navigator->loader.error);
	return here.activity ? activity_list_fault(activities, here.activity) != NULL
			     : here.place == PLACE_MENU && activities->count < 2;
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
