/* Between metadata.c and its child. A request is a picture's path. */
#pragma once

#include "media/child.h"

extern const struct child_service metadata_service;

/* There is one for each item, and then one of another kind. It ends after its words' zero. */
struct metadata_answer {
	enum { METADATA_ITEM, METADATA_END, METADATA_FAILURE } kind;
	unsigned field;    /* an enum metadata_field */
	char language[32]; /* empty for the default */
	char words[MAX_PACKET_BYTES - 64];
};
