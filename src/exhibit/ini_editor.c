#include "exhibit/ini_editor.h"

#include "base/log.h"
#include "exhibit/names.h"
#include "exhibit/values.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define UTF8_MARK "\xef\xbb\xbf"

enum { MAX_LINKS = 40 };

/* One key of one section, in one language. */
struct ini_slot {
	struct ini_address address;
	const char *value;    /* NULL once removed */
	const char *original; /* NULL for a new key */
	int line;             /* of the first entry that has a value, or else of the first */
};

struct ini_line_edit {
	const char *start;
	const char *heading;
	struct ini_slot *owner; /* if it is a line of an entry */
	GSList *keys;           /* new slots that follow this line, the latest first */
	GSList *sections;       /* new sections that follow those, the latest first */
	int entry_line;         /* the first line of its entry, or else its own */
};

struct ini_section_edit {
	const char *name;
	int last_line; /* of its last entry, or its heading; 0 for a new section */
	GSList *keys;  /* of a new section, the latest first */
};

struct ini_editor {
	const struct ini_dialect *dialect;
	struct arena arena;
	const char *text;
	bool is_from_file, was_missing;
	const char *line_end;
	struct ini_section *parsed;
	struct ini_line_edit
		*lines; /* from 1; those before the first and after the last are empty */
	int line_count;
	GHashTable *comments;    /* line numbers */
	GHashTable *slots;       /* by identity */
	GHashTable *sections;    /* struct ini_section_edit, by folded heading */
	GHashTable *key_ends;    /* the last line of a key in any language, by identity */
	GHashTable *family_ends; /* the last line of [a] and every [a/b], by folded "a" */
};

char *ini_fold_heading(const char *heading)
{
	g_autofree char *folded = name_fold(heading);
	g_auto(GStrv) parts = g_strsplit(folded, "/", -1);

	for (char **part = parts; *part; part++)
		g_strstrip(*part);
	return g_strjoinv("/", parts);
}

static char *identity_of(const char *folded_heading, const char *key, const char *language)
{
	g_autofree char *folded = name_fold(key);
	g_autofree char *code = language ? language_code(language) : NULL;

	return g_strconcat(folded_heading, "\n", folded, language ? "\n" : NULL,
			   code ? code : language, NULL);
}

static char *family_of(const char *folded_heading)
{
	return g_strndup(folded_heading, strcspn(folded_heading, "/"));
}

static const char *keep(struct ini_editor *editor, const char *text)
{
	return text ? g_string_chunk_insert(editor->arena.texts, text) : NULL;
}

static void insert(struct ini_editor *editor, GHashTable *table, char *key, void *value)
{
	g_hash_table_insert(table, arena_keep_text(&editor->arena, key), value);
}

static bool is_comment(const struct ini_editor *editor, int line)
{
	return g_hash_table_contains(editor->comments, GINT_TO_POINTER(line));
}

static void split_lines(struct ini_editor *editor)
{
	const char *start = editor->text + (g_str_has_prefix(editor->text, UTF8_MARK) ? 3 : 0);
	const char *end = start + strcspn(start, "\r\n");

	editor->line_end = *end != '\r' ? "\n" : end[1] == '\n' ? "\r\n" : "\r";
	for (const char *at = start; *at; at += ini_line_length(at))
		editor->line_count++;
	editor->lines =
		arena_allocate(&editor->arena, editor->line_count + 2, sizeof *editor->lines);
	editor->lines[0].start = start;
	for (int i = 1; i <= editor->line_count + 1; i++, start += ini_line_length(start))
		editor->lines[i] = (struct ini_line_edit){.start = start, .entry_line = i};
}

static void index_entry(struct ini_editor *editor, const struct ini_section *section,
			const char *folded, const struct ini_entry *entry)
{
	g_autofree char *identity = identity_of(folded, entry->key, entry->language);
	struct ini_slot *slot = g_hash_table_lookup(editor->slots, identity);

	if (!slot) {
		slot = arena_allocate(&editor->arena, 1, sizeof *slot);
		insert(editor, editor->slots, g_steal_pointer(&identity), slot);
	}
	if (!slot->value || (!*slot->value && *entry->value))
		*slot = (struct ini_slot){.address = {section->name, entry->key, entry->language},
					  .value = entry->value,
					  .original = entry->value,
					  .line = entry->line};
	for (int line = entry->line; line <= entry->last_line; line++) {
		editor->lines[line].owner = is_comment(editor, line) ? NULL : slot;
		editor->lines[line].entry_line = entry->line;
	}
	insert(editor, editor->key_ends, identity_of(folded, entry->key, NULL),
	       GINT_TO_POINTER(entry->last_line));
}

