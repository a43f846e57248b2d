/* Errors: a failure is described where it happens, and reported once, where it is handled. */
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(format_at, arguments_at) \
	__attribute__((format(printf, format_at, arguments_at)))

/* Where in the user's files something is. What is not known is NULL or 0. Strings are borrowed. */
struct source_location {
	const char *file;
	int line;
	const char *section, *key;
	const char *language; /* of the key's value */
};

static inline struct source_location source_or(struct source_location own,
					       struct source_location otherwise)
{
	return own.file || own.section ? own : otherwise;
}

/* One line that names the place, the cause and the remedy. */
struct error {
	char message[1024];
	bool lacks_memory;             /* the input may be valid, and play on a larger machine */
	struct source_location source; /* the location in structured form; often unknown */
};

void error_describe(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);
void error_locate(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* These yield false, so that a function can end with `return error_set(...)`. They are macros so
 * that the compiler and the analyser see that. error_prefix puts "PLACE: " before the message. */
#define error_set(...) (error_describe(__VA_ARGS__), false)
#define error_prefix(...) (error_locate(__VA_ARGS__), false)
#define error_lack_memory(error, ...) \
	(error_describe(error, __VA_ARGS__), (error)->lacks_memory = true, false)
