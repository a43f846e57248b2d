#include "update/source.h"

#include "base/library.h"
#include "exhibit/archive.h"
#include "exhibit/exhibit.h"
#include "exhibit/names.h"
#include "update/codepage.h"
#include "update/filenames.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

#define LISTING_CALLS(X) X(zip_get_num_entries) X(zip_get_name) X(zip_file_get_external_attributes)
#define READING_CALLS(X) X(zip_stat_index) X(zip_fopen_index) X(zip_fread) X(zip_fclose)
#define ERROR_CALLS(X) X(zip_get_error) X(zip_error_code_zip)
#define ZIP_CALLS(X) X(zip_fdopen) X(zip_discard) LISTING_CALLS(X) READING_CALLS(X) ERROR_CALLS(X)
LIBRARY(zip, LIBZIP_FILE, "libzip", ZIP_CALLS);

#define UNZIP_IT "unzip it on your computer, and copy the folder instead"

enum { MAX_DIRECTORY_MEGABYTES = 8, MAX_PATH_BYTES = 1024, INI_SAMPLE_BYTES = 1 << 20 };

/* A file or a folder. A zip file need not list its folders. */
struct member {
	GHashTable *children; /* of a folder, by name */
	bool is_special;
	zip_uint64_t index;
	int64_t bytes;
};

struct open_zip {
	struct source source;
	zip_t *archive;
	struct timespec changed;
	struct member *top;
	int member_count;
};

struct zip_member {
	zip_file_t *file;
	int64_t left;
};

static uint64_t little_endian(const char *bytes, int count)
{
	return count ? (uint8_t)*bytes | little_endian(bytes + 1, count - 1) << 8 : 0;
}

/* libzip takes the whole central directory into memory before it will say how large that is. So
 * this reads its size from the last end record, or from the Zip64 one that comes before that. */
static uint64_t directory_bytes(int file, off_t size)
{
	enum { END = 22, END_SIZE_AT = 12, END64 = 56, END64_SIZE_AT = 40, LOCATOR = 20 };
	const off_t most = MIN(size, END64 + LOCATOR + END + UINT16_MAX);
	g_autofree char *tail = g_malloc((size_t)most + 1);
	ssize_t at = pread(file, tail, (size_t)most, size - most) - END;

	while (at >= 0 && memcmp(tail + at, "PK\5\6", 4) != 0)
		at--;
	if (at >= END64 + LOCATOR && memcmp(tail + at - LOCATOR - END64, "PK\6\6", 4) == 0)
		return little_endian(tail + at - LOCATOR - END64 + END64_SIZE_AT, 8);
	return at < 0 ? 0 : little_endian(tail + at + END_SIZE_AT, 4);
}

static bool refuse_crowd(struct error *error)
{
	return error_set(error, "this zip file holds too many files: " UNZIP_IT);
}

/* On success, the archive owns the descriptor. */
static bool open_archive(struct open_zip *open, int file, struct error *error)
{
	struct stat about;
	int code = 0;

	if (fstat(file, &about) != 0)
		return blame_unread(error);
	if (directory_bytes(file, about.st_size) > MAX_DIRECTORY_MEGABYTES << 20)
		return refuse_crowd(error);
	open->changed = about.st_mtim;
	open->archive = about.st_size ? zip.zip_fdopen(file, ZIP_RDONLY, &code) : NULL;
	if (code == ZIP_ER_MULTIDISK)
		return error_set(error, "this is one part of a split zip file: " UNZIP_IT);
	return open->archive ||
	       error_set(error, "this is not a whole zip file: copy it again, and eject any stick "
				"before you take it out");
}

static void *open_member(struct open_zip *open, zip_uint64_t index, int64_t bytes)
{
	struct zip_member reading = {.file = zip.zip_fopen_index(open->archive, index, 0),
				     .left = bytes};

	errno = EBADMSG;
	return reading.file ? g_memdup2(&reading, sizeof reading) : NULL;
}