/* A setting that is commented out must stay under its heading, but a comment that introduces the
 * next section must stay with that. */
static int end_with_comments(const struct ini_editor *editor, int last_line, int next_heading)
{
	for (int line = last_line + 1; line < next_heading; line++) {
		const char *text = editor->lines[line].start;

		text += strspn(text, " \t;#");
		text += strspn(text, G_CSET_a_2_z G_CSET_DIGITS "[]-_");
		if (is_comment(editor, line) && text[strspn(text, " ")] == '=')
			last_line = line;
	}
	return last_line;
}

static void index_section(struct ini_editor *editor, const struct ini_section *section)
{
	g_autofree char *folded = ini_fold_heading(section->name);
	struct ini_section_edit *edit = arena_allocate(&editor->arena, 1, sizeof *edit);
	int next = section->next ? section->next->line : editor->line_count + 1;

	*edit = (struct ini_section_edit){.name = section->name, .last_line = section->line};
	for (int line = section->line; line < next; line++)
		editor->lines[line].heading = section->name;
	for (const struct ini_entry *entry = section->entries; entry; entry = entry->next) {
		index_entry(editor, section, folded, entry);
		edit->last_line = entry->last_line;
	}
	insert(editor, editor->family_ends, family_of(folded),
	       GINT_TO_POINTER(end_with_comments(editor, edit->last_line, next)));
	if (!g_hash_table_contains(editor->sections, folded))
		insert(editor, editor->sections, g_steal_pointer(&folded), edit);
}

struct ini_editor *ini_editor_create(const char *text, const struct ini_dialect *dialect)
{
	struct ini_editor *editor = g_new(struct ini_editor, 1);
	struct findings mistakes;

	*editor = (struct ini_editor){.dialect = dialect,
				      .comments = g_hash_table_new(NULL, NULL),
				      .slots = g_hash_table_new(g_str_hash, g_str_equal),
				      .sections = g_hash_table_new(g_str_hash, g_str_equal),
				      .key_ends = g_hash_table_new(g_str_hash, g_str_equal),
				      .family_ends = g_hash_table_new(g_str_hash, g_str_equal)};
	arena_init(&editor->arena);
	editor->text = arena_keep(&editor->arena, g_strdup(text));
	findings_init(&mistakes, 0);
	ini_read(&(struct ini_file){.shown = "",
				    .draft = text,
				    .comments = editor->comments,
				    .arena = &editor->arena,
				    .findings = &mistakes},
		 NULL, dialect->first_section, dialect->keys, &editor->parsed);
	findings_finish(&mistakes);
	split_lines(editor);
	for (const struct ini_section *section = editor->parsed; section; section = section->next)
		index_section(editor, section);
	return editor;
}

struct ini_editor *ini_editor_open(const char *path, const struct ini_dialect *dialect,
				   struct error *error)
{
	g_autofree char *text = NULL;

	if (!ini_load(path, &text, error)) {
		error_locate(error, "%s", path);
		return NULL;
	}

	struct ini_editor *editor = ini_editor_create(text ? text : dialect->blank, dialect);

	editor->is_from_file = true;
	editor->was_missing = !text;
	return editor;
}

void ini_editor_destroy(struct ini_editor *editor)
{
	if (!editor)
		return;

	GHashTableIter each;
	void *section;

	for (g_hash_table_iter_init(&each, editor->sections);
	     g_hash_table_iter_next(&each, NULL, &section);)
		g_slist_free(((struct ini_section_edit *)section)->keys);
	for (int i = 0; i <= editor->line_count; i++) {
		g_slist_free(editor->lines[i].keys);
		g_slist_free(editor->lines[i].sections);
	}
	g_hash_table_unref(editor->comments);
	g_hash_table_unref(editor->slots);
	g_hash_table_unref(editor->sections);
	g_hash_table_unref(editor->key_ends);
	g_hash_table_unref(editor->family_ends);
	arena_finish(&editor->arena);
	g_free(editor);
}

const struct ini_section *ini_editor_sections(const struct ini_editor *editor)
{
	return editor->parsed;
}

const char *ini_editor_heading_at(const struct ini_editor *editor, int line)
{
	return line > 0 && line <= editor->line_count ? editor->lines[line].heading : NULL;
}

const char *ini_editor_get(const struct ini_editor *editor, struct ini_address address)
{
	g_autofree char *folded = ini_fold_heading(address.section);
	g_autofree char *identity = identity_of(folded, address.key, address.language);
	const struct ini_slot *slot = g_hash_table_lookup(editor->slots, identity);

	return slot ? slot->value : NULL;
}

