/* How long opening an exhibit takes: all of it comes before the first frame. */
#include "kiosk/kiosk.h"
#include "support/png_file.h"
#include "support/scratch.h"

#include <glib.h>
#include <glib/gstdio.h>

enum { RUNS = 9 };

static void write_exhibit(const char *folder, int scenes, int layers)
{
	g_autoptr(GString) ini = g_string_new("[exhibit]\nlanguages = en, fr, ar\n");
	struct bitmap picture = bitmap_create((struct size){16, 9});
	struct error error;

	for (int scene = 0; scene < scenes; scene++) {
		g_autofree char *path = g_strdup_printf("%s/%02d forêt-%d", folder, scene, scene);

		g_mkdir(path, 0700);
		for (int layer = 0; layer < layers; layer++) {
			g_autofree char *file =
				g_strdup_printf("%s/%d thing-%d.png", path, layer, layer);

			png_file_write(&picture, file, &error);
			g_string_append_printf(
				ini,
				"[forêt-%d/thing-%d]\ntitle = Red fox\ntitle[fr] = Renard\n"
				"text = *Vulpes vulpes* hunts at dusk, in woods and in towns.\n"
				"text[fr] = Il chasse au crépuscule, dans les bois et en ville.\n"
				"text[ar] = يصطاد الثعلب عند الغسق في الغابات والمدن.\n",
				scene, layer);
		}
	}

	g_autofree char *ini_path = g_build_filename(folder, INI_NAME, NULL);

	g_file_set_contents(ini_path, ini->str, -1, NULL);
	bitmap_finish(&picture);
}

static bool measure(const char *name, const char *folder)
{
	moment best = NEVER;
	int layers = 0;

	for (int run = 0; run < RUNS; run++) {
		struct error error;
		moment start = clock_cpu();
		struct exhibit *exhibit = exhibit_open(folder, kiosk_schema(), &error);

		best = moment_earlier(best, clock_cpu() - start);
		if (!exhibit || exhibit->problem_count) {
			fprintf(stderr, "%s\n", exhibit ? exhibit->problems[0] : error.message);
			return false;
		}
		for (int i = 0; !run && i < exhibit->activity_count; i++)
			layers += exhibit->activities[i].piece_count;
		exhibit_close(exhibit);
	}
	printf("| %s | %d | %.1f |\n", name, layers, moment_seconds(best) * 1000);
	return true;
}

static bool measure_made(const char *name, int scenes, int layers)
{
	char *folder = scratch_create();

	write_exhibit(folder, scenes, layers);

	bool measured = measure(name, folder);

	scratch_destroy(folder);
	return measured;
}

int main(void)
{
	puts("| Opening an exhibit | Layers | CPU ms |\n|---|---|---|");
	return !(measure("Bundled", "assets/exhibit") && measure_made("40 scenes", 40, 25) &&
		 measure_made("20 scenes at the limit", 20, MAX_LAYERS));
}
