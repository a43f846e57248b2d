#include "update/state.h"

#include <glib.h>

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
