#include "kiosk/menu/poster_cache.h"

#include "base/log.h"
#include "base/memory.h"
#include "kiosk/menu/poster.h"

#include <glib.h>
#include <stdlib.h>

struct poster_shape {
	struct size size;
	int radius;
	enum rotation rotation;
};

struct poster_slot {
	enum { UNWANTED, WANTED_SOON, WANTED } need;
	struct poster_shape shape; /* zeroed until it is asked for */
	struct job *job;
	struct image *image;
	bool is_starved; /* there was no memory to make it */
};

struct poster_cache {
	struct jobs *jobs;
	struct activity_list *activities;
	int slot_count;
	struct poster_slot slots[]; /* the logo, then each of the exhibit's activities */
};

struct poster_job {
	struct activity_list *activities;
	struct poster_slot *slot;
	const struct exhibit *exhibit;
	const struct activity *activity;
	struct poster_shape shape;
	struct image *image;
	struct error error;
};

static void order_work(void *data)
{
	struct poster_job *job = data;
	struct poster_shape shape = job->shape;
	struct bitmap bitmap;

	if (job->activity ? poster_draw(job->exhibit, job->activity, shape.size, shape.radius,
					&bitmap, &job->error)
			  : poster_draw_logo(job->exhibit, shape.size, shape.radius, &bitmap,
					     &job->error))
		job->image = image_create(&bitmap, shape.rotation);
}

static void order_finish(void *data, bool cancelled, moment now)
{
	struct poster_job *job = data;

	(void)now;
	if (!cancelled) {
		job->slot->job = NULL;
		job->slot->image = g_steal_pointer(&job->image);
		job->slot->is_starved = !job->slot->image && job->error.lacks_memory;
		if (!job->slot->image && job->activity && !job->slot->is_starved)
			activity_list_remove(job->activities, job->activity, &job->error);
		else if (!job->slot->image && !job->slot->is_starved)
			log_line("%s", job->error.message);
	}
	image_release(job->image);
	free(job);
}

static const struct job_type order_job = {.work = order_work, .finish = order_finish};

static int slot_index(const struct poster_cache *posters, const struct activity *activity)
{
	return activity ? 1 + (int)(activity - posters->activities->exhibit->activities) : 0;
}

static void slot_clear(struct poster_slot *slot)
{
	job_cancel(slot->job);
	image_release(slot->image);
	*slot = (struct poster_slot){0};
}

struct poster_cache *poster_cache_create(struct jobs *jobs, struct activity_list *activities)
{
	int count = 1 + activities->exhibit->activity_count;
	struct poster_cache *posters =
		memory_create(1, sizeof *posters + count * sizeof(struct poster_slot));

	*posters =
		(struct poster_cache){.jobs = jobs, .activities = activities, .slot_count = count};
	return posters;
}

void poster_cache_clear(struct poster_cache *posters)
{
	for (int i = 0; i < posters->slot_count; i++)
		slot_clear(&posters->slots[i]);
}

void poster_cache_destroy(struct poster_cache *posters)
{
	if (posters)
		poster_cache_clear(posters);
	free(posters);
}

static struct poster_slot *ask(struct poster_cache *posters, const struct activity *activity,
			       struct poster_shape shape)
{
	struct poster_slot *slot = &posters->slots[slot_index(posters, activity)];

	if (size_equal(slot->shape.size, shape.size) && slot->shape.radius == shape.radius &&
	    slot->shape.rotation == shape.rotation)
		return slot;

	struct poster_job *job = memory_create(1, sizeof *job);

	*job = (struct poster_job){.activities = posters->activities,
				   .slot = slot,
				   .exhibit = posters->activities->exhibit,
				   .activity = activity,
				   .shape = shape};
	slot_clear(slot);
	slot->shape = shape;
	if (activity)
		activity_list_note_loading(posters->activities, activity, USE_POSTER);
	slot->job = jobs_submit(posters->jobs, &order_job, job);
	return slot;
}

void poster_cache_prepare(struct poster_cache *posters, const struct ui *ui,
			  const struct menu_grid *grid, int page)
{
	const struct activity_list *activities = posters->activities;
	struct poster_shape poster = {.size = grid->poster,
				      .radius = ui->metrics.radius,
				      .rotation = ui->screen.rotation};
	struct poster_shape logo = {
		.size = grid->logo, .radius = poster.radius, .rotation = poster.rotation};

	for (int i = 0; i < posters->slot_count; i++)
		posters->slots[i].need = UNWANTED;
	if (settings_picture(activities->exhibit->settings, "logo"))
		ask(posters, NULL, logo)->need = WANTED;
	for (int ahead = 0; ahead < int_min(grid->page_count, 2); ahead++) {
		int first = int_wrap(page + ahead, grid->page_count) * grid->per_page;

		for (int i = first; i < int_min(first + grid->per_page, activities->count); i++)
			ask(posters, activities->playable[i], poster)->need =
				ahead ? WANTED_SOON : WANTED;
	}
	for (int i = 0; i < posters->slot_count; i++)
		if (posters->slots[i].need == UNWANTED)
			slot_clear(&posters->slots[i]);
}

void poster_cache_pause(struct poster_cache *posters)
{
	for (int i = 0; i < posters->slot_count; i++)
		if (posters->slots[i].job || posters->slots[i].need == WANTED_SOON)
			slot_clear(&posters->slots[i]);
}

bool poster_cache_forget_starved(struct poster_cache *posters)
{
	bool any = false;

	for (int i = 0; i < posters->slot_count; i++) {
		any |= posters->slots[i].is_starved;
		if (posters->slots[i].is_starved)
			slot_clear(&posters->slots[i]);
	}
	return any;
}

struct image *poster_cache_picture(const struct poster_cache *posters,
				   const struct activity *activity)
{
	return posters->slots[slot_index(posters, activity)].image;
}
