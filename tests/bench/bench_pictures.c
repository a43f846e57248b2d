/* Loading pictures, on files made here: camera-sized JPEGs, and a scene's full-canvas layers. */
#include "base/jobs.h"
#include "base/memory.h"
#include "base/random.h"
#include "media/picture.h"
#include "support/png_file.h"
#include "support/scratch.h"

#include <glib.h>
#include <math.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <jpeglib.h>

enum { RUNS = 3, LAYERS = 30, THUMBNAILS = 12 };

static const struct size camera = {6000, 4000};
static const struct size screen = {1920, 1080};

struct trial {
	const char *name;
	const char *files[3]; /* the first once, then the others, if any, in turn */
	int count;
	struct picture_request request;
};

/* Waves with grain, which is what fills a photograph's file. */
static void paint_row(uint8_t *row, int width, int y, int grain, struct random *random)
{
	for (int x = 0; x < width; x++, row += 4) {
		int level = abs((x + y / 2) % 300 - 150) + random_below(random, grain);

		row[0] = (uint8_t)(level + 40);
		row[1] = (uint8_t)(level / 2 + y / 30);
		row[2] = (uint8_t)(200 - level / 2 - x / 80);
		row[3] = 255;
	}
}

static void write_jpeg(const char *path, int quality, int sampling, bool progressive)
{
	struct jpeg_error_mgr errors;
	struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
	struct random random = {1};
	uint8_t *row = memory_create((size_t)camera.width, 4);
	FILE *file = fopen(path, "we");

	jpeg_create_compress(&jpeg);
	jpeg_stdio_dest(&jpeg, file);
	jpeg.image_width = (unsigned)camera.width;
	jpeg.image_height = (unsigned)camera.height;
	jpeg.input_components = 4;
	jpeg.in_color_space = JCS_EXT_RGBA;
	jpeg_set_defaults(&jpeg);
	jpeg_set_quality(&jpeg, quality, TRUE);
	jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = sampling;
	if (progressive)
		jpeg_simple_progression(&jpeg);
	jpeg_start_compress(&jpeg, TRUE);
	for (int y = 0; y < camera.height; y++) {
		paint_row(row, camera.width, y, 20, &random);
		jpeg_write_scanlines(&jpeg, &row, 1);
	}
	jpeg_finish_compress(&jpeg);
	jpeg_destroy_compress(&jpeg);
	fclose(file);
	free(row);
}

/* A soft-edged disc; `ground` is the colour that an editor leaves under no alpha. */
static void write_layer(const char *path, struct size size, double radius, int ground)
{
	png_image image = {.version = PNG_IMAGE_VERSION,
			   .width = (unsigned)size.width,
			   .height = (unsigned)size.height,
			   .format = PNG_FORMAT_RGBA};
	uint8_t *bytes = memory_create((size_t)rect_area(rect_of(size)), 4);
	uint8_t *pixel = bytes;
	struct random random = {1};

	for (int y = 0; y < size.height; y++) {
		paint_row(pixel, size.width, y, 4, &random);
		for (int x = 0; x < size.width; x++, pixel += 4) {
			double inside = radius * size.height -
					hypot(x - size.width / 3.0, y - size.height / 2.0);

			if (inside <= 0)
				memset(pixel, ground, 3);
			pixel[3] = (uint8_t)int_clamp((int)(inside * 50), 0, 255);
		}
	}
	png_image_write_to_file(&image, path, 0, bytes, 0, NULL);
	free(bytes);
}

static void load_one(void *data, int index)
{
	const struct trial *trial = data;
	const char *path = trial->files[index && trial->files[1] ? 1 + index % 2 : 0];
	struct picture picture;
	struct error error;

	if (!picture_load(&(struct picture_source){.path = path}, &trial->request, &picture,
			  &error))
		g_error("%s: %s", path, error.message);
	bitmap_finish(&picture.bitmap);
}

static void load_all(void *data)
{
	jobs_spread(((const struct trial *)data)->count, load_one, data);
}

static void save_screenshot(void *data)
{
	if (!png_file_write(data, "screenshot.png", &(struct error){0}))
		g_error("cannot save a screenshot");
}

