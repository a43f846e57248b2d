#include "cli/system_settings.h"

void system_settings_check(const struct settings *settings, GPtrArray *problems)
{
	const char *network = settings_string(settings, "wifi_name");
	struct error error;

	if (network && !settings_has(settings, "wifi_country") &&
	    !settings_reject(settings, "wifi_name", &error, "add a line like wifi_country = GB"))
		g_ptr_array_add(problems, g_strdup(error.message));
}
