#include "kiosk/visit/editing.h"

#include "kiosk/chrome/bar.h"
#include "kiosk/visit/parts.h"
#include "kiosk/visit/regions.h"
#include "ui/editing.h"

#define ZOOM_A_NOTCH 1.25

static bool is_one_of(const char *key, const char *const *keys)
{
	return key && g_strv_contains(keys, key);
}

static bool is_on_screen(struct visit *visit, const struct settings *settings, const char *key)
{
	g_autoptr(GArray) regions = visit_list_regions(visit);
	bool any_will_do = is_one_of(key, (const char *[]){"title", "poster", NULL});

	for (guint i = 0; key && i < regions->len; i++) {
		const struct region *region = &g_array_index(regions, struct region, i);

		if (region->settings == settings &&
		    (any_will_do || g_strcmp0(region->key, key) == 0))
			return true;
	}
	return false;
}

/* The page of the menu that holds an item's card. */
static int page_of(const struct visit *visit, const struct submenu *submenu, struct menu_item item)
{
	const struct ui *ui = visit_ui(visit);
	struct menu_list list;
	int page = 0;

	menu_list_init(&list, &visit->navigator.activities, submenu);

	struct menu_grid grid = menu_grid_plan(ui, &list, bar_middle(ui, &visit->state.choices));

	for (int i = 0; i < list.count; i++)
		if (list.items[i].activity == item.activity &&
		    list.items[i].submenu == item.submenu)
			while (menu_grid_first(&grid, page + 1) <= i)
				page++;
	menu_list_finish(&list);
	return page;
}

static void show_card(struct visit *visit, struct menu_item item)
{
	struct destination menu = navigator_menu(
		&visit->navigator, item.activity ? item.activity->submenu : item.submenu->parent);

	visit_jump(visit, menu, (struct game_bookmark){0});
	if (menu.place == PLACE_MENU && visit->chrome)
		visit->state.page = page_of(visit, menu.submenu, item);
}

static void show_menu(struct visit *visit, const struct submenu *submenu)
{
	struct destination to = navigator_menu(&visit->navigator, submenu);
	const struct destination *here = &visit->navigator.here;

	if (here->place != to.place || here->submenu != to.submenu || here->activity != to.activity)
		visit_jump(visit, to, (struct game_bookmark){0});
}

void visit_show_attract_loop(struct visit *visit)
{
	if (visit->chrome && visit->is_attended)
		visit_show_page(visit, PAGE_ATTRACT, 0);
}

/* Colours, fonts and the like show anywhere. */
static void show_exhibit(struct visit *visit, const char *key)
{
	bool is_heading = is_one_of(key, (const char *[]){"title", "text", "credit", "logo", NULL});

	if (is_on_screen(visit, visit->host.exhibit->settings, key))
		return;
	if (g_strcmp0(key, "attract") == 0 || (is_heading && visit->navigator.activities.count < 2))
		visit_show_attract_loop(visit);
	else if (!key || is_heading)
		show_menu(visit, NULL);
}

static bool shows_already(struct visit *visit, const struct activity *activity,
			  const struct object *object, enum showing showing, const char *key)
{
	struct shell *shell = visit_shell(visit);

	if (visit->state.place != PLACE_GAME || visit->navigator.here.activity != activity ||
	    visit->navigator.arrival != NEVER)
		return false;
	if (!shell)
		return activity_find_section(activity, visit->wanted.subject) == object &&
		       (visit->wanted.showing == SHOWING_OUTCOME) == (showing == SHOWING_OUTCOME);

	struct whereabouts where = shell_whereabouts(shell);

	if (object)
		return where.subject == object && where.showing == showing;
	if (showing == SHOWING_OUTCOME)
		return shell->ended;
	return key || !where.subject || where.showing == SHOWING_IN_VIEW ||
	       activity->piece_count == 1;
}

