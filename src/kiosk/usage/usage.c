#include "kiosk/usage/usage.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <glib/gstdio.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#define FORMAT_VERSION "1"
#define NO_PERIOD "-"

enum { CHECKSUM_DIGITS = 8, DAY = 10, MONTH = 7, YEAR = 4 };

/* Far more than any kiosk counts, and far from overflow when rows are summed. */
static const int64_t largest_count = INT64_C(1) << 40;

const char *const measure_names[MEASURE_COUNT] = {"visits",    "seconds", "plays",   "wins",
						  "languages", "touches", "answers", "votes"};

struct usage {
	GTree *rows;
	GStringChunk *strings;
};

static int compare_rows(const void *left, const void *right, void *unused)
{
	const struct usage_row *a = left;
	const struct usage_row *b = right;
	int order = strcmp(a->period, b->period);

	(void)unused;
	order = order ? order : (int)a->measure - (int)b->measure;
	return order ? order : strcmp(a->name, b->name);
}

struct usage *usage_create(void)
{
	struct usage *usage = memory_create(1, sizeof *usage);

	usage->rows = g_tree_new_full(compare_rows, NULL, g_free, NULL);
	usage->strings = g_string_chunk_new(1024);
	return usage;
}

void usage_destroy(struct usage *usage)
{
	if (!usage)
		return;
	g_tree_destroy(usage->rows);
	g_string_chunk_free(usage->strings);
	free(usage);
}

void usage_add(struct usage *usage, struct usage_row row)
{
	struct usage_row *kept = g_tree_lookup(usage->rows, &row);

	if (kept) {
		kept->count = CLAMP(kept->count + row.count, -largest_count, largest_count);
		return;
	}
	row.period = g_string_chunk_insert_const(usage->strings, row.period);
	row.name = g_string_chunk_insert_const(usage->strings, row.name);
	kept = g_memdup2(&row, sizeof row);
	g_tree_insert(usage->rows, kept, kept);
}

int64_t usage_count(const struct usage *usage, const char *period, enum measure measure,
		    const char *name)
{
	const struct usage_row *row = g_tree_lookup(
		usage->rows,
		&(struct usage_row){.period = period, .measure = measure, .name = name});

	return row ? row->count : 0;
}

char *usage_answer_name(const char *question, int answer)
{
	return g_strdup_printf("%s/answer%d", question, answer);
}

struct usage_row *usage_rows(const struct usage *usage, int *count)
{
	struct usage_row *rows = memory_create(g_tree_nnodes(usage->rows), sizeof *rows);

	*count = 0;
	for (GTreeNode *node = g_tree_node_first(usage->rows); node;
	     node = g_tree_node_next(node)) {
		const struct usage_row *row = g_tree_node_key(node);

		if (row->count || !*row->name)
			rows[(*count)++] = *row;
	}
	return rows;
}

/* The text that ends a record. The caller's to g_free. */
static char *checksum_suffix(const char *record, size_t length)
{
	g_autofree char *sum =
		g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)record, length);

	return g_strdup_printf(" #%.*s", CHECKSUM_DIGITS, sum);
}

static void write_count(GString *text, const struct usage_row *row)
{
	g_string_append_printf(text, " %s%s", measure_names[row->measure], *row->name ? ":" : "");
	g_string_append_uri_escaped(text, row->name, "/", true);
	g_string_append_printf(text, "=%" PRId64, row->count);
}

/* A record starts with its line break, so a partly written one before it cannot corrupt it. */
static GString *write_records(const struct usage *usage)
{
	GString *text = g_string_new(NULL);
	int count;
	struct usage_row *rows = usage_rows(usage, &count);

	for (int i = 0; i < count;) {
		const char *period = rows[i].period;
		size_t start = text->len + 1;

		g_string_append_printf(text, "\n" FORMAT_VERSION " %s",
				       *period ? period : NO_PERIOD);
		for (; i < count && strcmp(rows[i].period, period) == 0; i++)
			write_count(text, &rows[i]);

		g_autofree char *suffix = checksum_suffix(text->str + start, text->len - start);

		g_string_append(text, suffix);
	}
	free(rows);
	return text;
}

/* A measure from a later release is passed over. */
static void read_count(struct usage *usage, const char *period, char *field)
{
	char *equals = strrchr(field, '=');
	gint64 count;

	if (!equals ||
	    !g_ascii_string_to_signed(equals + 1, 10, -largest_count, largest_count, &count, NULL))
		return;
	*equals = '\0';

	const char *measure = strsep(&field, ":");
	g_autofree char *name = g_uri_unescape_string(field ? field : "", NULL);

	for (int i = 0; name && i < MEASURE_COUNT; i++)
		if (strcmp(measure, measure_names[i]) == 0)
			usage_add(usage, (struct usage_row){.period = period,
							    .measure = i,
							    .name = name,
							    .count = count});
}

