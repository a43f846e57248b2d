/* A touchscreen and a keyboard, through uinput. Reads one command a line, and answers "ok":
 *
 *	plug | unplug | down X Y | move X Y | up | tap X Y | rub X Y REPORTS MICROSECONDS | type
 *
 * X and Y run from 0 to 4095. `rub` moves to and fro between the finger's place and X Y, and
 * `type` types a Q. */
#include <libevdev/libevdev-uinput.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { STROKE_REPORTS = 50 };

struct hands {
	struct libevdev_uinput *screen, *keyboard;
	int x, y, contacts;
};

static struct libevdev_uinput *plug(const char *name, void (*describe)(struct libevdev *))
{
	struct libevdev *device = libevdev_new();
	struct libevdev_uinput *plugged = NULL;

	libevdev_set_name(device, name);
	describe(device);
	libevdev_uinput_create_from_device(device, LIBEVDEV_UINPUT_OPEN_MANAGED, &plugged);
	libevdev_free(device);
	return plugged;
}

static void describe_screen(struct libevdev *device)
{
	const struct input_absinfo place = {.maximum = 4095};

	libevdev_enable_property(device, INPUT_PROP_DIRECT);
	libevdev_enable_event_code(device, EV_KEY, BTN_TOUCH, NULL);
	libevdev_enable_event_code(device, EV_ABS, ABS_MT_POSITION_X, &place);
	libevdev_enable_event_code(device, EV_ABS, ABS_MT_POSITION_Y, &place);
	libevdev_enable_event_code(device, EV_ABS, ABS_MT_SLOT,
				   &(struct input_absinfo){.maximum = 9});
	libevdev_enable_event_code(device, EV_ABS, ABS_MT_TRACKING_ID,
				   &(struct input_absinfo){.maximum = 65535});
}

static void describe_keyboard(struct libevdev *device)
{
	for (int key = KEY_ESC; key <= KEY_DELETE; key++)
		libevdev_enable_event_code(device, EV_KEY, key, NULL);
}

static void report(struct libevdev_uinput *device, int type, int code, int value)
{
	libevdev_uinput_write_event(device, type, code, value);
	libevdev_uinput_write_event(device, EV_SYN, SYN_REPORT, 0);
}

static void move(struct hands *hands, int x, int y)
{
	libevdev_uinput_write_event(hands->screen, EV_ABS, ABS_MT_POSITION_X, hands->x = x);
	report(hands->screen, EV_ABS, ABS_MT_POSITION_Y, hands->y = y);
}

static void down(struct hands *hands, int x, int y)
{
	libevdev_uinput_write_event(hands->screen, EV_ABS, ABS_MT_TRACKING_ID, ++hands->contacts);
	libevdev_uinput_write_event(hands->screen, EV_KEY, BTN_TOUCH, 1);
	move(hands, x, y);
}

static void up(struct hands *hands)
{
	libevdev_uinput_write_event(hands->screen, EV_ABS, ABS_MT_TRACKING_ID, -1);
	report(hands->screen, EV_KEY, BTN_TOUCH, 0);
}

static void rub(struct hands *hands, const int *numbers)
{
	int x = hands->x;
	int y = hands->y;

	for (int i = 1; i <= numbers[2]; i++) {
		int along = STROKE_REPORTS - abs(i % (2 * STROKE_REPORTS) - STROKE_REPORTS);

		move(hands, x + (numbers[0] - x) * along / STROKE_REPORTS,
		     y + (numbers[1] - y) * along / STROKE_REPORTS);
		if (numbers[3])
			usleep(numbers[3]);
	}
}

static bool touch(struct hands *hands, const char *verb, const int *numbers)
{
	if (strcmp(verb, "down") == 0) {
		down(hands, numbers[0], numbers[1]);
	} else if (strcmp(verb, "move") == 0) {
		move(hands, numbers[0], numbers[1]);
	} else if (strcmp(verb, "up") == 0) {
		up(hands);
	} else if (strcmp(verb, "rub") == 0) {
		rub(hands, numbers);
	} else if (strcmp(verb, "tap") == 0) {
		down(hands, numbers[0], numbers[1]);
		usleep(60000);
		up(hands);
	} else if (strcmp(verb, "unplug") == 0) {
		libevdev_uinput_destroy(hands->screen);
		hands->screen = NULL;
	} else {
		return false;
	}
	return true;
}

static bool obey(struct hands *hands, const char *verb, const int *numbers)
{
	if (strcmp(verb, "plug") == 0) {
		if (!hands->screen)
			hands->screen = plug("Virtual touchscreen", describe_screen);
		return hands->screen != NULL;
	}
	if (strcmp(verb, "type") == 0) {
		report(hands->keyboard, EV_KEY, KEY_Q, 1);
		report(hands->keyboard, EV_KEY, KEY_Q, 0);
		return true;
	}
	return hands->screen && touch(hands, verb, numbers);
}

int main(void)
{
	struct hands hands = {.keyboard = plug("Virtual keyboard", describe_keyboard)};
	char line[128];

	while (hands.keyboard && fgets(line, sizeof line, stdin)) {
		char verb[16] = "";
		int numbers[4] = {0};

		sscanf(line, "%15s %d %d %d %d", verb, numbers, numbers + 1, numbers + 2,
		       numbers + 3);
		puts(obey(&hands, verb, numbers) ? "ok" : "failed");
		fflush(stdout);
	}
	return !hands.keyboard;
}
