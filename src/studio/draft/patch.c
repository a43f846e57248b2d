#include "studio/draft/patch.h"

#include "exhibit/ini.h"

#include <string.h>
#include <zlib.h>

struct hunk_side {
	guint64 offset;
	const char *heading, *lines;
};

struct hunk {
	struct hunk_side sides[2];
	const char *above, *below;
};

static guint64 checksum(const char *text)
{
	size_t length = strlen(text);

	return (guint64)length << 32 | crc32_z(0, (const Bytef *)text, length);
}

static bool is_heading(const char *line)
{
	return line[strspn(line, " \t")] == '[';
}

static bool is_line_start(const char *text, const char *at)
{
	return at == text || at[-1] == '\n' || (at[-1] == '\r' && *at != '\n');
}

/* The start of the line that ends at `at`, or `text` if there is none. */
static const char *line_above(const char *text, const char *at)
{
	if (at > text)
		at--;
	while (!is_line_start(text, at))
		at--;
	return at;
}

/* One of the two texts, while they are compared. */
struct compared_text {
	const char *text;
	const char *at, *end;           /* what is still to be compared */
	const char *heading, *searched; /* the last heading above `searched`, or NULL */
	GHashTable *lines;              /* where each line is; NULL for one that comes twice */
};

static guint hash_line(const void *line)
{
	return (guint)crc32_z(0, line, ini_line_length(line));
}

static gboolean lines_equal(const void *first, const void *second)
{
	size_t length = ini_line_length(first);

	return length == ini_line_length(second) && memcmp(first, second, length) == 0;
}

static void index_lines(struct compared_text *side)
{
	side->lines = g_hash_table_new(hash_line, lines_equal);
	for (const char *line = side->at; line < side->end; line += ini_line_length(line))
		g_hash_table_insert(side->lines, (char *)line,
				    g_hash_table_contains(side->lines, line) ? NULL : (char *)line);
}

/* Moves `ends` back over the lines that the two have in common. */
static void trim_ends(const struct compared_text sides[2], const char *ends[2])
{
	while (ends[0] > sides[0].at && ends[1] > sides[1].at) {
		const char *lines[] = {line_above(sides[0].text, ends[0]),
				       line_above(sides[1].text, ends[1])};

		if (!lines_equal(lines[0], lines[1]))
			break;
		memcpy(ends, lines, sizeof lines);
	}
}

/* The nearest line that each text has just once, or else their ends. */
static void find_anchor(const struct compared_text sides[2], const char *anchor[2])
{
	ptrdiff_t least = PTRDIFF_MAX;

	anchor[0] = sides[0].end;
	anchor[1] = sides[1].end;
	for (const char *line = sides[0].at; line < sides[0].end && line - sides[0].at < least;
	     line += ini_line_length(line)) {
		const char *twin = g_hash_table_lookup(sides[1].lines, line);

		if (!twin || twin < sides[1].at || !g_hash_table_lookup(sides[0].lines, line) ||
		    (line - sides[0].at) + (twin - sides[1].at) >= least)
			continue;
		least = (line - sides[0].at) + (twin - sides[1].at);
		anchor[0] = line;
		anchor[1] = twin;
	}
}

static GVariant *pack_text(const char *start, size_t length)
{
	g_autofree char *text = g_strndup(start, length);

	return g_variant_new_bytestring(text);
}

static GVariant *pack_side(struct compared_text *side, const char *end)
{
	for (const char *line = side->at; line > side->searched;) {
		line = line_above(side->text, line);
		if (is_heading(line)) {
			side->heading = line;
			break;
		}
	}
	side->searched = side->at;

	const char *heading = side->heading ? side->heading : "";

	return g_variant_new("(t@ay@ay)", (guint64)(side->at - side->text),
			     pack_text(heading, ini_line_length(heading)),
			     pack_text(side->at, (size_t)(end - side->at)));
}

static void add_hunk(GVariantBuilder *hunks, struct compared_text sides[2])
{
	const char *above = line_above(sides[0].text, sides[0].at);
	const char *ends[2];

	find_anchor(sides, ends);
	trim_ends(sides, ends);
	g_variant_builder_add(hunks, "(@(tayay)@(tayay)@ay@ay)", pack_side(&sides[0], ends[0]),
			      pack_side(&sides[1], ends[1]),
			      pack_text(above, (size_t)(sides[0].at - above)),
			      pack_text(ends[0], ini_line_length(ends[0])));
	sides[0].at = ends[0];
	sides[1].at = ends[1];
}

/* Returns whether any lines are left. */
static bool skip_equal_lines(struct compared_text sides[2])
{
	while (sides[0].at < sides[0].end && sides[1].at < sides[1].end &&
	       lines_equal(sides[0].at, sides[1].at)) {
		size_t length = ini_line_length(sides[0].at);

		sides[0].at += length;
		sides[1].at += length;
	}
	return sides[0].at < sides[0].end || sides[1].at < sides[1].end;
}

