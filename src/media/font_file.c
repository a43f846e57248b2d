#include "media/font_file.h"

#include "base/memory.h"
#include "media/text.h"

#include <ft2build.h>
#include <glib.h>
#include <hb.h>
#include <stdlib.h>
#include <string.h>

#include FT_FREETYPE_H

#define COPY_AGAIN "copy or download it again"

enum {
	SAMPLED_LETTERS = 128,
	SECTOR = 512,
	LARGE_TABLE = 1 << 20, /* of one that is larger, only a few sectors are read */
	SAMPLED_SECTORS = 16,
};

struct font_file {
	hb_blob_t *blob;
	hb_font_t *shaper;
	FT_Library library;
	FT_Face face;
};

struct bytes {
	const uint8_t *at;
	size_t length;
};

/* Past the end there are zeros, as in a table's padding. */
static uint32_t word_at(struct bytes bytes, uint64_t offset)
{
	uint32_t word = 0;

	for (uint64_t i = offset; i < offset + 4; i++)
		word = word << 8 | (i < bytes.length ? bytes.at[i] : 0);
	return word;
}

static uint32_t checksum_of(struct bytes table)
{
	uint32_t sum = 0;

	for (size_t i = 0; i < table.length; i += 4)
		sum += word_at(table, i);
	return sum;
}

static bool is_zero(const uint8_t *at, size_t length)
{
	return !at[0] && !memcmp(at, at + 1, length - 1);
}

/* A failed copy or an unfinished download leaves sectors of zeros. */
static bool has_zeroed_sector(struct bytes table)
{
	size_t sector = MIN(table.length, SECTOR);
	size_t step = table.length > LARGE_TABLE ? table.length / SAMPLED_SECTORS : SECTOR / 2;

	for (size_t at = 0; at + sector < table.length; at += step)
		if (is_zero(table.at + at, sector))
			return true;
	return sector && is_zero(table.at + table.length - sector, sector);
}

/* Some valid fonts have wrong checksums, so a mismatch counts only with another sign of damage. */
static bool is_corrupt(struct bytes table, uint32_t tag, uint32_t checksum, bool has_blanks)
{
	bool holds_outlines =
		tag == HB_TAG('g', 'l', 'y', 'f') || tag == HB_TAG('C', 'F', 'F', ' ');

	return checksum && ((has_blanks && holds_outlines) || has_zeroed_sector(table)) &&
	       checksum_of(table) != checksum;
}

static bool check_tables(struct bytes file, uint64_t directory, bool has_blanks,
			 struct error *error)
{
	enum { HEADER = 12, RECORD = 16 };
	uint64_t end = directory + HEADER + (uint64_t)RECORD * (word_at(file, directory + 4) >> 16);

	if (end > file.length)
		return error_set(error, "the font is cut short: " COPY_AGAIN);
	for (uint64_t at = directory + HEADER; at < end; at += RECORD) {
		uint64_t offset = word_at(file, at + 8), length = word_at(file, at + 12);

		if (length && offset + length > file.length)
			return error_set(error, "the font is cut short: " COPY_AGAIN);
		if (length &&
		    is_corrupt((struct bytes){.at = file.at + offset, .length = (size_t)length},
			       word_at(file, at), word_at(file, at + 4), has_blanks))
			return error_set(error, "the font is damaged: " COPY_AGAIN);
	}
	return true;
}

/* FreeType silently ignores a truncated table, and then draws nothing. */
static bool check_file(hb_blob_t *blob, bool has_blanks, struct error *error)
{
	enum { MAX_FACES = 64 };
	struct bytes file = {.at = (const uint8_t *)hb_blob_get_data(blob, NULL),
			     .length = hb_blob_get_length(blob)};
	uint32_t kind = word_at(file, 0);

	if (kind == HB_TAG('w', 'O', 'F', 'F') || kind == HB_TAG('w', 'O', 'F', '2'))
		return error_set(error, "this is a font for web pages: name its .ttf or .otf file");
	if (kind == 0x10000 || kind == HB_TAG('O', 'T', 'T', 'O') ||
	    kind == HB_TAG('t', 'r', 'u', 'e'))
		return check_tables(file, 0, has_blanks, error);
	if (kind != HB_TAG('t', 't', 'c', 'f'))
		return true;
	for (uint32_t i = 0; i < MIN(word_at(file, 8), MAX_FACES); i++)
		if (!check_tables(file, word_at(file, 12 + 4 * i), has_blanks && !i, error))
			return false;
	return true;
}

static bool has_outline(const struct font_file *font, hb_codepoint_t glyph)
{
	return !FT_Load_Glyph(font->face, glyph, FT_LOAD_NO_SCALE) &&
	       font->face->glyph->format == FT_GLYPH_FORMAT_OUTLINE &&
	       font->face->glyph->metrics.width > 0;
}

/* In a joined script, a letter's own glyph may be an empty placeholder for the parts that replace
 * it. */
