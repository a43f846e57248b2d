#include "studio/intake/intake.h"

#include "studio/draft/disk.h"
#include "studio/draft/routes.h"
#include "studio/intake/download.h"
#include "studio/intake/thumbnails.h"

#include <fcntl.h>

struct intake {
	struct draft *draft;
	struct thumbnails *thumbnails;
};

static bool is_folder_within(const char *folder, const char *path)
{
	auto_close int top = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	auto_close int own =
		path && disk_path_is_plain(path) ? disk_open_folder(top, path, false) : -1;

	return own >= 0;
}

static void get_thumbnail(struct http_request *request, void *data)
{
	struct intake *intake = data;
	const char *folder = draft_folder(intake->draft);
	const char *path = http_query(request, "path");
	struct refusal refusal;
	g_autofree char *file = draft_find_file(intake->draft, path, &refusal);

	if (file || is_folder_within(folder, path))
		thumbnails_reply(intake->thumbnails, request, folder,
				 file ? file + strlen(folder) + 1 : path);
	else
		draft_refuse(request, &refusal);
}

static void get_zip(struct http_request *request, void *data)
{
	download_zip(request, ((struct intake *)data)->draft);
}

static const struct http_route routes[] = {
	{"GET", "/api/thumbnail", get_thumbnail},
	{"GET", "/api/zip", get_zip},
	{0},
};

struct intake *intake_create(struct draft *draft, struct http_server *server)
{
	struct intake *intake = g_new(struct intake, 1);

	*intake = (struct intake){.draft = draft, .thumbnails = thumbnails_create()};
	http_add_routes(server, routes, intake);
	return intake;
}

void intake_destroy(struct intake *intake)
{
	if (!intake)
		return;
	thumbnails_destroy(intake->thumbnails);
	g_free(intake);
}
