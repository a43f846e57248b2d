/* Finds a section's blocks and values in exhibit.ini, however its headings are spelt. */
#include "exhibit/names.h"
#include "studio/draft/keys.h"
#include "studio/draft/shared.h"

#include <string.h>

const struct part *block_part(const struct change *change, const struct survey *survey, int index)
{
	const struct ini_block *block = document_block(change->document, index);

	return block->heading ? survey_find_folded(survey, block->folded) : NULL;
}

int blocks_next(const struct ini_document *document, struct section_key section, int index)
{
	g_autofree char *folded = section.part ? NULL : ini_fold_heading(section.heading);

	for (; index < document_length(document); index++) {
		const struct ini_block *block = document_block(document, index);

		if (block->heading &&
		    (folded ? g_str_equal(block->folded, folded)
			    : survey_find_folded(section.survey, block->folded) == section.part))
			return index;
	}
	return -1;
}

/* Where a value stands. */
struct value_line {
	int block; /* -1 if it is nowhere */
	char *language, *value;
};

static void value_line_finish(struct value_line *line)
{
	g_free(line->language);
	g_free(line->value);
}

/* As the kiosk has it: the first line with a value, and one with brackets before one without. */
static bool outranks(const struct ini_entry *entry, const struct value_line *line)
{
	return line->block < 0 ||
	       (*entry->value && (!*line->value || (entry->language && !line->language)));
}

static struct value_line find_line(const struct ini_document *document, struct section_key section,
				   const char *key, const char *language)
{
	const struct key *row =
		section.part ? key_set_find(keys_of(section.part->type, section.part->kind), key)
			     : NULL;
	struct value_line line = {.block = -1};

	for (int i = 0; (i = blocks_next(document, section, i)) >= 0; i++) {
		g_autoptr(ini_editor) block = document_open(document, i);

		for (const struct ini_entry *entry = document_entries(block); entry;
		     entry = entry->next) {
			g_autofree char *code =
				key_language(row, entry->language, section.survey->languages[0]);

			if (!g_str_equal(entry->key, key) || !g_str_equal(code, language) ||
			    !outranks(entry, &line))
				continue;
			value_line_finish(&line);
			line = (struct value_line){i, g_strdup(entry->language),
						   g_strdup(entry->value)};
		}
	}
	return line;
}

char *blocks_get(const struct ini_document *document, struct section_key section, const char *key,
		 const char *language)
{
	struct value_line line = find_line(document, section, key, language);

	g_free(line.language);
	return line.value ? line.value : g_strdup("");
}

void block_set(struct change *change, int index, const char *key, const char *language,
	       const char *value)
{
	struct error error;

	if (!change_is_over(change) &&
	    !document_set(change->document, index, (struct ini_address){NULL, key, language}, value,
			  &error))
		change_refuse(change, REFUSED_INVALID, "%s.", error.message);
}

/* What [02 wood] and [wood/fox] have in common. */
static char *family_of(const char *folded)
{
	g_autofree char *first = g_strndup(folded, strcspn(folded, "/"));

	return g_strdup(name_without_number(first));
}

/* After the last of its family, or above the first if it is their head; 0 if it has none. */
static int place_in_family(const struct ini_document *document, const char *folded)
{
	g_autofree char *family = family_of(folded);
	int place = 0;

	for (int i = document_length(document) - 1; i >= 0; i--) {
		const char *other = document_block(document, i)->folded;
		g_autofree char *own = strstr(other, family) ? family_of(other) : NULL;

		if (g_strcmp0(own, family) != 0)
			continue;
		if (strchr(folded, '/'))
			return i + 1;
		place = MAX(i, 1);
	}
	return place;
}

/* A page or a quiz follows the activities whose sections are above it, so those keep the order of
 * the menu. */
static int place_among_activities(const struct change *change, const struct survey *survey,
				  const struct part *own)
{
	int after = 0, above = document_length(change->document);

	for (int i = document_length(change->document) - 1; i > 0 && !after; i--) {
		const struct part *part = block_part(change, survey, i);

		if (part && part->activity && part->activity < own)
			after = i + 1;
		else if (part && part->activity)
			above = i;
	}
	return after ? after : above;
}

int blocks_ensure(struct change *change, struct section_key section)
{
	int index = blocks_next(change->document, section, 0);

	if (index >= 0)
		return index;

	g_autofree char *folded = ini_fold_heading(section.heading);
	const struct part *part = section.part;

	index = place_in_family(change->document, folded);
	if (!index && part && (part->type == PART_EXHIBIT || part->type == PART_LABELS))
		index = 1;
	else if (!index && part)
		index = place_among_activities(change, section.survey,
					       part->activity ? part->activity : part);
	else if (!index)
		index = document_length(change->document);
	document_insert(change->document, index, section.heading);
	return index;
}

/* Lines that repeat a value go too, or one of them would take its place. */
static void remove_value(struct change *change, struct section_key section, const char *key,
			 const char *language)
{
	for (bool is_left = true; is_left && !change_is_over(change);) {
		struct value_line line = find_line(change->document, section, key, language);

		is_left = line.block >= 0 && *line.value;
		if (is_left)
			block_set(change, line.block, key, line.language, NULL);
		value_line_finish(&line);
	}
}

void blocks_set(struct change *change, struct section_key section, const char *key,
		const char *language, const char *value)
{
	g_autofree char *clean = ini_clean_value(value ? value : "");

	/* Without a survey, not even the first language is known for sure. */
	if (section.survey->problem)
		change_refuse(change, REFUSED_BY_SYSTEM, "%s", section.survey->problem);
	if (!*clean) {
		remove_value(change, section, key, language);
		return;
	}

	struct value_line line = find_line(change->document, section, key, language);

	if (line.block >= 0)
		block_set(change, line.block, key, line.language, clean);
	else
		block_set(change, blocks_ensure(change, section), key, *language ? language : NULL,
			  clean);
	value_line_finish(&line);
}
