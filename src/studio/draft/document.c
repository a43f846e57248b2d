#include "studio/draft/document.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static void block_finish(void *data)
{
	struct ini_block *block = data;

	g_clear_pointer(&block->heading, g_ref_string_release);
	g_ref_string_release(block->folded);
	g_ref_string_release(block->text);
}

static struct ini_block block_of(const char *heading, const char *text, size_t length)
{
	g_autofree char *folded = ini_fold_heading(heading ? heading : "");

	return (struct ini_block){.heading = heading ? g_ref_string_new(heading) : NULL,
				  .folded = g_ref_string_new(folded),
				  .text = g_ref_string_new_len(text, (gssize)length)};
}

static struct ini_block block_copy(const struct ini_block *block)
{
	return (struct ini_block){block->heading ? g_ref_string_acquire(block->heading) : NULL,
				  g_ref_string_acquire(block->folded),
				  g_ref_string_acquire(block->text)};
}

static void replace_block(struct ini_document *document, int index, const char *heading,
			  const char *text)
{
	struct ini_block block = block_of(heading, text, strlen(text));

	block_finish(document_block(document, index));
	*document_block(document, index) = block;
}

static void replace_text(struct ini_document *document, int index, const char *text)
{
	replace_block(document, index, document_block(document, index)->heading, text);
}

static struct ini_document *document_create(const struct ini_dialect *dialect, const char *line_end)
{
	struct ini_document *document = g_new(struct ini_document, 1);

	*document = (struct ini_document){dialect, line_end,
					  g_array_new(FALSE, FALSE, sizeof(struct ini_block))};
	g_array_set_clear_func(document->blocks, block_finish);
	return document;
}

static const char *after_mark(const char *text)
{
	return g_str_has_prefix(text, BYTE_ORDER_MARK) ? text + strlen(BYTE_ORDER_MARK) : text;
}

/* Where each line starts, from 1, and then the end. */
static GPtrArray *split_lines(const char *text)
{
	GPtrArray *lines = g_ptr_array_new();

	g_ptr_array_add(lines, (char *)text);
	for (text = after_mark(text); *text; text += ini_line_length(text))
		g_ptr_array_add(lines, (char *)text);
	g_ptr_array_add(lines, (char *)text);
	return lines;
}

static bool is_blank_line(const char *line)
{
	return strchr("\r\n", line[strspn(line, " \t")]);
}

/* Comments just above a heading introduce it, if a blank line parts them from what is above. */
static int first_line_of(const GPtrArray *lines, GHashTable *comments, int heading)
{
	int first = heading;

	while (g_hash_table_contains(comments, GINT_TO_POINTER(first - 1)))
		first--;
	return first > 1 && is_blank_line(lines->pdata[first - 1]) ? first : heading;
}

static bool has_heading_line(const GPtrArray *lines, const struct ini_section *section)
{
	const char *line = lines->pdata[section->line];

	return !(section->entries && section->entries->line == section->line) &&
	       line[strcspn(line, "[=\r\n")] == '[' && memchr(line, ']', ini_line_length(line));
}

static void add_block(struct ini_document *document, const char *heading, const char *start,
		      const char *end)
{
	struct ini_block block = block_of(heading, start, (size_t)(end - start));

	g_array_append_val(document->blocks, block);
}

struct ini_document *document_parse(const char *text, const struct ini_dialect *dialect)
{
	const char *end = text + strcspn(text, "\r\n");
	struct ini_document *document = document_create(dialect, *end != '\r'     ? "\n"
								 : end[1] == '\n' ? "\r\n"
										  : "\r");
	g_autoptr(GHashTable) comments = g_hash_table_new(NULL, NULL);
	g_autoptr(GPtrArray) lines = split_lines(text);
	struct ini_section *section;
	struct findings mistakes;
	const char *heading = NULL;

	findings_init(&mistakes, 0);
	ini_read(&(struct ini_file){.shown = "",
				    .draft = text,
				    .comments = comments,
				    .arena = &mistakes.arena,
				    .findings = &mistakes},
		 NULL, dialect->first_section, dialect->keys, &section);
	for (; section; section = section->next) {
		if (has_heading_line(lines, section)) {
			end = lines->pdata[first_line_of(lines, comments, section->line)];
			add_block(document, heading, text, end);
			text = end;
		}
		heading = section->name;
	}
	add_block(document, heading, text, text + strlen(text));
	findings_finish(&mistakes);
	return document;
}

