#include "sheet/language_names.h"

#include "base/library.h"
#include "base/log.h"
#include "base/memory.h"
#include "exhibit/names.h"
#include "kiosk/chrome/languages.h"
#include "media/language.h"

#include <unicode/uloc.h>

/* ICU's headers add its version to each name, which must happen before the name is quoted. */
#define VERSIONED(X, call) X(call)
#define ICU_CALLS(X) VERSIONED(X, uloc_getDisplayName) VERSIONED(X, uloc_getDisplayLanguage)
LIBRARY(icu, "libicuuc.so." U_ICU_VERSION_SHORT, "libicu" U_ICU_VERSION_SHORT, ICU_CALLS);

static void add_name(GHashTable *names, const char *name, const char *code)
{
	char *folded = name ? name_fold(name) : NULL;
	void *other;

	if (!folded)
		return;
	if (g_hash_table_lookup_extended(names, folded, NULL, &other) && g_strcmp0(other, code))
		code = NULL;
	g_hash_table_insert(names, folded, (char *)code);
}

static void add_name_in(GHashTable *names, const char *code, const char *reader,
			__typeof__(uloc_getDisplayName) *display)
{
	UChar wide[100];
	UErrorCode status = U_ZERO_ERROR;
	int length = display ? display(code, reader, wide, COUNT_OF(wide), &status) : 0;
	g_autofree char *name = length > 0 && U_SUCCESS(status)
					? g_utf16_to_utf8(wide, length, NULL, NULL, NULL)
					: NULL;

	add_name(names, name, code);
}

static void add_names(GHashTable *names, const struct exhibit *exhibit, const char *code,
		      __typeof__(uloc_getDisplayName) *display)
{
	add_name_in(names, code, "en", display);
	add_name_in(names, code, code, display);
	for (int i = 0; i < exhibit->language_count; i++)
		add_name_in(names, code, exhibit->languages[i], display);
}

/* "Portuguese" is also an exhibit's pt-br, so long as it has no other. */
static void add_own(GHashTable *names, const struct exhibit *exhibit, const char *code)
{
	const char *known, *name;

	add_name(names, settings_translation(exhibit->labels, "language-name", code), code);
	add_names(names, exhibit, code, icu.uloc_getDisplayName);
	add_names(names, exhibit, code, icu.uloc_getDisplayLanguage);
	for (int i = 0; (known = language_known(i, &name)); i++)
		if (language_is(code, known) || language_is(language_written_as(code), known))
			add_name(names, name, code);
}

void language_names_fill(GHashTable *names, const struct exhibit *exhibit)
{
	g_autoptr(GHashTable) own = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	struct error error;
	const char *code, *name;
	GHashTableIter each;
	void *key, *value;

	if (!library_load(&icu_library, &error))
		log_line("%s", error.message);
	for (int i = 0; (code = language_known(i, &name)); i++) {
		/* In a museum, "Title (Latin)" holds the names of species. */
		if (g_str_equal(code, "la"))
			continue;
		add_name(names, name, code);
		add_names(names, exhibit, code, icu.uloc_getDisplayName);
	}
	for (int i = 0; i < exhibit->language_count; i++)
		add_own(own, exhibit, exhibit->languages[i]);
	for (g_hash_table_iter_init(&each, own); g_hash_table_iter_next(&each, &key, &value);)
		g_hash_table_insert(names, g_strdup(key), value);
}
