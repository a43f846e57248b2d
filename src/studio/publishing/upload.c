#include "studio/publishing/upload.h"

#include "studio/publishing/publisher.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* An exhibit that lies loose in the zip file is called after it. */
#define ZIP_NAME "exhibit.zip"

/* Left free, so that a curator can still save. */
enum { SPARED_BYTES = 16 << 20 };

struct zip_upload {
	char *scratch;
	int file;
};

static void upload_destroy(void *data)
{
	struct zip_upload *upload = data;

	if (upload->file >= 0)
		close(upload->file);
	draft_remove_scratch(upload->scratch);
	g_free(upload);
}

static bool has_room(const char *folder, int64_t bytes)
{
	struct statvfs disk;

	errno = ENOSPC;
	return statvfs(folder, &disk) == 0 &&
	       (uint64_t)disk.f_bavail * disk.f_frsize >= (uint64_t)MAX(bytes, 0) + SPARED_BYTES;
}

/* The scratch folder's own mode decides whether another user can reach these. */
static int create_file(const char *scratch)
{
	g_autofree char *folder = g_build_filename(scratch, UPLOAD_FOLDER, NULL);
	g_autofree char *path = g_build_filename(folder, ZIP_NAME, NULL);

	if (mkdir(folder, 0755) != 0)
		return -1;
	chmod(folder, 0755);

	int file = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0644);

	if (file >= 0)
		fchmod(file, 0644);
	return file;
}

void zip_upload_begin(struct http_request *request, struct draft *draft)
{
	struct zip_upload *upload = g_new(struct zip_upload, 1);
	struct refusal refusal;

	*upload = (struct zip_upload){.scratch = draft_make_scratch(draft, &refusal), .file = -1};
	http_keep(request, upload, upload_destroy);
	if (!upload->scratch)
		http_refuse(request, HTTP_INSUFFICIENT_STORAGE, "%s", refusal.error.message);
	else if (!has_room(upload->scratch, http_body_length(request)) ||
		 (upload->file = create_file(upload->scratch)) < 0)
		http_refuse_errno(request, errno, "store the zip file");
	else
		http_save_body(request, upload->file);
}

char *zip_upload_take(struct http_request *request)
{
	struct zip_upload *upload = http_kept(request);
	char start[2];

	if (pread(upload->file, start, sizeof start, 0) == sizeof start &&
	    memcmp(start, "PK", sizeof start) == 0)
		return g_steal_pointer(&upload->scratch);
	http_refuse(request, HTTP_BAD_REQUEST,
		    "This is not a zip file. Send the file itself as the body, not in a form.");
	return NULL;
}
