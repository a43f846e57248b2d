#include "input/recorder.h"

#include "base/memory.h"
#include "input/bindings.h"
#include "input/calibration.h"
#include "input/contacts.h"
#include "input/traits.h"

#include <inttypes.h>
#include <stdlib.h>

enum { AXIS_STEPS = 32768, TRACKING_IDS = 65536, BYTES_PER_LINE = 8 };

struct recorder {
	FILE *file;
	struct screen screen;
	moment time;
	int next_tracking_id;
	struct contacts written;
	bool suspended;
};

static void write_event(struct recorder *recorder, int type, int code, int value)
{
	fprintf(recorder->file, "E: %" PRId64 ".%06" PRId64 " %04x %04x %04d\n",
		recorder->time / seconds(1), recorder->time % seconds(1), type, code, value);
}

static void write_report(struct recorder *recorder)
{
	write_event(recorder, EV_SYN, SYN_REPORT, 0);
}

static void write_mask(FILE *file, int type, const uint8_t *mask, int size)
{
	for (int i = 0; i < size; i++) {
		if (i % BYTES_PER_LINE == 0)
			fprintf(file, "B: %02x", type);
		fprintf(file, " %02x%s", mask[i], (i + 1) % BYTES_PER_LINE ? "" : "\n");
	}
}

static void write_description(FILE *file)
{
	static const struct {
		int code, maximum;
	} axes[] = {
		{.code = ABS_MT_SLOT, .maximum = MAX_CONTACTS - 1},
		{.code = ABS_MT_POSITION_X, .maximum = AXIS_STEPS - 1},
		{.code = ABS_MT_POSITION_Y, .maximum = AXIS_STEPS - 1},
		{.code = ABS_MT_TOOL_TYPE, .maximum = MT_TOOL_PALM},
		{.code = ABS_MT_TRACKING_ID, .maximum = TRACKING_IDS - 1},
	};
	const uint8_t types[BYTES_PER_LINE] = {1 << EV_SYN | 1 << EV_KEY | 1 << EV_ABS};
	uint8_t keys[KEY_CNT / 8] = {0};
	uint8_t codes[ABS_CNT / 8] = {0};

	for (int i = 0; press_names[i]; i++)
		bit_put(keys, key_bindings[i].code, true);
	for (int i = 0; i < COUNT_OF(axes); i++)
		bit_put(codes, axes[i].code, true);
	fputs("N: Vitrine\nI: 0006 0000 0000 0001\nP: 02 00 00 00 00 00 00 00\n", file);
	write_mask(file, EV_SYN, types, sizeof types);
	write_mask(file, EV_KEY, keys, sizeof keys);
	write_mask(file, EV_ABS, codes, sizeof codes);
	for (int i = 0; i < COUNT_OF(axes); i++)
		fprintf(file, "A: %02x 0 %d 0 0 0\n", axes[i].code, axes[i].maximum);
}

struct recorder *recorder_create(FILE *file, uint64_t seed)
{
	struct recorder *recorder = memory_create(1, sizeof *recorder);

	recorder->file = file;
	fprintf(file, "# EVEMU 1.3\n# Played with --seed %" PRIu64 "\n", seed);
	write_description(file);
	write_report(recorder);
	return recorder;
}

static void advance(struct recorder *recorder, moment time)
{
	recorder->time = moment_later(recorder->time, time);
}

void recorder_destroy(struct recorder *recorder, moment now)
{
	if (!recorder)
		return;
	advance(recorder, now);
	write_report(recorder);
	free(recorder);
}

void recorder_screen(struct recorder *recorder, const struct screen *screen)
{
	if (!recorder)
		return;

	struct size panel = size_rotate(screen->size, screen->rotation);

	recorder->screen = *screen;
	fprintf(recorder->file, "# On --size %dx%d --diagonal %.6g --rotate %d\n", panel.width,
		panel.height, hypot(panel.width, panel.height) / screen->pixels_per_mm / 25.4,
		90 * (int)screen->rotation);
}

static void write_position(struct recorder *recorder, struct point at)
{
	struct unit_point spot = unit_point_from_screen(at, &recorder->screen);

	write_event(recorder, EV_ABS, ABS_MT_POSITION_X, (int)(spot.x * AXIS_STEPS));
	write_event(recorder, EV_ABS, ABS_MT_POSITION_Y, (int)(spot.y * AXIS_STEPS));
}

void recorder_contact(struct recorder *recorder, const struct contact *contact)
{
	struct contact followed = *contact;

	if (!recorder || recorder->suspended || !contacts_follow(&recorder->written, &followed))
		return;
	advance(recorder, contact->time);
	write_event(recorder, EV_ABS, ABS_MT_SLOT, contact->id);
	if (contact->phase == CONTACT_DOWN) {
		write_event(recorder, EV_ABS, ABS_MT_TRACKING_ID, recorder->next_tracking_id);
		write_event(recorder, EV_ABS, ABS_MT_TOOL_TYPE, MT_TOOL_FINGER);
		recorder->next_tracking_id = (recorder->next_tracking_id + 1) % TRACKING_IDS;
	} else if (contact->phase == CONTACT_CANCEL) {
		/* evdev has no cancel event: a panel cancels a touch by marking it as a palm. */
		write_event(recorder, EV_ABS, ABS_MT_TOOL_TYPE, MT_TOOL_PALM);
		write_report(recorder);
	}
	if (!contact_ends(contact))
		write_position(recorder, contact->at);
	else
		write_event(recorder, EV_ABS, ABS_MT_TRACKING_ID, -1);
	write_report(recorder);
	/* Flush every event, so that a recording includes what led up to a crash. */
	fflush(recorder->file);
}

void recorder_press(struct recorder *recorder, enum press key, moment now)
{
	if (!recorder || recorder->suspended)
		return;
	advance(recorder, now);
	for (int value = 1; value >= 0; value--) {
		write_event(recorder, EV_KEY, key_bindings[key].code, value);
		write_report(recorder);
	}
	fflush(recorder->file);
}

void recorder_suspend(struct recorder *recorder, bool suspended, moment now)
{
	if (!recorder)
		return;
	while (suspended && recorder->written.count)
		recorder_contact(recorder, &(struct contact){.phase = CONTACT_CANCEL,
							     .id = recorder->written.down[0].id,
							     .time = now});
	recorder->suspended = suspended;
}
