#include "input/evemu.h"

#include "base/memory.h"
#include "input/event_decoder.h"

enum { SECONDS_PER_DAY = 86400 };

#define LAST_SECOND INT64_C(1000000000000)

struct evemu {
	GArray *steps;
	struct touch_mapper *mapper;
	struct traits traits;
	size_t key_bytes;              /* read so far */
	struct event_decoder *decoder; /* from the first event */
	bool has_time;
	moment time; /* of the latest event, by the recording's clock */
};

static void add_step(struct evemu *evemu, struct step step)
{
	g_array_append_val(evemu->steps, step);
}

static void add_contact(void *evemu, const struct contact *contact)
{
	add_step(evemu, (struct step){.kind = STEP_CONTACT, .contact = *contact});
}

static void add_press(void *evemu, enum press key)
{
	add_step(evemu, (struct step){.kind = STEP_PRESS, .key = key});
}

bool evemu_recognise(const char *line)
{
	return g_ascii_isupper(line[0]) && line[1] == ':';
}

struct evemu *evemu_create(const struct screen *screen, GArray *steps)
{
	struct evemu *evemu = memory_create(1, sizeof *evemu);

	evemu->steps = steps;
	evemu->mapper = touch_mapper_create(&(struct touch_mapper_listener){.data = evemu,
									    .contact = add_contact,
									    .press = add_press},
					    NULL);
	touch_mapper_set_screen(evemu->mapper, screen);
	return evemu;
}

void evemu_destroy(struct evemu *evemu)
{
	if (!evemu)
		return;
	event_decoder_destroy(evemu->decoder, evemu->time);
	touch_mapper_destroy(evemu->mapper);
	free(evemu);
}

static bool take_number(const char **cursor, int base, int64_t low, int64_t high, int64_t *number)
{
	char *end;

	*number = g_ascii_strtoll(*cursor, &end, base);
	if (end == *cursor || *number < low || *number > high)
		return false;
	*cursor = end;
	return true;
}

/* Values are padded with zeros, yet decimal. */
static bool take_value(const char **cursor, int *value)
{
	int64_t number;
	bool taken = take_number(cursor, 10, INT_MIN, INT_MAX, &number);

	*value = (int)number;
	return taken;
}

static bool take_code(const char **cursor, int last, int *code)
{
	int64_t number;
	bool taken = take_number(cursor, 16, 0, last, &number);

	*code = (int)number;
	return taken;
}

static bool take_time(const char **cursor, moment *time)
{
	int64_t whole;
	int64_t micro;

	if (!take_number(cursor, 10, 0, LAST_SECOND, &whole) || **cursor != '.')
		return false;
	++*cursor;
	if (!take_number(cursor, 10, 0, seconds(1) - 1, &micro))
		return false;
	*time = seconds(whole) + micro;
	return true;
}

static bool is_at_end(const char *cursor)
{
	cursor += strspn(cursor, " \t");
	return !*cursor || *cursor == '#';
}

/* A mask runs on over as many lines as it needs. */
static bool read_mask(const char *cursor, uint8_t *mask, size_t size, size_t *filled)
{
	for (int byte; take_code(&cursor, UINT8_MAX, &byte);)
		if (*filled < size)
			mask[(*filled)++] = (uint8_t)byte;
	return is_at_end(cursor);
}

static bool read_bits(struct evemu *evemu, const char *cursor)
{
	struct traits *traits = &evemu->traits;
	int type;

	return take_code(&cursor, UINT8_MAX, &type) &&
	       (type != EV_KEY ||
		read_mask(cursor, traits->keys, sizeof traits->keys, &evemu->key_bytes));
}

static bool read_axis(struct evemu *evemu, const char *cursor)
{
	struct axis axis = {.present = true};
	int code;

	if (!take_code(&cursor, ABS_MAX, &code) || !take_value(&cursor, &axis.minimum) ||
	    !take_value(&cursor, &axis.maximum))
		return false;
	evemu->traits.axes[code] = axis;
	return true;
}

/* Recordings that were joined end to end each describe their device. */
static void begin_device(struct evemu *evemu)
{
	if (evemu->decoder)
		evemu->traits = (struct traits){0};
	event_decoder_destroy(evemu->decoder, evemu->time);
	evemu->decoder = NULL;
	evemu->key_bytes = 0;
}

static bool start_decoder(struct evemu *evemu, struct error *error)
{
	struct traits *traits = &evemu->traits;

	if (evemu->key_bytes == 0)
		bit_put(traits->keys, BTN_TOUCH, true);
	if (traits_protocol(traits) == PROTOCOL_NONE && !traits_has_presses(traits))
		return error_set(error, "no touch device is described above: keep the N:, B: and "
					"A: lines that evemu-record writes first");
	evemu->decoder = event_decoder_create(traits, NULL, evemu->mapper);
	return true;
}

/* Old recordings follow the wall clock, which may have been set meanwhile. */
static void pass_time(struct evemu *evemu, moment time)
{
	moment span = evemu->has_time ? time - evemu->time : 0;

	if (span > seconds(SECONDS_PER_DAY) || span < -seconds(1))
		span = seconds(1);
	if (span > 0)
		add_step(evemu, (struct step){.kind = STEP_WAIT, .span = span});
	evemu->has_time = true;
	evemu->time = time;
}

static bool read_event(struct evemu *evemu, const char *cursor, struct error *error)
{
	moment time;
	int type;
	int code;
	int value;

	if (!take_time(&cursor, &time) || !take_code(&cursor, UINT16_MAX, &type) ||
	    !take_code(&cursor, UINT16_MAX, &code) || !take_value(&cursor, &value) ||
	    !is_at_end(cursor))
		return error_set(error, "expected E: SECONDS.MICROSECONDS TYPE CODE VALUE");
	if (!evemu->decoder && !start_decoder(evemu, error))
		return false;
	pass_time(evemu, time);
	event_decoder_feed(evemu->decoder,
			   &(struct input_event){.type = type, .code = code, .value = value}, time);
	return true;
}

bool evemu_read_line(struct evemu *evemu, const char *line, struct error *error)
{
	if (!evemu_recognise(line))
		return error_set(error, "expected a line of an evemu recording, such as E: ...");

	const char *rest = line + strlen("E:");

	switch (line[0]) {
	case 'E':
		return read_event(evemu, rest, error);
	case 'A':
		return read_axis(evemu, rest) ||
		       error_set(error, "expected A: CODE MINIMUM MAXIMUM FUZZ FLAT");
	case 'B':
		return read_bits(evemu, rest) ||
		       error_set(error, "expected B: TYPE, then hexadecimal bytes");
	case 'N':
		begin_device(evemu);
		return true;
	default:
		return true;
	}
}
