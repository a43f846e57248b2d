/* The child's side of a trial: plays the real kiosk on a simulated screen, and then reads whatever
 * playing left unread, since a good header says nothing of the rest of a file. */
#include "base/budget.h"
#include "base/headroom.h"
#include "base/log.h"
#include "check/sim_kiosk.h"
#include "check/trial.h"
#include "check/trial_playables.h"
#include "check/trial_preparation.h"
#include "check/trial_protocol.h"
#include "media/cache.h"
#include "raster/store.h"

#include <inttypes.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>

/* Long enough for jobs to be delivered, and for the jobs that those start. */
enum { LOAD_WAIT_MS = 4 * JOB_SIMULATED_MS };

/* The share that playing takes of what preparing leaves of the progress bar, in thousandths. */
enum { PLAYING_SHARE = 900 };

/* Preparing this many pixels takes about as long as playing a usual exhibit. */
enum { PLAYING_PIXELS = 300 * 1000 * 1000 };

/* And so does verifying this many bytes of film and sound. */
enum { PLAYING_BYTES = 50 << 20 };

struct trial {
	struct checker checker;
	struct sim_kiosk sim;

	GMutex lock;         /* for the rest, and for standard output */
	GHashTable *read;    /* the assets that have been read */
	int verifying_share; /* of the progress bar, which it starts */
	int preparing_share; /* with that */
	int progress;
	bool is_in_game;      /* then a lack of memory is final; in the menu, the load is retried */
	int64_t largest_peak; /* the highest predicted peak of decoding a picture whole */
};

static void send_text(enum trial_message message, const char *text, struct source_location at)
{
	g_autofree char *line = g_strdup_printf("%d", at.line);
	const char *fields[FIELD_COUNT] = {[FIELD_TEXT] = text,  [FIELD_FILE] = at.file,
					   [FIELD_LINE] = line,  [FIELD_SECTION] = at.section,
					   [FIELD_KEY] = at.key, [FIELD_LANGUAGE] = at.language};

	flockfile(stdout);
	for (int i = 0; i < FIELD_COUNT; i++) {
		g_autofree char *escaped = g_strescape(fields[i] ? fields[i] : "", NULL);

		printf("%c%s", i ? '\t' : (int)message, escaped);
	}
	putchar('\n');
	funlockfile(stdout);
}

static void send_number(enum trial_message message, int64_t number)
{
	printf("%c%" PRId64 "\n", message, number);
}

/* `at` is for a failure that does not say where it is. */
static void send_failure(const struct error *failure, struct source_location at)
{
	if (budget_has_refused())
		send_number(MESSAGE_OUT_OF_MEMORY, 0);
	send_text(MESSAGE_PROBLEM, failure->message, source_or(failure->source, at));
}

static void begin(struct trial *trial, const char *subject, struct source_location at, int progress)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&trial->lock);

	trial->progress =
		trial->preparing_share + (1000 - trial->preparing_share) * progress / 1000;
	send_text(MESSAGE_SUBJECT, subject, at);
	send_number(MESSAGE_PROGRESS, trial->progress);
}

static void begin_preparing(void *trial G_GNUC_UNUSED, const struct asset *asset)
{
	send_text(MESSAGE_SUBJECT, asset->shown, asset->source);
}

static void follow_preparing(void *data, double done)
{
	struct trial *trial = data;
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&trial->lock);

	trial->progress =
		int_max(trial->progress,
			trial->verifying_share +
				(int)(done * (trial->preparing_share - trial->verifying_share)));
	send_number(MESSAGE_PROGRESS, trial->progress);
}

static void begin_verifying(void *trial G_GNUC_UNUSED, const struct playable *playable)
{
	send_text(MESSAGE_SUBJECT, playable->shown, playable->source);
}

static void follow_verifying(void *data, double done)
{
	struct trial *trial = data;

	trial->progress = (int)(done * trial->verifying_share);
	send_number(MESSAGE_PROGRESS, trial->progress);
}

static void on_damaged(void *trial G_GNUC_UNUSED, const struct error *failure)
{
	send_failure(failure, failure->source);
}

/* First, since it leaves each one's length and loudness in the cache. */
static void verify(struct trial *trial)
{
	g_autoptr(GArray) playables = playables_list(trial->checker.exhibit);
	const struct playables_observer observer = {.begin = begin_verifying,
						    .progress = follow_verifying,
						    .fail = on_damaged,
						    .data = trial};
	int64_t bytes = playables_total_bytes(playables);

	trial->preparing_share = trial->verifying_share =
		(int)(1000 * bytes / (bytes + PLAYING_BYTES));
	playables_verify(playables, &observer);
}

