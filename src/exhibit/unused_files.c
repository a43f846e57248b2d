/* Reports the files that are not played, not named by a key and not known junk, each with a
 * remedy. */
#include "exhibit/loader.h"

#include "base/memory.h"
#include "exhibit/drawings.h"
#include "exhibit/names.h"
#include "media/decoder.h"

#include <stdlib.h>
#include <string.h>

enum {
	MAX_LINES = 3,   /* for one remedy; more files than this share a line */
	MAX_NAMES = 30,  /* in that line */
	MAX_READS = 100, /* files that are opened to see what they are */
};

/* What becomes of the pictures in a folder. */
enum folder_use { FOLDER_PLAYED, FOLDER_SET_ASIDE, FOLDER_TOO_DEEP, FOLDER_NAMED_ONLY };

struct unused_files {
	struct exhibit_loader *loader;
	GHashTable *by_remedy; /* arrays of entries, with those of one folder together */
	GHashTable *linked;    /* the paths that links lead to */
	GHashTable *drawn;     /* the paths of pictures that drawings link to */
	int reads_left;
};

#define BACKUP_ENDINGS "bak old orig backup tmp temp swp"
#define TEXT_ENDINGS "ini txt text rtf md cfg conf config toml inf init"

static const char backup_remedy[] = "backups and temporary files are not read: move them away";

static const struct {
	const char *endings; /* with a space between them */
	const char *remedy;
} kinds[] = {
	{.endings = "jxl jxr wdp jpm tga pcx ico icns exr hdr dds ppm pgm pbm pnm pict pct emf wmf "
		    "eps ai cdr mpo heics qoi djvu sid ecw",
	 .remedy = "this picture format is not read: export as PNG or JPEG"},
	{.endings = "dng cr2 cr3 crw nef nrw arw sr2 raf orf rw2 pef srw raw 3fr iiq x3f",
	 .remedy = "a camera's raw files are not read: export as JPEG"},
	{.endings = "xcf kra clip procreate afphoto afdesign pxd pdn sketch fig indd",
	 .remedy = "a paint program's own files are not read: export as PNG or JPEG, or the "
		   "layers as OpenRaster or PSD"},
	{.endings = "prproj aep fcpxml fcpbundle drp veg wlmp mswmm imovieproj camproj tscproj swf",
	 .remedy = "a film editor's own files are not played: export the film as MP4"},
	{.endings = "mid midi aup aup3 band sesx",
	 .remedy = "this holds no finished sound: export the recording as MP3, M4A or WAV"},
	{.endings = "m3u m3u8 pls xspf asx wpl",
	 .remedy = "a playlist holds nothing itself: put copies of its films or recordings here"},
	{.endings = "ass ssa sub idx sbv scc stl ttml dfxp smi itt",
	 .remedy = "subtitles of this kind are not read: export them as SRT or WebVTT"},
	{.endings = FONT_ENDINGS,
	 .remedy = "a font is used only when a key names it: add \"font = \" and its name to "
		   "[exhibit] in " INI_NAME},
	{.endings = "woff woff2 eot pfb pfm fon dfont",
	 .remedy = "this kind of font is not read: get its .ttf or .otf file, and name that "
		   "with \"font = \""},
	{.endings = "xls xlsx xlsm ods csv tsv numbers",
	 .remedy = "spreadsheets are not read: copy any words for visitors into " INI_NAME
		   ", as \"vitrine sheet import\" does"},
	{.endings = "pdf ppt pptx odp key pub",
	 .remedy =
		 "documents are not shown: export pages as PNG or JPEG, and copy words into " INI_NAME},
	{.endings = "doc docx odt pages html htm json xml yaml yml " TEXT_ENDINGS,
	 .remedy = "words are read only from " INI_NAME
		   ": copy any that are for visitors into it, as plain text"},
	{.endings = "zip 7z rar tar gz tgz bz2 xz zst sit sitx dmg iso",
	 .remedy = "archives inside an exhibit are not opened: unpack them here, and move the "
		   "archives away"},
	{.endings = "lnk url webloc alias desktop gdoc gsheet gslides gdraw",
	 .remedy = "a shortcut holds nothing itself: put a copy of the real file here"},
	{.endings = "icloud",
	 .remedy = "only a stand-in is here, and the file is in iCloud: choose Download Now, "
		   "and copy again"},
	{.endings = "crdownload download part partial",
	 .remedy = "the download was never finished: download again, and move this away"},
	{.endings = "xmp",
	 .remedy =
		 "edits that are kept beside a photograph are not applied, and only \"vitrine new\" "
		 "and the studio read its words: export any edited photograph as JPEG, and move this away"},
	{.endings = "aae thm",
	 .remedy = "edits that are kept beside a photograph are not applied: export the edited "
		   "photograph as JPEG"},
	{.endings = BACKUP_ENDINGS, .remedy = backup_remedy},
};

