/* The exhibits that updates have installed.
 *
 *	installed/7/coast/	the newest, under the name that it came with
 *	installed/6/coast/	the one that was playing before it
 *	installed/partial/	one on its way in or out
 *
 * A copy gets its number by one rename, once it is checked and on the disk, and loses it before
 * any of it is removed. So whenever the power goes, every numbered copy is whole. An extended
 * attribute of the numbered folder, where the disk has those, says how many files it came with.
 *
 * `state` is the kiosk's state folder, and every path returned is the caller's to g_free. */
#pragma once

#include "exhibit/exhibit.h"

/* The newest copy that is whole and trusted (probation.h); else the newest that plays in
 * part; else one that is doubtful. NULL if there is none. */
struct exhibit *installed_open(const char *state);

/* The folder of the newest copy, or NULL. */
char *installed_newest(const char *state);

/* The folder of the newest copy other than `playing`, or NULL. */
char *installed_other(const char *state, const char *playing);

/* Whether a folder is one of the copies. */
bool installed_holds(const char *state, const char *folder);

/* A disk's repair deletes and empties files, and what is left of a copy may be a sound exhibit. */
bool installed_has_lost_files(const char *folder);

/* Where to make a copy that needs `bytes`. If that alone makes room, it first removes every copy
 * but `playing`, which may be any folder. NULL on failure. */
char *installed_stage(const char *state, const char *name, int64_t bytes, const char *playing,
		      struct error *error);

/* Makes the staged copy the newest, then removes every other but `playing`. */
bool installed_commit(const char *state, const char *playing, struct error *error);

/* Each changes the order of the copies by one rename, and returns the new folder of the one that
 * has moved; NULL on failure. The first makes `folder` the newest. The second is for when the copy
 * `before` is playing and so cannot move: it puts `folder` behind that. */
char *installed_promote(const char *state, const char *folder, struct error *error);
char *installed_demote(const char *state, const char *folder, const char *before,
		       struct error *error);

/* Removes every copy, the oldest first, so that none of those comes back after a power cut. */
void installed_remove_all(const char *state);

/* Removes whatever is staged. */
void installed_sweep(const char *state);
