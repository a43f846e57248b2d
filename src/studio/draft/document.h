/* exhibit.ini cut into a block for each heading, so that an edit parses only its own few lines, and
 * sections can be renamed, moved and removed whole. Joined, the blocks are the file's bytes. */
#pragma once

#include "exhibit/ini_editor.h"

/* Its strings are GRefStrings, shared among copies of the document. */
struct ini_block {
	char *heading; /* as written; NULL for a first block that has no keys */
	char *folded;  /* "" for that one */
	char *text;    /* from the comments that introduce it, up to the next block */
};

/* The first block is whatever stands above the first heading. It is always there. */
typedef struct ini_document {
	const struct ini_dialect *dialect;
	const char *line_end;
	GArray *blocks;
} ini_document;

struct ini_document *document_parse(const char *text, const struct ini_dialect *dialect);
struct ini_document *document_copy(const struct ini_document *document);
void document_destroy(struct ini_document *document); /* accepts NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ini_document, document_destroy)

char *document_text(const struct ini_document *document); /* to g_free */

static inline int document_length(const struct ini_document *document)
{
	return (int)document->blocks->len;
}

static inline struct ini_block *document_block(const struct ini_document *document, int index)
{
	return &g_array_index(document->blocks, struct ini_block, index);
}

/* For reading one block's entries. */
struct ini_editor *document_open(const struct ini_document *document, int index);
const struct ini_entry *document_entries(const struct ini_editor *block);

/* As ini_editor_set. `address.section` is ignored. */
bool document_set(struct ini_document *document, int index, struct ini_address address,
		  const char *value, struct error *error);

/* None of these is for the first block. */
void document_insert(struct ini_document *document, int index, const char *heading);
void document_remove(struct ini_document *document, int index);
/* Removes a section, but not what follows it beneath a heading that cannot be read. */
void document_delete(struct ini_document *document, int index);
void document_rename(struct ini_document *document, int index, const char *heading);
/* To just above the block that is now at `above`, or the end. */
void document_move(struct ini_document *document, int index, int above);

/* The block's text, with every line a comment. To g_free. */
char *document_as_comments(const struct ini_document *document, int index);

/* Turns into comments the entries that `chooses` picks. With NULL it does so to the whole section,
 * which joins the block above, so that later blocks move up. */
typedef bool entry_chooser(const void *data, const struct ini_editor *block,
			   const struct ini_entry *entry);
void document_comment_out(struct ini_document *document, int index, entry_chooser *chooses,
			  const void *data);

/* Gives those entries, which have none, a language in brackets. */
void document_add_language(struct ini_document *document, int index, const char *language,
			   entry_chooser *chooses, const void *data);
