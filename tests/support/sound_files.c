#include "support/sound_files.h"

#include "media/sound.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>

void run_ffmpeg(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);

	g_autofree char *rest = g_strdup_vprintf(format, arguments);
	g_autofree char *command = g_strconcat("ffmpeg -nostdin -v error -y ", rest, NULL);
	int status;

	va_end(arguments);
	if (!g_spawn_command_line_sync(command, NULL, NULL, &status, NULL) || status)
		g_error("failed: %s", command);
}

void write_tone(const char *path, double pitch, double level, double duration)
{
	uint32_t count = (uint32_t)lrint(duration * SOUND_RATE);
	const struct {
		char riff[4];
		uint32_t length;
		char wave[8];
		uint32_t format_length;
		uint16_t coding, channels;
		uint32_t rate, byte_rate;
		uint16_t frame_bytes, bits;
		char data[4];
		uint32_t data_length;
	} header = {"RIFF",     36 + 2 * count, "WAVEfmt ", 16, 1,      1,
		    SOUND_RATE, 2 * SOUND_RATE, 2,          16, "data", 2 * count};
	int16_t *samples = g_new(int16_t, count + 1);
	FILE *file = fopen(path, "we");

	for (uint32_t i = 0; i < count; i++)
		samples[i] =
			(int16_t)lrint(INT16_MAX * level * sin(2 * M_PI * pitch * i / SOUND_RATE));
	if (!file || !fwrite(&header, sizeof header, 1, file) ||
	    fwrite(samples, sizeof *samples, count, file) != count || fclose(file))
		g_error("cannot write %s", path);
	g_free(samples);
}
