/* Who is logged in. It is in memory only, so a restart logs everyone out. For any thread. */
#pragma once

#include "base/moment.h"
#include "studio/access/secret.h"

enum { MAX_SESSIONS = 64, SESSION_HOURS = 24 };

struct sessions *sessions_create(void);
void sessions_destroy(struct sessions *sessions);

/* When there is no room, it replaces the oldest. */
struct secret sessions_begin(struct sessions *sessions, moment now);

/* `id` may be NULL. */
bool sessions_have(struct sessions *sessions, const char *id, moment now);
void sessions_end(struct sessions *sessions, const char *id);
