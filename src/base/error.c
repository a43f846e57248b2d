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
	error->lacks_memory = false;
	error->source = (struct source_location){0};
}

void error_locate(struct error *error, const char *format, ...)
{
	struct error place;
	struct error whole;
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(place.message, sizeof place.message, format, arguments);
	va_end(arguments);
	error_describe(&whole, "%s: %s", place.message, error->message);
	memcpy(error->message, whole.message, sizeof error->message);
}
