#include "cli/system_settings.h"

#include "exhibit/names.h"
#include "platform/credentials.h"

enum { MAX_HOST_NAME = 63, MAX_WIFI_NAME = 32, MIN_PASSWORD = 8, MAX_PASSWORD = 63 };
enum { MIN_TOKEN = 20, MAX_STUDIO_SECRET = 200, MAX_DNS_NAME = 200 };

/* Gives the value as the system wants it, or NULL and the remedy. */
typedef char *parser(const char *text, struct error *error);

static char *refuse(struct error *error, const char *remedy)
{
	error_describe(error, "%s", remedy);
	return NULL;
}

static char *replace_all(const char *text, const char *pattern, const char *replacement)
{
	g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);

	return g_regex_replace_literal(regex, text, -1, 0, replacement, 0, NULL);
}

/* "Musée d'art, hall 2" is musee-dart-hall-2. */
static char *parse_name(const char *text, struct error *error)
{
	g_autofree char *ascii = g_str_to_ascii(text, "C");
	g_autofree char *lower = g_ascii_strdown(ascii, -1);
	g_autofree char *joined = replace_all(lower, "'", "");
	g_autofree char *hyphenated = replace_all(joined, "[^a-z0-9]+", "-");
	g_autofree char *name = replace_all(hyphenated, "^-|-$", "");

	if (!strpbrk(name, G_CSET_a_2_z))
		return refuse(error, "a machine's name needs some of the letters a to z");
	if (strlen(name) > MAX_HOST_NAME)
		return refuse(error, "shorten it to 63 letters");
	return g_steal_pointer(&name);
}

static char **lines_of(const char *name)
{
	g_autofree char *path = g_build_filename(ZONE_FOLDER, name, NULL);
	g_autofree char *text = NULL;

	g_file_get_contents(path, &text, NULL, NULL);
	return g_strsplit(text ? text : "", "\n", -1);
}

static char *fold_zone(const char *name)
{
	g_autofree char *ascii = g_str_to_ascii(name, "C");
	g_autofree char *lower = g_ascii_strdown(ascii, -1);

	g_strdelimit(lower, "\\", '/');
	return replace_all(lower, "[ _]", "");
}

struct zone_search {
	const char *wanted; /* folded */
	char *exact, *by_city;
	bool is_ambiguous;
	GStringChunk *names;
	struct nearest nearest;
};

/* A name with no slash, such as EST or GMT, is not what people mean: it has no summer time. And the
 * sign in Etc/GMT+1 is the opposite of the usual, so that must be written in full. */
static void offer_zone(struct zone_search *search, const char *name, const char *zone)
{
	const char *city = strrchr(name, '/');

	if (!city)
		return;
	nearest_offer(&search->nearest, g_string_chunk_insert(search->names, name));

	g_autofree char *folded = g_ascii_strdown(name, -1);
	g_autoptr(GString) whole = g_string_new(folded);

	g_string_replace(whole, "_", "", 0);
	if (strcmp(whole->str, search->wanted) == 0)
		search->exact = g_string_chunk_insert(search->names, zone);
	if (strcmp(strrchr(whole->str, '/') + 1, search->wanted) != 0 ||
	    g_str_has_prefix(name, "Etc/"))
		return;
	search->is_ambiguous |= search->by_city && strcmp(search->by_city, zone) != 0;
	search->by_city = g_string_chunk_insert(search->names, zone);
}

/* The database has a line "Z NAME ..." for each zone, and "L ZONE NAME" for each other name. */
static void search_zones(struct zone_search *search)
{
	g_auto(GStrv) lines = lines_of("tzdata.zi");

	for (char **line = lines; *line; line++) {
		g_auto(GStrv) words =
			**line == 'Z' || **line == 'L' ? g_strsplit(*line, " ", 4) : NULL;

		if (words && g_strv_length(words) >= 3)
			offer_zone(search, words[**line == 'L' ? 2 : 1], words[1]);
	}
}

