/* An arena: allocations that are all released at once. */
#pragma once

#include <glib.h>

enum { ARENA_TEXT_BLOCK = 64 << 10 };

struct arena {
	GPtrArray *blocks;
	GStringChunk *texts;
};

static inline void arena_init(struct arena *arena)
{
	arena->blocks = g_ptr_array_new_with_free_func(g_free);
	arena->texts = g_string_chunk_new(ARENA_TEXT_BLOCK);
}

static inline void arena_finish(struct arena *arena)
{
	g_clear_pointer(&arena->blocks, g_ptr_array_unref);
	g_clear_pointer(&arena->texts, g_string_chunk_free);
}

/* Takes over memory from GLib, and returns it. */
static inline void *arena_keep(struct arena *arena, void *memory)
{
	g_ptr_array_add(arena->blocks, memory);
	return memory;
}

/* Frees a string from GLib, and returns a packed copy: for what each of thousands of files has. */
static inline char *arena_keep_text(struct arena *arena, char *text)
{
	char *packed = text ? g_string_chunk_insert(arena->texts, text) : NULL;

	g_free(text);
	return packed;
}

/* Zeroed. */
static inline void *arena_allocate(struct arena *arena, size_t count, size_t size)
{
	return arena_keep(arena, g_malloc0_n(MAX(count, 1), size));
}
