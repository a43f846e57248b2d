#include "exhibit/bundled.h"

#include "base/memory.h"

#include <glib.h>

static char *own_folder(void)
{
	g_autofree char *executable = g_file_read_link("/proc/self/exe", NULL);

	return g_path_get_dirname(executable ? executable : ".");
}

char *bundled_program(const char *name)
{
	g_autofree char *folder = own_folder();

	return g_build_filename(folder, name, NULL);
}

char *bundled_exhibit(void)
{
	/* From PREFIX/bin, build, build/check and build/arm64/check. */
	static const char *const roots[] = {"../share/vitrine", "../assets", "../../assets",
					    "../../../assets"};
	g_autofree char *folder = own_folder();

	for (int i = 0; i < COUNT_OF(roots); i++) {
		g_autofree char *path = g_build_filename(folder, roots[i], "exhibit", NULL);

		if (g_file_test(path, G_FILE_TEST_EXISTS))
			return g_canonicalize_filename(path, NULL);
	}
	return g_build_filename(folder, roots[0], "exhibit", NULL);
}
