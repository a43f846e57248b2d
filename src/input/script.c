#include "input/script.h"

#include "base/memory.h"
#include "input/words.h"

#include <glib.h>
#include <math.h>

enum { MAX_WORDS = 3, TAP_MS = 60, FARTHEST_PIXEL = 1000000 };

#define LONGEST_WAIT_MS 1e11
#define SPACES " \t"

struct script_line {
	struct script *script;
	char *words[MAX_WORDS + 1]; /* after the verb; NULL past the last */
	struct step *steps;
	int count;
	struct error *error;
};

static bool add(struct script_line *reading, struct step step)
{
	reading->steps[reading->count++] = step;
	return true;
}

static bool add_contact(struct script_line *reading, struct contact contact)
{
	struct contacts *contacts = &reading->script->contacts;

	if (contacts_follow(contacts, &contact))
		return add(reading, (struct step){.kind = STEP_CONTACT, .contact = contact});
	if (contact.phase != CONTACT_DOWN)
		return error_set(reading->error,
				 "contact %d is not down: put \"down %d X Y\" first", contact.id,
				 contact.id);
	if (contacts->count == MAX_CONTACTS)
		return error_set(reading->error, "%d contacts are down already: lift one first",
				 MAX_CONTACTS);
	return error_set(reading->error, "contact %d is down already: put \"up %d\" first",
			 contact.id, contact.id);
}

static bool read_point(char *const *words, struct point *at, struct error *error)
{
	double x;
	double y;

	if (!word_decimal(words[0], -FARTHEST_PIXEL, FARTHEST_PIXEL, &x, error) ||
	    !word_decimal(words[1], -FARTHEST_PIXEL, FARTHEST_PIXEL, &y, error))
		return false;
	*at = (struct point){(int)floor(x), (int)floor(y)};
	return true;
}

static bool read_contact(struct script_line *reading, enum contact_phase phase)
{
	struct contact contact = {.phase = phase};

	return word_number(reading->words[0], 0, INT_MAX, &contact.id, reading->error) &&
	       (!reading->words[1] ||
		read_point(reading->words + 1, &contact.at, reading->error)) &&
	       add_contact(reading, contact);
}

static bool read_down(struct script_line *reading)
{
	return read_contact(reading, CONTACT_DOWN);
}

static bool read_move(struct script_line *reading)
{
	return read_contact(reading, CONTACT_MOVE);
}

static bool read_up(struct script_line *reading)
{
	return read_contact(reading, CONTACT_UP);
}

static bool read_tap(struct script_line *reading)
{
	int id = contacts_free_id(&reading->script->contacts);
	struct point at;

	return read_point(reading->words, &at, reading->error) &&
	       add_contact(reading, (struct contact){.phase = CONTACT_DOWN, .id = id, .at = at}) &&
	       add(reading, (struct step){.kind = STEP_WAIT, .span = millis(TAP_MS)}) &&
	       add_contact(reading, (struct contact){.phase = CONTACT_UP, .id = id, .at = at});
}

static bool read_wait(struct script_line *reading)
{
	double span;

	return word_decimal(reading->words[0], 0, LONGEST_WAIT_MS, &span, reading->error) &&
	       add(reading, (struct step){.kind = STEP_WAIT, .span = llround(span * 1000)});
}

static bool read_key(struct script_line *reading)
{
	int key;

	return word_choice(reading->words[0], press_names, &key, reading->error) &&
	       add(reading, (struct step){.kind = STEP_PRESS, .key = (enum press)key});
}

static bool read_display(struct script_line *reading)
{
	struct step step = {.kind = STEP_DISPLAY, .rotation = reading->script->rotation};
	char *const *words = reading->words;

	if (g_ascii_strcasecmp(words[0], "off") == 0 && !words[1])
		return add(reading, step);
	return word_size(words[0], &step.panel, reading->error) &&
	       (!words[1] || word_rotation(words[1], &step.rotation, reading->error)) &&
	       add(reading, step);
}

static bool read_open(struct script_line *reading)
{
	return add(reading, (struct step){.kind = STEP_OPEN, .name = reading->words[0]});
}

static bool read_screenshot(struct script_line *reading)
{
	return add(reading, (struct step){.kind = STEP_SCREENSHOT, .name = reading->words[0]});
}

static bool read_targets(struct script_line *reading)
{
	return add(reading, (struct step){.kind = STEP_TARGETS});
}

static const struct verb {
	const char *name;
	const char *form;
	bool (*read)(struct script_line *reading);
	int fewest, most; /* words; with a `most` of 0, the rest of the line is one */
} verbs[] = {
	{"open", "ACTIVITY", read_open, 1, 0},
	{"tap", "X Y", read_tap, 2, 2},
	{"down", "ID X Y", read_down, 3, 3},
	{"move", "ID X Y", read_move, 3, 3},
	{"up", "ID", read_up, 1, 1},
	{"wait", "MILLISECONDS", read_wait, 1, 1},
	{"key", "NAME", read_key, 1, 1},
	{"display", "WIDTHxHEIGHT [ROTATION], or display off", read_display, 1, 2},
	{"screenshot", "FILE.png", read_screenshot, 1, 0},
	{"targets", "and nothing more", read_targets, 0, 0},
};

static const struct verb *find_verb(const char *word, struct error *error)
{
	const char *names[COUNT_OF(verbs) + 1] = {0};
	int index;

	for (int i = 0; i < COUNT_OF(verbs); i++)
		names[i] = verbs[i].name;
	return word_choice(word, names, &index, error) ? &verbs[index] : NULL;
}

/* "Room #2" and "c#.png" are names, so here a comment follows a space and is no number. */
static int take_name(char *rest, char **words)
{
	for (char *mark = rest; (mark = strchr(mark, '#')); mark++) {
		if ((mark == rest || g_ascii_isspace(mark[-1])) && !g_ascii_isdigit(mark[1])) {
			*mark = '\0';
			break;
		}
	}
	words[0] = g_strstrip(rest);
	return *words[0] != '\0';
}

static int take_words(char *rest, char **words)
{
	int count = 0;
	char *state;

	rest[strcspn(rest, "#")] = '\0';
	while (count <= MAX_WORDS && (words[count] = strtok_r(count ? NULL : rest, SPACES, &state)))
		count++;
	return count;
}

int script_read_line(struct script *script, char *line, struct step steps[SCRIPT_MAX_STEPS],
		     struct error *error)
{
	struct script_line reading = {.script = script, .steps = steps, .error = error};
	char *rest = line + strcspn(line, SPACES);

	if (*rest)
		*rest++ = '\0';

	const struct verb *verb = find_verb(line, error);

	if (!verb)
		return 0;

	int count = verb->most ? take_words(rest, reading.words) : take_name(rest, reading.words);

	if (count < verb->fewest || count > int_max(verb->most, verb->fewest))
		return error_set(error, "expected %s %s", verb->name, verb->form);
	return verb->read(&reading) ? reading.count : 0;
}
