#include "media/cache.h"

#include "base/jobs.h"
#include "base/moment.h"

#include <fcntl.h>
#include <glib.h>
#include <sys/statvfs.h>
#include <sys/uio.h>
#include <unistd.h>
#include <zlib.h>

enum {
	SAMPLED_BYTES = 4096,
	DISK_BLOCK = 4096,
	MAX_PACKED_BYTES = 4 << 20,
	RECENT_SECONDS = 24 * 60 * 60,
};

struct header {
	uint32_t checksum; /* of the key, the area and the pixels */
	struct rect area;
};

/* The entries of one kind. Each kind may take up `max_bytes`. */
struct cache_section {
	const char *suffix;
	int64_t bytes; /* -1 until the folder has been counted */
	moment next_eviction;
};

static struct cache_section pictures = {.suffix = ".picture"};
static struct cache_section thumbnails = {.suffix = ".thumbnail"};
static struct cache_section sounds = {.suffix = ".sound"};

static struct {
	char *folder;
	int64_t max_bytes;
	pthread_mutex_t lock; /* for the sections */
	int64_t favoured_since;
} cache = {.lock = PTHREAD_MUTEX_INITIALIZER};

void cache_use(const char *folder, int64_t max_bytes)
{
	g_free(cache.folder);
	cache.folder = g_strdup(folder);
	cache.max_bytes = max_bytes;
	pictures.bytes = thumbnails.bytes = sounds.bytes = -1;
	pictures.next_eviction = thumbnails.next_eviction = sounds.next_eviction = 0;
	cache.favoured_since = 0;
}

const char *cache_folder(void)
{
	return cache.folder;
}

bool cache_disk_has(int64_t bytes)
{
	struct statvfs disk;

	return cache.folder && g_mkdir_with_parents(cache.folder, 0700) == 0 &&
	       access(cache.folder, W_OK) == 0 && statvfs(cache.folder, &disk) == 0 &&
	       (uint64_t)disk.f_bavail * disk.f_frsize >= (uint64_t)bytes;
}

void cache_favour_new(void)
{
	cache.favoured_since = time(NULL);
}

void cache_recount(void)
{
	pthread_mutex_lock(&cache.lock);
	pictures.bytes = thumbnails.bytes = sounds.bytes = -1;
	pthread_mutex_unlock(&cache.lock);
}

/* Hashing a whole file from an SD card would cost as much as decoding it. The timestamps show
 * changes, and the first and last bytes are a check for file systems with coarse timestamps. */
static void digest_contents(GChecksum *digest, const struct reader *reader)
{
	uint8_t sample[SAMPLED_BYTES];

	if (reader->bytes) {
		g_checksum_update(digest, reader->bytes, (gssize)reader->length);
		return;
	}
	g_checksum_update(digest, sample, (gssize)reader_read(reader, 0, sample, sizeof sample));
	g_checksum_update(digest, sample,
			  (gssize)reader_read(reader, MAX(reader->length - SAMPLED_BYTES, 0),
					      sample, sizeof sample));
}

static struct reader as_file(const struct reader *drawing)
{
	struct reader file = *drawing;

	file.drawn_size = (struct size){0};
	return file;
}

char *cache_fetch_links(const struct reader *drawing)
{
	struct reader file = as_file(drawing);
	g_autoptr(GBytes) noted = cache_fetch_facts(&file, "links");

	return noted ? g_strndup(g_bytes_get_data(noted, NULL), g_bytes_get_size(noted)) : NULL;
}

void cache_note_links(const struct reader *drawing, const char *links)
{
	struct reader file = as_file(drawing);
	g_autofree char *noted = cache_fetch_links(drawing);

	if (g_strcmp0(noted, links) != 0)
		cache_store_facts(&file, "links", links, strlen(links));
}

static void digest_links(GChecksum *digest, const struct reader *drawing)
{
	g_autofree char *lines = cache_fetch_links(drawing);

	if (!lines)
		return;

	g_autofree char *folder = g_path_get_dirname(drawing->path);
	g_auto(GStrv) links = g_strsplit(g_strchomp(lines), "\n", -1);

	for (char **link = links; *link; link++) {
		g_autofree char *path = g_build_filename(folder, *link, NULL);
		struct stat status = {0};

		stat(path, &status);

		const int64_t facts[] = {status.st_size, (int64_t)status.st_ino,
					 status.st_ctim.tv_sec, status.st_ctim.tv_nsec};

		g_checksum_update(digest, (const uint8_t *)facts, sizeof facts);
	}
}

