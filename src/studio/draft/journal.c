#include "studio/draft/journal.h"

#include "studio/draft/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

/* The number is that of the records' format. */
#define JOURNAL_NAME "journal-1"
#define NEXT_NAME "next-journal"

struct record_header {
	uint32_t length, checksum; /* little-endian */
};

static struct record_header header_of(const void *bytes, size_t length)
{
	/* Not from 0, or a run of zeros would pass for empty records. */
	return (struct record_header){GUINT32_TO_LE((uint32_t)length),
				      GUINT32_TO_LE((uint32_t)crc32_z(1, bytes, length))};
}

static void read_records(struct journal *journal, GMappedFile *file, const char *type,
			 GPtrArray *records)
{
	const char *bytes = g_mapped_file_get_contents(file);
	size_t size = g_mapped_file_get_length(file), at = 0;
	struct record_header header;

	while (size - at >= sizeof header) {
		const char *body = bytes + at + sizeof header;

		memcpy(&header, bytes + at, sizeof header);

		size_t length = GUINT32_FROM_LE(header.length);

		if (length > size - at - sizeof header ||
		    header_of(body, length).checksum != header.checksum)
			break;

		g_autoptr(GBytes) copy = g_bytes_new(body, length);

		g_ptr_array_add(records, g_variant_ref_sink(g_variant_new_from_bytes(
						 G_VARIANT_TYPE(type), copy, FALSE)));
		at += sizeof header + length;
	}
	journal->length = (int64_t)at;
}

GPtrArray *journal_open(struct journal *journal, int top, const char *type)
{
	g_autoptr(GPtrArray) records =
		g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref);
	auto_close int own = disk_open_folder(top, STUDIO_FOLDER, false);
	auto_close int file =
		own < 0 ? -1
			: openat(own, JOURNAL_NAME, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);

	*journal = (struct journal){.top = top, .file = -1};
	if (file < 0)
		return errno == ENOENT ? g_steal_pointer(&records) : NULL;

	g_autoptr(GMappedFile) mapped = g_mapped_file_new_from_fd(file, FALSE, NULL);

	if (!mapped)
		return NULL;
	read_records(journal, mapped, type, records);
	return g_steal_pointer(&records);
}

void journal_close(struct journal *journal)
{
	disk_close(&journal->file);
	journal->file = -1;
}

/* Whatever follows the last whole record goes, or it might later pass for records. */
static bool open_to_write(struct journal *journal)
{
	if (journal->file >= 0)
		return true;

	auto_close int own = disk_open_folder(journal->top, STUDIO_FOLDER, true);

	if (own < 0)
		return false;
	journal->file = openat(own, JOURNAL_NAME,
			       O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0666);
	if (journal->file < 0 || ftruncate(journal->file, journal->length) != 0 || fsync(own) != 0)
		journal_close(journal);
	return journal->file >= 0;
}

int64_t journal_length_of(GVariant *record)
{
	return (int64_t)(sizeof(struct record_header) + g_variant_get_size(record));
}

static bool write_record(int file, GVariant *record, int64_t *length)
{
	const void *bytes = g_variant_get_data(record);
	size_t size = g_variant_get_size(record);
	struct record_header header = header_of(bytes, size);

	if (!disk_write_all(file, &header, sizeof header) || !disk_write_all(file, bytes, size))
		return false;
	*length += journal_length_of(record);
	return true;
}

bool journal_append(struct journal *journal, GVariant *record)
{
	g_autoptr(GVariant) owned = g_variant_ref_sink(record);

	if (open_to_write(journal) && write_record(journal->file, owned, &journal->length))
		return true;
	journal_close(journal);
	return false;
}

bool journal_sync(struct journal *journal)
{
	return open_to_write(journal) && fsync(journal->file) == 0;
}

bool journal_cut(struct journal *journal, int64_t length)
{
	journal_close(journal);
	journal->length = MIN(journal->length, length);
	return journal_sync(journal);
}

bool journal_rewrite(struct journal *journal, const GPtrArray *records)
{
	auto_close int own = disk_open_folder(journal->top, STUDIO_FOLDER, false);
	auto_close int file =
		own < 0 ? -1
			: openat(own, NEXT_NAME,
				 O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
	bool is_written = file >= 0;
	int64_t length = 0;

	for (guint i = 0; is_written && i < records->len; i++)
		is_written = write_record(file, records->pdata[i], &length);
	if (!is_written || fsync(file) != 0 || renameat(own, NEXT_NAME, own, JOURNAL_NAME) != 0) {
		unlinkat(own, NEXT_NAME, 0);
		return false;
	}
	/* Opening it again syncs its folder. */
	journal_close(journal);
	journal->length = length;
	return true;
}
