#include "input/script.h"

#include "base/memory.h"
#include "input/words.h"

#include <glib.h>
#include <math.h>

enum { MAX_WORDS = 3, TAP_MS = 60, MAX_COORDINATE = 1000000 };

#define MAX_WAIT_MS 1e11
#define SPACES " \t"

struct script_line {
	struct script *script;
	char *words[MAX_WORDS + 1]; /* after the verb; NULL past the last */
	struct step *steps;
	int count;
	struct error *error;
};

static bool add(struct script_line *parsed, struct step step)
{
	parsed->steps[parsed->count++] = step;
	return true;
}

static bool add_contact(struct script_line *parsed, struct contact contact)
{
	struct contacts *contacts = &parsed->script->contacts;

	if (contacts_follow(contacts, &contact))
		return add(parsed, (struct step){.kind = STEP_CONTACT, .contact = contact});
	if (contact.phase != CONTACT_DOWN)
		return error_set(parsed->error, "contact %d is not down: put \"down %d X Y\" first",
				 contact.id, contact.id);
	if (contacts->count == MAX_CONTACTS)
		return error_set(parsed->error, "%d contacts are down already: lift one first",
				 MAX_CONTACTS);
	return error_set(parsed->error, "contact %d is down already: put \"up %d\" first",
			 contact.id, contact.id);
}

static bool read_point(char *const *words, struct point *at, struct error *error)
{
	double x;
	double y;

	if (!word_decimal(words[0], -MAX_COORDINATE, MAX_COORDINATE, &x, error) ||
	    !word_decimal(words[1], -MAX_COORDINATE, MAX_COORDINATE, &y, error))
		return false;
	*at = (struct point){(int)floor(x), (int)floor(y)};
	return true;
}

static bool read_contact(struct script_line *parsed, enum contact_phase phase)
{
	struct contact contact = {.phase = phase};

	return word_number(parsed->words[0], 0, INT_MAX, &contact.id, parsed->error) &&
	       (!parsed->words[1] || read_point(parsed->words + 1, &contact.at, parsed->error)) &&
	       add_contact(parsed, contact);
}

static bool read_down(struct script_line *parsed)
{
	return read_contact(parsed, CONTACT_DOWN);
}

static bool read_move(struct script_line *parsed)
{
	return read_contact(parsed, CONTACT_MOVE);
}

static bool read_up(struct script_line *parsed)
{
	return read_contact(parsed, CONTACT_UP);
}

static bool read_tap(struct script_line *parsed)
{
	int id = contacts_free_id(&parsed->script->contacts);
	struct point at;

	return read_point(parsed->words, &at, parsed->error) &&
	       add_contact(parsed, (struct contact){.phase = CONTACT_DOWN, .id = id, .at = at}) &&
	       add(parsed, (struct step){.kind = STEP_WAIT, .span = millis(TAP_MS)}) &&
	       add_contact(parsed, (struct contact){.phase = CONTACT_UP, .id = id, .at = at});
}

static bool read_wait(struct script_line *parsed)
{
	double span;

	return word_decimal(parsed->words[0], 0, MAX_WAIT_MS, &span, parsed->error) &&
	       add(parsed, (struct step){.kind = STEP_WAIT, .span = llround(span * 1000)});
}

static bool read_key(struct script_line *parsed)
{
	int key;

	return word_choice(parsed->words[0], press_names, &key, parsed->error) &&
	       add(parsed, (struct step){.kind = STEP_PRESS, .key = (enum press)key});
}

static bool read_display(struct script_line *parsed)
{
	struct step step = {.kind = STEP_DISPLAY, .rotation = parsed->script->rotation};
	char *const *words = parsed->words;

	if (g_ascii_strcasecmp(words[0], "off") == 0 && !words[1])
		return add(parsed, step);
	return word_size(words[0], &step.panel, parsed->error) &&
	       (!words[1] || word_rotation(words[1], &step.rotation, parsed->error)) &&
	       add(parsed, step);
}

static bool read_open(struct script_line *parsed)
{
	return add(parsed, (struct step){.kind = STEP_OPEN, .name = parsed->words[0]});
}

static bool read_screenshot(struct script_line *parsed)
{
	return add(parsed, (struct step){.kind = STEP_SCREENSHOT, .name = parsed->words[0]});
}

static bool read_targets(struct script_line *parsed)
{
	return add(parsed, (struct step){.kind = STEP_TARGETS});
}

static const struct verb {
	const char *name;
	const char *usage;
	bool (*read)(struct script_line *parsed);
	int min_words, max_words; /* if max_words is 0, the rest of the line is one word */
} verbs[] = {
	{.name = "open", .usage = "ACTIVITY", .read = read_open, .min_words = 1, .max_words = 0},
	{.name = "tap", .usage = "X Y", .read = read_tap, .min_words = 2, .max_words = 2},
	{.name = "down", .usage = "ID X Y", .read = read_down, .min_words = 3, .max_words = 3},
	{.name = "move", .usage = "ID X Y", .read = read_move, .min_words = 3, .max_words = 3},
	{.name = "up", .usage = "ID", .read = read_up, .min_words = 1, .max_words = 1},
	{.name = "wait",
	 .usage = "MILLISECONDS",
	 .read = read_wait,
	 .min_words = 1,
	 .max_words = 1},
	{.name = "key", .usage = "NAME", .read = read_key, .min_words = 1, .max_words = 1},
	{.name = "display",
	 .usage = "WIDTHxHEIGHT [ROTATION], or display off",
	 .read = read_display,
	 .min_words = 1,
	 .max_words = 2},
	{.name = "screenshot",
	 .usage = "FILE.png",
	 .read = read_screenshot,
	 .min_words = 1,
	 .max_words = 0},
	{.name = "targets",
	 .usage = "and nothing more",
	 .read = read_targets,
	 .min_words = 0,
	 .max_words = 0},
};

static const struct verb *find_verb(const char *word, struct error *error)
{
	const char *names[COUNT_OF(verbs) + 1] = {0};
	int index;

	for (int i = 0; i < COUNT_OF(verbs); i++)
		names[i] = verbs[i].name;
	return word_choice(word, names, &index, error) ? &verbs[index] : NULL;
}

/* "Room #2" and "c#.png" are names, so here # starts a comment only after a space and when no digit
 * follows. */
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
	struct script_line parsed = {.script = script, .steps = steps, .error = error};
	char *rest = line + strcspn(line, SPACES);

	if (*rest)
		*rest++ = '\0';

	const struct verb *verb = find_verb(line, error);

	if (!verb)
		return 0;

	int count =
		verb->max_words ? take_words(rest, parsed.words) : take_name(rest, parsed.words);

	if (count < verb->min_words || count > int_max(verb->max_words, verb->min_words))
		return error_set(error, "expected %s %s", verb->name, verb->usage);
	return verb->read(&parsed) ? parsed.count : 0;
}
