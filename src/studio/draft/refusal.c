#include "studio/draft/refusal.h"

#include <errno.h>
#include <glib.h>

void refusal_describe_errno(struct refusal *refusal, const char *format, ...)
{
	int reason = errno;
	bool is_full = reason == ENOSPC || reason == EDQUOT;
	va_list arguments;

	va_start(arguments, format);

	g_autofree char *what = g_strdup_vprintf(format, arguments);

	va_end(arguments);

	g_autofree char *valid = g_utf8_make_valid(what, -1);

	refusal->cause = is_full ? REFUSED_DISK_FULL : REFUSED_BY_SYSTEM;
	error_describe(&refusal->error, "%s: %s.", valid,
		       is_full ? "the disk is full. Make some room, and try again"
			       : g_strerror(reason));
}