struct ini_document *document_copy(const struct ini_document *document)
{
	struct ini_document *copy = document_create(document->dialect, document->line_end);

	g_array_set_size(copy->blocks, document->blocks->len);
	for (int i = 0; i < document_length(document); i++)
		*document_block(copy, i) = block_copy(document_block(document, i));
	return copy;
}

void document_destroy(struct ini_document *document)
{
	if (document)
		g_array_unref(document->blocks);
	g_free(document);
}

char *document_text(const struct ini_document *document)
{
	GString *text = g_string_new(NULL);

	for (int i = 0; i < document_length(document); i++) {
		char *own = document_block(document, i)->text;

		g_string_append_len(text, own, (gssize)g_ref_string_length(own));
	}
	return g_string_free(text, FALSE);
}

struct ini_editor *document_open(const struct ini_document *document, int index)
{
	return ini_editor_create(document_block(document, index)->text, document->dialect);
}

const struct ini_entry *document_entries(const struct ini_editor *block)
{
	const struct ini_section *section = ini_editor_sections(block);

	return section ? section->entries : NULL;
}

/* Puts a blank line above this block, unless it has one or is at the top. */
static void separate(struct ini_document *document, int index)
{
	if (index >= document_length(document))
		return;

	const char *above = document_block(document, index - 1)->text;
	g_autoptr(GPtrArray) lines = split_lines(above);
	g_autoptr(GString) text = g_string_new(above);

	if (!*after_mark(above))
		return;
	if (!strchr("\r\n", text->str[text->len - 1]))
		g_string_append(text, document->line_end);
	if (!is_blank_line(lines->pdata[lines->len - 2]))
		g_string_append(text, text->str[text->len - 1] == '\r' ? "\r" : document->line_end);
	replace_text(document, index - 1, text->str);
}

/* Straight after a value, an indented heading would be read as more of that value. */
static void separate_if_indented(struct ini_document *document, int index)
{
	if (index < document_length(document) &&
	    !strchr("[;#", *document_block(document, index)->text))
		separate(document, index);
}

bool document_set(struct ini_document *document, int index, struct ini_address address,
		  const char *value, struct error *error)
{
	g_autoptr(ini_editor) editor = document_open(document, index);

	address.section = document_block(document, index)->heading;
	if (!ini_editor_set(editor, address, value))
		return true;

	g_autofree char *text = ini_editor_text(editor, error);

	if (!text)
		return false;
	/* With its last key gone, the first block is no section. */
	g_autoptr(ini_editor) again = index ? NULL : ini_editor_create(text, document->dialect);

	replace_block(document, index,
		      again && !ini_editor_sections(again) ? NULL : address.section, text);
	separate_if_indented(document, index + 1);
	return true;
}

static void insert_block(struct ini_document *document, int index, struct ini_block block)
{
	g_array_insert_val(document->blocks, (guint)index, block);
	separate(document, index);
	separate(document, index + 1);
}

void document_insert(struct ini_document *document, int index, const char *heading)
{
	g_autofree char *text = g_strconcat("[", heading, "]", document->line_end, NULL);

	insert_block(document, index, block_of(heading, text, strlen(text)));
}

void document_remove(struct ini_document *document, int index)
{
	g_array_remove_index(document->blocks, (guint)index);
	separate_if_indented(document, index);
}

/* Leaves this text, which has no heading, at the end of the block above. */
static void dissolve(struct ini_document *document, int index, const char *rest)
{
	g_autofree char *text = g_strconcat(document_block(document, index - 1)->text, rest, NULL);

	replace_text(document, index - 1, text);
	document_remove(document, index);
}

static bool starts_with_one_of(const char *line, const char *marks)
{
	line += strspn(line, " \t");
	return *line && strchr(marks, *line);
}