/* Whatever follows the checksum is what a torn write left, or a carriage return. */
static bool read_record(struct usage *usage, char *line)
{
	char *end = strstr(line, " #");

	if (!end || !g_str_has_prefix(line, FORMAT_VERSION " "))
		return false;

	g_autofree char *suffix = checksum_suffix(line, end - line);

	if (!g_str_has_prefix(end, suffix))
		return false;
	*end = '\0';
	strsep(&line, " ");

	const char *period = strsep(&line, " ");

	while (line)
		read_count(usage, strcmp(period, NO_PERIOD) ? period : "", strsep(&line, " "));
	return period != NULL;
}

bool usage_read(struct usage *usage, const char *path, int *skipped, struct error *error)
{
	FILE *file = fopen(path, "re");
	char *line = NULL;
	size_t capacity = 0;

	*skipped = 0;
	if (!file)
		return error_set(error, "%s: %s", path, g_strerror(errno));
	while (getline(&line, &capacity, file) >= 0)
		if (*g_strchomp(line) && !read_record(usage, line))
			++*skipped;

	bool whole = !ferror(file) || error_set(error, "%s: %s", path, g_strerror(errno));

	free(line);
	fclose(file);
	return whole;
}

/* Merges rows into longer periods, more so with each `step`, and finally drops small counts.
 * Touches and answers lose their days first, as they are most of the file. Votes are never dropped,
 * because visitors are shown their totals. */
static struct usage *coarsen(const struct usage *usage, int step)
{
	static const struct {
		int touches, rest;
	} lengths[] = {{.touches = DAY, .rest = DAY},
		       {.touches = MONTH, .rest = DAY},
		       {.touches = MONTH, .rest = MONTH},
		       {.touches = YEAR, .rest = YEAR},
		       {.touches = 0, .rest = 0}};
	int last = COUNT_OF(lengths) - 1;
	int level = MIN(step, last);
	int64_t least = INT64_C(1) << MAX(step - last, 0);
	struct usage *coarse = usage_create();
	int count;
	struct usage_row *rows = usage_rows(usage, &count);

	for (struct usage_row *row = rows; row < rows + count; row++) {
		bool is_touch = row->measure == MEASURE_TOUCHES || row->measure == MEASURE_ANSWERS;
		g_autofree char *period = g_strndup(row->period, is_touch ? lengths[level].touches
									  : lengths[level].rest);

		if (!*row->name || row->measure == MEASURE_VOTES || llabs(row->count) >= least)
			usage_add(coarse, (struct usage_row){.period = period,
							     .measure = row->measure,
							     .name = row->name,
							     .count = row->count});
	}
	free(rows);
	return coarse;
}

/* Takes over `usage`, and returns it as at most half a file, unless votes alone take more. */
static GString *write_compactly(struct usage *usage)
{
	enum { LAST_STEP = 16 }; /* which drops counts below 4,096 */

	for (int step = 0;; step++) {
		struct usage *coarse = coarsen(usage, step);
		GString *text = write_records(coarse);

		usage_destroy(usage);
		usage = coarse;
		if (text->len <= USAGE_MAX_BYTES / 2 || step == LAST_STEP) {
			usage_destroy(usage);
			return text;
		}
		g_string_free(text, true);
	}
}

static bool rewrite_with(const struct usage *added, const char *path, struct error *error)
{
	struct usage *usage = coarsen(added, 0);
	g_autoptr(GError) failure = NULL;
	int skipped;

	if (!usage_read(usage, path, &skipped, error)) {
		usage_destroy(usage);
		return false;
	}

	g_autoptr(GString) text = write_compactly(usage);

	return g_file_set_contents_full(path, text->str, (gssize)text->len,
					G_FILE_SET_CONTENTS_CONSISTENT |
						G_FILE_SET_CONTENTS_DURABLE,
					0644, &failure) ||
	       error_set(error, "%s", failure->message);
}

/* Without this, a power cut may leave a new file's contents on the disk, and its name not. */
static bool sync_folder(const char *path)
{
	int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	bool synced = folder >= 0 && fsync(folder) == 0;

	if (folder >= 0)
		close(folder);
	return synced;
}

bool usage_append(const struct usage *usage, const char *path, struct error *error)
{
	static GMutex one_writer;
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&one_writer);
	g_autoptr(GString) text = write_records(usage);
	g_autofree char *folder = g_path_get_dirname(path);

	g_mkdir_with_parents(folder, 0755);

	int file = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0644);

	if (file < 0)
		return error_set(error, "%s: %s", path, g_strerror(errno));

	off_t length = lseek(file, 0, SEEK_END);

	if (length + (off_t)text->len > USAGE_MAX_BYTES) {
		close(file);
		return rewrite_with(usage, path, error);
	}
	/* A short write sets no error of its own. */
	errno = ENOSPC;

	bool written = (write(file, text->str, text->len) == (ssize_t)text->len &&
			fdatasync(file) == 0 && (length > 0 || sync_folder(folder))) ||
		       error_set(error, "%s: %s", path, g_strerror(errno));

	close(file);
	return written;
}
