/* A progress bar on standard error, shown only if that is a terminal. */
#pragma once

/* `subject` may be NULL. Safe from any thread. */
void progress_show(const char *task, int done, int total, const char *subject);

/* Call it before printing anything else. */
void progress_clear(void);
