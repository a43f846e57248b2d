#include "sheet/xlsx_reader.h"

#include "exhibit/archive.h"
#include "sheet/number_format.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define SAVE_AGAIN "open it in a spreadsheet program, and save it again as .xlsx"

enum { MAX_WORKSHEETS = 1000 };

struct xlsx_tab {
	const char *name, *relation;
	bool is_hidden;
};

struct xlsx_reader {
	struct archive *archive;
	struct workbook *book;
	int64_t bytes_left; /* of XML, over all parts */

	const char *folder;  /* of the part whose relations are being read */
	GHashTable *by_id;   /* parts' names */
	GHashTable *by_type; /* the same, by the last word of the type, such as "styles" */
	GArray *tabs;        /* struct xlsx_tab */
	GHashTable *codes;   /* of number formats, by numFmtId */
	GArray *styles;      /* int: the numFmtId of each */
	GPtrArray *strings;  /* the shared ones */
	GArray *merges;      /* struct merged_cells, of the worksheet that is open */
	bool counts_from_1904;

	GString *text; /* of the string or the cell that is open */
	bool in_text, in_phonetics, in_cell_styles;
	int row, column, style;
	char type[16];
	bool has_formula, is_full;
};

/* Some programs give every name a prefix, as in <x:row>. */
static bool is(const char *name, const char *wanted)
{
	const char *colon = strchr(name, ':');

	return strcmp(colon ? colon + 1 : name, wanted) == 0;
}

struct xml_element {
	const char *name;
	const char **keys, **values;
};

/* Empty if there is none. */
static const char *attribute(struct xml_element element, const char *key)
{
	for (int i = 0; element.keys[i]; i++)
		if (is(element.keys[i], key))
			return element.values[i];
	return "";
}

/* -1 unless it is a whole number from 0 to `most`. */
static int whole_number(const char *text, int most)
{
	guint64 number;

	return g_ascii_string_to_unsigned(text, 10, 0, (guint64)most, &number, NULL) ? (int)number
										     : -1;
}

/* What one kind of part does with its elements. `end` may be NULL, and fails for damage. */
struct xlsx_part {
	void (*start)(struct xlsx_reader *reader, struct xml_element element);
	bool (*end)(struct xlsx_reader *reader, const char *name);
};

struct xlsx_pass {
	struct xlsx_reader *reader;
	const struct xlsx_part *part;
};

static void on_start(GMarkupParseContext *context, const char *name, const char **keys,
		     const char **values, void *data, GError **failure)
{
	struct xlsx_pass *pass = data;

	(void)context, (void)failure;
	pass->reader->in_phonetics |= is(name, "rPh");
	pass->reader->in_text = !pass->reader->in_phonetics && (is(name, "t") || is(name, "v"));
	pass->part->start(pass->reader, (struct xml_element){name, keys, values});
}

static void on_end(GMarkupParseContext *context, const char *name, void *data, GError **failure)
{
	struct xlsx_pass *pass = data;

	(void)context;
	pass->reader->in_text = false;
	pass->reader->in_phonetics &= !is(name, "rPh");
	if (pass->part->end && !pass->part->end(pass->reader, name))
		g_set_error_literal(failure, G_MARKUP_ERROR, G_MARKUP_ERROR_INVALID_CONTENT, name);
}

static void on_text(GMarkupParseContext *context, const char *text, gsize length, void *data,
		    GError **failure)
{
	struct xlsx_reader *reader = ((struct xlsx_pass *)data)->reader;

	(void)context, (void)failure;
	if (reader->in_text)
		g_string_append_len(reader->text, text, (gssize)length);
}

