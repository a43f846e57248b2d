#include "studio/publishing/playing.h"

#include "exhibit/exhibit.h"
#include "studio/publishing/kiosk_link.h"
#include "update/copy.h"
#include "update/remote/lending.h"

#include <errno.h>
#include <unistd.h>

/* Such a source's path is `which`. -1 and errno on failure. */
static int borrow(const struct source *source, const char *verb, const char *path)
{
	g_autofree char *request = g_strconcat(verb, " ", source->path, "/", path, NULL);
	struct kiosk_answer answer;

	kiosk_ask(request, -1, &answer, &(struct error){0});

	int descriptor = answer.descriptor;

	answer.descriptor = -1;
	kiosk_answer_finish(&answer);
	errno = EIO;
	return descriptor;
}

static bool lent_init(struct source *source G_GNUC_UNUSED, struct error *error)
{
	g_auto(kiosk_answer) answer;

	return kiosk_ask("status", -1, &answer, error);
}

static void lent_finish(struct source *source G_GNUC_UNUSED)
{
}

static bool lent_list(struct source *source, const char *folder, GArray *items)
{
	int list = borrow(source, "list", folder);

	if (list < 0)
		return false;

	bool listed = lending_read_list(list, items);

	close(list);
	return listed;
}

static void *lent_open(struct source *source, const char *path)
{
	int file = borrow(source, "open", path);

	return file < 0 ? NULL : g_memdup2(&file, sizeof file);
}

static const struct source_type lent_source = {
	.size = sizeof(struct source),
	.init = lent_init,
	.finish = lent_finish,
	.list = lent_list,
	.open = lent_open,
	.read = source_read_descriptor,
	.close = source_close_descriptor,
};

bool kiosk_exhibit_list(struct tree *tree, const char *which, struct error *error)
{
	struct source *source = source_open(&lent_source, which, error);

	*tree = (struct tree){0};

	bool listed = source && tree_init_within(tree, source, "", which, NULL, error);

	source_unref(source);
	return listed;
}

/* In any letter case, as the kiosk takes it. */
int kiosk_exhibit_open_ini(const char *which)
{
	struct source *source = source_open(&lent_source, which, &(struct error){0});
	g_autoptr(GArray) items = source ? source_list(source, "") : NULL;
	int ini = -1;

	for (guint i = 0; items && i < items->len && ini < 0; i++)
		if (g_ascii_strcasecmp(item_at(items, i)->name, INI_NAME) == 0)
			ini = borrow(source, "open", item_at(items, i)->name);
	source_unref(source);
	return ini;
}

bool playing_is_available(void)
{
	return lent_init(NULL, &(struct error){0});
}

bool playing_copy(const char *to, const struct observer *observer, struct error *error)
{
	struct tree tree;
	bool copied = kiosk_exhibit_list(&tree, "playing", error) &&
		      copy_make(&tree, to, observer, error) &&
		      (tree_is_unchanged(&tree) ||
		       error_set(error, "The kiosk's exhibit changed meanwhile. Try again."));

	tree_finish(&tree);
	return copied;
}
