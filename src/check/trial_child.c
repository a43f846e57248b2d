/* The child's side of a trial: plays the real kiosk on a simulated screen, and then reads whatever
 * playing left unread, since a good header says nothing of the rest of a file. */
#include "base/budget.h"
#include "base/headroom.h"
#include "base/log.h"
#include "check/sim_kiosk.h"
#include "check/trial.h"
#include "check/trial_protocol.h"
#include "media/cache.h"
#include "raster/store.h"

#include <inttypes.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>

/* Long enough for jobs to be handed out, and for those that follow from them. */
enum { GLANCE_MS = 4 * JOB_SIMULATED_MS };

/* The share of the progress bar that playing takes, in thousandths. */
enum { PLAYING_SHARE = 900 };

struct trial {
	struct checker checker;
	struct sim_kiosk sim;

	GMutex lock;      /* for the rest, and for standard output */
	GHashTable *read; /* the assets and the sounds' paths that need no further look */
	int progress;
	bool is_in_game;  /* so a picture that finds no memory now never will */
	int64_t heaviest; /* the most that decoding a picture whole was expected to come to */
};

static void say(enum trial_message message, const char *text)
{
	g_autofree char *escaped = g_strescape(text, NULL);

	printf("%c%s\n", message, escaped);
}

static void say_number(enum trial_message message, int64_t number)
{
	printf("%c%" PRId64 "\n", message, number);
}

static void say_failure(const struct error *failure)
{
	if (budget_has_refused())
		say(MESSAGE_SHORT, "");
	say(MESSAGE_PROBLEM, failure->message);
}

static void begin(struct trial *trial, const char *subject, int progress)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&trial->lock);

	trial->progress = progress;
	say(MESSAGE_SUBJECT, subject);
	say_number(MESSAGE_PROGRESS, progress);
}

/* The cache would hide what a picture takes to decode, so it is passed by for any that may set the
 * peak. */
static void will_load(void *data, const struct asset *asset, struct picture_request *request)
{
	struct trial *trial = data;
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&trial->lock);
	int64_t peak = asset->info.whole_bytes ? resident_bytes() + asset->info.whole_bytes : 0;

	request->thorough = true;
	request->afresh = peak > trial->heaviest + trial->heaviest / 20;
	if (request->afresh)
		trial->heaviest = peak;
}

static void has_loaded(void *data, const struct asset *asset, const struct error *failure)
{
	struct trial *trial = data;
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&trial->lock);

	say_number(MESSAGE_PROGRESS, trial->progress);
	if (failure && failure->lacks_memory && !trial->is_in_game)
		return;
	g_hash_table_add(trial->read, (void *)asset);
	if (failure)
		say_failure(failure);
}

static void set_in_game(struct trial *trial, bool is_in_game)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&trial->lock);

	trial->is_in_game = is_in_game;
}

/* In the order of a real start, where the menu's pictures are made behind the attract loop. */
static void try_shell(struct trial *trial)
{
	struct sim_kiosk *sim = &trial->sim;

	begin(trial, "the menu", 0);
	sim_kiosk_wait(sim, GLANCE_MS);
	sim_kiosk_wait(sim, GLANCE_MS);
	for (int page = 0; kiosk_show_page(sim->kiosk, PAGE_MENU, page); page++)
		sim_kiosk_attend(sim, GLANCE_MS);
	for (int i = trial->checker.exhibit->language_count - 1; i >= 0; i--) {
		sim_kiosk_set_style(sim, i, false);
		sim_kiosk_attend(sim, GLANCE_MS);
	}
}

static void try_activity(struct trial *trial, const struct activity *activity)
{
	struct sim_kiosk *sim = &trial->sim;
	struct error error;

	if (!sim_kiosk_open(sim, activity, &error)) {
		say_failure(&error);
		return;
	}
	set_in_game(trial, true);
	sim_kiosk_attend(sim, GLANCE_MS);
	for (int i = 0; i < activity->object_count; i++)
		while (sim_kiosk_rehearse(sim, &activity->objects[i]))
			sim_kiosk_attend(sim, GLANCE_MS);
	if (sim_kiosk_rehearse(sim, NULL))
		sim_kiosk_attend(sim, GLANCE_MS);
	set_in_game(trial, false);
}

/* The largest activity comes again at the end, as it will in the attract loop, when the others have
 * left the heap in pieces. */
static void play(struct trial *trial)
{
	const struct exhibit *exhibit = trial->checker.exhibit;
	const struct activity *largest = NULL;
	size_t most_bytes = 0;

	try_shell(trial);
	say_number(MESSAGE_PEAK, resident_take_peak());
	for (int i = 0; i < exhibit->activity_count; i++) {
		begin(trial, exhibit->activities[i].shown,
		      PLAYING_SHARE * (i + 1) / (exhibit->activity_count + 1));
		try_activity(trial, &exhibit->activities[i]);
		say_number(MESSAGE_PEAK, resident_take_peak());
		if (store_bytes_held() > most_bytes) {
			most_bytes = store_bytes_held();
			largest = &exhibit->activities[i];
		}
	}
	if (largest && largest != &exhibit->activities[exhibit->activity_count - 1]) {
		begin(trial, largest->shown, PLAYING_SHARE);
		try_activity(trial, largest);
	}
}