static bool parse_xml(struct xlsx_pass *pass, GBytes *bytes)
{
	static const GMarkupParser parser = {on_start, on_end, on_text};
	g_autoptr(GMarkupParseContext) context =
		g_markup_parse_context_new(&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, pass, NULL);
	gsize length;
	const char *xml = g_bytes_get_data(bytes, &length);
	gsize mark = length >= 3 && memcmp(xml, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;

	return length && g_utf8_validate_len(xml, length, NULL) &&
	       g_markup_parse_context_parse(context, xml + mark, (gssize)(length - mark), NULL) &&
	       g_markup_parse_context_end_parse(context, NULL);
}

static bool refuse_cells(struct error *error)
{
	return error_set(error, "it has over %d cells: remove some", SHEET_MAX_CELLS);
}

static bool read_part(struct xlsx_reader *reader, const char *name, const struct xlsx_part *part,
		      struct error *error)
{
	if (!name)
		return error_set(error, "this is not an Excel workbook: " SAVE_AGAIN);
	reader->bytes_left -= CLAMP(archive_member_bytes(reader->archive, name), 0, INT32_MAX);
	if (reader->bytes_left < 0)
		return error_set(error,
				 "it unpacks to over %d MB: remove the rows that you can spare",
				 MAX_MEMBER_MEGABYTES);

	g_autoptr(GBytes) bytes = archive_read(reader->archive, name, SIZE_MAX, error);

	if (bytes && parse_xml(&(struct xlsx_pass){reader, part}, bytes))
		return true;
	if (reader->is_full)
		return refuse_cells(error);
	return error_set(error, "this is not a whole Excel workbook, as \"%s\" inside it is %s: %s",
			 name, bytes ? "damaged" : "missing or damaged", SAVE_AGAIN);
}

static void start_relation(struct xlsx_reader *reader, struct xml_element element)
{
	const char *type = strrchr(attribute(element, "Type"), '/');

	if (!is(element.name, "Relationship") || !type)
		return;

	g_autofree char *path =
		g_canonicalize_filename(attribute(element, "Target"), reader->folder);
	char *part = (char *)workbook_keep(reader->book, path + 1);

	g_hash_table_insert(reader->by_id, g_strdup(attribute(element, "Id")), part);
	g_hash_table_insert(reader->by_type, g_strdup(type + 1), part);
}

/* `part` is empty for those of the whole file. */
static bool read_relations(struct xlsx_reader *reader, const char *part, struct error *error)
{
	const char *base = strrchr(part, '/') ? strrchr(part, '/') + 1 : part;
	g_autofree char *folder = g_strdup_printf("/%.*s", (int)(base - part), part);
	g_autofree char *name = g_strconcat(folder + 1, "_rels/", base, ".rels", NULL);

	reader->folder = workbook_keep(reader->book, folder);
	return read_part(reader, name, &(struct xlsx_part){start_relation}, error);
}

static void start_in_workbook(struct xlsx_reader *reader, struct xml_element element)
{
	if (is(element.name, "workbookPr") && *attribute(element, "date1904"))
		reader->counts_from_1904 = strchr("1t", *attribute(element, "date1904"));
	if (!is(element.name, "sheet"))
		return;

	struct xlsx_tab tab = {.name = workbook_keep(reader->book, attribute(element, "name")),
			       .relation = workbook_keep(reader->book, attribute(element, "id")),
			       .is_hidden = strstr(attribute(element, "state"), "idden")};

	g_array_append_val(reader->tabs, tab);
}

static void start_in_styles(struct xlsx_reader *reader, struct xml_element element)
{
	int id = whole_number(attribute(element, "numFmtId"), INT32_MAX);

	reader->in_cell_styles |= is(element.name, "cellXfs");
	/* Those that come later are for conditional formatting, and may use an id again. */
	if (is(element.name, "numFmt") && !reader->styles->len)
		g_hash_table_insert(reader->codes, GINT_TO_POINTER(id),
				    g_strdup(attribute(element, "formatCode")));
	if (is(element.name, "xf") && reader->in_cell_styles)
		g_array_append_val(reader->styles, id);
}

static bool end_in_styles(struct xlsx_reader *reader, const char *name)
{
	reader->in_cell_styles &= !is(name, "cellXfs");
	return true;
}

/* "_x000D_" is a character that XML cannot hold. -1 if no such thing starts here. */
static int escaped_unit(const char *at)
{
	if (at[0] != '_' || at[1] != 'x')
		return -1;
	for (int i = 2; i < 6; i++)
		if (!g_ascii_isxdigit(at[i]))
			return -1;
	return at[6] == '_' ? (int)strtol(at + 2, NULL, 16) : -1;
}

static const char *keep_string(struct xlsx_reader *reader)
{
	enum { ESCAPE_BYTES = 7 };
	g_autoptr(GString) plain = g_string_sized_new(reader->text->len);

	for (const char *at = reader->text->str; *at;) {
		int unit = escaped_unit(at);

		if (unit < 0) {
			g_string_append_c(plain, *at++);
			continue;
		}
		at += ESCAPE_BYTES;
		if (unit >> 10 == 0x36 && escaped_unit(at) >> 10 == 0x37) {
			unit = 0x10000 + ((unit & 0x3ff) << 10) + (escaped_unit(at) & 0x3ff);
			at += ESCAPE_BYTES;
		}
		if (unit)
			g_string_append_unichar(plain, g_unichar_validate(unit) ? unit : 0xfffd);
	}
	return workbook_keep(reader->book, plain->str);
}

static void start_in_strings(struct xlsx_reader *reader, struct xml_element element)
{
	if (is(element.name, "si"))
		g_string_truncate(reader->text, 0);
}

static bool end_in_strings(struct xlsx_reader *reader, const char *name)
{
	if (is(name, "si"))
		g_ptr_array_add(reader->strings, (char *)keep_string(reader));
	return true;
}

static int column_of(const char *reference)
{
	int column = 0;

	for (; g_ascii_isalpha(*reference) && column <= SHEET_MAX_COLUMNS; reference++)
		column = 26 * column + g_ascii_toupper(*reference) - 'A' + 1;
	return column - 1;
}

/* -1 unless it is like "B7". */
static int row_of(const char *reference)
{
	return MAX(whole_number(reference + strspn(reference, G_CSET_A_2_Z), SHEET_MAX_ROWS), 0) -
	       1;
}

/* Across a row, a merged text is a title or a subheading, and belongs to its first column alone. */
static void note_merge(struct xlsx_reader *reader, const char *range)
{
	g_auto(GStrv) corners = g_strsplit(range, ":", 2);

	if (g_strv_length(corners) != 2)
		return;

	struct merged_cells merge = {column_of(corners[0]), row_of(corners[0]), row_of(corners[1])};

	if (merge.last_row > merge.first_row)
		g_array_append_val(reader->merges, merge);
}

/* A row or a cell need not say where it is, if it is the next. */
static void start_in_worksheet(struct xlsx_reader *reader, struct xml_element element)
{
	const char *place = attribute(element, "r");

	if (is(element.name, "c")) {
		reader->column = *place ? column_of(place) : reader->column + 1;
		reader->style = whole_number(attribute(element, "s"), INT32_MAX);
		reader->has_formula = false;
		g_strlcpy(reader->type, attribute(element, "t"), sizeof reader->type);
		g_string_truncate(reader->text, 0);
	} else if (is(element.name, "row")) {
		reader->row = *place ? whole_number(place, SHEET_MAX_ROWS) - 1 : reader->row + 1;
		reader->column = -1;
	} else if (is(element.name, "mergeCell")) {
		note_merge(reader, attribute(element, "ref"));
	}
	reader->has_formula |= is(element.name, "f");
}

static const char *code_of_style(const struct xlsx_reader *reader)
{
	guint style = (guint)MAX(reader->style, 0);
	int id = style < reader->styles->len ? g_array_index(reader->styles, int, style) : 0;
	const char *code = g_hash_table_lookup(reader->codes, GINT_TO_POINTER(id));

	return code ? code : number_format_built_in(id);
}

/* NULL if the cell is damaged. */
static const char *text_of_cell(struct xlsx_reader *reader)
{
	char *value = reader->text->str;
	char *end;

	if (strcmp(reader->type, "str") == 0 || strcmp(reader->type, "inlineStr") == 0)
		return keep_string(reader);
	if (!*g_strstrip(value))
		return reader->has_formula ? SHEET_NO_RESULT : "";
	if (strcmp(reader->type, "s") == 0) {
		int index = whole_number(value, INT32_MAX);

		return (guint)index < reader->strings->len ? reader->strings->pdata[index] : NULL;
	}
	if (strcmp(reader->type, "b") == 0)
		return strchr("1t", *value) ? "TRUE" : "FALSE";
	if (strcmp(reader->type, "d") == 0 && (end = strstr(value, "T00:00:00")))
		*end = '\0';

	double number = g_ascii_strtod(value, &end);

	if (*end || !isfinite(number))
		return workbook_keep(reader->book, value);
	return arena_keep_text(&reader->book->arena, number_format(number, code_of_style(reader),
								   reader->counts_from_1904));
}

static bool end_in_worksheet(struct xlsx_reader *reader, const char *name)
{
	if (!is(name, "c"))
		return true;

	const char *text = text_of_cell(reader);

	if (!text || reader->row < 0 || reader->column < 0 || reader->column >= SHEET_MAX_COLUMNS)
		return false;
	reader->is_full = !workbook_put(reader->book, reader->row, reader->column, text);
	return !reader->is_full;
}

static bool read_if_there(struct xlsx_reader *reader, const char *type,
			  const struct xlsx_part *part, struct error *error)
{
	const char *name = g_hash_table_lookup(reader->by_type, type);

	return !name || !archive_member_bytes(reader->archive, name) ||
	       read_part(reader, name, part, error);
}

static bool read_workbook(struct xlsx_reader *reader, struct error *error)
{
	static const struct xlsx_part styles = {start_in_styles, end_in_styles};
	static const struct xlsx_part strings = {start_in_strings, end_in_strings};
	static const struct xlsx_part cells = {start_in_worksheet, end_in_worksheet};

	if (!read_relations(reader, "", error))
		return error_set(error, "this is not an Excel workbook: " SAVE_AGAIN);

	const char *name = g_hash_table_lookup(reader->by_type, "officeDocument");

	if (!read_part(reader, name, &(struct xlsx_part){start_in_workbook}, error) ||
	    !read_relations(reader, name, error) ||
	    !read_if_there(reader, "styles", &styles, error) ||
	    !read_if_there(reader, "sharedStrings", &strings, error))
		return false;
	if (reader->tabs->len > MAX_WORKSHEETS)
		return error_set(error, "it has over %d worksheets: remove some", MAX_WORKSHEETS);
	for (guint i = 0; i < reader->tabs->len; i++) {
		const struct xlsx_tab *tab = &g_array_index(reader->tabs, struct xlsx_tab, i);

		workbook_add_sheet(reader->book, tab->name)->is_hidden = tab->is_hidden;
		reader->row = -1;
		if (!read_part(reader, g_hash_table_lookup(reader->by_id, tab->relation), &cells,
			       error))
			return false;
		if (!workbook_fill_merged(reader->book, reader->merges))
			return refuse_cells(error);
		g_array_set_size(reader->merges, 0);
	}
	return true;
}

struct workbook *xlsx_read(const char *path, struct error *error)
{
	g_autoptr(workbook) book = workbook_create();
	g_autoptr(GHashTable) by_id = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GHashTable) by_type =
		g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GHashTable) codes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
	g_autoptr(GArray) tabs = g_array_new(FALSE, FALSE, sizeof(struct xlsx_tab));
	g_autoptr(GArray) styles = g_array_new(FALSE, FALSE, sizeof(int));
	g_autoptr(GPtrArray) strings = g_ptr_array_new();
	g_autoptr(GArray) merges = g_array_new(FALSE, FALSE, sizeof(struct merged_cells));
	g_autoptr(GString) text = g_string_new(NULL);
	struct xlsx_reader reader = {.archive = archive_open(path, error),
				     .book = book,
				     .bytes_left = (int64_t)MAX_MEMBER_MEGABYTES << 20,
				     .by_id = by_id,
				     .by_type = by_type,
				     .tabs = tabs,
				     .codes = codes,
				     .styles = styles,
				     .strings = strings,
				     .merges = merges,
				     .text = text};
	bool is_read = reader.archive && read_workbook(&reader, error);

	if (!reader.archive && strstr(error->message, "OpenRaster"))
		error_describe(error, "this is not a whole Excel workbook: copy or save it again");
	archive_close(reader.archive);
	return is_read ? g_steal_pointer(&book) : NULL;
}
