/* One picture of an exhibit, and reading it from its file or archive. */
#pragma once

#include "base/moment.h"
#include "exhibit/subtitle_file.h"
#include "media/picture.h"
#include "media/pyramid.h"

struct archive;

/* What a picture's pyramid is needed for. Those with a need are made before a visitor comes. */
enum pyramid_need {
	PYRAMID_ON_DEMAND, /* it is quick to make, or the picture is never zoomed */
	PYRAMID_TO_ZOOM,
	PYRAMID_TO_SHOW, /* the picture is huge, and asset_load also scales it from its pyramid */
};

enum medium { MEDIUM_PICTURE, MEDIUM_FILM, MEDIUM_RECORDING };

/* One picture: a file, or a member of a layered file. Or a film, which loads as its poster; or a
 * recording that is an activity, which cannot be loaded. */
struct asset {
	enum medium medium;
	const char *name;  /* without its number and extension */
	const char *shown; /* for messages: its path within the exhibit */
	const char *path;
	const char *member; /* within the archive at `path`, or NULL */
	int frame;          /* of an animated file, from 1; otherwise 0 */
	moment duration;    /* for which that frame shows */
	struct picture_info info;
	enum pyramid_need pyramid_need;
	const struct stack_node *node;         /* a layer's place in its file (stack.h) */
	const struct subtitle_file *subtitles; /* of a film or a recording */
	struct source_location source;
};

static inline bool asset_is_film(const struct asset *asset)
{
	return asset->medium == MEDIUM_FILM;
}

/* As picture_load, with the file's name in any message. */
bool asset_load(const struct asset *asset, const struct picture_request *request,
		struct picture *picture, struct error *error);

/* The same for a layer of a scene whose whole canvas is shown at `canvas`. Within a
 * shared_pictures_hold, the layers of one scene then decode their shading only once. */
bool asset_load_layer(const struct asset *asset, const struct picture_request *request,
		      struct size canvas, struct picture *picture, struct error *error);

/* The whole picture, at `size`; and as large as fits `room`. After a failure the bitmap is empty.
 */
bool asset_load_scaled(const struct asset *asset, struct size size, struct bitmap *bitmap,
		       struct error *error);
bool asset_load_fitted(const struct asset *asset, struct size room, struct bitmap *bitmap,
		       struct error *error);

/* For a picture that a view can do without: a failure is logged, and gives an empty bitmap. */
struct bitmap asset_load_optional(const struct asset *asset, const struct picture_request *request);

/* As pyramid_open, with the file's name in any message. Its size is `info.size`. As with
 * asset_load, a layer's own opacity and its groups' are left to the caller. Release it before the
 * exhibit. */
struct pyramid *asset_open_pyramid(const struct asset *asset, const struct pyramid_watcher *watcher,
				   struct error *error);

/* The picture as the loader takes it, which borrows `member`. */
struct picture_source asset_source(const struct asset *asset, struct picture_member *member);

/* Hooks that are called around every asset_load and asset_open_pyramid in the process, on the
 * loading thread. */
struct asset_auditor {
	void *data;
	void (*will_load)(void *data, const struct asset *asset, struct picture_request *request);
	/* `failure` is NULL for success. Not called for a job that was abandoned. */
	void (*has_loaded)(void *data, const struct asset *asset, const struct error *failure);
};

/* Call it while nothing loads. `auditor` is borrowed until the next call, and may be NULL. */
void asset_audit(const struct asset_auditor *auditor);

/* Fills in `info`. `archive` is the open file of an asset that is a member, or NULL. The first
 * names the asset in its messages. */
bool asset_probe(struct asset *asset, struct archive *archive, struct error *error);
bool asset_probe_unnamed(struct asset *asset, struct archive *archive, struct error *error);
