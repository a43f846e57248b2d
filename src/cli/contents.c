/* vitrine contents all|files FOLDER
 * vitrine contents words FOLDER SECTION
 *
 * For the studio, which opens no picture itself. The text of exhibit.ini is standard input, and the
 * output is a serialised GVariant: see exhibit/contents.h. */
#include "exhibit/contents.h"
#include "cli/command.h"
#include "exhibit/suggestions.h"
#include "kiosk/kiosk.h"

#include <stdio.h>
#include <unistd.h>

/* Leaves only the pictures that stand for that section or lie within it. */
static void narrow(struct activity *activity, const char *section)
{
	if (g_str_equal(section, "exhibit") ||
	    g_str_equal(section, settings_subject(activity->settings)))
		return;

	const struct piece *piece = activity->pieces, *end = piece + activity->piece_count;

	while (piece < end && !g_str_equal(section, settings_subject(piece->object->settings)))
		piece++;
	activity->piece_count = piece < end && activity->loose && activity->piece_count > 1;
	if (activity->piece_count) {
		activity->pieces = piece;
		activity->settings = piece->object->settings;
	}
}

static GVariant *pack_words(const struct exhibit *exhibit, const char *section, struct error *error)
{
	struct exhibit part = *exhibit;
	g_autofree struct activity *activities =
		g_memdup2(exhibit->activities, (gsize)exhibit->activity_count * sizeof *activities);

	for (int i = 0; i < exhibit->activity_count; i++)
		narrow(&activities[i], section);
	part.activities = activities;

	g_autoptr(GArray) suggestions = exhibit_suggest_words(&part, error);
	GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(CONTENTS_WORDS));

	if (!suggestions)
		return NULL;
	for (guint i = 0; i < suggestions->len; i++) {
		const struct suggestion *one = &g_array_index(suggestions, struct suggestion, i);

		if (!one->language || g_strv_contains(exhibit->languages, one->language))
			g_variant_builder_add(&list, "(ssss)", one->section, one->key,
					      one->language ? one->language : "", one->words);
	}
	return g_variant_ref_sink(g_variant_builder_end(&list));
}

static GVariant *read_words(const char *folder, const char *ini, const char *section,
			    struct error *error)
{
	struct exhibit *exhibit = exhibit_open_draft(folder, kiosk_schema(), ini, error);
	GVariant *words = exhibit ? pack_words(exhibit, section, error) : NULL;

	exhibit_close(exhibit);
	return words;
}

int command_contents(int argc, char **argv)
{
	g_autoptr(GMappedFile) input = g_mapped_file_new_from_fd(STDIN_FILENO, FALSE, NULL);
	struct error error;

	if (argc < 3 || argc > 4 || !input)
		return STATUS_BAD_USAGE;

	/* With no text, the disk says whether the file is empty, missing or unreadable. */
	g_autofree char *ini =
		g_strndup(g_mapped_file_get_contents(input), g_mapped_file_get_length(input));
	g_autoptr(GVariant) answer =
		argc == 4 ? read_words(argv[2], ini, argv[3], &error)
			  : exhibit_contents(argv[2], kiosk_schema(), ini,
					     g_str_equal(argv[1], "files"), &error);

	if (!answer) {
		fputs(error.message, stdout);
		return STATUS_BAD_INPUT;
	}
	fwrite(g_variant_get_data(answer), 1, g_variant_get_size(answer), stdout);
	return STATUS_OK;
}
