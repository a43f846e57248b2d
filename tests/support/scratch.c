#include "support/scratch.h"

#include <ftw.h>
#include <glib.h>
#include <stdio.h>

char *scratch_create(void)
{
	char *folder = g_dir_make_tmp("vitrine-XXXXXX", NULL);

	g_assert(folder);
	return folder;
}

static int remove_entry(const char *path, const struct stat *file G_GNUC_UNUSED,
			int kind G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED)
{
	return remove(path);
}

void scratch_destroy(char *folder)
{
	nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
	g_free(folder);
}
