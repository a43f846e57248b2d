/* Decodes every picture of an exhibit: a good header says nothing of the rest of a file. */
#include "check/inspection.h"

#include "check/progress.h"

#include <stdatomic.h>

struct trial {
	const struct asset *asset;
	const struct activity *activity;
	struct error *failure;
};

struct trials {
	GArray *list;
	atomic_int started;
};

static void list_named(struct inspection *inspection G_GNUC_UNUSED, const struct settings *settings,
		       const struct activity *activity, void *list)
{
	struct trial trial = {.activity = activity};

	for (int cursor = 0; (trial.asset = settings_next_picture(settings, &cursor));)
		g_array_append_val(list, trial);
}

static void try_picture(void *data, int index)
{
	struct trials *trials = data;
	struct trial *trial = &g_array_index(trials->list, struct trial, index);
	struct picture_request request = {size_fit(trial->asset->info.size, (struct size){64, 64})};
	struct picture picture;
	struct error error;

	progress_show("Reading picture", trials->started++, (int)trials->list->len,
		      trial->asset->shown);
	if (asset_load(trial->asset, &request, &picture, &error))
		bitmap_finish(&picture.bitmap);
	else
		trial->failure = g_memdup2(&error, sizeof error);
}

static void try_all(struct inspection *inspection, GArray *list)
{
	struct trials trials = {list};

	jobs_spread((int)list->len, try_picture, &trials);
	for (guint i = 0; i < list->len; i++) {
		const struct trial *trial = &g_array_index(list, struct trial, i);

		if (trial->failure)
			findings_add(&inspection->findings, SPOILS, (struct spot){trial->activity},
				     "%s", trial->failure->message);
		g_free(trial->failure);
	}
}

static void list_pieces(const struct activity *activity, GArray *list)
{
	for (int i = 0; i < activity->piece_count; i++)
		for (int frame = 0; frame < activity->pieces[i].frame_count; frame++) {
			struct trial trial = {&activity->pieces[i].frames[frame], activity};

			g_array_append_val(list, trial);
		}
}

void inspect_pictures(struct inspection *inspection)
{
	g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(struct trial));

	inspection_each_settings(inspection, list_named, list);
	try_all(inspection, list);
	for (int i = 0; i < inspection->exhibit->activity_count; i++)
		list_pieces(&inspection->exhibit->activities[i], list);
	for (guint i = 0; i < list->len; i++)
		inspection->decoding_bytes =
			MAX(inspection->decoding_bytes,
			    (size_t)g_array_index(list, struct trial, i).asset->info.whole_bytes);
}

void inspect_pieces(struct inspection *inspection, const struct activity *activity)
{
	g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(struct trial));

	list_pieces(activity, list);
	try_all(inspection, list);
}
