#include "exhibit/ledger.h"

#include "exhibit/names.h"

void ledger_init(struct ledger *ledger)
{
	ledger->memory = g_ptr_array_new_with_free_func(g_free);
	ledger->problems = g_ptr_array_new_null_terminated(1, g_free, TRUE);
	ledger->advice = g_ptr_array_new_null_terminated(1, g_free, TRUE);
}

void ledger_finish(struct ledger *ledger)
{
	g_ptr_array_unref(ledger->memory);
	g_ptr_array_unref(ledger->problems);
	g_ptr_array_unref(ledger->advice);
}

void *ledger_keep(struct ledger *ledger, void *memory)
{
	g_ptr_array_add(ledger->memory, memory);
	return memory;
}

void *ledger_create(struct ledger *ledger, size_t count, size_t size)
{
	return ledger_keep(ledger, g_malloc0_n(MAX(count, 1), size));
}

/* A file's name may hold any byte, and a message must stay one line of UTF-8. */
PRINTF_LIKE(2, 0) static void add_message(GPtrArray *list, const char *format, va_list arguments)
{
	if (list->len >= MAX_MESSAGES)
		return;

	g_autofree char *raw = g_strdup_vprintf(format, arguments);

	g_ptr_array_add(list, name_of_file(raw));
}

void ledger_problem(struct ledger *ledger, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	add_message(ledger->problems, format, arguments);
	va_end(arguments);
}

void ledger_advise(struct ledger *ledger, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	add_message(ledger->advice, format, arguments);
	va_end(arguments);
}

bool ledger_is_full(const struct ledger *ledger)
{
	return ledger->problems->len >= MAX_MESSAGES;
}

static int compare_messages(const void *a, const void *b)
{
	return name_compare(*(const char *const *)a, *(const char *const *)b);
}

void ledger_sort_messages(struct ledger *ledger)
{
	g_ptr_array_sort(ledger->problems, compare_messages);
	g_ptr_array_sort(ledger->advice, compare_messages);
	if (ledger->problems->len == MAX_MESSAGES)
		g_ptr_array_add(
			ledger->problems,
			g_strdup("there may be more mistakes: mend these, and check again"));
}
