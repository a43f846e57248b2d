#include "activities/whereabouts.h"

struct whereabouts shell_whereabouts(struct shell *shell)
{
	struct shown_card cards[MAX_CALLOUTS];
	int count = callouts_list_cards(shell->callouts, cards);
	struct whereabouts where = {.subject = count ? cards[count - 1].object : NULL,
				    .showing = SHOWING_OPEN};

	if (shell->type->locate)
		shell->type->locate(shell->game, &where);
	if (shell->ended && !where.subject)
		where.showing = SHOWING_OUTCOME;
	return where;
}

struct touch_target shell_target_of(struct shell *shell, const struct object *object)
{
	const struct target_list *targets = shell_targets(shell);

	for (int i = 0; i < targets->count; i++)
		if (targets->all[i].object == object)
			return targets->all[i];
	return (struct touch_target){0};
}

/* Once an object with a destination is selected, only the places for it can take the focus. */
static bool select_place(struct shell *shell, bool is_right, moment now)
{
	const struct target_list *targets = shell_targets(shell);

	for (int i = 0; i < targets->count; i++) {
		if (!targets->all[i].skips_focus && targets->all[i].is_next == is_right) {
			shell_select(shell, targets->all[i], now);
			return true;
		}
	}
	return false;
}

void shell_choose(struct shell *shell, struct touch_target target, bool errs, moment now)
{
	callouts_close(shell->callouts, ANY_ITEM, now);
	shell_select(shell, target, now);
	if (target.has_destination && (!errs || !select_place(shell, false, now)))
		select_place(shell, true, now);
}

bool shell_play_out(struct shell *shell, moment now)
{
	if (!shell->type->praise)
		return false;
	for (int moves = 0; !shell->ended && moves < MAX_PICTURES && shell_make_move(shell, now);)
		moves++;
	if (!shell->ended)
		shell_end(shell, true, now);
	callouts_close(shell->callouts, ANY_ITEM, now);
	return true;
}

struct game_bookmark game_bookmark_take(struct shell *shell)
{
	struct whereabouts where = shell_whereabouts(shell);
	const struct camera *camera = where.camera;

	return (struct game_bookmark){
		.subject =
			where.subject ? g_strdup(settings_subject(where.subject->settings)) : NULL,
		.showing = where.showing,
		.is_zoomed = camera && !rect_equal(camera_rect_at(camera, camera_goal(camera)),
						   camera_rect_at(camera, camera_home(camera))),
		.view = camera ? camera_goal(camera) : (struct viewpoint){0},
		.story = where.story ? *where.story : (struct article_place){0}};
}

void game_bookmark_finish(struct game_bookmark *bookmark)
{
	g_free(bookmark->subject);
	*bookmark = (struct game_bookmark){0};
}

const struct object *activity_find_section(const struct activity *activity, const char *section)
{
	for (int i = 0; section && i < activity->object_count; i++)
		if (strcmp(settings_subject(activity->objects[i].settings), section) == 0)
			return &activity->objects[i];
	return NULL;
}

static void turn_to(struct shell *shell, const struct object *object, enum showing showing,
		    moment now)
{
	if (shell->type->turn_to) {
		shell->type->turn_to(shell->game, object, showing, now);
		return;
	}

	struct touch_target target = shell_target_of(shell, object);

	if (target.object)
		shell_choose(shell, target, false, now);
}

void game_bookmark_restore(const struct game_bookmark *bookmark, struct shell *shell, moment now)
{
	if (shell->featured)
		turn_to(shell, shell->featured, bookmark->showing, now);
	else if (!bookmark->subject && bookmark->showing == SHOWING_OUTCOME)
		shell_play_out(shell, now);
	if (bookmark->subject && !g_steal_pointer(&shell->featured))
		return;

	struct whereabouts where = shell_whereabouts(shell);
	bool zooms = where.camera && bookmark->is_zoomed;
	bool scrolls = where.story && bookmark->story.paragraph_count;

	if (zooms)
		camera_go_to(where.camera, bookmark->view, 0, now);
	if (scrolls)
		*where.story = bookmark->story;
	if (zooms || scrolls)
		shell_show_again(shell, now);
}