static struct ini_section_edit *add_section(struct ini_editor *editor, const char *name,
					    const char *folded)
{
	struct ini_section_edit *section = arena_allocate(&editor->arena, 1, sizeof *section);
	g_autofree char *family = family_of(folded);
	int line = GPOINTER_TO_INT(g_hash_table_lookup(editor->family_ends, family));
	GSList **list = &editor->lines[line ? line : editor->line_count].sections;

	section->name = keep(editor, name);
	*list = g_slist_prepend(*list, section);
	insert(editor, editor->sections, g_strdup(folded), section);
	return section;
}

static struct ini_slot *add_slot(struct ini_editor *editor, struct ini_address address,
				 const char *folded)
{
	struct ini_slot *slot = arena_allocate(&editor->arena, 1, sizeof *slot);
	struct ini_section_edit *section = g_hash_table_lookup(editor->sections, folded);
	g_autofree char *key = identity_of(folded, address.key, NULL);
	int line = GPOINTER_TO_INT(g_hash_table_lookup(editor->key_ends, key));

	section = section ? section : add_section(editor, address.section, folded);
	line = line ? line : section->last_line;

	GSList **list = line ? &editor->lines[line].keys : &section->keys;

	slot->address = (struct ini_address){section->name, keep(editor, address.key),
					     keep(editor, address.language)};
	*list = g_slist_prepend(*list, slot);
	return slot;
}

bool ini_editor_set(struct ini_editor *editor, struct ini_address address, const char *value)
{
	g_autofree char *folded = ini_fold_heading(address.section);
	g_autofree char *identity = identity_of(folded, address.key, address.language);
	g_autofree char *clean = value ? ini_clean_value(value) : NULL;
	struct ini_slot *slot = g_hash_table_lookup(editor->slots, identity);

	if (g_strcmp0(slot ? slot->value : NULL, clean) == 0)
		return false;
	if (!slot) {
		slot = add_slot(editor, address, folded);
		insert(editor, editor->slots, g_steal_pointer(&identity), slot);
	}
	slot->value = keep(editor, clean);
	return true;
}

struct ini_printer {
	const struct ini_editor *editor;
	GString *text;
	gsize start;        /* after any byte-order mark */
	bool after_change;  /* nothing but comments has come since one */
	bool after_section; /* a new one was the last thing printed */
};

static void end_line(struct ini_printer *printer)
{
	GString *text = printer->text;

	if (text->len > printer->start && !strchr("\r\n", text->str[text->len - 1]))
		g_string_append(text, printer->editor->line_end);
}

static void print_blank_line(struct ini_printer *printer)
{
	GString *text = printer->text;

	end_line(printer);
	if (text->len > printer->start)
		g_string_append(text, text->str[text->len - 1] == '\r' ? "\r"
								       : printer->editor->line_end);
}

/* With the indent of `neighbour`, since that decides how the lines below are read. */
static void print_slot(struct ini_printer *printer, const struct ini_slot *slot,
		       const char *neighbour)
{
	g_autofree char *indent = g_strndup(neighbour, strspn(neighbour, " \t"));

	printer->after_change = true;
	if (!slot->value)
		return;
	end_line(printer);
	g_string_append_printf(printer->text, "%s%s", indent, slot->address.key);
	if (slot->address.language)
		g_string_append_printf(printer->text, "[%s]", slot->address.language);
	g_string_append(printer->text, " =");
	ini_print_value(printer->text, slot->value, indent, printer->editor->line_end);
}

static void print_new_keys(struct ini_printer *printer, GSList *latest_first, const char *neighbour)
{
	g_autoptr(GSList) keys = g_slist_reverse(g_slist_copy(latest_first));

	for (const GSList *key = keys; key; key = key->next)
		print_slot(printer, key->data, neighbour);
}

static void print_new_sections(struct ini_printer *printer, GSList *latest_first)
{
	g_autoptr(GSList) sections = g_slist_reverse(g_slist_copy(latest_first));

	for (const GSList *link = sections; link; link = link->next) {
		const struct ini_section_edit *section = link->data;

		print_blank_line(printer);
		g_string_append_printf(printer->text, "[%s]%s", section->name,
				       printer->editor->line_end);
		print_new_keys(printer, section->keys, "");
		printer->after_section = true;
	}
}

/* Straight after a value, an indented heading or "#1" would be read as more of that value. */
static void print_untouched(struct ini_printer *printer, int number)
{
	const struct ini_line_edit *line = &printer->editor->lines[number];
	const char *first = line->start + strspn(line->start, " \t");
	bool is_blank = strchr("\r\n", *first);
	bool may_join = first > line->start &&
			(*first == '[' || (*first == '#' && g_ascii_isdigit(first[1])));

	if ((printer->after_change && may_join) || (printer->after_section && !is_blank))
		print_blank_line(printer);
	printer->after_change &= is_comment(printer->editor, number) && !may_join;
	printer->after_section = false;
	g_string_append_len(printer->text, line->start, line[1].start - line->start);
}