/* libzip compares the checksum only when it is asked to read past the end. */
static ssize_t zipped_read(void *file, void *bytes, size_t length)
{
	struct zip_member *reading = file;
	int64_t wanted = MIN((int64_t)length, reading->left);

	reading->left -= wanted;
	if (zip.zip_fread(reading->file, bytes, (zip_uint64_t)wanted) == wanted &&
	    (reading->left || zip.zip_fread(reading->file, &(char){0}, 1) == 0))
		return (ssize_t)wanted;
	errno = EBADMSG;
	return -1;
}

static void zipped_close_file(void *file)
{
	zip.zip_fclose(((struct zip_member *)file)->file);
	g_free(file);
}

static bool can_unpack(struct open_zip *open, zip_uint64_t index, struct error *error)
{
	void *file = open_member(open, index, 0);

	if (file) {
		zipped_close_file(file);
		return true;
	}

	int code = zip.zip_error_code_zip(zip.zip_get_error(open->archive));

	if (code == ZIP_ER_NOPASSWD || code == ZIP_ER_ENCRNOTSUPP)
		return error_set(error, "this zip file is encrypted with a password: " UNZIP_IT);
	if (code == ZIP_ER_COMPNOTSUPP)
		return error_set(error, "the kiosk cannot unpack this kind of zip file: " UNZIP_IT);
	return error_set(error, "this zip file is damaged: zip the exhibit again");
}

static void member_destroy(void *data)
{
	struct member *member = data;

	if (member && member->children)
		g_hash_table_unref(member->children);
	g_free(member);
}

static struct member *member_create(bool is_folder)
{
	struct member *member = g_new0(struct member, 1);

	if (is_folder)
		member->children =
			g_hash_table_new_full(g_str_hash, g_str_equal, g_free, member_destroy);
	return member;
}

static bool describe_file(struct open_zip *open, struct member *member, zip_uint64_t index,
			  struct error *error)
{
	zip_stat_t about = {0}; /* right only up to `mtime`: libzip's time_t may be narrower */
	zip_uint8_t system = 0;
	zip_uint32_t attributes = 0;

	zip.zip_stat_index(open->archive, index, 0, &about);
	zip.zip_file_get_external_attributes(open->archive, index, 0, &system, &attributes);
	member->index = index;
	member->bytes = (int64_t)MIN(about.size, INT64_MAX);
	member->is_special = system == ZIP_OPSYS_UNIX && S_ISLNK(attributes >> 16);
	return can_unpack(open, index, error);
}

/* NULL if the name is taken, unless by a folder and for a folder. */
static struct member *add_child(struct open_zip *open, struct member *folder, const char *name,
				bool is_folder)
{
	struct member *child = g_hash_table_lookup(folder->children, name);

	if (child)
		return is_folder && child->children ? child : NULL;
	child = member_create(is_folder);
	g_hash_table_insert(folder->children, g_strdup(name), child);
	open->member_count++;
	return child;
}

/* Some of Windows' own tools write backslashes. The name of a folder ends with a slash. */
static bool add_member(struct open_zip *open, zip_uint64_t index, const char *path,
		       struct error *error)
{
	g_auto(GStrv) steps = g_strsplit_set(path, "/\\", -1);
	struct member *at = open->top;

	if (g_strv_contains((const char *const *)steps, ".."))
		return error_set(error, "a path in this zip file leads out of its folder: zip the "
					"exhibit's folder again");
	for (char **step = steps; *step; step++) {
		if (!**step || strcmp(*step, ".") == 0)
			continue;
		if (name_is_junk(*step))
			return true;
		if (strlen(*step) > NAME_MAX || strlen(path) > MAX_PATH_BYTES)
			return error_set(error, "a name in this zip file is too long: shorten it");
		if (!(at = add_child(open, at, *step, step[1] != NULL)))
			return error_set(error, "this zip file holds \"%s\" twice: " UNZIP_IT,
					 *step);
	}
	if (open->member_count > MAX_FILES)
		return refuse_crowd(error);
	return at->children || describe_file(open, at, index, error);
}

