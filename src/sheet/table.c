#include "sheet/table.h"

#include "exhibit/values.h"
#include "sheet/columns.h"

#include <string.h>

enum { MAX_ANSWERS = 6 };

struct table_reader {
	struct importer *importer;
	const struct worksheet *sheet;
	const struct activity *activity;
	GArray *columns;
	int name_column;      /* -1 in a quiz whose questions go by their words */
	GHashTable *by_words; /* of a queue of the questions that have those words */
	int last_number;      /* in the name of a new question */
};

static int find_file_column(struct sheet_row header)
{
	static const char *const words[] = {"file",      "filename",      "filepath",
					    "imagefile", "imagefilename", NULL};
	int column = -1;

	for (const char *const *word = words; *word && column < 0; word++)
		column = column_find(header, *word);
	return column;
}

/* A quiz as teachers head it: "Option B" is answer2, and "Correct answer" is right. Takes the
 * folded heading. Returns the key, to g_free, and what follows it; or NULL. */
static char *quiz_key(const char *heading, const char **rest)
{
	static const char *const rights[] = {"right",         "rightanswer",   "correct",
					     "correctanswer", "correctoption", NULL};
	static const char *const answers[] = {"answer", "option", "choice", NULL};
	g_autofree char *start = g_strndup(heading, strcspn(heading, "[("));
	g_autofree char *word = column_word(start);
	size_t length = strlen(word);

	*rest = heading + strlen(start);
	if (g_strv_contains(rights, word))
		return g_strdup("right");
	if (!length)
		return NULL;

	char last = word[length - 1];
	int number = g_ascii_isdigit(last) ? last - '0' : last - 'a' + 1;

	word[length - 1] = '\0';
	return g_strv_contains(answers, word) && number >= 1 && number <= MAX_ANSWERS
		       ? g_strdup_printf("answer%d", number)
		       : NULL;
}

/* "title[cy]", "Title (CY)", "title_cy" and "title cy" are alike. Gives the key's word, to g_free,
 * and the language as written or NULL. */
static char *split_heading(const char *heading, char **language)
{
	g_autofree char *folded = name_fold(heading);
	const char *rest;
	char *key = quiz_key(folded, &rest);

	if (key) {
		*language = *rest ? g_strdup(rest) : NULL;
		return key;
	}

	char *end = strpbrk(folded, "[(");
	size_t first = strcspn(folded, " \n_-.:");

	if (!end && folded[first] && g_ascii_isdigit(folded[first + 1]))
		first += 1 + strcspn(folded + first + 1, " \n_-.:");
	end = end ? end : folded + first;
	*language = *end ? g_strdup(end + !strchr("[(", *end)) : NULL;
	*end = '\0';
	return column_word(folded);
}

static bool has_key(struct sheet_row header, const struct key *keys)
{
	bool has = false;

	for (int i = 0; i < header.count && !has; i++) {
		g_autofree char *language = NULL;
		g_autofree char *word = split_heading(header.cells[i].text, &language);

		has = keys_find(keys, word);
	}
	return has;
}

static bool has_answers(struct sheet_row header)
{
	return has_key(header, (const struct key[]){{.name = "answer1"}, {0}});
}

bool table_is_header(struct sheet_row row)
{
	return row.count > 1 &&
	       (find_file_column(row) >= 0 || column_find(row, "name") >= 0 || has_answers(row));
}

bool table_has_keys(struct importer *importer, struct sheet_row header)
{
	for (const struct key_table *table = importer->inventory->tables; table->keys; table++)
		if (table->section == SECTION_OBJECT && has_key(header, table->keys))
			return true;
	return false;
}

/* A table of questions may make its own quiz. */
static const struct activity *find_activity(struct importer *importer, struct sheet_row header)
{
	struct inventory *inventory = importer->inventory;
	const char *name = importer->request->into;
	const struct inventory_item *item = inventory_find(inventory, name);
	struct nearest nearest = {.wanted = name};

	if (item && item->activity && !item->is_object && item->activity->kind->object_keys)
		return item->activity;
	for (const struct activity_kind *const *kind = inventory->schema->kinds; *kind; kind++)
		if ((!item || (!item->settings && !item->activity)) && *name &&
		    !strchr(name, '/') && (*kind)->has_section_objects && has_answers(header)) {
			importer->outcome->is_new_activity = true;
			return inventory_add_activity(inventory, name, *kind)->activity;
		}
	for (int i = 0; i < inventory->exhibit->activity_count; i++)
		if (inventory->exhibit->activities[i].kind->object_keys)
			nearest_offer(&nearest, inventory->exhibit->activities[i].name);

	g_autofree char *hint = nearest_hint(&nearest);

	if (item && item->activity && !item->is_object)
		importer_report(importer, SEVERITY_ERROR, WHOLE_FILE,
				"--into %s: a %s has no objects%s", name,
				item->activity->kind->name, hint);
	else
		importer_report(importer, SEVERITY_ERROR, WHOLE_FILE,
				"--into %s: no activity that can be played has this name%s", name,
				hint);
	return NULL;
}

