#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_describe(struct error *error, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(error->message, sizeof error->message, format, arguments);
	va_end(arguments);
}

void error_locate(struct error *error, const char *format, ...)
{
	struct error place;
	struct error cause = *error;
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(place.message, sizeof place.message, format, arguments);
	va_end(arguments);
	error_describe(error, "%s: %s", place.message, cause.message);
}
