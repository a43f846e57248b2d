/* What every feature is told about the studio that it is part of. It outlives them. */
#pragma once

#include <stdbool.h>

struct studio {
	const char *folder; /* the exhibit being edited: absolute, without links, and it exists */
	bool is_on_kiosk;  /* as the service, where `folder` is a draft in the studio's own state */
	const char *state; /* the service's own folder, which holds `folder`; otherwise NULL */
};