struct cache_key cache_key_for(const struct reader *reader, const char *member,
			       const struct picture_request *request)
{
	struct cache_key key = {0};
	const struct stat *file = &reader->status;
	const int64_t facts[] = {
		reader->length,        (int64_t)file->st_ino, file->st_mtim.tv_sec,
		file->st_mtim.tv_nsec, file->st_ctim.tv_sec,  file->st_ctim.tv_nsec,
		request->size.width,   request->size.height,  request->trim};
	GChecksum *digest = g_checksum_new(G_CHECKSUM_SHA256);

	g_checksum_update(digest, (const uint8_t *)VITRINE_VERSION, sizeof VITRINE_VERSION);
	g_checksum_update(digest, (const uint8_t *)facts, sizeof facts);
	digest_contents(digest, reader);
	if (reader->frame || reader->drawn_size.width) {
		const int part[] = {reader->frame, reader->drawn_size.width,
				    reader->drawn_size.height};

		g_checksum_update(digest, (const uint8_t *)part, sizeof part);
	}
	if (reader->drawn_size.width && reader->path)
		digest_links(digest, reader);
	if (member)
		g_checksum_update(digest, (const uint8_t *)member, -1);
	g_strlcpy(key.name, g_checksum_get_string(digest), sizeof key.name);
	g_checksum_free(digest);
	return key;
}

static char *path_of(const struct cache_section *section, const struct cache_key *key)
{
	return g_strconcat(cache.folder, "/", key->name, section->suffix, NULL);
}

static bool open_entry(const struct cache_section *section, const struct cache_key *key,
		       struct reader *reader)
{
	g_autofree char *path = cache.folder ? path_of(section, key) : NULL;
	struct error ignored;

	return path && reader_open(reader, &(struct picture_source){.path = path}, &ignored);
}

static size_t bytes_of(const struct bitmap *bitmap)
{
	return (size_t)bitmap_bytes(bitmap->size);
}

static struct header header_of(const struct cache_key *key, const struct picture *picture)
{
	struct header header = {.area = rect_at(picture->offset, picture->bitmap.size)};
	uLong sum = crc32_z(0, (const uint8_t *)key->name, sizeof key->name);

	sum = crc32_z(sum, (const uint8_t *)&header.area, sizeof header.area);
	if (picture->bitmap.pixels)
		sum = crc32_z(sum, (const uint8_t *)picture->bitmap.pixels,
			      bytes_of(&picture->bitmap));
	header.checksum = (uint32_t)sum;
	return header;
}

static bool read_entry(const struct reader *reader, const struct cache_key *key,
		       struct picture *picture)
{
	struct rect largest = {0, 0, PICTURE_MAX_SIDE, PICTURE_MAX_SIDE};
	struct header header;

	if (reader_read(reader, 0, &header, sizeof header) != sizeof header ||
	    !rect_encloses(largest, header.area) ||
	    reader->length != (int64_t)sizeof header + 4 * rect_area(header.area))
		return false;
	if (!rect_is_empty(header.area))
		*picture = (struct picture){.bitmap = bitmap_create(rect_size(header.area)),
					    .offset = rect_origin(header.area)};
	reader_read(reader, sizeof header, picture->bitmap.pixels, bytes_of(&picture->bitmap));
	if (header_of(key, picture).checksum == header.checksum)
		return true;
	bitmap_finish(&picture->bitmap);
	return false;
}

bool cache_fetch(const struct cache_key *key, struct picture *picture)
{
	struct reader reader;

	*picture = (struct picture){0};
	if (!open_entry(&pictures, key, &reader))
		return false;

	bool found = read_entry(&reader, key, picture);

	reader_close(&reader);
	return found;
}

static int64_t on_disk(int64_t bytes)
{
	return (bytes + DISK_BLOCK - 1) / DISK_BLOCK * DISK_BLOCK;
}

static void entry_clear(void *entry)
{
	g_free(((struct cache_entry *)entry)->path);
}

static int newest_first(const void *a, const void *b)
{
	int64_t first = ((const struct cache_entry *)a)->last_used;
	int64_t second = ((const struct cache_entry *)b)->last_used;

	return (first < second) - (first > second);
}

GArray *cache_list(const char *suffix)
{
	GArray *entries = g_array_new(false, false, sizeof(struct cache_entry));
	g_autoptr(GDir) folder = cache.folder ? g_dir_open(cache.folder, 0, NULL) : NULL;

	g_array_set_clear_func(entries, entry_clear);
	for (const char *name; folder && (name = g_dir_read_name(folder));) {
		if (!g_str_has_suffix(name, suffix))
			continue;

		g_autofree char *path = g_build_filename(cache.folder, name, NULL);
		struct stat status;

		if (lstat(path, &status))
			continue;

		struct cache_entry entry = {.path = g_steal_pointer(&path),
					    .bytes = on_disk(status.st_size),
					    .last_used = MAX(status.st_atime, status.st_mtime)};

		g_array_append_val(entries, entry);
	}
	g_array_sort(entries, newest_first);
	return entries;
}

/* Keeps the most recently used entries that fit in `room`, and returns their size. It also keeps
 * all that were used within a day: the attract loop of an exhibit that outgrows the cache would
 * otherwise write each picture on every round, and wear out a memory card. */