/* Before playing, which then finds it all in the cache, as a visitor will. */
static void prepare(struct trial *trial, bool is_update)
{
	g_autoptr(GArray) steps = preparation_steps(trial->checker.exhibit);
	const struct preparation_observer observer = {
		.begin = begin_preparing, .progress = follow_preparing, .data = trial};
	const struct preparation_options options = {.screen = kiosk_screen(trial->sim.kiosk),
						    .reserves = is_update};
	int64_t pixels = preparation_total_cost(steps);

	if (!pixels)
		return;
	trial->preparing_share +=
		(int)((1000 - trial->verifying_share) * pixels / (pixels + PLAYING_PIXELS));
	send_number(MESSAGE_STAGE, TRIAL_PREPARING);
	preparation_run(steps, options, &observer);
	send_number(MESSAGE_STAGE, TRIAL_PLAYING);
}

/* The cache would hide what a picture takes to decode, so it is bypassed for any that may set the
 * peak. */
static void will_load(void *data, const struct asset *asset, struct picture_request *request)
{
	struct trial *trial = data;
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&trial->lock);
	int64_t peak = asset->info.whole_bytes ? resident_bytes() + asset->info.whole_bytes : 0;

	request->ignore_preview = true;
	request->bypass_cache = peak > trial->largest_peak + trial->largest_peak / 20;
	if (request->bypass_cache)
		trial->largest_peak = peak;
}

static void has_loaded(void *data, const struct asset *asset, const struct error *failure)
{
	struct trial *trial = data;
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&trial->lock);

	send_number(MESSAGE_PROGRESS, trial->progress);
	if (failure && failure->lacks_memory && !trial->is_in_game)
		return;
	g_hash_table_add(trial->read, (void *)asset);
	if (failure)
		send_failure(failure, asset->source);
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

	begin(trial, "the menu", (struct source_location){0}, 0);
	sim_kiosk_wait(sim, LOAD_WAIT_MS);
	sim_kiosk_wait(sim, LOAD_WAIT_MS);
	for (int page = 0; visit_show_page(sim->visit, PAGE_MENU, page); page++)
		sim_kiosk_attend(sim, LOAD_WAIT_MS);
	for (int i = trial->checker.exhibit->language_count - 1; i >= 0; i--) {
		sim_kiosk_set_style(sim, i, false);
		sim_kiosk_attend(sim, LOAD_WAIT_MS);
	}
}

static void try_activity(struct trial *trial, const struct activity *activity)
{
	struct sim_kiosk *sim = &trial->sim;
	struct error error;

	if (!sim_kiosk_open(sim, activity, &error)) {
		send_failure(&error, activity->source);
		return;
	}
	set_in_game(trial, true);
	sim_kiosk_attend(sim, LOAD_WAIT_MS);
	for (int i = 0; i < activity->object_count; i++)
		for (int turn = 0; sim_kiosk_show_object(sim, &activity->objects[i], turn); turn++)
			sim_kiosk_attend(sim, LOAD_WAIT_MS);
	if (sim_kiosk_show_ending(sim))
		sim_kiosk_attend(sim, LOAD_WAIT_MS);
	set_in_game(trial, false);
}

/* The largest activity comes again at the end, as it will in the attract loop, when the others have
 * fragmented the heap. */
static void play(struct trial *trial)
{
	const struct exhibit *exhibit = trial->checker.exhibit;
	const struct activity *largest = NULL;
	size_t most_bytes = 0;

	try_shell(trial);
	send_number(MESSAGE_PEAK, resident_take_peak());
	for (int i = 0; i < exhibit->activity_count; i++) {
		begin(trial, exhibit->activities[i].shown, exhibit->activities[i].source,
		      PLAYING_SHARE * (i + 1) / (exhibit->activity_count + 1));
		try_activity(trial, &exhibit->activities[i]);
		send_number(MESSAGE_PEAK, resident_take_peak());
		if (store_bytes_held() > most_bytes) {
			most_bytes = store_bytes_held();
			largest = &exhibit->activities[i];
		}
	}
	if (largest && largest != &exhibit->activities[exhibit->activity_count - 1]) {
		begin(trial, largest->shown, largest->source, PLAYING_SHARE);
		try_activity(trial, largest);
	}
}

