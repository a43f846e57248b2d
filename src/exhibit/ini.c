#include "exhibit/ini.h"

#include "exhibit/names.h"

#include <string.h>
#include <sys/stat.h>

#define SAVE_AS_UTF8 "in your editor choose Save As, and set the encoding to UTF-8"

/* After "key = |", each indented line that starts with "|" is one line of the value, whatever it
 * holds. */
#define VERBATIM "|"

struct ini_parser {
	const struct ini_file *ini;
	const char *first_section;
	const char *const *keys;
	struct source_location at; /* the line, and the section that it is in */
	bool reported_encoding;

	struct ini_section **next_section;
	struct ini_entry **next_entry; /* NULL above the first heading */
	bool skipping;                 /* beneath a heading that could not be read */

	struct ini_entry *open; /* the entry that an indented line would continue */
	GString *value;
	int indent;         /* of the open entry */
	bool after_blank;   /* a blank line has come since the last of its lines */
	int verbatim_lines; /* how many of its lines have started with VERBATIM */
};

/* A line without the space around it. */
struct ini_line {
	char *text;
	char *visible; /* without invisible marks, which matter only within a value */
	int indent;
};

/* Word processors and web pages leave no-break and zero-width spaces at the ends of lines. */
static bool is_blank(gunichar letter)
{
	return g_unichar_isspace(letter) || letter == 0xfeff || letter == 0x200b;
}

static bool is_invisible(const char *at)
{
	return is_blank(g_utf8_get_char(at)) || is_invisible_mark(g_utf8_get_char(at));
}

/* Trims in place. An invisible mark next to the words is kept, as it may set their direction. */
static char *trim(char *text)
{
	char *end = text + strlen(text);
	char *at = text;

	for (; *at && is_invisible(at); at = g_utf8_next_char(at))
		if (is_blank(g_utf8_get_char(at)))
			text = g_utf8_next_char(at);
	if (!*at)
		return at;
	for (at = g_utf8_prev_char(end); is_invisible(at); at = g_utf8_prev_char(at))
		if (is_blank(g_utf8_get_char(at)))
			end = at;
	*end = '\0';
	return text;
}

/* Keeps the space that indents a line of verse. */
static char *trim_end(char *text)
{
	if (!*trim(text))
		*text = '\0';
	return text;
}

static int measure_indent(const char *text)
{
	int indent = 0;

	for (; *text && is_invisible(text); text = g_utf8_next_char(text))
		indent += g_unichar_isspace(g_utf8_get_char(text));
	return indent;
}

void ini_report(const struct ini_file *ini, enum severity severity, struct source_location at,
		const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);

	g_autofree char *text = g_strdup_vprintf(format, arguments);

	va_end(arguments);
	at.file = ini->name;
	findings_add(ini->findings, severity, at, "%s:%d: %s", ini->shown, at.line, text);
}

static void reject_line(struct ini_parser *parser, const char *text, const char *remedy)
{
	g_autofree char *excerpt = name_excerpt(text);

	ini_report(parser->ini, SEVERITY_ERROR, parser->at, "%s: %s", excerpt, remedy);
}

static void close_entry(struct ini_parser *parser)
{
	struct ini_entry *entry = g_steal_pointer(&parser->open);

	if (!entry || parser->skipping)
		return;
	if (parser->value->len > INI_MAX_VALUE_BYTES) {
		ini_report(parser->ini, SEVERITY_ERROR,
			   (struct source_location){.line = entry->line,
						    .section = parser->at.section,
						    .key = entry->key},
			   "the value is over %d bytes long: shorten it", INI_MAX_VALUE_BYTES);
		return;
	}
	entry->value = arena_keep_text(parser->ini->arena, name_clean(parser->value->str));
	*parser->next_entry = entry;
	parser->next_entry = &entry->next;
}

static void open_section(struct ini_parser *parser, const char *name)
{
	struct ini_section *section = arena_allocate(parser->ini->arena, 1, sizeof *section);

	section->name = arena_keep_text(parser->ini->arena, name_clean(name));
	parser->at.section = section->name;
	section->line = parser->at.line;
	*parser->next_section = section;
	parser->next_section = &section->next;
	parser->next_entry = &section->entries;
	parser->skipping = false;
}

static void read_heading(struct ini_parser *parser, char *text)
{
	char *end = strrchr(text, ']');

	close_entry(parser);
	parser->at.section = NULL;
	if (!end) {
		reject_line(parser, text, "a heading must end with \"]\"");
		parser->skipping = true;
		return;
	}
	if (end[1])
		reject_line(parser, text,
			    "a heading takes a whole line: move the rest to the next");
	*end = '\0';
	open_section(parser, trim(text + 1));
}

/* "Title [FR] = ..." gives "title"; NULL if there is no "=". */
static char *key_of(const char *text)
{
	g_autofree char *key = strchr(text, '=') ? g_strndup(text, strcspn(text, "[=")) : NULL;

	return key ? name_fold(trim(key)) : NULL;
}

