#include "studio/publishing/playing.h"

#include "studio/publishing/kiosk_link.h"
#include "update/copy.h"
#include "update/remote/socket.h"

#include <unistd.h>

bool lent_exhibit_init(struct lent_exhibit *exhibit, const char *which, struct error *error)
{
	g_auto(kiosk_answer) answer;

	*exhibit = (struct lent_exhibit){.descriptor = -1};
	if (!kiosk_ask(which, -1, &answer, error))
		return false;
	/* The dot makes the last step a folder, where a source would refuse a link. */
	*exhibit = (struct lent_exhibit){.descriptor = answer.descriptor,
					 .folder = descriptor_path(answer.descriptor, "."),
					 .name = g_strdup(json_string_at(answer.json, "name"))};
	answer.descriptor = -1;
	return true;
}

void lent_exhibit_finish(struct lent_exhibit *exhibit)
{
	if (exhibit->descriptor >= 0)
		close(exhibit->descriptor);
	g_free(exhibit->folder);
	g_free(exhibit->name);
}

bool playing_is_available(void)
{
	g_auto(kiosk_answer) answer;

	return kiosk_ask("status", -1, &answer, &(struct error){0});
}

bool playing_copy(const char *to, const struct observer *observer, struct error *error)
{
	struct lent_exhibit playing;
	struct tree tree = {0};
	bool copied = lent_exhibit_init(&playing, "playing", error) &&
		      tree_init(&tree, playing.folder, error) &&
		      copy_make(&tree, to, observer, error) &&
		      (tree_is_unchanged(&tree) ||
		       error_set(error, "The kiosk's exhibit changed meanwhile. Try again."));

	tree_finish(&tree);
	lent_exhibit_finish(&playing);
	return copied;
}
