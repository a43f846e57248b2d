#include "check/progress.h"

#include <stdio.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"
/* Turns off the terminal's line wrapping, since a wrapped line could not be cleared. */
#define UNWRAPPED(text) "\033[?7l" text "\033[?7h"

enum { BAR_WIDTH = 20 };

void progress_show(const char *task, int done, int total, const char *subject)
{
	static const char bar[] = "####################--------------------";

	if (isatty(STDERR_FILENO))
		fprintf(stderr, CLEAR_LINE UNWRAPPED("[%.*s] %s %d of %d  %s"), BAR_WIDTH,
			bar + BAR_WIDTH - BAR_WIDTH * done / total, task, done + 1, total,
			subject ? subject : "");
}

void progress_clear(void)
{
	if (isatty(STDERR_FILENO))
		fputs(CLEAR_LINE, stderr);
}
