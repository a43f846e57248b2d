#include "cli/machine.h"

#include "base/log.h"
#include "base/memory.h"
#include "cli/places.h"
#include "cli/secrets.h"
#include "cli/system_settings.h"
#include "exhibit/ini_editor.h"
#include "exhibit/settings_file.h"
#include "input/words.h"
#include "media/language.h"
#include "ui/labels.h"

#include <sys/stat.h>
#include <unistd.h>

enum { FORMAT = 1, MINUTES_A_DAY = 24 * 60 };

static const char *const days[] = {"sunday",   "monday", "tuesday", "wednesday",
				   "thursday", "friday", "saturday"};

/* clang-format off */
#define DAY_KEY(day) \
	{.name = (day), .kind = VALUE_STRING, .default_note = "those of \"hours\"", \
	 .help = "The hours of that one day"}

const struct key kiosk_keys[] = {
	{.name = "format", .kind = VALUE_NUMBER, .low = 1, .high = FORMAT, .default_value = "1",
	 .help = "The version of this file's rules"},
	{.name = "exhibit", .kind = VALUE_STRING, .default_note = "the installed exhibit",
	 .help = "The folder to play; a relative path starts from that of kiosk.ini"},
	{.name = "sticks", .kind = VALUE_STRING, .default_value = SERVICE_STICKS,
	 .help = "The folder in which USB sticks are mounted"},
	{.name = "device", .kind = VALUE_STRING, .default_note = "any",
	 .help = "The display device, such as /dev/dri/card1 or /dev/fb1"},
	{.name = "connector", .kind = VALUE_STRING, .default_note = "the first that is connected",
	 .help = "The socket of the screen, such as HDMI-A-1 or DSI-1"},
	{.name = "size", .kind = VALUE_STRING,
	 .default_note = "the kernel's video= mode, else the best mode, usually up to 1080p",
	 .help = "The screen's pixels, such as 1280x720"},
	{.name = "rgb565", .kind = VALUE_FLAG, .default_value = "no",
	 .help = "Prefer 16 bits a pixel"},
	{.name = "rotation", .kind = VALUE_STRING, .default_note = "the panel's orientation",
	 .help = "Degrees clockwise: 0, 90, 180 or 270"},
	{.name = "diagonal", .kind = VALUE_DECIMAL, .low = 1, .high = 500,
	 .default_note = "the display's own size if plausible, else a guess",
	 .help = "The screen's size in inches"},
	{.name = "table", .kind = VALUE_FLAG, .default_value = "no",
	 .help = "The screen lies flat, with visitors at both of its long sides"},
	{.name = "calibration", .kind = VALUE_STRING, .default_note = "udev's, if any",
	 .help = "Six numbers, as \"vitrine calibrate\" saves them"},
	{.name = "sound", .kind = VALUE_STRING,
	 .default_note = "a USB card, else the screen, else the jack; in a window, the desktop's",
	 .help = "An ALSA device, such as plughw:1 or default"},
	{.name = "volume", .kind = VALUE_NUMBER, .low = 0, .high = 100,
	 .default_value = G_STRINGIFY(USUAL_VOLUME),
	 .help = "The volume at the start of each visit"},
	{.name = "volume_cap", .kind = VALUE_NUMBER, .low = 0, .high = 100, .default_value = "100",
	 .help = "The highest volume that a visitor can choose"},
	{.name = "hours", .kind = VALUE_STRING, .default_note = "always open",
	 .help = "Opening hours, such as 09:30-17:00, 20:00-02:00 or closed"},
	DAY_KEY("monday"), DAY_KEY("tuesday"), DAY_KEY("wednesday"), DAY_KEY("thursday"),
	DAY_KEY("friday"), DAY_KEY("saturday"), DAY_KEY("sunday"),
	{.name = "trust_clock", .kind = VALUE_FLAG, .default_value = "no",
	 .help = "Keep the hours even with no hardware clock and no systemd-timesyncd"},
	{.name = "pin", .kind = VALUE_STRING, .default_note = "no staff screen",
	 .help = "From 4 to 12 digits, which open the staff screen"},
	{.name = "staff_language", .kind = VALUE_STRING, .default_note = "the exhibit's first",
	 .help = "The language of the staff screen and of update notices, as a code such as en"},
	{.name = "calibrate", .kind = VALUE_STRING, .default_value = "no",
	 .help = "yes, to calibrate at each start until that is done; 2, 3 and so on to be asked again"},
	{.name = "name", .kind = VALUE_STRING, .help = "On the card image: the machine's name"},
	{.name = "time_zone", .kind = VALUE_STRING,
	 .help = "On the card image: the time zone, such as Europe/London"},
	{.name = "wifi_name", .kind = VALUE_STRING, .default_note = "no Wi-Fi",
	 .help = "On the card image: the Wi-Fi network to join"},
	{.name = "wifi_password", .kind = VALUE_STRING, .help = "That network's password"},
	{.name = "wifi_country", .kind = VALUE_STRING,
	 .help = "The country, such as GB, whose radio rules apply; Wi-Fi needs it"},
	{.name = "ssh_key", .kind = VALUE_STRING, .default_note = "no SSH",
	 .help = "On the card image: a public key that may log in"},
	{.name = "studio_password", .kind = VALUE_STRING, .default_note = "no studio",
	 .help = "8 or more characters, which open the studio; the kiosk puts a hash in their place"},
	{.name = "studio_token", .kind = VALUE_STRING, .default_note = "none",
	 .help = "20 or more random letters and digits, for fleet tools and Prometheus; also hashed"},
	{.name = "studio_host", .kind = VALUE_STRING, .default_note = "the machine's name and .local",
	 .help = "The studio's name in the museum's own DNS"},
	{0},
};
/* clang-format on */

