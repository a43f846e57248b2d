#include "soak/parsers.h"

#include "cli/machine.h"
#include "exhibit/archive.h"
#include "input/replayer.h"
#include "kiosk/usage/usage.h"
#include "media/animation.h"
#include "media/cache.h"
#include "media/formats/jpeg_preview.h"
#include "media/iptc.h"
#include "media/subtitles.h"
#include "media/text_fonts.h"
#include "preview/orders.h"
#include "sheet/import.h"
#include "sheet/number_format.h"
#include "sheet/xlsx_reader.h"
#include "studio/access/origin.h"
#include "studio/http/json.h"
#include "studio/http/syntax.h"
#include "studio/intake/zip_stream.h"
#include "update/key.h"

#include <assert.h>

static void save(const char *path, const char *bytes, size_t length)
{
	FILE *file = fopen(path, "we");

	assert(file && fwrite(bytes, 1, length, file) == length);
	fclose(file);
}

static void assert_lines(const char *const *lines, int count)
{
	for (int i = 0; i < count; i++)
		assert(*lines[i] && !strchr(lines[i], '\n') && g_utf8_validate(lines[i], -1, NULL));
}

static struct exhibit *open_exhibit(const char *folder)
{
	struct exhibit *exhibit = exhibit_open(folder, kiosk_schema(), &(struct error){0});

	assert(exhibit && (exhibit->activity_count || exhibit->problem_count));
	assert_lines(exhibit->problems, exhibit->problem_count);
	assert_lines(exhibit->advice, exhibit->advice_count);
	return exhibit;
}

static void parse_exhibit(const char *bytes, size_t length)
{
	save("exhibit/" INI_NAME, bytes, length);

	struct exhibit *exhibit = open_exhibit("exhibit");

	for (int i = 0; i < exhibit->activity_count; i++)
		for (int j = 0; j < exhibit->language_count; j++)
			assert(g_utf8_validate(settings_text(exhibit->activities[i].settings,
							     "title", exhibit->languages[j]),
					       -1, NULL));
	exhibit_close(exhibit);
}

static void parse_machine(const char *bytes, size_t length)
{
	struct machine machine;

	save("kiosk.ini", bytes, length);
	machine_init(&machine, &(struct options){.settings = "kiosk.ini"});
	assert_lines((const char *const *)machine.problems->pdata, (int)machine.problems->len);
	assert(machine.volume >= 0 && machine.volume <= 100 && isfinite(machine.live.diagonal));
	for (int day = 0; day < 7; day++)
		assert(machine.hours.days[day].opens < 24 * 60 &&
		       machine.hours.days[day].closes <= 24 * 60);
	machine_finish(&machine);
}

static void follow_contact(GHashTable *down, const struct contact *contact)
{
	void *id = GINT_TO_POINTER(contact->id);

	if (contact->phase == CONTACT_DOWN)
		assert(g_hash_table_add(down, id) && g_hash_table_size(down) <= MAX_CONTACTS);
	else if (contact->phase == CONTACT_MOVE)
		assert(g_hash_table_contains(down, id));
	else
		assert(g_hash_table_remove(down, id));
}

static void parse_steps(const char *bytes, size_t length)
{
	FILE *file = fmemopen((void *)bytes, length, "r");
	struct screen screen = screen_from_panel((struct size){800, 480}, length % 4, 7);
	struct replayer *replayer = replayer_create(file, "input", &screen);
	g_autoptr(GHashTable) down = g_hash_table_new(NULL, NULL);
	struct error error;

	for (struct step step; replayer_next(replayer, &step);) {
		assert(step.kind != STEP_WAIT || step.span >= 0);
		if (step.kind == STEP_CONTACT)
			follow_contact(down, &step.contact);
	}
	assert(replayer_succeeded(replayer, &error) || g_str_has_prefix(error.message, "input"));
	replayer_destroy(replayer);
	fclose(file);
}

/* Stands in for stack.xml, since a zip's checksums would turn nearly every input away. */
static GBytes *stack;

/* Likewise for one part of a workbook. */
static GBytes *sheet_part;
static const char *sheet_part_name;

__typeof__(archive_read) __real_archive_read, __wrap_archive_read;

GBytes *__wrap_archive_read(struct archive *archive, const char *member, size_t limit,
			    struct error *error)
{
	if (stack && strcmp(member, "stack.xml") == 0)
		return g_bytes_ref(stack);
	if (sheet_part && strcmp(member, sheet_part_name) == 0)
		return g_bytes_ref(sheet_part);
	return __real_archive_read(archive, member, limit, error);
}

