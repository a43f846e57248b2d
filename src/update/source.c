#include "update/source.h"

#include "exhibit/exhibit.h"
#include "exhibit/names.h"
#include "update/filenames.h"

#include <errno.h>

struct source *source_open(const struct source_type *type, const char *path, struct error *error)
{
	struct source *source = g_rc_box_alloc0(type->size);

	*source = (struct source){.type = type, .path = g_strdup(path)};
	if (type->init(source, error))
		return source;
	source_unref(source);
	return NULL;
}

struct source *source_ref(struct source *source)
{
	return g_rc_box_acquire(source);
}

static void finish_source(void *data)
{
	struct source *source = data;

	source->type->finish(source);
	g_free(source->guessed_name);
	g_free(source->path);
}

void source_unref(struct source *source)
{
	if (source)
		g_rc_box_release_full(source, finish_source);
}

static void finish_item(void *item)
{
	g_free(((struct source_item *)item)->name);
}

static int compare_items(const void *a, const void *b)
{
	return strcmp(((const struct source_item *)a)->name, ((const struct source_item *)b)->name);
}

static bool is_content(const struct source_item *item)
{
	return !name_is_junk(item->name) &&
	       (item->kind == ITEM_FOLDER ||
		!(filename_is_key(item->name) || filename_is_report(item->name)));
}

GArray *source_list(struct source *source, const char *folder)
{
	g_autoptr(GArray) items = g_array_new(false, false, sizeof(struct source_item));

	g_array_set_clear_func(items, finish_item);
	if (!source->type->list(source, folder, items))
		return NULL;
	for (guint i = items->len; i-- > 0;)
		if (!is_content(item_at(items, i)))
			g_array_remove_index_fast(items, i);
	g_array_sort(items, compare_items);
	return g_steal_pointer(&items);
}

GString *source_peek(struct source *source, const char *path, size_t most)
{
	GString *start = g_string_new(NULL);
	void *file = source->type->open(source, path);
	char chunk[16 << 10];
	ssize_t length;

	if (!file)
		return start;
	while (start->len < most &&
	       (length = source->type->read(file, chunk, MIN(sizeof chunk, most - start->len))) > 0)
		g_string_append_len(start, chunk, length);
	source->type->close(file);
	return start;
}

bool blame_unread(struct error *error)
{
	if (errno == E2BIG)
		return error_set(error, "there are over %d files here: move some away", MAX_FILES);
	if (errno == EBADMSG)
		return error_set(error, "this is damaged inside the zip file: zip the exhibit "
					"again, or copy its folder instead");
	return error_set(error, "cannot be read (%s): %s", g_strerror(errno),
			 errno == EACCES ? "let everyone read it"
					 : "copy the exhibit there again, and leave it alone until "
					   "the update is over");
}
