#include "kiosk/attract/still.h"

#include "base/memory.h"
#include "kiosk/activity_picture.h"
#include "kiosk/attract/attraction_layout.h"
#include "raster/prepared.h"
#include "ui/widget.h"

struct still {
	struct ui *ui;
	struct activity_list *activities;
	struct attraction attraction;
	struct attraction_layout layout;
	int label_height; /* under a picture */
	struct panel *panel;
	struct job *job;
};

struct still_job {
	struct still *still;
	const struct exhibit *exhibit;
	struct attraction attraction;
	struct size room;
	enum rotation rotation, facing;
	const struct object *object; /* in a collection, the one whose picture it is */
	struct image *image;
	bool has_failed;
	struct error error;
};

/* A picture that has no title or credit of its own has its collection's. */
static struct text label_line(const struct still *still, const struct object *object,
			      const char *key)
{
	const struct exhibit *exhibit = still->ui->exhibit;
	const char *language =
		exhibit->languages[(still->attraction.number - 1) % exhibit->language_count];
	const struct settings *settings = object && settings_has(object->settings, key)
						  ? object->settings
						  : still->attraction.activity->settings;

	return (struct text){.words = settings_text(settings, key, language),
			     .role = TEXT_BODY,
			     .colour = still->ui->theme.on_background,
			     .across = ALIGN_CENTRE,
			     .language = language};
}

static struct text credit_line(const struct still *still, const struct object *object)
{
	struct text credit = label_line(still, object, "credit");

	credit.role = TEXT_SMALL;
	credit.colour = still->ui->theme.on_background_muted;
	return credit;
}

static void add_label(struct still *still, const struct object *object, struct rect area)
{
	const struct ui *ui = still->ui;
	struct text title = label_line(still, object, "title");
	struct text credit = credit_line(still, object);

	area.y0 += ui->metrics.half_gap;

	struct size most = rect_size(area);

	if (credit.words)
		most.height -=
			ui_measure_text(ui, &credit, (struct size){most.width, most.height * 2 / 3})
				.height;
	panel_add_text(still->panel,
		       rect_take_top(&area, ui_measure_text(ui, &title, most).height, 0), &title);
	if (credit.words)
		panel_add_text(still->panel, area, &credit);
}

/* For the picture that is next, which gets all the rest of the room. */
static int measure_label(const struct still *still)
{
	const struct activity *activity = still->attraction.activity;
	const struct object *object =
		activity->kind->is_collection
			? activity->pieces[still->attraction.round % activity->piece_count].object
			: NULL;
	struct text title = label_line(still, object, "title");
	struct text credit = credit_line(still, object);
	struct size most = {rect_width(still->layout.picture),
			    rect_height(still->layout.picture) / 5};

	return still->ui->metrics.half_gap + ui_measure_text(still->ui, &title, most).height +
	       (credit.words ? ui_measure_text(still->ui, &credit, most).height : 0);
}

static void show_picture(struct still *still, const struct still_job *job)
{
	struct rect room = still->layout.picture;
	struct size size = image_size(job->image);
	struct rect both =
		rect_centred((struct size){size.width, size.height + still->label_height}, room);

	layer_add_sprite(panel_layer(still->panel), job->image, rect_origin(both));
	add_label(still, job->object,
		  (struct rect){room.x0, both.y0 + size.height, room.x1, both.y1});
}

static void still_work(void *data)
{
	struct still_job *job = data;
	const struct activity *activity = job->attraction.activity;
	struct bitmap bitmap;

	if (activity->kind->is_collection) {
		const struct piece *piece = collection_picture_load(
			activity, job->attraction.round, job->room, &bitmap, &job->error);

		job->has_failed = !piece;
		job->object = piece ? piece->object : NULL;
	} else {
		job->has_failed = !activity_picture_load(job->exhibit, activity, job->room, &bitmap,
							 &job->error);
	}
	if (job->has_failed)
		return;
	job->image = image_create(&bitmap, job->rotation);
	if (job->facing != ROTATE_0)
		image_turned(job->image, job->facing);
}

static void still_finish(void *data, bool cancelled, moment now G_GNUC_UNUSED)
{
	struct still_job *job = data;

	if (!cancelled) {
		job->still->job = NULL;
		if (job->image)
			show_picture(job->still, job);
		else if (!job->error.lacks_memory)
			activity_list_remove(job->still->activities, job->attraction.activity,
					     &job->error);
	}
	image_release(job->image);
	free(job);
}

static void start_loading(struct still *still, struct jobs *jobs)
{
	static const struct job_type type = {.work = still_work, .finish = still_finish};
	struct still_job *job = memory_create(1, sizeof *job);
	struct size room = rect_size(still->layout.picture);

	*job = (struct still_job){.still = still,
				  .exhibit = still->ui->exhibit,
				  .attraction = still->attraction,
				  .room = {room.width, room.height - still->label_height},
				  .rotation = still->ui->screen.rotation,
				  .facing = still->layout.facing};
	activity_list_note_loading(still->activities, still->attraction.activity, USE_POSTER);
	still->job = jobs_submit_urgent(jobs, &type, job);
}

struct still *still_create(struct ui *ui, struct jobs *jobs, struct activity_list *activities,
			   const struct attraction *attraction)
{
	struct still *still = memory_create(1, sizeof *still);

	*still =
		(struct still){.ui = ui,
			       .activities = activities,
			       .attraction = *attraction,
			       .layout = attraction_layout_of(attraction, ui->exhibit, &ui->screen),
			       .panel = panel_create(ui, Z_KIOSK - 1)};
	panel_face(still->panel, still->layout.facing);
	if (attraction->is_still) {
		still->label_height = measure_label(still);
		start_loading(still, jobs);
	} else if (!rect_is_empty(still->layout.label)) {
		layer_add_solid(panel_layer(still->panel), still->layout.label,
				ui->theme.background);
		add_label(still, NULL, still->layout.label);
	}
	return still;
}

void still_destroy(struct still *still)
{
	if (!still)
		return;
	job_cancel(still->job);
	panel_destroy(still->panel);
	free(still);
}

bool still_is_loading(const struct still *still)
{
	return still->job;
}
