/* The draft at one revision, which later edits leave alone. */
#pragma once

#include "studio/draft/draft.h"

/* Makes `to`, of hard links where the disk has those. With `is_shared`, any user who is handed the
 * folder can read it. */
bool snapshot_make(struct draft *draft, const char *to, bool is_shared, struct error *error);
