#include "cli/places.h"

#include <glib.h>

char *place_of_asset(const char *name)
{
	/* From PREFIX/bin, build, build/check and build/arm64/check. */
	static const char *const roots[] = {"../share/vitrine", "../assets", "../../assets",
					    "../../../assets"};
	g_autofree char *executable = g_file_read_link("/proc/self/exe", NULL);
	g_autofree char *folder = g_path_get_dirname(executable ? executable : ".");

	for (size_t i = 0; i < G_N_ELEMENTS(roots); i++) {
		g_autofree char *path = g_build_filename(folder, roots[i], name, NULL);

		if (g_file_test(path, G_FILE_TEST_EXISTS))
			return g_canonicalize_filename(path, NULL);
	}
	return g_build_filename(folder, roots[0], name, NULL);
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
