#include "studio/features.h"

#include "studio/draft/routes.h"
#include "studio/intake/intake.h"
#include "studio/preview/routes.h"
#include "studio/publishing/publishing.h"

struct features {
	const struct studio *studio;
	struct draft *draft;
	struct intake *intake;
	struct publishing *publishing;
	struct preview_routes *preview;
};

struct features *features_create(const struct studio *studio, struct http_server *server,
				 struct error *error)
{
	struct features *features = g_new0(struct features, 1);

	features->studio = studio;
	features->draft = draft_open(studio->folder, error);
	if (!features->draft) {
		features_destroy(features);
		return NULL;
	}
	draft_add_routes(features->draft, server);
	features->intake = intake_create(features->draft, server);
	features->publishing = publishing_create(studio, features->draft, server);
	features->preview = preview_routes_create(studio, server, features->draft);
	return features;
}

void features_destroy(struct features *features)
{
	if (!features)
		return;
	publishing_destroy(features->publishing);
	preview_routes_destroy(features->preview);
	intake_destroy(features->intake);
	draft_close(features->draft);
	g_free(features);
}