static void report_unknown(struct table_reader *table, const struct inventory_item *object,
			   struct sheet_place place, const char *heading)
{
	g_autofree char *excerpt = name_excerpt(heading);
	g_autofree char *word = column_word(excerpt);
	struct nearest nearest = {.wanted = key_for_synonym(word)};
	g_autoptr(GString) keys = g_string_new(NULL);
	const struct key *key;

	for (int i = 0; (key = inventory_key(table->importer->inventory, object, i)); i++) {
		nearest_offer(&nearest, key->name);
		g_string_append_printf(keys, "%s%s", i ? ", " : "", key->name);
	}
	importer_report(
		table->importer, SEVERITY_ADVICE, place,
		"the column \"%s\" is left out: to use it, head it with a key, such as %s%s",
		excerpt, nearest_is_close(&nearest) ? nearest.found : keys->str,
		strpbrk(heading, "[(") ? ", and any language by its code, as in text[cy]" : "");
}

static void read_heading(struct table_reader *table, const struct sheet_cell *cell)
{
	struct inventory_item object = {.activity = table->activity, .is_object = true};
	struct sheet_place place = {table->sheet, cell->row, cell->column};
	g_autofree char *written = NULL;
	g_autofree char *word = split_heading(cell->text, &written);
	bool is_question =
		table->activity->kind->has_section_objects && strcmp(word, "question") == 0;
	const struct key *key = inventory_find_key(table->importer->inventory, &object,
						   is_question ? "text" : word);
	const char *code = key && written ? importer_language(table->importer, written) : NULL;
	/* "Photo no" and "Text ID" are a database's own columns, and not Norwegian and Indonesian.
	 */
	bool is_meant = code && key_takes_language(key) &&
			(strchr("[(", *written) ||
			 inventory_has_language(table->importer->inventory, code) ||
			 !g_strv_contains((const char *[]){"id", "no", "nr", NULL}, code));

	if (key && (!written || is_meant))
		column_add(table->importer, table->columns, place,
			   (struct sheet_column){cell->column, key->name, code});
	else
		report_unknown(table, &object, place, cell->text);
}

static bool read_header(struct table_reader *table, struct sheet_row header)
{
	struct sheet_place place = {table->sheet, header.cells->row, -1};
	bool is_quiz = table->activity->kind->has_section_objects;

	table->name_column = find_file_column(header);
	if (table->name_column < 0 || (is_quiz && column_find(header, "name") >= 0))
		table->name_column = column_find(header, "name");
	if (table->name_column < 0 && is_quiz && column_find(header, "text") >= 0)
		table->name_column = column_find(header, "question");
	for (int i = 0; i < header.count; i++)
		if (header.cells[i].column != table->name_column)
			read_heading(table, &header.cells[i]);
	if (table->name_column < 0 && !is_quiz)
		importer_report(table->importer, SEVERITY_ERROR, place,
				"no column is headed \"file\" or \"name\", and %s is no quiz",
				table->activity->shown);
	else if (!table->columns->len)
		importer_report(table->importer, SEVERITY_ERROR, place,
				"no column is headed by a key, such as title or text[cy]");
	else
		return true;
	return false;
}

static const struct sheet_column *column_at(const struct table_reader *table, guint index)
{
	return &g_array_index(table->columns, struct sheet_column, index);
}

/* In the first language. NULL if there is none; else the caller's, to g_free. */
static char *text_for(const struct table_reader *table, struct sheet_row row, const char *key)
{
	for (guint i = 0; i < table->columns->len; i++)
		if (!column_at(table, i)->language && strcmp(column_at(table, i)->key, key) == 0)
			return cell_as_name(sheet_row_text(row, column_at(table, i)->index));
	return NULL;
}

static void list_questions(struct table_reader *table)
{
	for (int i = 0; i < table->activity->object_count; i++) {
		const struct settings *settings = table->activity->objects[i].settings;
		const char *words = settings_text(settings, "text", NULL);
		GQueue *queue = words ? g_hash_table_lookup(table->by_words, words) : NULL;

		if (words && !queue)
			g_hash_table_insert(table->by_words, (char *)words, queue = g_queue_new());
		if (queue)
			g_queue_push_tail(queue,
					  (void *)inventory_find(table->importer->inventory,
								 settings_subject(settings)));
	}
}

static const struct inventory_item *add_object(struct table_reader *table, const char *name)
{
	table->importer->outcome->new_objects++;
	return inventory_add_object(table->importer->inventory, table->activity, name);
}

/* A question with no name is known by its words, so that a second import adds nothing. */
static const struct inventory_item *find_question(struct table_reader *table, const char *words)
{
	GQueue *queue = g_hash_table_lookup(table->by_words, words);
	char name[32];

	if (queue && queue->length)
		return g_queue_pop_head(queue);
	do
		g_snprintf(name, sizeof name, "question-%d", ++table->last_number);
	while (inventory_find_object(table->importer->inventory, table->activity, name));
	return add_object(table, name);
}