static char *parse_time_zone(const char *text, struct error *error)
{
	g_autofree char *wanted = fold_zone(text);
	g_autoptr(GStringChunk) names = g_string_chunk_new(4096);
	struct zone_search search = {.wanted = wanted, .names = names, .nearest = {.wanted = text}};

	if (strcmp(wanted, "utc") == 0)
		return g_strdup("Etc/UTC");
	search_zones(&search);
	if (search.exact || (search.by_city && !search.is_ambiguous))
		return g_strdup(search.exact ? search.exact : search.by_city);

	bool is_slip = strchr(text, '/') && nearest_is_close(&search.nearest);
	g_autofree char *hint = is_slip ? nearest_hint(&search.nearest) : g_strdup("");

	error_describe(error,
		       "expected a region and its main city, such as Europe/London or "
		       "America/New_York%s",
		       hint);
	return NULL;
}

static char *parse_country(const char *text, struct error *error)
{
	g_auto(GStrv) lines = lines_of("iso3166.tab");
	g_autofree char *row =
		g_strconcat(g_ascii_strcasecmp(text, "UK") == 0 ? "GB" : text, "\t", NULL);

	for (char **line = lines; strlen(row) == 3 && *line; line++)
		if (g_ascii_strncasecmp(*line, row, 3) == 0 && **line != '#')
			return g_strndup(*line, 2);
	return refuse(error, "expected the country's two letters, such as GB, US or DE");
}

static char *parse_wifi_name(const char *text, struct error *error)
{
	return strlen(text) <= MAX_WIFI_NAME
		       ? g_strdup(text)
		       : refuse(error, "no network has so long a name: the most is 32 bytes");
}

/* 64 hexadecimal digits are the network's key itself. */
static char *parse_password(const char *text, struct error *error)
{
	size_t length = strlen(text);
	bool is_key =
		length == MAX_PASSWORD + 1 && strspn(text, "0123456789abcdefABCDEF") == length;

	return is_key || (length >= MIN_PASSWORD && length <= MAX_PASSWORD)
		       ? g_strdup(text)
		       : refuse(error, "a Wi-Fi password has from 8 to 63 characters");
}

/* A key is a row of fields, each after its length, and the first names its type. */
static bool is_whole_key(const char *type, const char *base64)
{
	gsize length = 0;
	g_autofree guchar *bytes = g_base64_decode(base64, &length);
	gsize at = 0;
	int fields = 0;

	for (guint32 size; length - at >= sizeof size; at += size, fields++) {
		memcpy(&size, bytes + at, sizeof size);
		size = GUINT32_FROM_BE(size);
		at += sizeof size;
		if (size > length - at ||
		    (!fields && (size != strlen(type) || memcmp(bytes + at, type, size) != 0)))
			return false;
	}
	return at == length && fields >= 2;
}