static void load_pieces(const struct activity *activity)
{
	for (int i = 0; i < MIN(activity->piece_count, 6); i++) {
		struct picture picture;

		if (asset_load(activity->pieces[i].frames, &(struct picture_request){{6, 4}, true},
			       &picture, &(struct error){0}))
			bitmap_finish(&picture.bitmap);
	}
}

static void parse_stack(const char *bytes, size_t length)
{
	stack = g_bytes_new(bytes, length);

	struct exhibit *exhibit = open_exhibit("openraster");

	if (exhibit->activity_count)
		load_pieces(exhibit->activities);
	exhibit_close(exhibit);
	g_clear_pointer(&stack, g_bytes_unref);
}

static parser parse_picture;

/* As a scene, and as its flattened picture. */
static void parse_photoshop(const char *bytes, size_t length)
{
	enum { QUICK_PIXELS = 1 << 16 };

	save("photoshop/reef.psd", bytes, length);

	struct exhibit *exhibit = open_exhibit("photoshop");

	if (exhibit->activity_count &&
	    rect_area(rect_of(exhibit->activities->canvas)) <= QUICK_PIXELS)
		load_pieces(exhibit->activities);
	exhibit_close(exhibit);
	if (length >= 4 && !memcmp(bytes, "8BPS", 4))
		parse_picture(bytes, length);
}

/* Each line gets a right checksum, so that what lies behind that check is reached too. */
static void save_sealed(const char *path, const char *bytes, size_t length)
{
	g_autoptr(GString) text = g_string_new(NULL);

	for (size_t start = 0, end = 0; end <= length; end++) {
		if (end < length && bytes[end] != '\n')
			continue;

		g_autofree char *sum = g_compute_checksum_for_data(
			G_CHECKSUM_MD5, (const guchar *)bytes + start, end - start);

		g_string_append_len(text, bytes + start, (gssize)(end - start));
		g_string_append_printf(text, " #%.8s\n", sum);
		start = end + 1;
	}
	save(path, text->str, text->len);
}

static int64_t total_of(const struct usage *usage)
{
	int count;
	g_autofree struct usage_row *rows = usage_rows(usage, &count);
	int64_t total = 0;

	for (int i = 0; i < count; i++)
		total += rows[i].count;
	return total;
}

static void parse_usage(const char *bytes, size_t length)
{
	struct usage *first = usage_create();
	struct usage *again = usage_create();
	struct error error;
	int skipped;

	save_sealed("usage", bytes, length);
	assert(usage_read(first, "usage", &skipped, &error));
	save("usage", "", 0);
	assert(usage_append(first, "usage", &error));
	assert(usage_read(again, "usage", &skipped, &error));
	assert(!skipped && total_of(again) == total_of(first));
	usage_destroy(first);
	usage_destroy(again);
}

static void parse_cache(const char *bytes, size_t length)
{
	struct picture picture;

	cache_use(".", CACHE_MAX_BYTES);
	save("entry.picture", bytes, length);
	if (cache_fetch(&(struct cache_key){"entry"}, &picture))
		assert(4 * rect_area(rect_of(picture.bitmap.size)) < (int64_t)length);
	bitmap_finish(&picture.bitmap);
}

static struct fonts *fonts;

static void destroy_fonts(void)
{
	fonts_destroy(fonts);
}

static void parse_markup(const char *bytes, size_t length)
{
	g_autofree char *words = g_utf8_make_valid(bytes, (gssize)length);
	g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
	g_autofree char *plain = emphasis_parse(words, attributes);

	assert(g_utf8_validate(plain, -1, NULL) && (strlen(words) - strlen(plain)) % 2 == 0);
	if (!fonts) {
		fonts = fonts_create(NULL);
		atexit(destroy_fonts);
	}

	struct font_spec lettering = {length % 2 ? "ar" : "en", length % 3 == 0, 7};
	struct passage passage = passage_create(fonts, words, &lettering, 1 + (int)length % 97);
	struct bitmap page = bitmap_create((struct size){96, 48});

	passage_draw(&passage, 0, &page, rect_of(page.size), ALIGN_START, 0xffffffff);
	bitmap_finish(&page);
	passage_finish(&passage);
}

static void parse_picture(const char *bytes, size_t length)
{
	enum { QUICK_PIXELS = 1 << 18 };
	struct picture_source source = {.bytes = bytes, .length = length};
	struct picture_request request = {{1 + (int)length % 23, 1 + (int)length % 7}, length % 2};
	struct picture_info info;
	struct picture picture;
	struct error error;
	g_autoptr(GArray) durations = animation_durations(&source, &error);

	source.frame = durations ? (int)durations->len : 0;
	if (!picture_probe(&source, &info, &error) ||
	    rect_area(rect_of(info.size)) > QUICK_PIXELS ||
	    !picture_load(&source, &request, &picture, &error))
		return;
	assert(!picture.bitmap.pixels ||
	       rect_encloses(rect_of(request.size), rect_at(picture.offset, picture.bitmap.size)));
	bitmap_finish(&picture.bitmap);
}

