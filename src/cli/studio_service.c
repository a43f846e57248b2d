#include "cli/studio_service.h"

#include "cli/system_settings.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>

/* The RuntimeDirectory of each of the two services. */
#define CREDENTIALS_FILE "/run/vitrine-studio-setup/credentials"
#define FINGERPRINT_FILE "/run/vitrine-studio/fingerprint"

static void read_system(struct system_settings *system, const struct machine *machine)
{
	g_autoptr(GPtrArray) known_already = g_ptr_array_new_with_free_func(g_free);

	system_settings_init(system, machine->settings, known_already);
}

static char **names_of(const struct system_settings *system, const char *host_name)
{
	g_autofree char *bare = g_ascii_strdown(host_name, (gssize)strcspn(host_name, "."));
	g_autofree char *local = g_strconcat(bare, ".local", NULL);
	char *names[] = {system->studio_host, local, bare, NULL};

	return g_strdupv(names + !system->studio_host);
}

char *studio_service_address(const struct machine *machine, const char *host_name)
{
	struct system_settings system;

	read_system(&system, machine);

	g_auto(GStrv) names = names_of(&system, host_name);
	char *address = system.studio_password ? g_strconcat("https://", *names, NULL) : NULL;

	system_settings_finish(&system);
	return address;
}

static bool hash_secrets(const struct machine *machine, const struct system_settings *system,
			 struct credentials *credentials, struct error *error)
{
	const char *password = system->studio_password;
	const char *token = system->studio_token;

	if (token)
		credentials->token_hash =
			token_is_hash(token) ? g_strdup(token) : token_hash(token);
	if (password)
		credentials->password_hash = password_is_hash(password)
						     ? g_strdup(password)
						     : password_hash(password, error);
	if (password && !credentials->password_hash)
		return false;
	return (!password || password_is_hash(password) ||
		machine_save(machine, "studio_password", credentials->password_hash, error)) &&
	       (!token || token_is_hash(token) ||
		machine_save(machine, "studio_token", credentials->token_hash, error));
}

bool studio_service_hash_secrets(const struct machine *machine, struct credentials *credentials,
				 struct error *error)
{
	struct system_settings system;

	read_system(&system, machine);
	*credentials = (struct credentials){.names = names_of(&system, g_get_host_name())};

	bool is_saved = hash_secrets(machine, &system, credentials, error);

	system_settings_finish(&system);
	return is_saved || error_prefix(error, "the studio's password or token stays readable");
}

/* There are none to see from inside the kiosk's sandbox. */
static void survey_addresses(FILE *out)
{
	struct ifaddrs *list;
	char text[INET_ADDRSTRLEN];

	if (getifaddrs(&list) != 0)
		return;
	for (const struct ifaddrs *each = list; each; each = each->ifa_next)
		if (each->ifa_addr && each->ifa_addr->sa_family == AF_INET &&
		    !(each->ifa_flags & IFF_LOOPBACK) &&
		    inet_ntop(AF_INET, &((struct sockaddr_in *)each->ifa_addr)->sin_addr, text,
			      sizeof text))
			fprintf(out, "    or https://%s, on %s\n", text, each->ifa_name);
	freeifaddrs(list);
}

static bool exists(const char *path)
{
	return g_file_test(path, G_FILE_TEST_EXISTS);
}

void studio_service_survey(struct checkup *checkup, const struct machine *machine)
{
	g_autofree char *address = studio_service_address(machine, g_get_host_name());
	g_autofree char *fingerprint = NULL;

	if (!address) {
		fputs("  studio: off, until there is a `studio_password`\n", checkup->out);
		return;
	}
	fprintf(checkup->out, "  studio: %s\n", address);
	survey_addresses(checkup->out);
	if (g_file_get_contents(FINGERPRINT_FILE, &fingerprint, NULL, NULL))
		fprintf(checkup->out, "    its certificate's SHA-256: %s\n", fingerprint);
	if (!exists("/run/avahi-daemon") && !exists("/run/systemd/resolve"))
		fputs("    nothing here answers to a name in .local; avahi-daemon would\n",
		      checkup->out);
	if (!exists(CREDENTIALS_FILE))
		checkup_problem(checkup, "the studio is not listening yet; `sudo systemctl restart "
					 "vitrine` starts it");
	else if (!password_is_hash(settings_string(machine->settings, "studio_password")))
		checkup_problem(
			checkup,
			"the studio's password can be read in kiosk.ini; `sudo systemctl "
			"restart vitrine` takes it up and hashes it, if the disk is writable");
}