GVariant *patch_create(const char *before, const char *after)
{
	const char *ends[] = {before + strlen(before), after + strlen(after)};
	struct compared_text sides[] = {
		{.text = before, .at = before, .end = ends[0], .searched = before},
		{.text = after, .at = after, .end = ends[1], .searched = after}};
	GVariantBuilder hunks = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a((tayay)(tayay)ayay)"));

	skip_equal_lines(sides);
	trim_ends(sides, ends);
	for (int i = 0; i < 2; i++) {
		sides[i].end = ends[i];
		index_lines(&sides[i]);
	}
	while (skip_equal_lines(sides))
		add_hunk(&hunks, sides);
	for (int i = 0; i < 2; i++)
		g_hash_table_unref(sides[i].lines);
	return g_variant_ref_sink(g_variant_new(PATCH, checksum(before), checksum(after), &hunks));
}

bool patch_fits(GVariant *patch, const char *text, enum change_side side)
{
	guint64 expected;

	g_variant_get_child(patch, side, "t", &expected);
	return checksum(text) == expected;
}

/* Just after that line; NULL if it is not there. */
static const char *find_section(const char *text, const char *heading)
{
	const char *found = text;

	while ((found = strstr(found, heading)) && !is_line_start(text, found))
		found++;
	return found ? found + strlen(heading) : NULL;
}

static bool has_heading(const char *lines)
{
	while (*lines && !is_heading(lines))
		lines += ini_line_length(lines);
	return *lines;
}

/* How well a hunk's surroundings agree, or -1 if it cannot be there. Keys that have since been put
 * beneath a heading must not pass to another, nor more of a value to another key. */
static int score_place(const char *text, const char *at, const struct hunk *hunk,
		       enum change_side from)
{
	const char *lines = hunk->sides[from].lines;

	if (strncmp(at, lines, strlen(lines)) != 0)
		return -1;

	const char *rest = at + strlen(lines);
	const char *next = rest + strspn(rest, "\r\n");
	bool fits_above =
		at == text ? !*hunk->above : lines_equal(line_above(text, at), hunk->above);
	bool fits_below = lines_equal(rest, hunk->below);
	bool moves_bounds =
		has_heading(lines) != has_heading(hunk->sides[side_opposite(from)].lines);

	if (!is_line_start(text, at) || (*rest && !is_line_start(text, rest)))
		return -1;
	if (moves_bounds && *next && !is_heading(next) && !(fits_below && strchr(";#", *next)) &&
	    !(fits_below && next == rest))
		return -1;
	if (!fits_below && (*next == ' ' || *next == '\t') && !is_heading(next))
		return -1;
	return 2 * fits_above + fits_below - !lines[strspn(lines, " \t\r\n")];
}

/* The one best place within its section, or NULL. */
static const char *find_hunk(const char *text, const struct hunk *hunk, enum change_side from)
{
	const char *best = NULL;
	int best_score = -1;

	for (const char *at = find_section(text, hunk->sides[from].heading); at;
	     at = *at && !is_heading(at) ? at + ini_line_length(at) : NULL) {
		int score = score_place(text, at, hunk, from);

		if (score >= 0 && score >= best_score)
			best = score > best_score ? at : NULL;
		best_score = MAX(best_score, score);
	}
	return best;
}

struct splice {
	const char *start, *end;
	const char *lines;
	guint number;
};

static int compare_splices(const void *first, const void *second)
{
	const struct splice *a = first, *b = second;

	return a->start != b->start ? (a->start < b->start ? -1 : 1) : (int)(a->number - b->number);
}

static char *apply_splices(const char *text, GArray *splices)
{
	g_autoptr(GString) result = g_string_new(NULL);

	g_array_sort(splices, compare_splices);
	for (guint i = 0; i < splices->len; i++) {
		const struct splice *splice = &g_array_index(splices, struct splice, i);

		if (splice->start < text)
			return NULL;
		g_string_append_len(result, text, splice->start - text);
		g_string_append(result, splice->lines);
		text = splice->end;
	}
	g_string_append(result, text);
	return g_string_free(g_steal_pointer(&result), FALSE);
}

char *patch_apply(GVariant *patch, const char *text, enum change_side side)
{
	enum change_side from = side_opposite(side);
	bool is_exact = patch_fits(patch, text, from);
	g_autoptr(GVariant) hunks = g_variant_get_child_value(patch, 2);
	g_autoptr(GArray) splices = g_array_new(FALSE, FALSE, sizeof(struct splice));
	size_t length = strlen(text);

	g_variant_get_data(hunks); /* so that its strings can be borrowed */
	for (guint i = 0; i < g_variant_n_children(hunks); i++) {
		struct hunk hunk;

		g_variant_get_child(
			hunks, i, "((t^&ay^&ay)(t^&ay^&ay)^&ay^&ay)", &hunk.sides[0].offset,
			&hunk.sides[0].heading, &hunk.sides[0].lines, &hunk.sides[1].offset,
			&hunk.sides[1].heading, &hunk.sides[1].lines, &hunk.above, &hunk.below);

		const struct hunk_side *old = &hunk.sides[from];
		const char *start =
			is_exact ? text + MIN(old->offset, length) : find_hunk(text, &hunk, from);

		if (!start || strncmp(start, old->lines, strlen(old->lines)) != 0)
			return NULL;

		struct splice splice = {start, start + strlen(old->lines), hunk.sides[side].lines,
					i};

		g_array_append_val(splices, splice);
	}
	return apply_splices(text, splices);
}