static void read_picture(struct trial *trial, const struct asset *asset)
{
	struct picture picture;
	struct error error;

	if (!asset || !g_hash_table_add(trial->read, (void *)asset))
		return;

	struct picture_request request = {
		.size = size_fit(asset->info.size, (struct size){64, 64})};

	begin(trial, asset->shown, asset->source, PLAYING_SHARE);
	if (asset_load(asset, &request, &picture, &error))
		bitmap_finish(&picture.bitmap);
	else
		send_failure(&error, asset->source);
}

static void read_named(struct checker *checker, const struct settings *settings,
		       const struct activity *activity G_GNUC_UNUSED, void *trial)
{
	const struct exhibit *exhibit = checker->exhibit;
	const struct key *key;

	for (int i = 0; (key = settings_key(settings, i)); i++) {
		if (key->kind == VALUE_PICTURE)
			read_picture(trial, settings_picture(settings, key->name));
		for (int j = 0; key->may_name_picture && j < exhibit->language_count; j++)
			read_picture(trial, settings_text_picture(settings, key->name,
								  exhibit->languages[j]));
	}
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

static void try_exhibit(const struct check_options *options, int64_t room, bool is_update)
{
	struct error error;
	struct exhibit *exhibit = exhibit_open(options->folder, kiosk_schema(), &error);

	if (!exhibit) {
		send_failure(&error, (struct source_location){0});
		return;
	}
	for (guint i = 0; i < exhibit->findings.list->len; i++) {
		const struct finding *finding = findings_at(&exhibit->findings, i);

		if (finding->severity == SEVERITY_ERROR)
			send_text(MESSAGE_PROBLEM, finding->message, finding->source);
	}

	g_autoptr(GHashTable) read = g_hash_table_new(NULL, NULL);
	struct trial trial = {.checker = {.options = options, .exhibit = exhibit}, .read = read};
	const struct asset_auditor auditor = {
		.data = &trial, .will_load = will_load, .has_loaded = has_loaded};

	asset_audit(&auditor);
	sim_kiosk_init(&trial.sim, &trial.checker, exhibit);
	headroom_confine(room);
	verify(&trial);
	prepare(&trial, is_update);
	play(&trial);
	read_the_rest(&trial);
	sim_kiosk_finish(&trial.sim);
	asset_audit(NULL);
}

bool trial_serve(int argc, char **argv)
{
	const int64_t maxima[ARGUMENT_COUNT] = {
		[ARGUMENT_WIDTH] = SCREEN_MAX_SIDE, [ARGUMENT_HEIGHT] = SCREEN_MAX_SIDE,
		[ARGUMENT_ROTATION] = ROTATE_270,   [ARGUMENT_DENSITY] = INT64_MAX,
		[ARGUMENT_IS_TABLE] = true,         [ARGUMENT_ROOM] = INT64_MAX / 2,
		[ARGUMENT_IS_UPDATE] = true,
	};
	gint64 numbers[ARGUMENT_COUNT];

	for (int i = ARGUMENT_WIDTH; i < ARGUMENT_FOLDER; i++)
		if (argc != ARGUMENT_COUNT ||
		    !g_ascii_string_to_signed(argv[i], 10, 0, maxima[i], &numbers[i], NULL))
			return false;

	struct size size = {(int)numbers[ARGUMENT_WIDTH], (int)numbers[ARGUMENT_HEIGHT]};
	enum rotation rotation = (enum rotation)numbers[ARGUMENT_ROTATION];
	double pixels_per_inch = (double)numbers[ARGUMENT_DENSITY] / DENSITY_SCALE * 25.4;
	const struct check_options options = {
		.folder = argv[ARGUMENT_FOLDER],
		.sim = {.panel = size_rotate(size, rotation),
			.rotation = rotation,
			.is_table = numbers[ARGUMENT_IS_TABLE],
			.diagonal = hypot(size.width, size.height) / pixels_per_inch},
		.seed = 1,
	};

	headroom_prefer_oom_kill();
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	setrlimit(RLIMIT_CORE, &(struct rlimit){0});
	setvbuf(stdout, NULL, _IOLBF, 0);
	log_silence();
	cache_favour_new();
	try_exhibit(&options, numbers[ARGUMENT_ROOM], numbers[ARGUMENT_IS_UPDATE]);
	send_number(MESSAGE_END, 0);
	return true;
}
