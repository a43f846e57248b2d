#include "studio/features.h"

struct features {
	const struct studio *studio;
};

struct features *features_create(const struct studio *studio, struct http_server *server,
				 struct error *error)
{
	struct features *features = g_new0(struct features, 1);

	(void)server, (void)error;
	features->studio = studio;
	return features;
}

void features_destroy(struct features *features)
{
	if (!features)
		return;
	g_free(features);
}
