#include "media/metadata.h"

#include "media/metadata_protocol.h"

#include <string.h>

enum { PATIENCE_SECONDS = 20, MAX_ANSWERS = 1000 };

void metadata_item_clear(void *item)
{
	g_free(((struct metadata_item *)item)->language);
	g_free(((struct metadata_item *)item)->words);
}

/* False if the child has died, hangs or makes no sense. */
static bool receive(struct child *child, struct metadata_answer *answer)
{
	struct packet packet = {.bytes = answer, .size = sizeof *answer};

	if (!child_receive(child, &packet, seconds(PATIENCE_SECONDS), &(struct error){0}) ||
	    packet.size <= offsetof(struct metadata_answer, words))
		return false;
	((char *)answer)[packet.size - 1] = answer->language[sizeof answer->language - 1] = '\0';
	return answer->field <= METADATA_CREDIT && g_utf8_validate(answer->words, -1, NULL) &&
	       g_str_is_ascii(answer->language);
}

/* Leaves the last answer, which is no item, in `answer`. */
static bool receive_items(struct child *child, struct metadata_answer *answer, GArray *items)
{
	while (items->len < MAX_ANSWERS && receive(child, answer)) {
		if (answer->kind != METADATA_ITEM)
			return true;

		struct metadata_item item = {
			.field = answer->field,
			.language = *answer->language ? g_strdup(answer->language) : NULL,
			.words = g_strdup(answer->words)};

		g_array_append_val(items, item);
	}
	return false;
}

GArray *metadata_read(const char *path, struct error *error)
{
	const struct packet request = {.bytes = (char *)path, .size = strlen(path)};
	g_autoptr(GArray) items = g_array_new(false, false, sizeof(struct metadata_item));
	struct metadata_answer answer;
	struct child *child = child_take(&metadata_service, error);

	if (!child)
		return NULL;
	g_array_set_clear_func(items, metadata_item_clear);
	if (!child_send(child, &request, error) || !receive_items(child, &answer, items)) {
		child_destroy(child);
		return g_array_set_size(g_steal_pointer(&items), 0);
	}
	child_give_back(child);
	if (answer.kind == METADATA_END)
		return g_steal_pointer(&items);
	error_describe(error, "%s", answer.words);
	return NULL;
}
