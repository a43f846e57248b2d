#include "activities/gallery/previews.h"

#include "activities/gallery/thumbnail.h"
#include "base/memory.h"

struct preview {
	struct preview_order order; /* with no asset, the slot is free */
	struct job *job;
	struct image *image; /* stays NULL if the picture cannot be read */
};

struct previews {
	const struct stage *stage;
	struct preview slots[MAX_PREVIEWS];
};

struct preview_job {
	struct preview *slot;
	const struct asset *asset;
	struct picture_request request;
	enum rotation rotation;
	struct image *image;
};

static void preview_work(void *data)
{
	struct preview_job *job = data;
	struct bitmap bitmap = asset_load_optional(job->asset, &job->request);

	if (bitmap.pixels)
		job->image = image_create(&bitmap, job->rotation);
}

static void preview_finish(void *data, bool cancelled, moment now G_GNUC_UNUSED)
{
	struct preview_job *job = data;

	if (cancelled) {
		image_release(job->image);
	} else {
		job->slot->job = NULL;
		job->slot->image = job->image;
	}
	free(job);
}

/* A slide show runs for months: cached, its pictures would wear the card and crowd out the rest. */
static void start(const struct stage *stage, struct preview *slot, struct preview_order order)
{
	static const struct job_type type = {.work = preview_work, .finish = preview_finish};
	const struct screen *screen = &stage->ui->screen;
	struct preview_job *job = memory_create(1, sizeof *job);

	*job = (struct preview_job){.slot = slot,
				    .asset = order.asset,
				    .request = {.size = order.size, .is_passing = stage->attract},
				    .rotation = screen->rotation};
	if (!order.size.width)
		job->request = (struct picture_request){
			.size = thumbnail_kept_size(screen, order.asset->info.size),
			.is_thumbnail = true};
	*slot = (struct preview){.order = order, .job = jobs_submit(stage->jobs, &type, job)};
}

static bool is_same(struct preview_order a, struct preview_order b)
{
	return a.asset == b.asset && size_equal(a.size, b.size);
}

static struct preview *find_slot(struct previews *previews, struct preview_order order)
{
	for (int i = 0; i < MAX_PREVIEWS; i++)
		if (is_same(previews->slots[i].order, order))
			return &previews->slots[i];
	return NULL;
}

bool previews_have(struct previews *previews, struct preview_order order)
{
	return find_slot(previews, order);
}

void previews_keep(struct previews *previews, const struct preview_order *orders, int count)
{
	g_assert(count <= MAX_PREVIEWS);
	for (struct preview *slot = previews->slots; slot < previews->slots + MAX_PREVIEWS;
	     slot++) {
		bool is_wanted = false;

		for (int i = 0; i < count; i++)
			is_wanted |= is_same(slot->order, orders[i]);
		if (is_wanted)
			continue;
		job_cancel(slot->job);
		image_release(slot->image);
		*slot = (struct preview){0};
	}
	for (int i = 0; i < count && !previews->stage->ui->is_offscreen; i++)
		if (!previews_have(previews, orders[i]))
			start(previews->stage, find_slot(previews, (struct preview_order){0}),
			      orders[i]);
}

static void previews_finish(void *previews)
{
	previews_keep(previews, NULL, 0);
}

struct previews *previews_create(struct stage *stage)
{
	struct previews *previews = stage_allocate(stage, 1, sizeof *previews);

	previews->stage = stage;
	return stage_own(stage, previews, previews_finish);
}

struct image *previews_find(const struct previews *previews, const struct asset *asset)
{
	struct image *found = NULL;

	for (int i = 0; i < MAX_PREVIEWS; i++) {
		const struct preview *slot = &previews->slots[i];

		if (slot->order.asset == asset && slot->image && (!found || slot->order.size.width))
			found = slot->image;
	}
	return found;
}

bool previews_are_loading(const struct previews *previews)
{
	for (int i = 0; i < MAX_PREVIEWS; i++)
		if (previews->slots[i].job)
			return true;
	return false;
}