/* The first byte gives the length of the index, which follows it. */
static void parse_preview(const char *bytes, size_t length)
{
	size_t index_length = length ? MIN((uint8_t)*bytes, length - 1) : 0;
	struct reader reader;

	if (!index_length)
		return;
	assert(reader_open(&reader, &(struct picture_source){.bytes = bytes, .length = length},
			   &(struct error){0}));

	g_autofree uint8_t *index = g_memdup2(bytes + 1, index_length);
	g_autoptr(GBytes) preview =
		jpeg_preview_read(&reader, 1 + (int64_t)index_length, index, index_length);
	size_t size = preview ? g_bytes_get_size(preview) : 0;

	assert(!size || memmem(bytes, length, g_bytes_get_data(preview, NULL), size));
	reader_close(&reader);
}

static void parse_iptc(const char *bytes, size_t length)
{
	struct reader reader;

	assert(reader_open(&reader, &(struct picture_source){.bytes = bytes, .length = length},
			   &(struct error){0}));

	g_autoptr(GBytes) block = iptc_find(&reader);
	g_autofree char *text = iptc_text(block, IPTC_CAPTION);

	assert(!text || g_utf8_validate(text, -1, NULL));
	reader_close(&reader);
}

static void parse_key(const char *bytes, size_t length)
{
	struct kiosk_key key;

	save("key", bytes, length);
	if (!key_read("key", &key))
		return;
	assert(strlen(key.text) == sizeof key.text - 1 && key_is_among(&key, bytes, length));
	key.text[strlen(KEY_PREFIX) + length % KEY_DIGITS] = 'g';
	assert(!key_is_among(&key, bytes, length));
}

static void parse_subtitles(const char *bytes, size_t length)
{
	struct subtitles *subtitles = subtitles_parse(bytes, length, &(struct error){0});
	moment end = 0;

	for (int i = 0; subtitles && i < subtitles->shown_count; i++) {
		const struct cue *cue = &subtitles->shown[i];

		assert(cue->start >= end && cue->end > cue->start);
		assert(*cue->words && g_utf8_validate(cue->words, -1, NULL));
		assert(subtitles_at(subtitles, cue->start, &end) == cue->words && end == cue->end);
	}
	subtitles_destroy(subtitles);
}

/* An input that starts with an odd byte is a table, and any other a sheet of texts. */
static void parse_sheet(const char *bytes, size_t length)
{
	struct import_request request = {"sheet", length && *bytes % 2 ? "quiz" : NULL, true};
	g_autoptr(GPtrArray) languages = g_ptr_array_new_with_free_func(g_free);
	struct findings findings;

	save("sheet", bytes + !!length, length - !!length);
	save("sheets/" INI_NAME, "[quiz]\ntype = quiz\n", strlen("[quiz]\ntype = quiz\n"));
	findings_init(&findings, MAX_READING_FINDINGS);

	struct inventory *opened = inventory_open("sheets", kiosk_schema(), &(struct error){0});

	assert(opened);
	sheet_import(opened, &request, &(struct import_outcome){.languages = languages}, &findings);
	assert_lines(findings_messages(&findings, SEVERITY_ERROR), findings.counts[SEVERITY_ERROR]);
	findings_finish(&findings);
	inventory_close(opened);
}

/* The first byte chooses the part that the rest stands in for. */
static void parse_workbook(const char *bytes, size_t length)
{
	static const char *const parts[] = {"xl/worksheets/sheet1.xml", "xl/styles.xml",
					    "xl/workbook.xml", "xl/_rels/workbook.xml.rels"};

	if (!length)
		return;
	sheet_part_name = parts[(uint8_t)*bytes % G_N_ELEMENTS(parts)];
	sheet_part = g_bytes_new(bytes + 1, length - 1);

	g_autoptr(workbook) book = xlsx_read("book.xlsx", &(struct error){0});

	for (guint i = 0; book && i < book->worksheets->len; i++)
		for (struct sheet_row row = {0};
		     worksheet_next_row(book->worksheets->pdata[i], &row);)
			for (int j = 0; j < row.count; j++)
				assert(g_utf8_validate(row.cells[j].text, -1, NULL));
	g_clear_pointer(&sheet_part, g_bytes_unref);
}

