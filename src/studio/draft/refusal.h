/* Why the draft was not changed, in a sentence for the curator. */
#pragma once

#include "base/error.h"

enum refusal_cause {
	REFUSED_INVALID,
	REFUSED_MISSING,
	REFUSED_CONFLICT, /* another tab or program has changed it */
	REFUSED_DISK_FULL,
	REFUSED_BY_SYSTEM,
};

struct refusal {
	enum refusal_cause cause;
	struct error error;
};

/* These yield false, as error_set does. The second adds the reason that errno gives. */
#define refusal_set(refusal, why, ...) \
	((refusal)->cause = (why), error_set(&(refusal)->error, __VA_ARGS__))
#define refusal_from_errno(...) (refusal_describe_errno(__VA_ARGS__), false)

void refusal_describe_errno(struct refusal *refusal, const char *format, ...) PRINTF_LIKE(2, 3);
