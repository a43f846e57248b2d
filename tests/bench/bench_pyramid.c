/* Making a pyramid, beside `vips dzsave` with its defaults, and reading a screenful of its tiles.
 * The pictures are one small one, mirrored to fill the size: by default a painting of the bundled
 * exhibit with grain added, or else the file that is named. */
#include "base/jobs.h"
#include "base/memory.h"
#include "media/picture.h"
#include "media/pyramid.h"
#include "support/scratch.h"

#include <glib.h>
#include <malloc.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { RUNS = 3, TILE_COLUMNS = 8, TILE_ROWS = 5 };

struct cost {
	double seconds, cpu_seconds;
	long peak_kb;
};

static double seconds_of(struct timeval time)
{
	return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

/* Each is a process of its own, so that the kernel counts its time and memory. */
static struct cost measure(bool (*run)(const char *argument), const char *argument)
{
	gint64 start = g_get_monotonic_time();
	struct rusage usage;
	int status;

	fflush(stdout);

	pid_t child = fork();

	if (child == 0)
		_exit(!run(argument));
	if (wait4(child, &status, 0, &usage) != child || status)
		g_error("failed: %s", argument);
	return (struct cost){.seconds = (double)(g_get_monotonic_time() - start) / 1e6,
			     .cpu_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
			     .peak_kb = usage.ru_maxrss};
}

static bool run_shell(const char *command)
{
	return execl("/bin/sh", "sh", "-ec", command, NULL) == 0;
}

static bool run_vips(const char *path)
{
	return execlp("vips", "vips", "dzsave", path, "tiles", NULL) == 0;
}

static struct pyramid *open_pyramid(const char *path)
{
	struct error error;
	struct pyramid *pyramid =
		pyramid_open(&(struct picture_source){.path = path}, NULL, &error);

	if (!pyramid)
		g_error("%s: %s", path, error.message);
	return pyramid;
}

static bool run_vitrine(const char *path)
{
	pyramid_release(open_pyramid(path));
	return true;
}

static double milliseconds_for_tiles(const char *path)
{
	gint64 start = g_get_monotonic_time();
	struct pyramid *pyramid = open_pyramid(path);
	struct picture tile;
	struct error error;

	for (int i = 0; i < TILE_COLUMNS * TILE_ROWS; i++) {
		struct point at = {4 + i % TILE_COLUMNS, 4 + i / TILE_COLUMNS};

		if (!pyramid_read_tile(pyramid, 0, at, &tile, &error))
			g_error("%s: %s", path, error.message);
		bitmap_finish(&tile.bitmap);
	}
	pyramid_release(pyramid);
	return (double)(g_get_monotonic_time() - start) / 1e3;
}

static long cache_megabytes(void)
{
	g_autoptr(GDir) folder = g_dir_open("cache", 0, NULL);
	g_autofree char *path = g_build_filename("cache", g_dir_read_name(folder), NULL);
	struct stat status;

	return stat(path, &status) ? -1 : (long)(status.st_size >> 20);
}

static void keep_best(struct cost *best, struct cost cost)
{
	if (best->seconds == 0 || cost.seconds < best->seconds)
		*best = cost;
}

static void race(const char *name, const char *path, const char *options, struct size size)
{
	g_autofree char *make =
		g_strdup_printf("vips embed seed.v '%s%s' 0 0 %d %d --extend mirror; sync", path,
				options, size.width, size.height);
	struct cost ours = {0}, theirs = {0};

	measure(run_shell, make);
	for (int i = 0; i < RUNS; i++) {
		measure(run_shell, "rm -rf cache tiles*");
		keep_best(&theirs, measure(run_vips, path));
		keep_best(&ours, measure(run_vitrine, path));
	}
	printf("| %s, %d megapixels | %.2f (%.2f) | %.2f (%.2f) | %ld | %ld | %ld | %.0f |\n", name,
	       (int)(rect_area(rect_of(size)) / 1000000), ours.seconds, ours.cpu_seconds,
	       theirs.seconds, theirs.cpu_seconds, ours.peak_kb >> 10, theirs.peak_kb >> 10,
	       cache_megabytes(), milliseconds_for_tiles(path));
	unlink(path);
}

int main(int argc, char **argv)
{
	static const struct size sizes[] = {{6000, 4000}, {17320, 11548}};
	g_autofree char *bundled = g_canonicalize_filename("assets/exhibit", NULL);
	g_autofree char *named = argc > 1 ? g_canonicalize_filename(argv[1], NULL) : NULL;
	char *scratch = scratch_create();

	/* As the program does. */
	mallopt(M_MMAP_THRESHOLD, 32 * 1024);
	mallopt(M_ARENA_MAX, 1);
	if (chdir(scratch))
		return 1;
	g_setenv("SEED", named ? named : bundled, true);
	measure(run_shell,
		named ? "vips copy \"$SEED\" seed.v"
		      : "convert \"$SEED\"/*puffins.jigsaw.png -alpha off -seed 1 -attenuate 0.15 "
			"+noise Gaussian -depth 8 seed.ppm; vips copy seed.ppm seed.v");
	picture_use_cache("cache");
	printf("\n| On %d cores | Seconds (CPU) | vips | Peak MB | vips | MB on disk | 40 tiles on one "
	       "core, ms |\n|---|--:|--:|--:|--:|--:|--:|\n",
	       jobs_core_count());
	for (int i = 0; i < COUNT_OF(sizes); i++) {
		race("JPEG", "a.jpg", "[Q=90]", sizes[i]);
		race("Progressive JPEG", "a.jpg", "[Q=90,interlace]", sizes[i]);
		race("TIFF", "a.tif", "", sizes[i]);
		race("LZW TIFF", "a.tif", "[compression=lzw]", sizes[i]);
		race("Tiled JPEG TIFF", "a.tif",
		     "[tile,tile-width=256,tile-height=256,compression=jpeg,Q=85]", sizes[i]);
		race("PNG", "a.png", "[compression=1,filter=up]", sizes[i]);
	}
	scratch_destroy(scratch);
	return 0;
}