static const char *language_of(struct ini_parser *parser, char *before_equals)
{
	char *start = strchr(before_equals, '[');
	char *end = start ? start + strlen(trim(start)) - 1 : NULL;

	if (!start)
		return NULL;
	if (*end == ']')
		*end = '\0';
	return arena_keep_text(parser->ini->arena, g_strdup(trim(start + 1)));
}

/* Detects "title: The harbour", the syntax of other formats such as YAML. */
static bool has_key_and_colon(const struct ini_parser *parser, const char *text)
{
	g_autofree char *start = g_strndup(text, strcspn(text, "[:"));
	g_autofree char *key = name_fold(start);

	return strchr(text, ':') && g_strv_contains(parser->keys, key);
}

static void read_entry(struct ini_parser *parser, struct ini_line line)
{
	char *equals = strchr(line.visible, '=');

	close_entry(parser);
	if (!equals || equals == line.visible) {
		reject_line(
			parser, line.visible,
			has_key_and_colon(parser, line.visible)
				? "expected \"key = value\": put = in place of the colon"
				: "expected \"key = value\"; to carry on the line above, start with a space");
		return;
	}
	if (!parser->next_entry && !parser->skipping)
		open_section(parser, parser->first_section);
	parser->open = arena_allocate(parser->ini->arena, 1, sizeof *parser->open);
	parser->open->key = arena_keep_text(parser->ini->arena, key_of(line.visible));
	parser->open->line = parser->at.line;
	parser->verbatim_lines = 0;
	*equals = '\0';
	parser->open->language = language_of(parser, line.visible);
	parser->indent = line.indent;
	g_string_assign(parser->value, trim(strchr(line.text, '=') + 1));
}

/* Chinese and Japanese have no spaces between words, so a line break must not leave one. */
static bool is_unspaced(gunichar letter)
{
	return g_unichar_iswide(letter) && g_unichar_get_script(letter) != G_UNICODE_SCRIPT_HANGUL;
}

static void continue_value(struct ini_parser *parser, const char *text)
{
	GString *value = parser->value;

	if (value->len) {
		gunichar last = g_utf8_get_char(g_utf8_prev_char(value->str + value->len));

		if (parser->after_blank)
			g_string_append_c(value, '\n');
		else if (!is_unspaced(last) || !is_unspaced(g_utf8_get_char(text)))
			g_string_append_c(value, ' ');
	}
	g_string_append(value, text);
}

static bool is_verbatim(const struct ini_parser *parser, struct ini_line line)
{
	return parser->open && line.indent && !parser->after_blank &&
	       g_str_has_prefix(line.text, VERBATIM) &&
	       (parser->verbatim_lines || strcmp(parser->value->str, VERBATIM) == 0);
}

static void continue_verbatim(struct ini_parser *parser, const char *text)
{
	if (parser->verbatim_lines++)
		g_string_append_c(parser->value, '\n');
	else
		g_string_truncate(parser->value, 0);
	text += strlen(VERBATIM);
	g_string_append(parser->value, text + (*text == ' '));
}

/* Where every key is indented, a mistyped one must not vanish into the value above it. */
static bool starts_with_key(const struct ini_parser *parser, struct ini_line line)
{
	g_autofree char *key = key_of(line.visible);
	struct nearest nearest = {.wanted = key};

	if (!key || g_strv_contains(parser->keys, key))
		return key;
	if (line.indent > parser->indent || strchr(key, ' '))
		return false;
	for (const char *const *known = parser->keys; *known; known++)
		nearest_offer(&nearest, *known);
	return nearest_is_close(&nearest);
}

static bool continues(const struct ini_parser *parser, struct ini_line line)
{
	bool is_bracketed = line.visible[0] == '[' && g_str_has_suffix(line.visible, "]");

	if (!parser->open || !line.indent)
		return false;
	if (is_bracketed)
		return line.indent > parser->indent && !parser->after_blank;
	return !starts_with_key(parser, line);
}

/* In the middle of a text, "#1 of 40" is no comment. */
static bool is_comment(const struct ini_parser *parser, struct ini_line line)
{
	bool within_value = parser->open && line.indent > parser->indent && !parser->after_blank;

	if (line.visible[0] == '#')
		return !within_value || !g_ascii_isdigit(line.visible[1]);
	return line.visible[0] == ';';
}

static void refuse_encoding(struct ini_parser *parser, const char *text)
{
	char first = text[strspn(text, " \t")];

	if (!parser->reported_encoding)
		ini_report(parser->ini, SEVERITY_ERROR, parser->at,
			   "this text is not UTF-8: " SAVE_AS_UTF8);
	parser->reported_encoding = true;
	/* Drop the value that this line continues; after a bad heading, skip its keys too. */
	if (first != text[0])
		parser->open = NULL;
	close_entry(parser);
	parser->skipping |= first == '[';
}

