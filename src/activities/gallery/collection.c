#include "activities/gallery/collection.h"

#include "base/memory.h"

#include <string.h>

/* What cameras, scanners and computers put in names. */
static const char *const machine_words[] = {
	"vid",   "video",   "mov",     "mvi",        "clip",     "gopr", "dji",  "img",
	"image", "dsc",     "dscn",    "dscf",       "pxl",      "pict", "pic",  "picture",
	"photo", "foto",    "scan",    "screenshot", "whatsapp", "copy", "edit", "edited",
	"final", "cropped", "scanned", "file",       "jpg",      "tif",  NULL};

/* In a name with numbers, a few letters or capitals alone are a code, and so is what may be hex. */
static bool is_real_word(const char *word, bool has_numbers)
{
	g_autofree char *lower = g_utf8_strdown(word, -1);
	g_autofree char *upper = g_utf8_strup(word, -1);

	if (!*word || g_strv_contains(machine_words, lower))
		return false;
	if (!has_numbers || !g_str_is_ascii(word))
		return true;
	return strlen(word) >= 3 && (strcmp(word, upper) != 0 || strlen(word) > 5) &&
	       lower[strspn(lower, "abcdef")];
}

/* Whether a file's name says anything to a visitor, as "IMG_0042" and "1985.12.3" do not. */
static bool name_is_title(const char *name)
{
	g_autofree char *letters = g_strdup(name);
	bool has_numbers = strpbrk(name, G_CSET_DIGITS);

	for (char *at = letters; *at; at++)
		if ((guchar)*at < 0x80 && !g_ascii_isalpha(*at))
			*at = ' ';

	g_auto(GStrv) words = g_strsplit(letters, " ", 0);

	for (int i = 0; words[i]; i++)
		if (is_real_word(words[i], has_numbers))
			return true;
	return false;
}

static bool has_title(const struct settings *settings, const char *name)
{
	return settings_has(settings, "title") || name_is_title(name);
}

/* By the first language that gives one, so that the order is the same in all. */
static bool place_date(const struct settings *settings, enum date_order usual, struct date *date)
{
	const char *language = settings_source(settings, "date", NULL).language;
	const char *text = settings_text(settings, "date", language);

	return text && date_parse(text, usual, date);
}

void collection_report(const struct activity *activity, struct findings *findings)
{
	for (int i = 0; activity->piece_count > 1 && i < activity->object_count; i++) {
		const struct settings *settings = activity->objects[i].settings;
		struct date date;
		struct error error;

		if (activity->objects[i].picture || !settings_has(settings, "date") ||
		    place_date(settings, ORDER_UNKNOWN, &date) ||
		    date_is_unknown(settings_text(settings, "date", NULL)))
			continue;
		settings_reject(
			settings, "date", &error,
			"no year or century can be found in it, so the picture goes at the end of the timeline; add one, as in 1954, 12 March 1954, c. 1890, 1890s, 19th century or 300 BC");
		findings_add(findings, SEVERITY_ADVICE, error.source, "%s", error.message);
	}
}

/* One date such as 12/25/1921 shows that the whole collection puts the month first. */
static void place_dates(struct collection *collection)
{
	int proofs[ORDER_MONTH_FIRST + 1] = {0};

	for (struct work *work = collection->works; work < collection->works + collection->count;
	     work++) {
		work->is_dated = place_date(work->object->settings, ORDER_UNKNOWN, &work->date);
		collection->is_timeline |= work->is_dated && collection->count > 1;
		proofs[work->date.order]++;
	}
	for (int i = 0;
	     proofs[ORDER_MONTH_FIRST] > proofs[ORDER_DAY_FIRST] && i < collection->count; i++)
		place_date(collection->works[i].object->settings, ORDER_MONTH_FIRST,
			   &collection->works[i].date);
}

static gint compare_works(gconstpointer first, gconstpointer second)
{
	const struct work *a = first;
	const struct work *b = second;

	return a->is_dated && b->is_dated ? date_compare(&a->date, &b->date)
					  : b->is_dated - a->is_dated;
}

struct collection *collection_create(const struct activity *activity)
{
	struct collection *collection = memory_create(1, sizeof *collection);
	GArray *works = g_array_sized_new(FALSE, FALSE, sizeof(struct work), activity->piece_count);
	bool *has_places = memory_create(activity->object_count, sizeof *has_places);

	for (int i = 0; i < activity->object_count; i++)
		if (activity->objects[i].picture)
			has_places[activity->objects[i].picture->index] = true;
	for (int i = 0; i < activity->piece_count; i++) {
		const struct object *object = activity->pieces[i].object;
		struct work work = {.object = object,
				    .asset = activity->pieces[i].frames,
				    .has_title = has_title(object->settings, object->name),
				    .has_places = has_places[object->index]};

		g_array_append_val(works, work);
	}
	free(has_places);
	*collection = (struct collection){.activity = activity,
					  .works = (struct work *)(void *)works->data,
					  .count = activity->piece_count};
	place_dates(collection);
	g_array_sort(works, compare_works); /* which keeps the order of equals */
	g_array_free(works, FALSE);
	return collection;
}

void collection_destroy(struct collection *collection)
{
	g_free(collection->works);
	free(collection);
}

bool activity_is_timeline(const struct activity *activity)
{
	struct date date;

	for (int i = 0; activity->piece_count > 1 && i < activity->piece_count; i++)
		if (place_date(activity->pieces[i].object->settings, ORDER_UNKNOWN, &date))
			return true;
	return false;
}

int collection_find(const struct collection *collection, const struct object *object)
{
	for (int i = 0; object && i < collection->count; i++)
		if (collection->works[i].object == (object->picture ? object->picture : object))
			return i;
	return NO_ITEM;
}

struct article_words work_words(const struct work *work, const struct ui *ui)
{
	const struct settings *settings = work->object->settings;

	return (struct article_words){.title = work->has_title ? ui_text(ui, settings, "title")
							       : NULL,
				      .date = ui_text(ui, settings, "date"),
				      .text = ui_text(ui, settings, "text"),
				      .photo = settings_illustration(settings, ui->language),
				      .film = settings_film(settings, ui->language),
				      .credit = ui_text(ui, settings, "credit")};
}

struct article_words collection_words(const struct collection *collection, int index,
				      const struct ui *ui)
{
	const struct work *work = &collection->works[index];
	const struct settings *gallery = collection->activity->settings;
	struct article_words words = work_words(work, ui);

	if (!words.credit)
		words.credit = ui_text(ui, gallery, "credit");
	if (collection->count > 1)
		return words;
	if (settings_has(gallery, "title") && !settings_has(work->object->settings, "title"))
		words.title = ui_text(ui, gallery, "title");
	*(words.text ? &words.note : &words.text) = ui_text(ui, gallery, "text");
	return words;
}
