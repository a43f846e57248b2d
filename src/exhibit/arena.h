/* An arena: allocations that are all released at once. */
#pragma once

#include <glib.h>

struct arena {
	GPtrArray *blocks;
};

static inline void arena_init(struct arena *arena)
{
	arena->blocks = g_ptr_array_new_with_free_func(g_free);
}

static inline void arena_finish(struct arena *arena)
{
	g_clear_pointer(&arena->blocks, g_ptr_array_unref);
}

/* Takes over memory from GLib, and returns it. */
static inline void *arena_keep(struct arena *arena, void *memory)
{
	g_ptr_array_add(arena->blocks, memory);
	return memory;
}

/* Zeroed. */
static inline void *arena_allocate(struct arena *arena, size_t count, size_t size)
{
	return arena_keep(arena, g_malloc0_n(MAX(count, 1), size));
}
