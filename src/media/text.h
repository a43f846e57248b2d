/* Words in any script: shaped, wrapped and drawn. `*Stars*` give italics, or bold in a script that
 * has none, and all else is plain text. Threads may share a `struct fonts`, and one that asks for
 * what is already shaped or drawn does not wait while another shapes. */
#pragma once

#include "base/error.h"
#include "raster/bitmap.h"

/* Holds what has been shaped and drawn, so make it once. `font_file` is the exhibit's own font, or
 * NULL. It is used for every letter that it has, and the installed fonts for the rest. */
struct fonts *fonts_create(const char *font_file);

/* The same with several. A language's own font comes before the one for all. */
struct font_choice {
	const char *language; /* NULL for all */
	const char *file;
};

struct fonts *fonts_create_with(const struct font_choice *choices, int count);
void fonts_destroy(struct fonts *fonts); /* accepts NULL */

/* Whether a file can serve as `font_file`. The caller adds its name to the message. */
bool font_probe(const char *path, struct error *error);

/* The bold and italic files that Name-Regular.ttf brings: those that lie beside it, but no link,
 * which could lead out of the exhibit. Release with g_strfreev. */
char **font_styles(const char *path);

/* The Debian package most likely to have a character, or NULL if none can. */
const char *font_package_for(uint32_t letter);

bool language_is_right_to_left(const char *language);

enum align { ALIGN_START, ALIGN_CENTRE, ALIGN_END }; /* start is the right, in Arabic */

struct font_spec {
	const char *language;
	bool bold;
	double capital; /* the height of a capital letter, in pixels */
};

/* Wrapped text. No ink lies outside its lines. */
struct passage {
	int width;     /* more than was asked for only if one letter is */
	double length; /* of all its lines, end to end */
	int line_height, line_count;
	bool broke_word;  /* a word was longer than a line */
	uint32_t missing; /* a character that no font has, or 0 */
	double scale;
	struct typeset *typeset;
};

/* The words as they are shown, without the stars that mean italics. Release with g_free. */
char *text_plain(const char *words);

/* Empty words give no lines. Recent results are remembered, so asking again is cheap. */
struct passage passage_create(struct fonts *fonts, const char *words, const struct font_spec *style,
			      int width);
void passage_finish(struct passage *passage); /* before its fonts; accepts a zeroed one */

static inline struct size passage_size(const struct passage *passage)
{
	return (struct size){passage->width, passage->line_count * passage->line_height};
}

/* Draws the lines from `first` on, as many as `area` holds. They are aligned within its width,
 * and start on the side that their own script does. */
void passage_draw(const struct passage *passage, int first, struct bitmap *bitmap, struct rect area,
		  enum align align, uint32_t colour);
