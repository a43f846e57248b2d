#include "cli/places.h"

#include "base/memory.h"
#include "kiosk/kiosk.h"
#include "update/installed.h"
#include "update/probation.h"
#include "update/trigger.h"

#include <glib.h>
#include <pwd.h>

/* In PREFIX/share/vitrine beside our PREFIX/bin, or under assets/ in the checkout that built us. */
static char *place_of_bundled_exhibit(void)
{
	/* From PREFIX/bin, build, build/check and build/arm64/check. */
	static const char *const roots[] = {"../share/vitrine", "../assets", "../../assets",
					    "../../../assets"};
	g_autofree char *executable = g_file_read_link("/proc/self/exe", NULL);
	g_autofree char *folder = g_path_get_dirname(executable ? executable : ".");

	for (int i = 0; i < COUNT_OF(roots); i++) {
		g_autofree char *path = g_build_filename(folder, roots[i], "exhibit", NULL);

		if (g_file_test(path, G_FILE_TEST_EXISTS))
			return g_canonicalize_filename(path, NULL);
	}
	return g_build_filename(folder, roots[0], "exhibit", NULL);
}

static char *service_folder(const char *variable, const char *user_folder, const char *name)
{
	const char *folder = g_getenv(variable);

	if (folder && *folder)
		return g_build_filename(folder, name, NULL);
	return g_build_filename(user_folder, "vitrine", name, NULL);
}

char *place_of_state(const char *name)
{
	return service_folder("STATE_DIRECTORY", g_get_user_state_dir(), name);
}

char *place_of_cache(void)
{
	return service_folder("CACHE_DIRECTORY", g_get_user_cache_dir(), NULL);
}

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
	g_autofree char *own = place_of_bundled_exhibit();

	if (!g_file_test(pushed, G_FILE_TEST_IS_DIR) ||
	    probation_trust(state, pushed) == TRUST_NONE)
		return exhibit_open(own, kiosk_schema(), error);
	probation_blame(pushed);
	return exhibit_open(pushed, kiosk_schema(), error);
}