static char *parse_ssh_key(const char *text, struct error *error)
{
	g_autoptr(GRegex) form = g_regex_new(
		"^((?:sk-)?(?:ssh-ed25519|ssh-rsa|ecdsa-sha2-nistp\\d+)(?:@openssh\\.com)?)"
		"\\s+([A-Za-z0-9+/]+=*)(?:\\s|$)",
		0, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;

	if (!g_regex_match(form, text, 0, &match))
		return refuse(error, "expected the one line of a public key's file, such as "
				     "id_ed25519.pub, which starts with \"ssh-\"");

	g_autofree char *type = g_match_info_fetch(match, 1);
	g_autofree char *base64 = g_match_info_fetch(match, 2);

	return is_whole_key(type, base64)
		       ? g_strjoin(" ", type, base64, NULL)
		       : refuse(error, "part of the key is missing: copy all of it, on one line");
}

static bool matches(const char *pattern, const char *text)
{
	return g_regex_match_simple(pattern, text, G_REGEX_DOLLAR_ENDONLY, 0);
}

static char *parse_studio_password(const char *text, struct error *error)
{
	if (password_is_hash(text))
		return g_strdup(text);
	if (matches("^\\$(y|gy|2[aby]|[1567])\\$", text))
		return refuse(error, "this is no whole yescrypt or SHA-512 hash: type the password "
				     "in its place; until then there is no studio");
	if (g_utf8_strlen(text, -1) < MIN_PASSWORD || strlen(text) > MAX_STUDIO_SECRET)
		return refuse(error, "expected from 8 characters to 200 bytes; until then there is "
				     "no studio");
	return g_strdup(text);
}

static char *parse_studio_token(const char *text, struct error *error)
{
	if (token_is_hash(text) ||
	    (strlen(text) >= MIN_TOKEN && strlen(text) <= MAX_STUDIO_SECRET &&
	     matches("^[A-Za-z0-9._~+/=-]+$", text)))
		return g_strdup(text);
	return refuse(error, "expected 20 to 200 random letters and digits, such as "
			     "\"openssl rand -hex 20\" prints");
}

/* People paste the whole address. */
static char *parse_studio_host(const char *text, struct error *error)
{
	g_autofree char *lower = g_ascii_strdown(text, -1);
	g_autofree char *name = replace_all(lower, "^https?://|[./]+$", "");

	return strlen(name) <= MAX_DNS_NAME && matches("^[a-z0-9-]+(\\.[a-z0-9-]+)*$", name)
		       ? g_steal_pointer(&name)
		       : refuse(error, "expected a name such as hall.museum.example, with no port");
}

struct reading {
	const struct settings *settings;
	GPtrArray *problems;
};

static void reject(const struct reading *reading, const char *key, const char *remedy)
{
	struct error error;

	settings_reject(reading->settings, key, &error, "%s", remedy);
	g_ptr_array_add(reading->problems, g_strdup(error.message));
}

static bool is_set(const struct reading *reading, const char *key)
{
	const char *text = settings_string(reading->settings, key);

	return text && *text;
}

static char *read_value(const struct reading *reading, const char *key, parser *parse)
{
	struct error error;

	if (!is_set(reading, key))
		return NULL;

	char *value = parse(settings_string(reading->settings, key), &error);

	if (!value)
		reject(reading, key, error.message);
	return value;
}

/* The law says which channels a radio may use, so it stays off until the country is known. */
static void read_wifi(struct system_settings *system, const struct reading *reading)
{
	guint before = reading->problems->len;

	system->wifi_name = read_value(reading, "wifi_name", parse_wifi_name);
	system->wifi_password = read_value(reading, "wifi_password", parse_password);
	system->wifi_country = read_value(reading, "wifi_country", parse_country);
	if (is_set(reading, "wifi_name") && !is_set(reading, "wifi_country"))
		reject(reading, "wifi_name", "add the country, with a line like wifi_country = GB");
	if (is_set(reading, "wifi_password") && !is_set(reading, "wifi_name"))
		reject(reading, "wifi_password", "add the network's name, as wifi_name");
	/* Any mistake in the file may be the password's line, and then this is no open network. */
	if (reading->problems->len > (system->wifi_password ? before : 0))
		g_clear_pointer(&system->wifi_name, g_free);
}

static void read_studio(struct system_settings *system, const struct reading *reading)
{
	system->studio_password = read_value(reading, "studio_password", parse_studio_password);
	system->studio_token = read_value(reading, "studio_token", parse_studio_token);
	system->studio_host = read_value(reading, "studio_host", parse_studio_host);
	if (system->studio_token && !is_set(reading, "studio_password"))
		reject(reading, "studio_token", "add a studio_password, which starts the studio");
}

void system_settings_init(struct system_settings *system, const struct settings *settings,
			  GPtrArray *problems)
{
	const struct reading reading = {.settings = settings, .problems = problems};

	system->host_name = read_value(&reading, "name", parse_name);
	system->time_zone = read_value(&reading, "time_zone", parse_time_zone);
	read_wifi(system, &reading);
	system->ssh_key = read_value(&reading, "ssh_key", parse_ssh_key);
	read_studio(system, &reading);
}

void system_settings_finish(struct system_settings *system)
{
	g_free(system->host_name);
	g_free(system->time_zone);
	g_free(system->wifi_name);
	g_free(system->wifi_password);
	g_free(system->wifi_country);
	g_free(system->ssh_key);
	g_free(system->studio_password);
	g_free(system->studio_token);
	g_free(system->studio_host);
}

void system_settings_check(const struct settings *settings, GPtrArray *problems)
{
	struct system_settings system;

	system_settings_init(&system, settings, problems);
	system_settings_finish(&system);
}
