#include "cli/places.h"

#include "exhibit/bundled.h"
#include "kiosk/kiosk.h"
#include "update/installed.h"
#include "update/probation.h"
#include "update/trigger.h"

#include <glib.h>
#include <pwd.h>

char *place_of_kiosk(void)
{
	return !g_getenv("STATE_DIRECTORY") && getpwnam(SERVICE_USER) ? g_strdup(SERVICE_STATE)
								      : place_of_state(NULL);
}

struct exhibit *place_open_exhibit(const char *named, const char *state, struct error *error)
{
	struct exhibit *exhibit =
		named ? exhibit_open(named, kiosk_schema(), error) : installed_open(state);

	if (exhibit || named)
		return exhibit;

	g_autofree char *pushed = g_build_filename(state, PUSHED_NAME, NULL);
	g_autofree char *own = bundled_exhibit();

	if (!g_file_test(pushed, G_FILE_TEST_IS_DIR) ||
	    probation_trust(state, pushed) == TRUST_NONE)
		return exhibit_open(own, kiosk_schema(), error);
	probation_blame(pushed);
	return exhibit_open(pushed, kiosk_schema(), error);
}