/* Points make a place, and a colour a region of the map, so neither needs a picture. */
static bool needs_no_picture(const struct table_reader *table, struct sheet_row row)
{
	for (guint i = 0; i < table->columns->len; i++) {
		const struct sheet_column *column = column_at(table, i);
		const struct key *key = keys_find(table->activity->kind->object_keys, column->key);

		if (key && (key->kind == VALUE_POINTS || key->kind == VALUE_COLOUR) &&
		    sheet_row_text(row, column->index))
			return true;
	}
	return table->activity->kind->has_section_objects;
}

static const struct inventory_item *find_object(struct table_reader *table, struct sheet_row row)
{
	struct importer *importer = table->importer;
	struct sheet_place place = {table->sheet, row.cells->row, -1};
	g_autofree char *name = cell_as_name(sheet_row_text(row, table->name_column));
	g_autofree char *words = name ? NULL : text_for(table, row, "text");
	const struct inventory_item *item =
		name ? inventory_find_object(importer->inventory, table->activity, name) : NULL;

	if (item)
		return item;
	if (!columns_have_text(table->columns, row))
		importer_report_empty(importer, place, row);
	else if (words && table->activity->kind->has_section_objects)
		return find_question(table, words);
	else if (!name || !*name)
		importer_report_nameless(importer, place, row,
					 table->name_column < 0 ? "text" : "file or name");
	else if (needs_no_picture(table, row))
		return add_object(table, name);
	else
		importer_report_unmatched(importer, place, name, table->activity);
	return NULL;
}

/* Folded, and to g_free. NULL if the row has no such answer. */
static char *answer_words(const struct table_reader *table, struct sheet_row row, int number)
{
	g_autofree char *key = g_strdup_printf("answer%d", number);
	g_autofree char *answer = text_for(table, row, key);

	return answer ? name_fold(answer) : NULL;
}

/* The number that "2", "B" or "Answer 2" gives, or 0. */
static int answer_by_place(const char *folded)
{
	const char *rest;
	g_autofree char *heading = g_strconcat(strlen(folded) == 1 ? "answer" : "", folded, NULL);
	g_autofree char *key = quiz_key(heading, &rest);

	return key && !*rest ? MAX(g_ascii_digit_value(key[strlen(key) - 1]), 0) : 0;
}

/* People give the right answer by its place or by its words. Where answers are themselves numbers
 * or letters, a cell can be either: a number is then a place, as in exhibit.ini, and a letter is
 * words. */
static const char *number_of_answer(const struct table_reader *table, struct sheet_row row,
				    struct sheet_value cell)
{
	static const char *const numbers[] = {NULL, "1", "2", "3", "4", "5", "6"};
	g_autofree char *right = name_fold(cell.text);
	int by_place = answer_by_place(right);
	g_autofree char *at_place = answer_words(table, row, by_place);
	int by_words = 0;

	for (int number = MAX_ANSWERS; number; number--) {
		g_autofree char *words = answer_words(table, row, number);

		by_words = g_strcmp0(words, right) == 0 ? number : by_words;
	}

	int chosen = by_words && !(at_place && g_ascii_isdigit(*right)) ? by_words : by_place;

	if (by_words && at_place && by_words != by_place)
		importer_report(
			table->importer, SEVERITY_ADVICE, cell.place,
			"\"%s\" could mean answer %d or answer %d, and is taken as answer %d: to be sure, write \"answer %d\" or \"answer %d\"",
			right, by_place, by_words, chosen, by_place, by_words);
	return chosen ? numbers[chosen] : cell.text;
}

static void take_row(struct table_reader *table, struct sheet_row row)
{
	const struct inventory_item *item = find_object(table, row);

	for (guint i = 0; item && i < table->columns->len; i++) {
		const struct sheet_column *column = column_at(table, i);
		struct sheet_value cell = {{table->sheet, row.cells->row, column->index},
					   sheet_row_text(row, column->index)};

		if (cell.text && strcmp(column->key, "right") == 0)
			cell.text = number_of_answer(table, row, cell);
		importer_take(table->importer, item, column->key, column->language, cell);
	}
}

void table_import(struct importer *importer, const struct worksheet *sheet, struct sheet_row header)
{
	g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(struct sheet_column));
	g_autoptr(GHashTable) by_words =
		g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_queue_free);
	struct table_reader table = {.importer = importer,
				     .sheet = sheet,
				     .activity = find_activity(importer, header),
				     .columns = columns,
				     .by_words = by_words};

	if (!table.activity || !read_header(&table, header))
		return;
	if (table.activity->kind->has_section_objects)
		list_questions(&table);
	for (struct sheet_row row = header; column_next_row(importer, sheet, header, &row);)
		take_row(&table, row);
}
