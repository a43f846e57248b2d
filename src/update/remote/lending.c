#include "update/remote/lending.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

/* The name, kind, failure, size and time of each. */
#define ITEM_TYPE "(^ayiixxx)"
#define LIST_TYPE "a(ayiixxx)"

/* NULL and errno on failure. */
static struct source *open_exhibit(const char *exhibit, const char *path)
{
	g_auto(GStrv) steps = g_strsplit(path, "/", -1);
	/* The dot lets the exhibit's own folder be a link. */
	g_autofree char *top = g_build_filename(exhibit, ".", NULL);

	errno = EINVAL;
	return g_strv_contains((const char *const *)steps, "..")
		       ? NULL
		       : source_open(&folder_source, top, &(struct error){0});
}

static int save_list(const GArray *items)
{
	g_autoptr(GVariantBuilder) builder = g_variant_builder_new(G_VARIANT_TYPE(LIST_TYPE));

	for (guint i = 0; i < items->len; i++) {
		const struct source_item *item = item_at(items, i);

		g_variant_builder_add(builder, ITEM_TYPE, item->name, (int)item->kind,
				      item->failure, (gint64)item->bytes,
				      (gint64)item->changed.tv_sec, (gint64)item->changed.tv_nsec);
	}

	g_autoptr(GVariant) list = g_variant_ref_sink(g_variant_builder_end(builder));
	size_t length = g_variant_get_size(list);
	int file = memfd_create("listing", MFD_CLOEXEC);

	if (file < 0 || !length || write(file, g_variant_get_data(list), length) == (ssize_t)length)
		return file;
	close(file);
	errno = ENOMEM;
	return -1;
}

int lending_list(const char *exhibit, const char *path)
{
	struct source *source = open_exhibit(exhibit, path);
	g_autoptr(GArray) items = source ? source_list(source, path) : NULL;

	source_unref(source);
	return items ? save_list(items) : -1;
}

int lending_open(const char *exhibit, const char *path)
{
	struct source *source = open_exhibit(exhibit, path);
	g_autofree int *file = source ? source->type->open(source, path) : NULL;

	source_unref(source);
	return file ? *file : -1;
}

bool lending_read_list(int descriptor, GArray *items)
{
	g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(descriptor, false, NULL);

	if (!file)
		return false;

	g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
	g_autoptr(GVariant) list = g_variant_ref_sink(
		g_variant_new_from_bytes(G_VARIANT_TYPE(LIST_TYPE), bytes, false));
	GVariantIter rest;
	struct source_item item = {0};
	int kind;
	gint64 seconds;
	gint64 nanoseconds;

	g_variant_iter_init(&rest, list);
	while (g_variant_iter_next(&rest, ITEM_TYPE, &item.name, &kind, &item.failure, &item.bytes,
				   &seconds, &nanoseconds)) {
		item.kind = kind;
		item.changed = (struct timespec){.tv_sec = seconds, .tv_nsec = (long)nanoseconds};
		g_array_append_val(items, item);
	}
	return true;
}