static const char *remedy_by_name(const struct entry *file)
{
	if (g_str_has_suffix(file->file, "~"))
		return backup_remedy;
	if (g_ascii_strcasecmp(file->file, "kiosk.ini") == 0)
		return "a kiosk's own settings are not read from an exhibit: they belong in /etc/vitrine";
	for (int i = 0; i < COUNT_OF(kinds); i++)
		if (name_ends_in(file->file, kinds[i].endings))
			return kinds[i].remedy;
	return NULL;
}

static size_t read_start(const struct entry *file, void *to, size_t count)
{
	struct reader reader;

	if (!reader_open(&reader, &(struct picture_source){.path = file->path}, &(struct error){0}))
		return 0;
	count = reader_read(&reader, 0, to, count);
	reader_close(&reader);
	return count;
}

static const char *remedy_by_contents(const struct entry *file, int *reads_left)
{
	static const struct {
		const struct format *format;
		const char *remedy;
	} pictures[] = {
		{.format = &png_format,
		 .remedy = "a PNG plays only under the right name: end it with .png"},
		{.format = &jpeg_format,
		 .remedy = "a JPEG plays only under the right name: end it with .jpg"},
		{.format = &tiff_format,
		 .remedy = "a TIFF plays only under the right name: end it with .tif"},
		{.format = &webp_format,
		 .remedy = "a WebP plays only under the right name: end it with .webp"},
		{.format = &heic_format,
		 .remedy = "a HEIC plays only under the right name: end it with .heic"},
		{.format = &avif_format,
		 .remedy = "an AVIF plays only under the right name: end it with .avif"},
		{.format = &jpeg2000_format,
		 .remedy = "a JPEG 2000 plays only under the right name: end it with .jp2"},
		{.format = &gif_format,
		 .remedy = "a GIF plays only under the right name: end it with .gif"},
	};
	uint8_t signature[FORMAT_SIGNATURE_BYTES] = {0};

	if ((*reads_left)-- > 0)
		read_start(file, signature, sizeof signature);
	for (int i = 0; i < COUNT_OF(pictures); i++)
		if (pictures[i].format->recognise(signature))
			return pictures[i].remedy;
	if (!memcmp(signature, "book\0\0\0\0mark", sizeof signature))
		return remedy_by_name(&(struct entry){.file = ".alias"});
	return "Vitrine has no use for this kind of file: export any picture as PNG or JPEG, and move the rest away";
}

/* Remedies are string constants, worded to suit one file or several. Only `*reads_left` more files
 * are opened, so that thousands of them cost little. */
static const char *remedy_for_file(const struct entry *file, int *reads_left)
{
	const char *remedy = remedy_by_name(file);

	return remedy ? remedy : remedy_by_contents(file, reads_left);
}

/* Reads the start of a file and drops its zero bytes, so that keys in UTF-16 can be matched. */
static void read_text(const struct entry *file, char *text, size_t size)
{
	size_t length = read_start(file, text, size - 1), kept = 0;

	for (size_t i = 0; i < length; i++)
		if (text[i])
			text[kept++] = text[i];
	text[kept] = '\0';
}