static char *print_file(const struct ini_editor *editor)
{
	gsize start = (gsize)(editor->lines[0].start - editor->text);
	struct ini_printer printer = {editor, g_string_new_len(editor->text, (gssize)start), start};

	print_new_sections(&printer, editor->lines[0].sections);
	for (int i = 1; i <= editor->line_count; i++) {
		const struct ini_line_edit *line = &editor->lines[i];
		const struct ini_slot *owner = line->owner;

		if (!owner || g_strcmp0(owner->value, owner->original) == 0)
			print_untouched(&printer, i);
		else if (owner->line == i)
			print_slot(&printer, owner, line->start);
		else
			printer.after_change = true;
		print_new_keys(&printer, line->keys, editor->lines[line->entry_line].start);
		print_new_sections(&printer, line->sections);
	}
	return g_string_free(printer.text, FALSE);
}

static bool has_values_of(const struct ini_editor *editor, const struct ini_editor *other,
			  struct error *error)
{
	GHashTableIter each;
	void *identity;
	void *value;

	for (g_hash_table_iter_init(&each, other->slots);
	     g_hash_table_iter_next(&each, &identity, &value);) {
		const struct ini_slot *slot = value;
		const struct ini_slot *own = g_hash_table_lookup(editor->slots, identity);

		if (g_strcmp0(own ? own->value : NULL, slot->value) == 0)
			continue;
		if (slot->value && strlen(slot->value) > INI_MAX_VALUE_BYTES)
			return error_set(error, "[%s] %s is over %d bytes long: shorten it",
					 slot->address.section, slot->address.key,
					 INI_MAX_VALUE_BYTES);
		return error_set(error,
				 "[%s] %s would not read back the same: mend the mistakes near it",
				 slot->address.section, slot->address.key);
	}
	return true;
}

char *ini_editor_text(const struct ini_editor *editor, struct error *error)
{
	g_autofree char *text = print_file(editor);

	if (strlen(text) > INI_MAX_MEGABYTES << 20) {
		error_describe(error, "the file would be over %d MB: use less text",
			       INI_MAX_MEGABYTES);
		return NULL;
	}

	g_autoptr(ini_editor) again = ini_editor_create(text, editor->dialect);

	if (!has_values_of(again, editor, error) || !has_values_of(editor, again, error))
		return NULL;
	return g_steal_pointer(&text);
}

/* Unlike realpath, this also follows a link to a file that is not there yet. */
static char *follow_links(const char *path)
{
	char *target = g_strdup(path);

	for (int i = 0; i < MAX_LINKS; i++) {
		g_autofree char *link = g_file_read_link(target, NULL);
		g_autofree char *folder = g_path_get_dirname(target);

		if (!link)
			break;
		g_free(target);
		target = g_build_filename(g_path_is_absolute(link) ? "/" : folder, link, NULL);
	}
	return target;
}

/* Whatever the umask, the kiosk's own user must still be able to read the file. */
static bool replace_file(const char *path, const char *text, struct error *error)
{
	g_autofree char *target = follow_links(path);
	g_autofree char *folder = g_path_get_dirname(target);
	g_autoptr(GError) failure = NULL;
	struct stat old = {.st_mode = 0644};
	bool existed = stat(target, &old) == 0;

	if (!g_file_test(folder, G_FILE_TEST_EXISTS) && g_mkdir_with_parents(folder, 0755) == 0)
		chmod(folder, 0755);
	if (!g_file_set_contents_full(target, text, -1,
				      G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
				      (int)(old.st_mode & 0777), &failure))
		return error_set(error, "%s", failure->message);
	chmod(target, old.st_mode & 0777);
	if (existed && chown(target, old.st_uid, old.st_gid) != 0)
		log_line("%s now belongs to %s", path, g_get_user_name());
	return true;
}

static bool is_as_opened(const struct ini_editor *editor, const char *path, struct error *error)
{
	g_autofree char *now = NULL;

	if (!ini_load(path, &now, error))
		return false;
	return g_strcmp0(now, editor->was_missing ? NULL : editor->text) == 0 ||
	       error_set(error, "another program has just changed it: try again");
}

bool ini_editor_save(const struct ini_editor *editor, const char *path, struct error *error)
{
	g_autofree char *text = ini_editor_text(editor, error);

	if (!text || (editor->is_from_file && !is_as_opened(editor, path, error)))
		return error_prefix(error, "%s", path);
	return replace_file(path, text, error);
}
