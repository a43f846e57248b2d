#include "platform/checkup.h"

#include <stdarg.h>

void checkup_problem(struct checkup *checkup, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	fputs(PROBLEM_PREFIX, checkup->out);
	vfprintf(checkup->out, format, arguments);
	fputc('\n', checkup->out);
	va_end(arguments);
	checkup->problems++;
}