static bool matches(const char *text, const char *pattern)
{
	return g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* Finds a [heading] line, allowing a byte-order mark before it or RTF's backslash after it. */
static bool has_heading(const char *text)
{
	return matches(text, "(^|[\r\n])[^\r\n]{0,3}\\[[^\r\n]+\\] *\\\\?[\r\n]");
}

/* Finds "key =" anywhere in a line, since RTF puts its control words first. */
static bool sets_a_key(const char *text, const char *const *keys)
{
	g_autofree char *names = g_strjoinv("|", (char **)keys);
	g_autofree char *pattern = g_strdup_printf("\\b(%s) *(\\[[^]]{0,12}\\])?[ \t]*=", names);

	return matches(text, pattern);
}

static bool is_named_like_ini(const struct entry *file)
{
	struct nearest nearest = {.wanted = "exhibit"};

	if (strlen(file->stem) + 2 >= strlen(nearest.wanted))
		nearest_offer(&nearest, file->stem);
	return nearest_is_close(&nearest) || name_ends_in(file->file, "ini");
}

/* Whether its name or its text shows that it was meant to be exhibit.ini. */
static bool seems_to_be_ini(const struct entry *file, const char *const *keys, int *reads_left)
{
	if (g_str_has_suffix(file->file, "~") ||
	    name_ends_in(file->file, BACKUP_ENDINGS " icloud") ||
	    g_ascii_strcasecmp(file->file, "kiosk.ini") == 0)
		return false;
	if (strcasestr(file->file, INI_NAME))
		return true;
	if (remedy_by_name(file) && !name_ends_in(file->file, TEXT_ENDINGS))
		return false;

	bool is_named = is_named_like_ini(file);

	if (!is_named && (file->parent->parent || (*reads_left)-- <= 0))
		return false;

	char text[16384];

	read_text(file, text, sizeof text);
	return (is_named || has_heading(text)) && sets_a_key(text, keys);
}

static void add_unused(struct unused_files *unused, struct entry *entry, const char *remedy)
{
	GPtrArray *alike = g_hash_table_lookup(unused->by_remedy, remedy);

	if (!alike) {
		alike = g_ptr_array_new();
		g_hash_table_insert(unused->by_remedy, (char *)remedy, alike);
	}
	g_ptr_array_add(alike, entry);
}

static const char *picture_remedy(const struct entry *file, enum folder_use use)
{
	if (use == FOLDER_SET_ASIDE)
		return "what starts with _ is shown only when a key names it: name it in " INI_NAME
		       ", as with \"photo = \", or rename it to play it, or move it away";
	if (use == FOLDER_NAMED_ONLY)
		return "a quiz or a page shows only the pictures that its keys name: name it in " INI_NAME
		       ", as with \"photo = \", or move it away";
	if (file->kind == ENTRY_LAYERED)
		return "an OpenRaster or Photoshop file is a scene only in the top folder, or a menu's: move it there; or, to show it flattened, to a folder whose name ends with .gallery";
	return "pictures over three folders deep are not played: move them up";
}

/* For a film, a recording or subtitles. */
static const char *playable_remedy(const struct entry *file, enum folder_use use)
{
	if (file->remedy)
		return file->remedy;
	if (file->kind == ENTRY_SUBTITLES)
		return "subtitles go beside their film or recording, one file for each of the exhibit's \"languages\", "
		       "as launch.srt and launch.fr.srt do for launch.mp4: rename them, or name them with \"subtitles = \" in " INI_NAME;
	if (file->kind == ENTRY_RECORDING)
		return "here, a recording plays only when a key names it: add \"sound = \" and its name to a section of " INI_NAME
		       "; or, to put it in the menu, move it to the top folder, with no _ before its name";
	if (use == FOLDER_TOO_DEEP)
		return "films over three folders deep are not played: move them up";
	return "here, a film plays only when a key names it: add \"film = \" and its name to an object's section of " INI_NAME
	       "; or move it to a gallery or the top folder, with no _ before its name";
}

/* If there is no real exhibit.ini, this is an error: visitors would get none of the curator's
 * words. */
static void note_misnamed_ini(struct unused_files *unused, struct entry *file, enum folder_use use)
{
	struct exhibit_loader *loader = unused->loader;

	if (loader->exhibit->has_ini || use == FOLDER_SET_ASIDE) {
		add_unused(
			unused, file,
			"only " INI_NAME
			" in the top folder is read: copy any newer words into that, and move this away");
		return;
	}
	loader->exhibit->harmless_count++;
	entry_report(file, SEVERITY_ERROR,
		     "this file is not read: save it as plain text, named " INI_NAME "%s",
		     file->parent->parent ? ", in the top folder" : "");
}

static void note_other_file(struct unused_files *unused, struct entry *file, enum folder_use use)
{
	const char *const *keys = (const char *const *)unused->loader->keys->pdata;

	if (seems_to_be_ini(file, keys, &unused->reads_left))
		note_misnamed_ini(unused, file, use);
	else
		add_unused(unused, file, remedy_for_file(file, &unused->reads_left));
}

static void note_bad_link(struct unused_files *unused, struct entry *link, enum folder_use use)
{
	static const char remedy[] =
		"this is a link to something outside the exhibit's folder, or no ordinary file: put a copy here instead";

	if (use == FOLDER_PLAYED)
		entry_report(link, SEVERITY_ERROR, "%s", remedy);
	else
		add_unused(unused, link, remedy);
}

/* A kiosk leaves these on a stick, whose top folder may be the exhibit's. */
static bool is_from_kiosk(const struct entry *file)
{
	return g_ascii_strcasecmp(file->file, "vitrine-key.txt") == 0 ||
	       g_ascii_strcasecmp(file->file, "vitrine-report.txt") == 0;
}

static void note_file(struct unused_files *unused, struct entry *file, enum folder_use use)
{
	if (file->accounted_for || is_from_kiosk(file))
		return;
	if (file->kind == ENTRY_BAD_LINK)
		note_bad_link(unused, file, use);
	else if (file->is_source && !file->referenced)
		add_unused(unused, file,
			   "what was exported from it lies beside it, and is shown in its place: "
			   "move it away, or rename it to play it too");
	else if (file->kind == ENTRY_OTHER)
		note_other_file(unused, file, use);
	else if (entry_is_playable(file) || file->kind == ENTRY_SUBTITLES)
		add_unused(unused, file, playable_remedy(file, use));
	else if ((use != FOLDER_PLAYED || !entry_is_art(file)) &&
		 !g_hash_table_contains(unused->drawn, file->path))
		add_unused(unused, file, picture_remedy(file, use));
}

static enum folder_use use_of(const struct entry *entry, enum folder_use around)
{
	if (entry_is_set_aside(entry))
		return FOLDER_SET_ASIDE;
	if (entry->plays_only_named)
		return FOLDER_NAMED_ONLY;
	return around == FOLDER_PLAYED && entry_is_too_deep(entry) ? FOLDER_TOO_DEEP : around;
}

static bool is_empty_folder(struct entry *entry)
{
	return entry->kind == ENTRY_FOLDER && !entry->is_link && !entry_children(entry)->len;
}

/* Symlinks are not followed: their targets are inside the exhibit too, and they may loop. */
static void walk(struct unused_files *unused, struct entry *folder, enum folder_use around)
{
	GPtrArray *children = entry_children(folder);

	for (guint i = 0; i < children->len; i++) {
		struct entry *entry = children->pdata[i];
		char *target = entry->is_link ? realpath(entry->path, NULL) : NULL;

		if (target)
			g_hash_table_add(unused->linked, target);
		if (entry->kind != ENTRY_FOLDER)
			note_file(unused, entry, use_of(entry, around));
		else if (is_empty_folder(entry) && !entry->accounted_for && !entry->is_menu)
			add_unused(
				unused, entry,
				"an empty folder shows nothing: put pictures in it, or remove it");
	}
	for (guint i = 0; i < children->len; i++) {
		struct entry *entry = children->pdata[i];

		if (entry->kind == ENTRY_FOLDER && !entry->is_link)
			walk(unused, entry, use_of(entry, around));
	}
}

static bool is_reached_by_link(const struct unused_files *unused, const struct entry *entry)
{
	while (entry && !g_hash_table_contains(unused->linked, entry->path))
		entry = entry->parent;
	return entry;
}

/* If there are too many to name, only the first in each folder is named. */
static char *list_names(struct entry **entries, guint count)
{
	GString *names = g_string_new(NULL);
	guint next = 0;

	for (int named = 0; next < count && named < MAX_NAMES; named++) {
		guint first = next++;

		while (count > MAX_NAMES && next < count &&
		       entries[next]->parent == entries[first]->parent)
			next++;
		g_string_append_printf(names, "%s%s", named ? ", " : "", entries[first]->shown);
		if (next > first + 1)
			g_string_append_printf(names, " and %u more beside it", next - first - 1);
	}
	if (next < count)
		g_string_append_printf(names, " and %u more elsewhere", count - next);
	return g_string_free(names, FALSE);
}

static void advise(void *remedy, void *alike, void *data)
{
	const struct unused_files *unused = data;
	struct entry **entries = (struct entry **)((GPtrArray *)alike)->pdata;
	guint count = 0;

	for (guint i = 0; i < ((GPtrArray *)alike)->len; i++)
		if (!is_reached_by_link(unused, entries[i]))
			entries[count++] = entries[i];
	for (guint i = 0, each = count > MAX_LINES ? count : 1; i < count; i += each) {
		g_autofree char *names = list_names(entries + i, each);

		findings_add(unused->loader->findings, SEVERITY_ADVICE,
			     (struct source_location){.file = entries[i]->relative},
			     "%s" LEFT_OUT "%s", names, (char *)remedy);
	}
}

void loader_list_unused_files(struct exhibit_loader *loader)
{
	g_autoptr(GHashTable) by_remedy =
		g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
	g_autoptr(GHashTable) linked = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
	g_autoptr(GHashTable) drawn = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	struct unused_files unused = {.loader = loader,
				      .by_remedy = by_remedy,
				      .linked = linked,
				      .drawn = drawn,
				      .reads_left = MAX_READS};

	drawings_add_links(drawn, loader->root);
	walk(&unused, loader->root, FOLDER_PLAYED);
	g_hash_table_foreach(by_remedy, advise, &unused);
}
