/* The draft: the folder that the studio edits. Any thread may call any of these. To change it, see
 * change.h. */
#pragma once

#include "studio/draft/refusal.h"

#include <glib.h>
#include <stdint.h>

struct draft;

/* Settles a step that a power cut broke off. Fails if another studio has the folder. */
struct draft *draft_open(const char *folder, struct error *error);
void draft_close(struct draft *draft); /* accepts NULL */

/* Absolute, and with no links in it. */
const char *draft_folder(const struct draft *draft);

/* Grows with each change, by the studio or by another program. */
int64_t draft_revision(struct draft *draft);

/* Between these two the studio changes nothing, so the folder is one whole revision, which the
 * first returns. Edits wait meanwhile, so be brief, and call nothing else of the draft's but
 * draft_folder. The studio only ever replaces or moves a file, so hard links make a snapshot. */
int64_t draft_hold(struct draft *draft);
void draft_release(struct draft *draft);

/* Makes a new, empty folder on the draft's disk, hidden from the kiosk, for uploads and snapshots.
 * Give its path back to draft_remove_scratch, which frees it; the next start removes any others. */
char *draft_make_scratch(struct draft *draft, struct refusal *refusal);
void draft_remove_scratch(char *scratch); /* accepts NULL */

/* The absolute path, to g_free, of a regular file that a browser names by its path in the exhibit.
 * NULL for one that is hidden, or that a ".." or a link would take outside the folder. */
char *draft_find_file(struct draft *draft, const char *path, struct refusal *refusal);

struct draft_news {
	/* The whole of exhibit.ini, for exhibit_open_draft, or NULL to read the disk. A keystroke
	 * is told before it is saved; if saving then fails, the old text is told again. */
	const char *ini;
	bool files_changed; /* some file other than exhibit.ini */
};

/* Called for each change, on any thread and with the draft held: it must not block, nor call the
 * draft. There is one listener; NULL removes it, and no call is under way once that returns. */
typedef void draft_listener(void *data, const struct draft_news *news);
void draft_listen(struct draft *draft, draft_listener *listener, void *data);

/* While it is paused more often than resumed, no `vitrine check` runs for findings: a small board
 * has no memory for that beside an update's own. */
void draft_pause_checks(struct draft *draft);
void draft_resume_checks(struct draft *draft);
