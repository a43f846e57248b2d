#include "update/preparer.h"

#include "base/jobs.h"
#include "base/log.h"
#include "exhibit/zoomable.h"
#include "media/reader.h"

struct preparer {
	/* A queue of its own, since the kiosk sometimes waits for all the jobs of its queue. */
	struct jobs *jobs;
	struct job *job; /* NULL while it is stopped */
	GArray *assets;  /* copies, with strings of their own; the job holds a reference too */
};

static void asset_clear(void *data)
{
	struct asset *asset = data;

	g_free((char *)asset->shown);
	g_free((char *)asset->path);
	g_free((char *)asset->member);
}

static GArray *copy_zoomables(const struct exhibit *exhibit)
{
	g_autoptr(GPtrArray) originals = zoomable_list(exhibit);
	GArray *assets = g_array_new(false, false, sizeof(struct asset));

	g_array_set_clear_func(assets, asset_clear);
	for (guint i = 0; i < originals->len; i++) {
		const struct asset *original = originals->pdata[i];
		struct asset copy = {.shown = g_strdup(original->shown),
				     .path = g_strdup(original->path),
				     .member = g_strdup(original->member),
				     .info = original->info,
				     .pyramid_need = original->pyramid_need};

		g_array_append_val(assets, copy);
	}
	return assets;
}

static void drop_others(const GArray *assets)
{
	g_autofree struct picture_source *sources = g_new(struct picture_source, assets->len);
	g_autofree struct picture_member *members = g_new(struct picture_member, assets->len);

	for (guint i = 0; i < assets->len; i++)
		sources[i] = asset_source(&g_array_index(assets, struct asset, i), &members[i]);
	pyramids_keep_only(sources, (int)assets->len);
}

static void prepare(void *data)
{
	const GArray *assets = data;
	struct error error;

	drop_others(assets);
	for (guint i = 0; i < assets->len && !job_is_abandoned(); i++)
		if (!asset_prepare_pyramid(&g_array_index(assets, struct asset, i), true, NULL,
					   &error) &&
		    !job_is_abandoned())
			log_line("%s", error.message);
}

static void release(void *assets, bool cancelled G_GNUC_UNUSED, moment now G_GNUC_UNUSED)
{
	g_array_unref(assets);
}

struct preparer *preparer_create(const struct exhibit *exhibit)
{
	struct preparer *preparer = g_new0(struct preparer, 1);

	preparer->jobs = jobs_create(JOBS_REAL);
	preparer->assets = copy_zoomables(exhibit);
	return preparer;
}

void preparer_destroy(struct preparer *preparer)
{
	jobs_destroy(preparer->jobs);
	g_array_unref(preparer->assets);
	g_free(preparer);
}

void preparer_follow(struct preparer *preparer, const struct exhibit *exhibit)
{
	preparer_stop(preparer);
	g_array_unref(preparer->assets);
	preparer->assets = copy_zoomables(exhibit);
}

/* The job is not delivered until the next start, so its handle stays good. */
void preparer_start(struct preparer *preparer)
{
	static const struct job_type type = {.work = prepare, .finish = release};

	if (preparer->job)
		return;
	jobs_deliver(preparer->jobs, 0);
	preparer->job = jobs_submit(preparer->jobs, &type, g_array_ref(preparer->assets));
}

void preparer_stop(struct preparer *preparer)
{
	job_cancel(g_steal_pointer(&preparer->job));
}