static void show_activity(struct visit *visit, const struct activity *activity,
			  const struct object *object, const char *key)
{
	const struct settings *settings = object ? object->settings : activity->settings;
	bool is_reward =
		object ? g_strcmp0(key, "why") == 0
		       : activity_type_of(activity)->has_story_last && g_strcmp0(key, "text") == 0;
	enum showing showing = is_reward ? SHOWING_OUTCOME : SHOWING_OPEN;

	if (is_on_screen(visit, settings, key) ||
	    shows_already(visit, activity, object, showing, key))
		return;
	visit_jump(visit, (struct destination){.place = PLACE_GAME, .activity = activity},
		   (struct game_bookmark){.subject = object ? g_strdup(settings_subject(settings))
							    : NULL,
					  .showing = showing});
}

bool visit_show_section(struct visit *visit, const char *section, const char *key)
{
	const struct exhibit *exhibit = visit->host.exhibit;
	g_autofree char *name = g_strndup(section, strcspn(section, "/"));
	bool is_whole = strcmp(name, section) == 0;
	struct menu_item item = {.activity = exhibit_find(exhibit, name)};

	if (!visit_can_play(visit))
		return false;
	if (strcmp(name, "exhibit") == 0) {
		if (is_whole)
			show_exhibit(visit, key);
		return true;
	}
	item.submenu = item.activity ? NULL : exhibit_find_submenu(exhibit, name);
	if (item.activity ? activity_list_fault(&visit->navigator.activities, item.activity) != NULL
			  : !item.submenu)
		return false;
	if (is_whole && is_on_screen(visit, menu_item_settings(item), key))
		return true;

	const struct object *object =
		item.activity && !is_whole ? activity_find_section(item.activity, section) : NULL;

	if (is_whole && g_strcmp0(key, "poster") == 0)
		show_card(visit, item);
	else if (item.submenu)
		show_menu(visit, item.submenu);
	else
		show_activity(visit, item.activity, object, key);
	return is_whole || object;
}

void visit_set_language(struct visit *visit, const char *language)
{
	const struct exhibit *exhibit = visit->host.exhibit;

	for (int i = 0; i < exhibit->language_count; i++)
		if (strcmp(exhibit->languages[i], language) == 0)
			visit->state.choices.language = i;
}

const char *visit_language(const struct visit *visit)
{
	return activity_host_language(&visit->host);
}

void visit_refresh(struct visit *visit, struct caret caret)
{
	struct screen screen = visit->parts.screen;

	visit_set_screen(visit, visit->parts.scene, &screen);
	if (visit->chrome)
		ui_set_caret(visit_ui(visit), caret);
}

void visit_skip_motion(struct visit *visit, bool skips)
{
	visit->skips_motion = skips;
}

bool visit_is_shown(const struct visit *visit)
{
	return visit->chrome && (!visit->state.curtained || !visit_can_play(visit));
}

void visit_turn_wheel(struct visit *visit, struct point at, double notches)
{
	struct shell *shell = visit->is_attended ? visit_shell(visit) : NULL;
	moment now = visit_now(visit);

	if (!shell || visit->state.sheet != SHEET_NONE)
		return;

	struct whereabouts where = shell_whereabouts(shell);

	if (lightbox_is_open(&shell->lightbox))
		where = (struct whereabouts){.camera = &shell->lightbox.camera};
	if (where.camera && camera_zoom_by(where.camera, pow(ZOOM_A_NOTCH, notches), at, now))
		return;
	/* A trackpad sends small parts of a notch. */
	visit->wheel_notches += where.story ? notches : 0;
	if (fabs(visit->wheel_notches) < 1)
		return;

	bool is_back = visit->wheel_notches > 0;

	visit->wheel_notches = 0;
	if (!shell_press(shell, is_back ? PRESS_UP : PRESS_DOWN, now) &&
	    where.showing == SHOWING_IN_VIEW)
		shell_press(shell, is_back == shell->ui->right_to_left ? PRESS_RIGHT : PRESS_LEFT,
			    now);
}