static void read_line(struct ini_parser *parser, char *text)
{
	if (!g_utf8_validate(text, -1, NULL)) {
		refuse_encoding(parser, text);
		return;
	}

	g_autofree char *visible = name_without_marks(text);
	struct ini_line line = {.visible = visible, .indent = measure_indent(text)};

	line.text = trim(text);
	parser->after_blank |= !*visible;
	if (!*visible)
		return;
	if (is_comment(parser, line)) {
		if (parser->ini->comments)
			g_hash_table_add(parser->ini->comments, GINT_TO_POINTER(parser->at.line));
		return;
	}
	if (is_verbatim(parser, line))
		continue_verbatim(parser, line.text);
	else if (continues(parser, line))
		continue_value(parser, line.text);
	else if (*visible == '[')
		read_heading(parser, visible);
	else
		read_entry(parser, line);
	parser->after_blank = false;
	if (parser->open)
		parser->open->last_line = parser->at.line;
}

size_t ini_line_length(const char *line)
{
	const char *end = line + strcspn(line, "\r\n");

	return (size_t)(end - line) + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
}

static void read_lines(struct ini_parser *parser, char *text)
{
	while (*text) {
		char *next = text + ini_line_length(text);

		text[strcspn(text, "\r\n")] = '\0';
		parser->at.line++;
		read_line(parser, text);
		text = next;
	}
	close_entry(parser);
}

bool ini_load(const char *path, char **text, struct error *error)
{
	g_autoptr(GError) failure = NULL;
	struct stat file;
	gsize length = 0;

	if (stat(path, &file) != 0)
		return errno == ENOENT || error_set(error, "cannot read it: %s", g_strerror(errno));
	if (!S_ISREG(file.st_mode))
		return error_set(error, "this is not a text file: remove or replace it");
	if (file.st_size > INI_MAX_MEGABYTES << 20)
		return error_set(error, "the file is over %d MB: shorten it", INI_MAX_MEGABYTES);
	if (!g_file_get_contents(path, text, &length, &failure))
		return error_set(error, "%s: let everyone read the file", failure->message);
	if (strlen(*text) != length)
		return error_set(error, "this text is not UTF-8: " SAVE_AS_UTF8);
	if (g_str_has_prefix(*text, "{\\rtf"))
		return error_set(error, "this is rich text: save it as plain text, in UTF-8");
	return true;
}

bool ini_read(const struct ini_file *ini, const char *path, const char *first_section,
	      const char *const *keys, struct ini_section **sections)
{
	struct ini_parser parser = {
		.ini = ini, .first_section = first_section, .keys = keys, .next_section = sections};
	g_autofree char *text = g_strdup(ini->draft);
	struct error error;

	*sections = NULL;
	if (!text && !ini_load(path, &text, &error)) {
		findings_add(ini->findings, SEVERITY_ERROR,
			     (struct source_location){.file = ini->name}, "%s: %s", ini->shown,
			     error.message);
		return false;
	}
	if (text) {
		parser.value = g_string_new(NULL);
		read_lines(&parser, text);
		g_string_free(parser.value, TRUE);
	}
	return true;
}

char *ini_clean_value(const char *text)
{
	g_autofree char *normal = name_clean(text);
	g_autoptr(GString) lines = g_string_new(NULL);

	for (char *line = normal, *next; *line; line = next) {
		next = line + ini_line_length(line);
		line[strcspn(line, "\r\n")] = '\0';
		g_string_append(lines, trim_end(line));
		g_string_append_c(lines, '\n');
	}
	return g_strdup(trim(lines->str));
}

/* Whether an indented line would be read as more of the value above it, and as it stands. */
static bool is_plain_line(const char *line)
{
	g_autofree char *visible = name_without_marks(line);
	g_autofree char *copy = g_strdup(line);

	return *visible && !strchr(";#[", *visible) && !strchr(line, '=') &&
	       strcmp(trim(copy), line) == 0;
}

void ini_print_value(GString *text, const char *value, const char *indent, const char *line_end)
{
	g_auto(GStrv) lines = g_strsplit_set(value, "\n", -1);
	bool is_plain = true;

	for (int i = 1; lines[0] && lines[i] && is_plain; i++)
		is_plain = is_plain_line(lines[i]);
	if (*value)
		g_string_append_printf(text, " %s", is_plain ? lines[0] : VERBATIM);
	for (int i = is_plain; lines[0] && lines[i]; i++)
		if (is_plain)
			g_string_append_printf(text, "%s%s%s  %s", line_end, line_end, indent,
					       lines[i]);
		else
			g_string_append_printf(text, "%s%s  " VERBATIM "%s%s", line_end, indent,
					       *lines[i] ? " " : "", lines[i]);
	g_string_append(text, line_end);
}
