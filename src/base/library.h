/* Shared libraries that are loaded on first use, so that a kiosk which never needs one pays
 * neither its start-up time nor its memory.
 *
 *	#define WEBP_CALLS(X) X(WebPDecode) X(WebPFreeDecBuffer)
 *	LIBRARY(webp, "libwebp.so.7", "libwebp7", WEBP_CALLS);
 *
 *	if (!library_load(&webp_library, error))
 *		return false;
 *	webp.WebPDecode(...);
 */
#pragma once

#include "base/error.h"

struct library {
	const char *file;
	const char *package;      /* the Debian package to name when it is missing */
	const char *const *names; /* ends with NULL */
	void *calls;              /* one function pointer for each name */
	bool loaded;
};

#define LIBRARY_FIELD(call) __typeof__(call) *(call);
#define LIBRARY_NAME(call) #call,
#define LIBRARY(table, soname, debian_package, CALLS) \
	static struct { \
		CALLS(LIBRARY_FIELD) \
	}(table); \
	static const char *const table##_names[] = {CALLS(LIBRARY_NAME) NULL}; \
	static struct library table##_library = {.file = (soname), \
						 .package = (debian_package), \
						 .names = table##_names, \
						 .calls = &(table)}

/* Cheap once loaded, and safe from any thread. The library stays until exit. */
bool library_load(struct library *library, struct error *error);