/* Where a mistyped heading starts, with the comments above it; NULL if the block has none. */
static const char *find_unread_section(const struct ini_document *document, int index)
{
	g_autoptr(ini_editor) block = document_open(document, index);
	g_autoptr(GPtrArray) lines = split_lines(document_block(document, index)->text);
	int last = ini_editor_sections(block)->line;

	for (const struct ini_entry *entry = document_entries(block); entry; entry = entry->next)
		last = entry->last_line;
	for (int line = last + 1; line < (int)lines->len; line++) {
		if (!starts_with_one_of(lines->pdata[line], "["))
			continue;
		while (line - 1 > last && starts_with_one_of(lines->pdata[line - 1], ";#"))
			line--;
		return lines->pdata[line];
	}
	return NULL;
}

void document_delete(struct ini_document *document, int index)
{
	const char *unread = find_unread_section(document, index);

	/* With an indent, it would be read as more of the value above. */
	if (unread)
		dissolve(document, index, unread + strspn(unread, " \t"));
	else
		document_remove(document, index);
}

void document_rename(struct ini_document *document, int index, const char *heading)
{
	const char *old = document_block(document, index)->text;
	g_autoptr(ini_editor) editor = document_open(document, index);
	g_autoptr(GPtrArray) lines = split_lines(old);
	const char *line = lines->pdata[ini_editor_sections(editor)->line];
	const char *close = memrchr(line, ']', ini_line_length(line));
	g_autofree char *text =
		g_strdup_printf("%.*s[%s%s", (int)(strchr(line, '[') - old), old, heading, close);

	replace_block(document, index, heading, text);
}

void document_move(struct ini_document *document, int index, int above)
{
	struct ini_block block = block_copy(document_block(document, index));

	document_remove(document, index);
	insert_block(document, above - (above > index), block);
}

/* The entries that are chosen, the last first, so that edits leave the others' offsets alone. */
static GSList *choose_entries(const struct ini_editor *block, entry_chooser *chooses,
			      const void *data)
{
	GSList *chosen = NULL;

	for (const struct ini_entry *entry = document_entries(block); entry; entry = entry->next)
		if (!chooses || chooses(data, block, entry))
			chosen = g_slist_prepend(chosen, (void *)entry);
	return chosen;
}

static void comment_lines(GString *text, const GPtrArray *lines, int first, int last)
{
	for (int i = last; i >= first; i--)
		if (!is_blank_line(lines->pdata[i]))
			g_string_insert(text, (char *)lines->pdata[i] - (char *)lines->pdata[0],
					"; ");
}

char *document_as_comments(const struct ini_document *document, int index)
{
	const char *old = document_block(document, index)->text;
	g_autoptr(ini_editor) block = document_open(document, index);
	g_autoptr(GPtrArray) lines = split_lines(old);
	GString *text = g_string_new(old);

	comment_lines(text, lines, ini_editor_sections(block)->line, (int)lines->len - 2);
	return g_string_free(text, FALSE);
}

void document_comment_out(struct ini_document *document, int index, entry_chooser *chooses,
			  const void *data)
{
	if (!chooses) {
		g_autofree char *comments = document_as_comments(document, index);

		dissolve(document, index, comments);
		return;
	}

	const char *old = document_block(document, index)->text;
	g_autoptr(ini_editor) block = document_open(document, index);
	g_autoptr(GPtrArray) lines = split_lines(old);
	g_autoptr(GSList) chosen = choose_entries(block, chooses, data);
	g_autoptr(GString) text = g_string_new(old);

	for (const GSList *link = chosen; link; link = link->next) {
		const struct ini_entry *entry = link->data;

		comment_lines(text, lines, entry->line, entry->last_line);
	}
	replace_text(document, index, text->str);
	separate_if_indented(document, index + 1);
}

void document_add_language(struct ini_document *document, int index, const char *language,
			   entry_chooser *chooses, const void *data)
{
	const char *old = document_block(document, index)->text;
	g_autoptr(ini_editor) block = document_open(document, index);
	g_autoptr(GPtrArray) lines = split_lines(old);
	g_autoptr(GSList) chosen = choose_entries(block, chooses, data);
	g_autoptr(GString) text = g_string_new(old);
	g_autofree char *brackets = g_strconcat("[", language, "]", NULL);

	for (const GSList *link = chosen; link; link = link->next) {
		const char *end = strchr(lines->pdata[((struct ini_entry *)link->data)->line], '=');

		while (end[-1] == ' ' || end[-1] == '\t')
			end--;
		g_string_insert(text, end - old, brackets);
	}
	replace_text(document, index, text->str);
}
