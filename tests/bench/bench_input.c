/* What it costs to turn ten moving fingers into contacts, from a recording and from a script. */
#include "input/recorder.h"
#include "input/replayer.h"

#include <glib.h>

enum { FINGERS = 10, CONTACTS = 1000000, MOVES_A_TOUCH = 50 };

static struct contact contact_number(int number)
{
	int round = number / FINGERS % MOVES_A_TOUCH;
	enum contact_phase phase = round == MOVES_A_TOUCH - 1 ? CONTACT_UP : CONTACT_MOVE;

	return (struct contact){round ? phase : CONTACT_DOWN,
				number % FINGERS,
				{number % 1901, number % 1061},
				millis(number)};
}

static void write_recording(FILE *file, const struct screen *screen)
{
	struct recorder *recorder = recorder_create(file, 1);

	recorder_screen(recorder, screen);
	for (int i = 0; i < CONTACTS; i++) {
		struct contact contact = contact_number(i);

		recorder_contact(recorder, &contact);
	}
	recorder_destroy(recorder, 0);
}

static void write_script(FILE *file, const struct screen *screen)
{
	(void)screen;
	for (int i = 0; i < CONTACTS; i++) {
		struct contact contact = contact_number(i);

		if (contact.phase == CONTACT_UP)
			fprintf(file, "up %d\n", contact.id);
		else
			fprintf(file, "%s %d %d %d\n",
				contact.phase == CONTACT_DOWN ? "down" : "move", contact.id,
				contact.at.x, contact.at.y);
	}
}

static void measure(const char *name, void (*write)(FILE *file, const struct screen *screen))
{
	struct screen screen = screen_from_panel((struct size){1920, 1080}, ROTATE_0, 21.5);
	g_autofree char *text = NULL;
	size_t length;
	FILE *file = open_memstream(&text, &length);

	write(file, &screen);
	fclose(file);
	file = fmemopen(text, length, "r");

	struct replayer *replayer = replayer_create(file, name, &screen);
	moment start = clock_cpu();
	int count = 0;

	for (struct step step; replayer_next(replayer, &step);)
		count += step.kind == STEP_CONTACT;
	g_assert(count == CONTACTS);
	printf("| %s | %.2f |\n", name, (double)(clock_cpu() - start) / count);
	replayer_destroy(replayer);
	fclose(file);
}

int main(void)
{
	puts("| Input, ten fingers down | CPU µs a contact |\n|---|---|");
	measure("evemu recording", write_recording);
	measure("script", write_script);
	return 0;
}