static void run_convert(void *data)
{
	int status;

	if (!g_spawn_command_line_sync(data, NULL, NULL, &status, NULL) || status)
		g_error("`%s` failed", (const char *)data);
}

static moment cpu_with_children(void)
{
	struct rusage used;

	getrusage(RUSAGE_CHILDREN, &used);
	return clock_cpu() + seconds(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
	       used.ru_utime.tv_usec + used.ru_stime.tv_usec;
}

static void measure(const char *name, void (*run)(void *data), void *data)
{
	moment wall = NEVER;
	moment cpu = NEVER;

	for (int i = 0; i < RUNS; i++) {
		moment wall_start = clock_monotonic();
		moment cpu_start = cpu_with_children();

		run(data);
		wall = moment_earlier(wall, clock_monotonic() - wall_start);
		cpu = moment_earlier(cpu, cpu_with_children() - cpu_start);
	}
	printf("| %s | %.0f | %.0f |\n", name, moment_seconds(wall) * 1000,
	       moment_seconds(cpu) * 1000);
}

static void make_files(void)
{
	write_jpeg("usual.jpg", 90, 2, false);
	write_jpeg("fine.jpg", 92, 1, false);
	write_jpeg("progressive.jpg", 90, 2, true);
	for (int scale = 1; scale <= 2; scale++) {
		struct size size = {screen.width * scale, screen.height * scale};

		write_layer(scale == 1 ? "back.png" : "back4k.png", size, 9, 0);
		write_layer(scale == 1 ? "black.png" : "black4k.png", size, 0.15, 0);
		write_layer(scale == 1 ? "white.png" : "white4k.png", size, 0.15, 255);
	}
}

static double megabytes(const char *path)
{
	struct stat status;

	return stat(path, &status) ? 0 : (double)status.st_size / 1e6;
}

static void measure_all(void)
{
	const struct picture_request full = {size_fit(camera, screen)};
	const struct picture_request small = {{480, 320}};
	struct trial trials[] = {
		{"The usual JPEG, for 1080p", {"usual.jpg"}, 1, full},
		{"The fine JPEG, for 1080p", {"fine.jpg"}, 1, full},
		{"The usual JPEG saved as progressive, for 1080p", {"progressive.jpg"}, 1, full},
		{"Twelve 480x320 thumbnails of the usual JPEG", {"usual.jpg"}, THUMBNAILS, small},
		{"Twelve of the fine JPEG", {"fine.jpg"}, THUMBNAILS, small},
		{"30 RGBA layers of 1080p",
		 {"back.png", "black.png", "white.png"},
		 LAYERS,
		 {screen, true}},
		{"30 RGBA layers of 4K, for 1080p",
		 {"back4k.png", "black4k.png", "white4k.png"},
		 LAYERS,
		 {screen, true}},
	};
	g_autofree char *convert = g_find_program_in_path("convert");
	struct picture backdrop;

	if (convert)
		measure("`convert -resize 1920x1080`, the usual JPEG", run_convert,
			(char[]){"convert usual.jpg -resize 1920x1080 null:"});
	for (int i = 0; i < COUNT_OF(trials); i++)
		measure(trials[i].name, load_all, &trials[i]);
	picture_load(&(struct picture_source){.path = "back.png"},
		     &(struct picture_request){screen}, &backdrop, &(struct error){0});
	measure("Saving a grainy 1080p screenshot", save_screenshot, &backdrop.bitmap);
	bitmap_finish(&backdrop.bitmap);
	picture_use_cache(".");
	measure("The usual JPEG, from the cache", load_all, &trials[0]);
	measure("Twelve thumbnails, from the cache", load_all, &trials[3]);
	measure("30 RGBA layers of 1080p, from the cache", load_all, &trials[5]);
}

int main(void)
{
	char *scratch = scratch_create();

	if (chdir(scratch))
		return 1;
	make_files();
	printf("24-megapixel JPEGs: the usual one is %.1f MB, the fine one %.1f MB. %d cores.\n\n",
	       megabytes("usual.jpg"), megabytes("fine.jpg"), jobs_core_count());
	puts("| Pictures | Wall ms | CPU ms |\n|---|--:|--:|");
	measure_all();
	scratch_destroy(scratch);
	return 0;
}