static void read_picture(struct trial *trial, const struct asset *asset)
{
	struct picture_request request = {size_fit(asset->info.size, (struct size){64, 64})};
	struct picture picture;
	struct error error;

	if (!g_hash_table_add(trial->read, (void *)asset))
		return;
	begin(trial, asset->shown, PLAYING_SHARE);
	if (asset_load(asset, &request, &picture, &error))
		bitmap_finish(&picture.bitmap);
	else
		say_failure(&error);
}

static void read_sound(struct trial *trial, const struct sound_file *sound)
{
	struct error error;

	if (!sound || !g_hash_table_add(trial->read, (void *)g_intern_string(sound->path)))
		return;

	g_autofree char *folder = realpath(trial->checker.exhibit->folder, NULL);
	bool is_within = folder && g_str_has_prefix(sound->path, folder);
	const char *shown = is_within ? sound->path + strlen(folder) + 1 : sound->path;

	begin(trial, shown, PLAYING_SHARE);
	if (sound_verify(sound->path, &error))
		return;
	error_locate(&error, "%s", shown);
	say_failure(&error);
}

static void read_named(struct checker *checker, const struct settings *settings,
		       const struct activity *activity G_GNUC_UNUSED, void *trial)
{
	const struct exhibit *exhibit = checker->exhibit;
	const struct asset *asset;
	const struct key *key;

	for (int cursor = 0; (asset = settings_next_picture(settings, &cursor));)
		read_picture(trial, asset);
	for (int i = 0; (key = settings_key(settings, i)); i++)
		for (int j = 0; key->kind == VALUE_SOUND && j < exhibit->language_count; j++)
			read_sound(trial,
				   settings_sound(settings, key->name, exhibit->languages[j]));
}

static void read_the_rest(struct trial *trial)
{
	const struct exhibit *exhibit = trial->checker.exhibit;

	kiosk_set_resting(trial->sim.kiosk, true);
	jobs_drain(trial->sim.platform->jobs);
	checker_each_settings(&trial->checker, read_named, trial);
	for (int i = 0; i < exhibit->activity_count; i++) {
		const struct activity *activity = &exhibit->activities[i];

		for (int j = 0; j < activity->piece_count; j++)
			for (int frame = 0; frame < activity->pieces[j].frame_count; frame++)
				read_picture(trial, &activity->pieces[j].frames[frame]);
	}
}

static void try_exhibit(const struct check_options *options, int64_t room)
{
	struct error error;
	struct exhibit *exhibit = exhibit_open(options->folder, kiosk_schema(), &error);

	if (!exhibit) {
		say_failure(&error);
		return;
	}
	for (int i = 0; i < exhibit->problem_count; i++)
		say(MESSAGE_PROBLEM, exhibit->problems[i]);

	g_autoptr(GHashTable) read = g_hash_table_new(NULL, NULL);
	struct trial trial = {{options, exhibit}, .read = read};
	const struct asset_auditor auditor = {&trial, will_load, has_loaded};

	asset_audit(&auditor);
	sim_kiosk_init(&trial.sim, &trial.checker, exhibit);
	headroom_confine(room);
	play(&trial);
	read_the_rest(&trial);
	sim_kiosk_finish(&trial.sim);
	asset_audit(NULL);
}

/* If the board runs out, the kernel is to choose this process and not the kiosk. */
static void become_expendable(void)
{
	FILE *score = fopen("/proc/self/oom_score_adj", "we");

	if (score) {
		fputs("1000", score);
		fclose(score);
	}
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	setrlimit(RLIMIT_CORE, &(struct rlimit){0});
}

bool trial_serve(int argc, char **argv)
{
	const int64_t most[ARGUMENT_COUNT] = {
		[ARGUMENT_WIDTH] = SCREEN_MAX_SIDE, [ARGUMENT_HEIGHT] = SCREEN_MAX_SIDE,
		[ARGUMENT_ROTATION] = ROTATE_270,   [ARGUMENT_DENSITY] = INT64_MAX,
		[ARGUMENT_ROOM] = INT64_MAX / 2,
	};
	gint64 numbers[ARGUMENT_COUNT];

	for (int i = ARGUMENT_WIDTH; i < ARGUMENT_FOLDER; i++)
		if (argc != ARGUMENT_COUNT ||
		    !g_ascii_string_to_signed(argv[i], 10, 0, most[i], &numbers[i], NULL))
			return false;

	struct size size = {(int)numbers[ARGUMENT_WIDTH], (int)numbers[ARGUMENT_HEIGHT]};
	enum rotation rotation = (enum rotation)numbers[ARGUMENT_ROTATION];
	double pixels_per_inch = (double)numbers[ARGUMENT_DENSITY] / DENSITY_SCALE * 25.4;
	const struct check_options options = {
		.folder = argv[ARGUMENT_FOLDER],
		.sim = {size_rotate(size, rotation), rotation,
			hypot(size.width, size.height) / pixels_per_inch},
		.seed = 1,
	};

	become_expendable();
	setvbuf(stdout, NULL, _IOLBF, 0);
	log_silence();
	cache_favour_new();
	try_exhibit(&options, numbers[ARGUMENT_ROOM]);
	say(MESSAGE_END, "");
	return true;
}