static int64_t evict_to_fit(const struct cache_section *section, int64_t room)
{
	g_autoptr(GArray) entries = cache_list(section->suffix);
	int64_t kept = 0;

	for (unsigned i = 0; i < entries->len; i++) {
		const struct cache_entry *entry = &g_array_index(entries, struct cache_entry, i);
		bool in_use = ABS(time(NULL) - entry->last_used) < RECENT_SECONDS &&
			      entry->last_used >= cache.favoured_since;

		if (in_use || kept + entry->bytes <= room || unlink(entry->path))
			kept += entry->bytes;
	}
	return kept;
}

/* Evicts a quarter of the cache at a time, so that the folder is not listed for every picture. */
static bool make_room(struct cache_section *section, int64_t bytes)
{
	if (bytes > cache.max_bytes / 4 || !cache_disk_has(bytes + CACHE_SPARED_BYTES))
		return false;
	pthread_mutex_lock(&cache.lock);
	if (section->bytes < 0)
		section->bytes = evict_to_fit(section, cache.max_bytes);

	bool evicts = section->bytes + bytes > cache.max_bytes &&
		      clock_monotonic() >= section->next_eviction;

	if (evicts)
		section->bytes = evict_to_fit(section, cache.max_bytes / 4 * 3);

	bool fits = section->bytes + bytes <= cache.max_bytes;

	if (evicts && !fits)
		section->next_eviction = clock_monotonic() + seconds(RECENT_SECONDS / 24);
	section->bytes += fits ? bytes : 0;
	pthread_mutex_unlock(&cache.lock);
	return fits;
}

/* Nothing is synced or renamed: the checksum detects a partly written entry, which is then written
 * again. */
static void store(struct cache_section *section, const struct cache_key *key,
		  const struct iovec parts[2])
{
	size_t length = parts[0].iov_len + parts[1].iov_len;

	if (!cache.folder || !make_room(section, on_disk((int64_t)length)))
		return;

	g_autofree char *path = path_of(section, key);
	int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC,
			0600);

	if (file < 0)
		return;
	if (writev(file, parts, 2) != (ssize_t)length)
		unlink(path);
	close(file);
}

void cache_store(const struct cache_key *key, const struct picture *picture)
{
	if (!cache.folder)
		return;

	struct header header = header_of(key, picture);

	store(&pictures, key,
	      (struct iovec[]){
		      {.iov_base = &header, .iov_len = sizeof header},
		      {.iov_base = picture->bitmap.pixels, .iov_len = bytes_of(&picture->bitmap)}});
}

static uint32_t checksum_of(const struct cache_key *key, const uint8_t *bytes, size_t length)
{
	return (uint32_t)crc32_z(crc32_z(0, (const uint8_t *)key->name, sizeof key->name), bytes,
				 length);
}

static void store_packed(struct cache_section *section, const struct cache_key *key, GBytes *packed)
{
	size_t length;
	const uint8_t *bytes = g_bytes_get_data(packed, &length);
	uint32_t checksum = checksum_of(key, bytes, length);

	store(section, key,
	      (struct iovec[]){{.iov_base = &checksum, .iov_len = sizeof checksum},
			       {.iov_base = (void *)bytes, .iov_len = length}});
}

static GBytes *fetch_packed(const struct cache_section *section, const struct cache_key *key)
{
	struct reader reader;
	uint32_t checksum = 0;

	if (!open_entry(section, key, &reader))
		return NULL;

	size_t room = (size_t)MIN(reader.length, MAX_PACKED_BYTES);
	g_autofree uint8_t *bytes = g_malloc(room);
	size_t length = reader_read(&reader, sizeof checksum, bytes, room);

	reader_read(&reader, 0, &checksum, sizeof checksum);
	reader_close(&reader);
	if (!length || checksum != checksum_of(key, bytes, length))
		return NULL;
	return g_bytes_new_take(g_steal_pointer(&bytes), length);
}

GBytes *cache_fetch_thumbnail(const struct cache_key *key)
{
	return fetch_packed(&thumbnails, key);
}

void cache_store_thumbnail(const struct cache_key *key, GBytes *packed)
{
	store_packed(&thumbnails, key, packed);
}

/* No picture is asked for at this size, so facts can share the thumbnails' section. */
static const struct picture_request facts_request = {.size = {-1, -1}};

GBytes *cache_fetch_facts(const struct reader *reader, const char *topic)
{
	if (!cache.folder)
		return NULL;

	struct cache_key key = cache_key_for(reader, topic, &facts_request);

	return cache_fetch_thumbnail(&key);
}

void cache_store_facts(const struct reader *reader, const char *topic, const void *bytes,
		       size_t length)
{
	if (!cache.folder || job_is_abandoned())
		return;

	struct cache_key key = cache_key_for(reader, topic, &facts_request);
	g_autoptr(GBytes) facts = g_bytes_new_static(bytes, length);

	cache_store_thumbnail(&key, facts);
}

GBytes *cache_fetch_sound(const struct reader *reader)
{
	struct cache_key key = cache_key_for(reader, NULL, &facts_request);

	return fetch_packed(&sounds, &key);
}

void cache_store_sound(const struct reader *reader, GBytes *samples)
{
	struct cache_key key = cache_key_for(reader, NULL, &facts_request);

	store_packed(&sounds, &key, samples);
}
