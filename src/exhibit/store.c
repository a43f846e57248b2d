#include "exhibit/store.h"

#include "exhibit/names.h"

void store_init(struct store *store)
{
	store->memory = g_ptr_array_new_with_free_func(g_free);
	store->problems = g_ptr_array_new_null_terminated(1, g_free, TRUE);
	store->advice = g_ptr_array_new_null_terminated(1, g_free, TRUE);
}

void store_finish(struct store *store)
{
	g_ptr_array_unref(store->memory);
	g_ptr_array_unref(store->problems);
	g_ptr_array_unref(store->advice);
}

void *store_keep(struct store *store, void *memory)
{
	g_ptr_array_add(store->memory, memory);
	return memory;
}

void *store_create(struct store *store, size_t count, size_t size)
{
	return store_keep(store, g_malloc0_n(MAX(count, 1), size));
}

/* A file's name may hold any byte, and a message must stay one line of UTF-8. */
PRINTF_LIKE(2, 0) static void add_message(GPtrArray *list, const char *format, va_list arguments)
{
	if (list->len >= MAX_MESSAGES)
		return;

	g_autofree char *raw = g_strdup_vprintf(format, arguments);
	char *message = g_utf8_make_valid(raw, -1);

	for (char *at = message; *at; at++)
		if (g_ascii_iscntrl(*at))
			*at = ' ';
	g_ptr_array_add(list, message);
}

void store_problem(struct store *store, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	add_message(store->problems, format, arguments);
	va_end(arguments);
}

void store_advise(struct store *store, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	add_message(store->advice, format, arguments);
	va_end(arguments);
}

bool store_is_full(const struct store *store)
{
	return store->problems->len >= MAX_MESSAGES;
}

static int compare_messages(const void *a, const void *b)
{
	return name_compare(*(const char *const *)a, *(const char *const *)b);
}

void store_sort_messages(struct store *store)
{
	g_ptr_array_sort(store->problems, compare_messages);
	g_ptr_array_sort(store->advice, compare_messages);
	if (store->problems->len == MAX_MESSAGES)
		g_ptr_array_add(
			store->problems,
			g_strdup("there may be more mistakes: mend these, and check again"));
}
