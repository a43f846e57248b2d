#include "update/filenames.h"

#include "exhibit/exhibit.h"
#include "exhibit/folder.h"
#include "exhibit/names.h"
#include "kiosk/kiosk.h"

#include <fnmatch.h>

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

static bool matches(const char *name, const char *const *patterns)
{
	while (*patterns && fnmatch(*patterns, name, FNM_CASEFOLD) != 0)
		patterns++;
	return *patterns != NULL;
}

enum filename_kind filename_kind(const char *name)
{
	if (name_is_icloud(name))
		return FILENAME_ICLOUD;
	if (picture_has_extension(name))
		return FILENAME_PICTURE;
	if (matches(name, LIST("*.ora", "*.psd", "*.psb")))
		return FILENAME_LAYERED;
	if (name_ends_in(name, FILM_ENDINGS " " RECORDING_ENDINGS))
		return FILENAME_FILM;
	if (matches(name, LIST("*.zip")))
		return FILENAME_ZIP;
	if (matches(name, LIST("*.7z", "*.rar", "*.tar", "*.tar.*", "*.tgz", "*.zipx", "*.sit",
			       "*.sitx", "*.7z.[0-9]*", "*.zip.[0-9]*")))
		return FILENAME_ARCHIVE;
	if (matches(name, LIST("*.lnk", "* alias")))
		return FILENAME_SHORTCUT;
	if (matches(name, LIST("*.crdownload", "*.download", "*.part", "*.partial")))
		return FILENAME_DOWNLOAD;
	return matches(name, LIST("exhibit*.ini", INI_NAME ".*")) ? FILENAME_INI : FILENAME_OTHER;
}

bool filename_is_makers(const char *name)
{
	return matches(name, LIST("*secureaccess*", "sandisk software*", "sandisk*memory*zone*",
				  "*sandisk*.pdf", "*datashield*", "autorun.inf", "*.exe", "*.msi",
				  "*.dmg", "*.pkg", "*.app", "*.apk", "*.ico",
				  "found.[0-9][0-9][0-9]", "bootex.log"));
}

/* The letters before the endings of a plain text, which Windows hides and people type again. Empty
 * for any other kind of file. */
static char *letters_of_text(const char *name)
{
	const char *end = strchrnul(name, '.');
	GString *letters = g_string_new(NULL);

	if (!*end || matches(name, LIST("*.txt", "*.text", "*.rtf")))
		for (const char *at = name; at < end; at++)
			if (g_ascii_isalpha(*at))
				g_string_append_c(letters, g_ascii_tolower(*at));
	return g_string_free(letters, false);
}

/* A write that was cut short leaves the proper name with more after it. */
static bool is_named_after(const char *name, const char *proper)
{
	g_autofree char *wanted = letters_of_text(proper);
	g_autofree char *letters = letters_of_text(name);
	struct nearest nearest = {.wanted = wanted};

	/* A mere part of the name, such as "report", would count as close. */
	if (strlen(letters) + 2 >= strlen(wanted))
		nearest_offer(&nearest, letters);
	return nearest_is_close(&nearest) || g_str_has_prefix(name, proper);
}

bool filename_is_key(const char *name)
{
	return is_named_after(name, STICK_KEY_NAME) || matches(name, LIST("key", "key.txt"));
}

bool filename_is_report(const char *name)
{
	return is_named_after(name, REPORT_NAME) || matches(name, LIST("vitrine-counts-*.csv*"));
}

bool filename_has_game(const char *name)
{
	for (const struct activity_kind *const *kind = kiosk_schema()->kinds; *kind; kind++) {
		g_autofree char *folder = g_strconcat("*.", (*kind)->name, NULL);
		g_autofree char *file = g_strconcat(folder, ".*", NULL);

		if (matches(name, LIST(folder, file)))
			return true;
	}
	return matches(name, LIST("*" MENU_SUFFIX));
}

static char *folded_stem(const char *name)
{
	char *stem = name_fold(name);

	if (g_str_has_suffix(stem, ".zip"))
		*strrchr(stem, '.') = '\0';
	return stem;
}

static bool extends(const char *longer, const char *stem)
{
	return g_str_has_prefix(longer, stem) && strchr(" (-_", longer[strlen(stem)]);
}

bool filenames_are_twins(const char *a, const char *b)
{
	g_autofree char *first = folded_stem(a);
	g_autofree char *second = folded_stem(b);

	return extends(first, second) || extends(second, first);
}