static void parse_number_format(const char *bytes, size_t length)
{
	static const double numbers[] = {0, -0.5, 31850.75, -700000, 2957003, 9.99e14, 1e300};
	g_autofree char *code = g_utf8_make_valid(bytes, (gssize)length);

	for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
		g_autofree char *shown = number_format(numbers[i], code, length % 2);

		assert(g_utf8_validate(shown, -1, NULL));
	}
}

/* A line each for the target, the Host, the Origin and the Range. */
static void parse_request(const char *bytes, size_t length)
{
	g_autofree char *head = g_strndup(bytes, length);
	g_autofree char *text = g_strconcat(head, "\n\n\n", NULL);
	g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
	g_auto(GStrv) names = g_strsplit("hall.local hall", " ", -1);
	struct provenance from = {.scheme = "https", .host = lines[1], .origin = lines[2]};
	struct http_target target;
	struct http_range range;
	int64_t size = (int64_t)length % 100;

	if (http_target_parse(&target, lines[0]))
		assert(*target.path == '/' && g_utf8_validate(target.path, -1, NULL));
	http_target_finish(&target);
	assert(!host_is_ours(lines[1], names) || !strpbrk(lines[1], "/@\\ %"));
	assert(!host_is_ours(lines[1], NULL) || strchr("1lL[", *lines[1]));
	assert(!provenance_is_ours(&from) || strlen(lines[2]) == strlen(lines[1]) + 8);
	if (http_range_parse(&range, lines[3], size) && range.length)
		assert(range.start >= 0 && range.length > 0 && range.start + range.length <= size);
}

static void parse_json(const char *bytes, size_t length)
{
	g_autoptr(json_object) value = json_parse_object(bytes, length);
	g_autofree char *text = value ? json_to_text(value) : NULL;
	const char *password = json_string_at(value, "password");

	assert(!text || (*text == '{' && g_utf8_validate(text, -1, NULL)));
	assert(!password || g_utf8_validate(password, -1, NULL));
	assert(isfinite(json_number_at(value, "x", 0)));
}

static void parse_order(const char *bytes, size_t length)
{
	g_autofree char *line = g_strndup(bytes, length);
	struct order order;

	if (order_parse(&order, line, &(struct error){0})) {
		assert(order.at.x >= 0 && order.at.y >= 0 && order.number >= 0);
		assert(order.verb != VERB_SHOW || g_utf8_validate(order.text, -1, NULL));
		assert(order.verb != VERB_SCREEN || size_shorter(order.size) >= SCREEN_MIN_SIDE);
	}
	order_finish(&order);
}

/* Whatever is listed lies inside the folder, and can be zipped again. */
static void parse_zip(const char *bytes, size_t length)
{
	g_file_set_contents_full("upload.zip", bytes, (gssize)length, G_FILE_SET_CONTENTS_NONE,
				 0644, NULL);

	struct error error;
	struct source *zip = source_open(&zipped_source, "upload.zip", &error);
	struct tree tree = {0};

	if (zip && tree_init_within(&tree, zip, "", "upload", NULL, &error)) {
		struct zip_stream *stream = zip_stream_create(&tree, "top");
		char piece[1000];

		for (guint i = 0; i < tree.entries->len; i++) {
			const char *path = tree_entry(&tree, i)->path;

			assert(*path && *path != '/' && !g_str_has_prefix(path, "../"));
			assert(!strstr(path, "/../") && !strchr(path, '\\'));
		}
		for (int i = 0; i < 200 && zip_stream_read(stream, piece, sizeof piece) >= 0; i++)
			continue;
		zip_stream_destroy(stream);
	}
	tree_finish(&tree);
	source_unref(zip);
}

parser *parser_named(const char *name)
{
	static const struct {
		const char *name;
		parser *parse;
	} parsers[] = {
		{"exhibit", parse_exhibit}, {"machine", parse_machine},
		{"script", parse_steps},    {"evemu", parse_steps},
		{"stack", parse_stack},     {"photoshop", parse_photoshop},
		{"usage", parse_usage},     {"cache", parse_cache},
		{"markup", parse_markup},   {"picture", parse_picture},
		{"key", parse_key},         {"subtitles", parse_subtitles},
		{"preview", parse_preview}, {"iptc", parse_iptc},
		{"sheet", parse_sheet},     {"workbook", parse_workbook},
		{"request", parse_request}, {"json", parse_json},
		{"order", parse_order},     {"number", parse_number_format},
		{"zip", parse_zip},
	};

	for (size_t i = 0; i < G_N_ELEMENTS(parsers); i++)
		if (g_strcmp0(name, parsers[i].name) == 0)
			return parsers[i].parse;
	fputs("name a parser from tests/soak/parsers.c in PARSER\n", stderr);
	exit(EXIT_FAILURE);
}