static bool has_outline_once_shaped(const struct font_file *font, uint32_t letter)
{
	hb_buffer_t *buffer = hb_buffer_create();
	unsigned count = 0;
	bool drawn = false;

	hb_buffer_add_utf32(buffer, &letter, 1, 0, 1);
	hb_buffer_guess_segment_properties(buffer);
	hb_shape(font->shaper, buffer, NULL, 0);

	const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, &count);

	for (unsigned i = 0; i < count; i++)
		drawn |= has_outline(font, glyphs[i].codepoint);
	hb_buffer_destroy(buffer);
	return drawn;
}

/* The exceptions are the Hangul fillers, the blank Braille pattern and U+FFFC. */
static bool needs_ink(uint32_t letter)
{
	return (g_unichar_isalnum(letter) || g_unichar_ispunct(letter)) && letter != 0x115f &&
	       letter != 0x1160 && letter != 0x3164 && letter != 0xffa0 && letter != 0x2800 &&
	       letter != 0xfffc;
}

bool font_file_leaves_blank(struct font_file *font, uint32_t letter)
{
	hb_codepoint_t glyph;

	return needs_ink(letter) && hb_font_get_nominal_glyph(font->shaper, letter, &glyph) &&
	       !has_outline(font, glyph) && !has_outline_once_shaped(font, letter);
}

struct glyph_counts {
	int letters, blank, without_width;
};

/* Samples the first characters only: their glyphs are adjacent, so little of the file is read. */
static struct glyph_counts sample_letters(struct font_file *font)
{
	hb_set_t *letters = hb_set_create();
	struct glyph_counts sample = {0};

	hb_face_collect_unicodes(hb_font_get_face(font->shaper), letters);
	for (hb_codepoint_t code = HB_SET_VALUE_INVALID, glyph;
	     sample.letters < SAMPLED_LETTERS && hb_set_next(letters, &code);) {
		/* Symbol fonts map their characters at U+F000 to U+F0FF. */
		hb_codepoint_t letter = code >> 8 == 0xf0 ? code & 0xff : code;

		if (!needs_ink(letter) || !hb_font_get_nominal_glyph(font->shaper, letter, &glyph))
			continue;
		sample.letters++;
		sample.blank += font_file_leaves_blank(font, letter);
		sample.without_width += !hb_font_get_glyph_h_advance(font->shaper, glyph);
	}
	hb_set_destroy(letters);
	return sample;
}

static bool check_letters(struct font_file *font, struct error *error)
{
	struct glyph_counts sample = sample_letters(font);

	if (sample.blank && !check_file(font->blob, true, error))
		return false;
	if (FT_IS_SCALABLE(font->face) &&
	    2 * MAX(sample.blank, sample.without_width) < sample.letters)
		return true;
	if (FT_HAS_COLOR(font->face) || FT_HAS_FIXED_SIZES(font->face))
		return error_set(error,
				 "this font's letters are pictures, in colour or of fixed sizes: "
				 "name a font with plain outlines");
	return error_set(error, "this font has no letters that can be drawn: " COPY_AGAIN
				", or name another");
}

static bool open_face(struct font_file *font, struct error *error)
{
	const FT_Byte *bytes = (const FT_Byte *)hb_blob_get_data(font->blob, NULL);

	if (!hb_face_count(font->blob) || FT_Init_FreeType(&font->library) ||
	    FT_New_Memory_Face(font->library, bytes, (FT_Long)hb_blob_get_length(font->blob), 0,
			       &font->face))
		return error_set(error,
				 "this cannot be read as a font: name a whole .ttf or .otf file");

	hb_face_t *face = hb_face_create(font->blob, 0);

	font->shaper = hb_font_create(face);
	hb_face_destroy(face);
	return true;
}

struct font_file *font_file_open(const char *path, struct error *error)
{
	struct font_file *font = memory_create(1, sizeof *font);

	font->blob = hb_blob_create_from_file(path);
	if (check_file(font->blob, false, error) && open_face(font, error) &&
	    check_letters(font, error))
		return font;
	font_file_close(font);
	return NULL;
}

void font_file_close(struct font_file *font)
{
	if (!font)
		return;
	FT_Done_FreeType(font->library);
	hb_font_destroy(font->shaper);
	hb_blob_destroy(font->blob);
	free(font);
}

bool font_probe(const char *path, struct error *error)
{
	struct font_file *font = font_file_open(path, error);
	bool usable = font;

	font_file_close(font);
	return usable;
}

char **font_styles(const char *path)
{
	static const char regular[] = "-Regular.";
	static const char *const styles[] = {"Bold", "Italic", "BoldItalic"};
	const char *style = g_strrstr(path, regular);
	char **found = g_new0(char *, COUNT_OF(styles) + 1);
	int count = 0;

	for (int i = 0; style && !strchr(style, '/') && i < COUNT_OF(styles); i++) {
		g_autofree char *sibling = g_strdup_printf("%.*s-%s.%s", (int)(style - path), path,
							   styles[i], style + strlen(regular));

		if (g_file_test(sibling, G_FILE_TEST_IS_REGULAR) &&
		    !g_file_test(sibling, G_FILE_TEST_IS_SYMLINK))
			found[count++] = g_steal_pointer(&sibling);
	}
	return found;
}
