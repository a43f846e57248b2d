/* Where a game has got to, and going straight there: for `check`, which shows each object, and for
 * the studio's preview, which keeps its place when the exhibit is edited. */
#pragma once

#include "activities/shell.h"
#include "ui/article_text.h"

/* These take a shell that is shown. */

struct whereabouts shell_whereabouts(struct shell *shell);

/* Zeroed if no target is that object. */
struct touch_target shell_target_of(struct shell *shell, const struct object *object);

/* Selects it. One that belongs somewhere is then put there or, if `errs`, in a wrong place. */
void shell_choose(struct shell *shell, struct touch_target target, bool errs, moment now);

/* Plays the game to its ending, if it has one, and returns whether it has. */
bool shell_play_out(struct shell *shell, moment now);

/* Whereabouts that outlast the exhibit. Zeroed, they are the start of any game. */
struct game_bookmark {
	char *subject; /* the object's section, or NULL */
	enum showing showing;
	bool is_zoomed;
	struct viewpoint view;
	struct article_place story;
};

struct game_bookmark game_bookmark_take(struct shell *shell);
void game_bookmark_finish(struct game_bookmark *bookmark);

/* The object that a section describes; NULL if there is none, or no section. */
const struct object *activity_find_section(const struct activity *activity, const char *section);

/* For a new game, which was dealt with the bookmark's subject as its `featured`. */
void game_bookmark_restore(const struct game_bookmark *bookmark, struct shell *shell, moment now);