/* The start of the first exhibit.ini. */
static GString *read_words(struct open_zip *open, const GPtrArray *names)
{
	GString *words = g_string_set_size(g_string_new(NULL), INI_SAMPLE_BYTES);
	zip_int64_t length = 0;

	for (guint i = 0; i < names->len && length <= 0; i++) {
		g_autofree char *path = g_strdelimit(g_strdup(names->pdata[i]), "\\", '/');
		g_autofree char *name = g_path_get_basename(path);
		zip_file_t *file = filename_kind(name) == FILENAME_INI
					   ? zip.zip_fopen_index(open->archive, i, 0)
					   : NULL;

		if (file) {
			length = zip.zip_fread(file, words->str, INI_SAMPLE_BYTES);
			zip.zip_fclose(file);
		}
	}
	return g_string_truncate(words, (size_t)MAX(length, 0));
}

static bool add_members(struct open_zip *open, struct error *error)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
	zip_int64_t count = zip.zip_get_num_entries(open->archive, 0);

	for (zip_int64_t i = 0; i < count; i++)
		g_ptr_array_add(names, g_strconcat("",
						   zip.zip_get_name(open->archive, (zip_uint64_t)i,
								    ZIP_FL_ENC_RAW),
						   NULL));

	g_autoptr(GString) words = read_words(open, names);

	if (!codepage_decode(names, words->str, &open->source.guessed_name))
		return error_set(error, "this zip file does not say which alphabet its names are "
					"in: " UNZIP_IT);
	open->top = member_create(true);
	for (guint i = 0; i < names->len; i++)
		if (!add_member(open, i, names->pdata[i], error))
			return false;
	return true;
}

static bool zipped_init(struct source *source, struct error *error)
{
	struct open_zip *open = (struct open_zip *)source;

	if (!library_load(&zip_library, error))
		return false;

	int file = open_plain(AT_FDCWD, source->path);

	if (file < 0)
		return blame_unread(error);
	if (open_archive(open, file, error))
		return add_members(open, error);
	close(file);
	return false;
}

static void zipped_finish(struct source *source)
{
	struct open_zip *open = (struct open_zip *)source;

	member_destroy(open->top);
	if (open->archive)
		zip.zip_discard(open->archive);
}

static const struct member *find_member(const struct open_zip *open, const char *path)
{
	g_auto(GStrv) steps = g_strsplit(path, "/", -1);
	const struct member *at = open->top;

	for (char **step = steps; at && *step; step++)
		at = at->children ? g_hash_table_lookup(at->children, *step) : NULL;
	errno = ENOENT;
	return at;
}

static bool zipped_list(struct source *source, const char *path, GArray *items)
{
	const struct open_zip *open = (struct open_zip *)source;
	const struct member *folder = find_member(open, path);
	GHashTableIter children;
	void *name;
	void *value;

	if (!folder || !folder->children)
		return false;
	g_hash_table_iter_init(&children, folder->children);
	while (g_hash_table_iter_next(&children, &name, &value)) {
		const struct member *child = value;
		struct source_item item = {.name = g_strdup(name),
					   .kind = child->is_special ? ITEM_SPECIAL : ITEM_FILE,
					   .failure = 0,
					   .bytes = child->bytes,
					   .changed = open->changed};

		if (child->children)
			item.kind = ITEM_FOLDER;
		g_array_append_val(items, item);
	}
	return true;
}

static void *zipped_open_file(struct source *source, const char *path)
{
	struct open_zip *open = (struct open_zip *)source;
	const struct member *member = find_member(open, path);

	return member && !member->children ? open_member(open, member->index, member->bytes) : NULL;
}

const struct source_type zipped_source = {
	.size = sizeof(struct open_zip),
	.init = zipped_init,
	.finish = zipped_finish,
	.list = zipped_list,
	.open = zipped_open_file,
	.read = zipped_read,
	.close = zipped_close_file,
};
