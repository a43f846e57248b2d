#include "kiosk/menu/poster_cache.h"

#include "base/log.h"
#include "base/memory.h"
#include "kiosk/logo.h"
#include "kiosk/menu/poster.h"
#include "raster/prepared.h"

#include <glib.h>
#include <stdlib.h>

struct poster_shape {
	struct size size;
	int radius;
	struct screen screen;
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
	struct poster_slot slots[]; /* the logo, then each item by its number */
};

struct poster_job {
	struct activity_list *activities;
	struct poster_slot *slot;
	const struct exhibit *exhibit;
	struct menu_item item; /* zeroed for the logo */
	struct poster_shape shape;
	struct image *image;
	struct error error;
};

static bool is_logo(struct menu_item item)
{
	return !item.activity && !item.submenu;
}

static void order_work(void *data)
{
	struct poster_job *job = data;
	struct poster_shape shape = job->shape;
	enum rotation near = screen_near_facing(&shape.screen);
	struct bitmap bitmap;

	if (is_logo(job->item) ? !logo_draw(job->exhibit, shape.size,
					    theme_of(job->exhibit).background, &bitmap, &job->error)
			       : !poster_draw(job->exhibit, job->item, shape.size, shape.radius,
					      &bitmap, &job->error))
		return;
	job->image = image_create(&bitmap, shape.screen.rotation);
	/* So that the menu can turn to either side of a table within a frame. */
	if (shape.screen.is_table)
		image_turned(job->image, facing_opposite(near));
	if (near != ROTATE_0)
		image_turned(job->image, near);
}

static void order_finish(void *data, bool cancelled, moment now)
{
	struct poster_job *job = data;

	(void)now;
	if (!cancelled) {
		job->slot->job = NULL;
		job->slot->image = g_steal_pointer(&job->image);
		job->slot->is_starved = !job->slot->image && job->error.lacks_memory;
		if (!job->slot->image && job->item.activity && !job->slot->is_starved)
			activity_list_remove(job->activities, job->item.activity, &job->error);
		else if (!job->slot->image && !job->slot->is_starved)
			log_line("%s", job->error.message);
	}
	image_release(job->image);
	free(job);
}

static const struct job_type order_job = {.work = order_work, .finish = order_finish};

static int slot_index(const struct poster_cache *posters, struct menu_item item)
{
	return is_logo(item) ? 0 : 1 + menu_item_number(posters->activities->exhibit, item);
}

static void slot_clear(struct poster_slot *slot)
{
	job_cancel(slot->job);
	image_release(slot->image);
	*slot = (struct poster_slot){0};
}

struct poster_cache *poster_cache_create(struct jobs *jobs, struct activity_list *activities)
{
	int count = 1 + activities->exhibit->activity_count + activities->exhibit->submenu_count;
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

static void note_loading(struct activity_list *activities, struct menu_item item)
{
	if (item.activity)
		activity_list_note_loading(activities, item.activity, USE_POSTER);
	for (int i = 0; item.submenu && i < activities->count; i++)
		if (submenu_holds(item.submenu, activities->playable[i])) {
			activity_list_note_loading(activities, activities->playable[i], USE_POSTER);
			return;
		}
}

static struct poster_slot *ask(struct poster_cache *posters, struct menu_item item,
			       struct poster_shape shape)
{
	struct poster_slot *slot = &posters->slots[slot_index(posters, item)];

	if (size_equal(slot->shape.size, shape.size))
		return slot;

	struct poster_job *job = memory_create(1, sizeof *job);

	*job = (struct poster_job){.activities = posters->activities,
				   .slot = slot,
				   .exhibit = posters->activities->exhibit,
				   .item = item,
				   .shape = shape};
	slot_clear(slot);
	slot->shape = shape;
	note_loading(posters->activities, item);
	slot->job = jobs_submit(posters->jobs, &order_job, job);
	return slot;
}

void poster_cache_prepare(struct poster_cache *posters, const struct ui *ui,
			  const struct menu_list *list, const struct menu_grid *grid, int page)
{
	struct poster_shape poster = {
		.size = grid->poster, .radius = ui->metrics.radius, .screen = ui->screen};
	struct poster_shape logo = {.size = rect_size(grid->header.logo), .screen = ui->screen};

	for (int i = 0; i < posters->slot_count; i++)
		posters->slots[i].need = UNWANTED;
	if (logo.size.width)
		ask(posters, (struct menu_item){0}, logo)->need = WANTED;
	for (int ahead = 0; ahead < int_min(grid->page_count, 2); ahead++) {
		int index = int_wrap(page + ahead, grid->page_count);

		for (int i = menu_grid_first(grid, index); i < menu_grid_first(grid, index + 1);
		     i++)
			ask(posters, list->items[i], poster)->need = ahead ? WANTED_SOON : WANTED;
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

struct image *poster_cache_picture(const struct poster_cache *posters, struct menu_item item)
{
	return posters->slots[slot_index(posters, item)].image;
}
