#include "cli/drive.h"

#include "exhibit/names.h"
#include "update/filenames.h"
#include "update/source.h"

enum { MAX_SETTINGS_BYTES = 1 << 20, MOST_STRAYS = 3 };

/* Notepad's "Unicode" and TextEdit's UTF-16 start with a mark of the byte order. */
static char *decode(const GString *bytes)
{
	bool is_little = g_str_has_prefix(bytes->str, "\xff\xfe");

	if (!is_little && !g_str_has_prefix(bytes->str, "\xfe\xff"))
		return strlen(bytes->str) == bytes->len ? g_strdup(bytes->str) : NULL;

	gsize count = bytes->len / 2;
	g_autofree gunichar2 *units = g_memdup2(bytes->str, bytes->len);

	for (gsize i = 0; i < count; i++)
		units[i] = is_little ? GUINT16_FROM_LE(units[i]) : GUINT16_FROM_BE(units[i]);
	return g_utf16_to_utf8(units, (glong)count, NULL, NULL, NULL);
}

/* NULL if it is no text. */
static char *read_text(struct source *source, const struct source_item *item)
{
	g_autoptr(GString) bytes = source_peek(source, item->name, MAX_SETTINGS_BYTES);
	g_autofree char *decoded = (int64_t)bytes->len == item->bytes ? decode(bytes) : NULL;

	if (!decoded)
		return NULL;

	GString *text = g_string_new(decoded + (g_str_has_prefix(decoded, "\xef\xbb\xbf") ? 3 : 0));

	g_string_replace(text, "\r\n", "\n", 0);
	return g_strdelimit(g_string_free(text, false), "\r", '\n');
}

/* Windows hides endings, and both its editor and the Mac's add their own. */
static bool is_settings(const struct source_item *item)
{
	return item->kind == ITEM_FILE &&
	       g_regex_match_simple("^kiosk(\\.(ini|txt|rtf))*$", item->name, G_REGEX_CASELESS, 0);
}

struct choice {
	const struct source_item *item;
	char *text;
};

static void offer_settings(struct choice *best, struct choice other, GPtrArray *notices)
{
	bool is_newer = !best->item || other.item->changed.tv_sec > best->item->changed.tv_sec;
	struct choice loser = is_newer ? *best : other;

	if (is_newer)
		*best = other;
	if (loser.item && strcmp(loser.text, best->text) != 0)
		g_ptr_array_add(
			notices,
			g_strdup_printf("The card has both %s and %s. The kiosk goes by the "
					"newer, which is the first: delete the other.",
					best->item->name, loser.item->name));
	g_free(loser.text);
}

char *drive_read_settings(const char *drive, const char *unedited, char **name, GPtrArray *notices)
{
	struct source *source = source_open(&folder_source, drive, &(struct error){0});
	g_autoptr(GArray) items = source ? source_list(source, "") : NULL;
	g_autofree char *shipped = NULL;
	struct choice best = {0};

	g_file_get_contents(unedited, &shipped, NULL, NULL);
	for (guint i = 0; items && i < items->len; i++) {
		const struct source_item *item = item_at(items, i);

		if (!is_settings(item))
			continue;

		g_autofree char *text = read_text(source, item);

		if (!text)
			g_ptr_array_add(notices,
					g_strdup_printf("%s on the card cannot be read: save it "
							"again as plain text, in UTF-8.",
							item->name));
		else if (g_strcmp0(text, shipped) != 0)
			offer_settings(
				&best,
				(struct choice){.item = item, .text = g_steal_pointer(&text)},
				notices);
	}
	*name = best.item ? g_strdup(best.item->name) : NULL;
	source_unref(source);
	return best.text ? best.text : g_strdup("");
}

static bool is_stray(const struct source_item *item)
{
	static const char *const own[] = {DRIVE_EXHIBIT, "system", "overlays", NULL};
	g_autofree char *name = g_ascii_strdown(item->name, -1);

	/* As within an exhibit, a name that starts with "_" is put aside on purpose. */
	if (*name == '_' || filename_is_makers(name))
		return false;
	return item->kind == ITEM_FOLDER ? !g_strv_contains(own, name)
					 : filename_kind(name) != FILENAME_OTHER;
}

static char *explain_stray(const struct source_item *item)
{
	g_autofree char *name = name_of_file(item->name);

	if (g_regex_match_simple("^vitrine-[0-9].*-update", name, 0, 0))
		return g_strdup_printf(
			"\"%s\" is on the card. To put that release on, open it, copy "
			"what is in it onto the card, and then delete it.",
			name);
	return g_strdup_printf(
		"\"%s\" is on the card, but outside the folder \"" DRIVE_EXHIBIT
		"\", so it is not played. Move it into that folder, or off the card.",
		name);
}

bool drive_find_strays(const char *drive, GPtrArray *notices)
{
	struct source *source = source_open(&folder_source, drive, &(struct error){0});
	g_autoptr(GArray) items = source ? source_list(source, "") : NULL;
	int count = 0;

	for (guint i = 0; items && i < items->len; i++)
		if (is_stray(item_at(items, i)) && count++ < MOST_STRAYS)
			g_ptr_array_add(notices, explain_stray(item_at(items, i)));
	if (count > MOST_STRAYS)
		g_ptr_array_add(notices,
				g_strdup_printf("The same goes for %d more.", count - MOST_STRAYS));
	source_unref(source);
	return count > 0;
}