static const struct section_keys sections[] = {{.name = "kiosk", .keys = kiosk_keys}, {0}};

/* Yields false. */
static bool reject(struct machine *machine, const char *key, const struct error *cause)
{
	struct error error;

	settings_reject(machine->settings, key, &error, "%s", cause->message);
	g_ptr_array_add(machine->problems, g_strdup(error.message));
	return false;
}

static int minutes_at(const GMatchInfo *match, int group)
{
	g_autofree char *hour = g_match_info_fetch(match, group);
	g_autofree char *minute = g_match_info_fetch(match, group + 1);

	return (int)(g_ascii_strtoll(hour, NULL, 10) * 60 + g_ascii_strtoll(minute, NULL, 10));
}

static bool parse_hours(const char *text, int *opens, int *closes, struct error *error)
{
	g_autoptr(GRegex) form = g_regex_new("^([0-9]{1,2})[:.h]([0-5][0-9]) *(?:-|–|—|to) *"
					     "([0-9]{1,2})[:.h]([0-5][0-9])$",
					     G_REGEX_CASELESS, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;

	if (g_ascii_strcasecmp(text, "closed") == 0) {
		*opens = *closes = 0;
		return true;
	}
	if (!g_regex_match(form, text, 0, &match) || minutes_at(match, 1) >= MINUTES_A_DAY ||
	    minutes_at(match, 3) > MINUTES_A_DAY)
		return error_set(error, "expected hours such as 09:30-17:00, or closed");
	if (minutes_at(match, 1) == minutes_at(match, 3))
		return error_set(error, "write 00:00-24:00 for all day, or closed");
	*opens = minutes_at(match, 1);
	*closes = minutes_at(match, 3);
	return true;
}

static void read_span(struct machine *machine, const char *key, int *opens, int *closes)
{
	const char *text = settings_string(machine->settings, key);
	struct error error;

	if (text)
		machine->has_hours |=
			parse_hours(text, opens, closes, &error) || reject(machine, key, &error);
}

static void read_hours(struct machine *machine)
{
	int opens = 0;
	int closes = MINUTES_A_DAY;

	read_span(machine, "hours", &opens, &closes);
	for (int i = 0; i < COUNT_OF(days); i++) {
		machine->hours.days[i].opens = opens;
		machine->hours.days[i].closes = closes;
		read_span(machine, days[i], &machine->hours.days[i].opens,
			  &machine->hours.days[i].closes);
	}
}

static void read_screen(struct machine *machine)
{
	struct live_options *live = &machine->live;
	const char *size = settings_string(machine->settings, "size");
	const char *rotation = settings_string(machine->settings, "rotation");
	const char *calibration = settings_string(machine->settings, "calibration");
	struct size wanted;
	struct error error;

	live->request.device = settings_string(machine->settings, "device");
	live->request.connector = settings_string(machine->settings, "connector");
	live->request.rgb565 = settings_flag(machine->settings, "rgb565");
	live->diagonal = settings_decimal(machine->settings, "diagonal");
	live->is_table = settings_flag(machine->settings, "table");
	if (size && (word_size(size, &wanted, &error) || reject(machine, "size", &error)))
		live->request.size = wanted;
	live->has_rotation = rotation && (word_rotation(rotation, &live->rotation, &error) ||
					  reject(machine, "rotation", &error));
	live->has_calibration =
		calibration && (calibration_parse(calibration, &live->calibration, &error) ||
				reject(machine, "calibration", &error));
	machine->written = (struct alignment){.has_rotation = live->has_rotation,
					      .has_calibration = live->has_calibration,
					      .rotation = live->rotation,
					      .calibration = live->calibration};
}

/* The digits may be those of any script, as a number's may. */
static bool parse_pin(const char *text, char *pin, struct error *error)
{
	char digits[PIN_MOST_DIGITS + 1] = "";
	int count = 0;

	for (; count < PIN_MOST_DIGITS && g_unichar_isdigit(g_utf8_get_char(text));
	     text = g_utf8_next_char(text))
		digits[count++] = (char)('0' + g_unichar_digit_value(g_utf8_get_char(text)));
	if (*text || count < PIN_FEWEST_DIGITS)
		return error_set(
			error,
			"expected %d to %d digits and nothing else; until then there is no "
			"staff screen",
			PIN_FEWEST_DIGITS, PIN_MOST_DIGITS);
	memcpy(pin, digits, sizeof digits);
	return true;
}

static bool parse_calibrate(const char *text, int *number, struct error *error)
{
	static const char *const flags[] = {"no", "yes", "false", "true", "off", "on", NULL};
	int index;

	if (word_choice(text, flags, &index, error)) {
		*number = index % 2;
		return true;
	}
	return word_number(text, 0, INT_MAX, number, error) ||
	       error_set(error, "expected yes or no, or a number such as 2 to be asked again");
}

static void read_staff(struct machine *machine)
{
	const char *pin = settings_string(machine->settings, "pin");
	const char *calibrate = settings_string(machine->settings, "calibrate");
	struct error error;

	if (pin && *pin && !parse_pin(pin, machine->pin, &error))
		reject(machine, "pin", &error);
	if (!parse_calibrate(calibrate, &machine->calibrate, &error))
		reject(machine, "calibrate", &error);
}

static void apply_options(struct live_options *live, const struct options *options)
{
	bool on_desktop = g_strcmp0(g_getenv("DISPLAY"), "") > 0 ||
			  g_strcmp0(g_getenv("WAYLAND_DISPLAY"), "") > 0;

	live->window = options->scope == SCOPE_ANY ? on_desktop : options->scope == SCOPE_WINDOW;
	if (options->size.width)
		live->request.size = options->size;
	if (options->diagonal > 0)
		live->diagonal = options->diagonal;
	live->is_table |= options->is_table;
	if (options->has_rotation) {
		live->has_rotation = true;
		live->rotation = options->rotation;
	}
}

static void read_staff_language(struct machine *machine)
{
	const char *written = settings_string(machine->settings, "staff_language");
	g_autofree char *code = written ? language_code(written) : NULL;
	struct error cause;

	if (code && label_built_in("staff-title", code)) {
		machine->staff_language = g_intern_string(code);
	} else if (written) {
		error_describe(&cause,
			       "expected the code of a built-in language, such as en or fr");
		reject(machine, "staff_language", &cause);
	}
}

void machine_init(struct machine *machine, const struct options *options)
{
	machine_init_from(machine,
			  *options->settings ? options->settings : "/etc/vitrine/kiosk.ini",
			  options);
}

void machine_init_from(struct machine *machine, const char *path, const struct options *options)
{
	*machine = (struct machine){.path = path, .file = settings_file_read(path, sections)};
	machine->settings = settings_file_section(machine->file, sections->name);
	machine->problems = g_ptr_array_new_with_free_func(g_free);
	for (const char *const *line = settings_file_problems(machine->file); *line; line++)
		g_ptr_array_add(machine->problems, g_strdup(*line));
	read_screen(machine);
	read_hours(machine);
	read_staff(machine);
	read_staff_language(machine);
	system_settings_check(machine->settings, machine->problems);
	secrets_hide_in_problems(machine->problems, path, kiosk_keys);

	const char *sound = settings_string(machine->settings, "sound");

	machine->live.sound_device = sound && *sound ? sound : NULL;
	machine->live.trust_clock = settings_flag(machine->settings, "trust_clock");
	machine->live.has_hours = machine->has_hours;
	machine->volume = settings_number(machine->settings, "volume");
	machine->volume_cap = settings_number(machine->settings, "volume_cap");
	apply_options(&machine->live, options);
}

bool machine_is_found(const struct machine *machine, const struct options *options,
		      struct error *error)
{
	return !*options->settings || g_file_test(machine->path, G_FILE_TEST_EXISTS) ||
	       error_set(error, "%s: no such file; check the name after --settings", machine->path);
}

void machine_log_problems(const struct machine *machine)
{
	for (guint i = 0; i < machine->problems->len; i++)
		log_line("%s", (const char *)machine->problems->pdata[i]);
}

void machine_finish(struct machine *machine)
{
	g_ptr_array_unref(machine->problems);
	settings_file_destroy(machine->file);
}

/* A relative path counts from the file's own folder. */
static char *path_of(const struct machine *machine, const char *key)
{
	g_autofree char *file = g_canonicalize_filename(machine->path, NULL);
	g_autofree char *folder = g_path_get_dirname(file);
	const char *named = settings_string(machine->settings, key);

	return named ? g_canonicalize_filename(named, folder) : NULL;
}

char *machine_exhibit(const struct machine *machine)
{
	return path_of(machine, "exhibit");
}

char *machine_sticks(const struct machine *machine)
{
	return path_of(machine, "sticks");
}

bool machine_save(const struct machine *machine, const char *key, const char *value,
		  struct error *error)
{
	g_autoptr(GPtrArray) keys = g_ptr_array_new_null_terminated(1, NULL, TRUE);

	keys_list(kiosk_keys, keys);

	struct ini_dialect dialect = {.first_section = "kiosk",
				      .keys = (const char **)keys->pdata,
				      .blank = "[kiosk]\nformat = 1\n"};
	g_autoptr(ini_editor) editor = ini_editor_open(machine->path, &dialect, error);

	if (!editor)
		return false;
	ini_editor_set(editor, (struct ini_address){"kiosk", key}, value);
	return ini_editor_save(editor, machine->path, error);
}

bool machine_save_calibration(const struct machine *machine, const struct calibration *calibration,
			      struct error *error)
{
	g_autofree char *numbers = calibration_print(calibration);
	struct error failure;

	return machine_save(machine, "calibration", numbers, &failure) ||
	       error_set(error, "%s; run with sudo, or add to %s: calibration = %s",
			 failure.message, machine->path, numbers);
}
