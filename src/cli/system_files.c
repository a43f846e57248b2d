#include "cli/system_files.h"

#include <errno.h>
#include <unistd.h>

enum { SHA1_BYTES = 20, WIFI_KEY_BYTES = 32, WIFI_KEY_ROUNDS = 4096 };

bool system_file_write(const char *folder, const char *name, const char *text, int mode,
		       struct error *error)
{
	g_autofree char *path = g_build_filename(folder, name, NULL);
	g_autoptr(GError) failure = NULL;

	return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, mode,
					&failure) ||
	       error_set(error, "%s", failure->message);
}

/* wpa_supplicant's quoted strings have no escapes, but it takes any bytes as hexadecimal. */
static void append_hex(GString *text, const char *key, const void *bytes, size_t length)
{
	g_string_append_printf(text, "\t%s=", key);
	for (size_t i = 0; i < length; i++)
		g_string_append_printf(text, "%02x", ((const uint8_t *)bytes)[i]);
	g_string_append_c(text, '\n');
}

/* One block of PBKDF2, by which WPA2 makes its key from the password and the network's name. */
static void derive_block(const struct system_settings *system, uint8_t number, uint8_t *block)
{
	g_autoptr(GHmac) keyed = g_hmac_new(G_CHECKSUM_SHA1, (const guchar *)system->wifi_password,
					    strlen(system->wifi_password));
	g_autoptr(GByteArray) message = g_byte_array_new();

	g_byte_array_append(message, (const guint8 *)system->wifi_name,
			    (guint)strlen(system->wifi_name));
	g_byte_array_append(message, (const guint8[]){0, 0, 0, number}, 4);
	for (int round = 0; round < WIFI_KEY_ROUNDS; round++) {
		g_autoptr(GHmac) hmac = g_hmac_copy(keyed);

		g_hmac_update(hmac, message->data, message->len);
		g_byte_array_set_size(message, SHA1_BYTES);
		g_hmac_get_digest(hmac, message->data, &(gsize){SHA1_BYTES});
		for (int i = 0; i < SHA1_BYTES; i++)
			block[i] ^= message->data[i];
	}
}

static void append_security(GString *text, const struct system_settings *system)
{
	const char *password = system->wifi_password;
	uint8_t key[2 * SHA1_BYTES] = {0};

	if (!password) {
		g_string_append(text, "\tkey_mgmt=NONE\n");
	} else if (strlen(password) == (size_t)2 * WIFI_KEY_BYTES) {
		g_string_append_printf(text, "\tkey_mgmt=WPA-PSK\n\tpsk=%s\n", password);
	} else {
		g_string_append(text, "\tkey_mgmt=WPA-PSK WPA-PSK-SHA256 SAE\n\tieee80211w=1\n");
		derive_block(system, 1, key);
		derive_block(system, 2, key + SHA1_BYTES);
		append_hex(text, "psk", key, WIFI_KEY_BYTES);
		append_hex(text, "sae_password", password, strlen(password));
	}
}

static bool write_wifi(const struct system_settings *system, const char *folder,
		       struct error *error)
{
	g_autoptr(GString) text = g_string_new(NULL);

	/* scan_ssid finds a hidden network too. */
	g_string_printf(text, "country=%s\nsae_pwe=2\nnetwork={\n\tscan_ssid=1\n",
			system->wifi_country);
	append_hex(text, "ssid", system->wifi_name, strlen(system->wifi_name));
	append_security(text, system);
	g_string_append(text, "}\n");
	return system_file_write(folder, "wpa_supplicant.conf", text->str, 0600, error);
}

static bool write_line(const char *folder, const char *name, const char *line, struct error *error)
{
	g_autofree char *text = g_strconcat(line, "\n", NULL);

	return system_file_write(folder, name, text, 0644, error);
}

static bool link_zone(const char *folder, const char *zone, struct error *error)
{
	g_autofree char *target = g_build_filename(ZONE_FOLDER, zone, NULL);
	g_autofree char *path = g_build_filename(folder, "localtime", NULL);

	return symlink(target, path) == 0 || error_set(error, "%s: %s", path, g_strerror(errno));
}

bool system_files_write(const struct system_settings *system, const char *folder,
			struct error *error)
{
	return write_line(folder, "hostname", system->host_name ? system->host_name : "vitrine",
			  error) &&
	       link_zone(folder, system->time_zone ? system->time_zone : "Etc/UTC", error) &&
	       (!system->wifi_name || write_wifi(system, folder, error)) &&
	       (!system->ssh_key ||
		write_line(folder, "authorized_keys", system->ssh_key, error)) &&
	       (!system->studio_password ||
		system_file_write(folder, "with-studio", "", 0644, error));
}
