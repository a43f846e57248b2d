/* What the process holds, to show that something leaks nothing. Bytes are counted by ASan. */
#pragma once

#include "support/test.h"

#include <glib.h>

size_t __sanitizer_get_current_allocated_bytes(void);

struct holdings {
	int descriptors;
	size_t bytes;
};

static inline int open_descriptors(void)
{
	g_autoptr(GDir) entries = g_dir_open("/proc/self/fd", 0, NULL);
	int count = 0;

	while (g_dir_read_name(entries))
		count++;
	return count;
}

static inline struct holdings holdings_now(void)
{
	int descriptors = open_descriptors();

	return (struct holdings){descriptors, __sanitizer_get_current_allocated_bytes()};
}

static inline void assert_holdings(struct holdings before)
{
	assert_int_equal(holdings_now().bytes, before.bytes);
	assert_int_equal(holdings_now().descriptors, before.descriptors);
}
