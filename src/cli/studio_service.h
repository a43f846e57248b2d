/* The kiosk's side of the studio's service: what kiosk.ini says of it. */
#pragma once

#include "cli/machine.h"
#include "platform/checkup.h"
#include "platform/credentials.h"

/* Such as "https://hall.local", to g_free; NULL if the studio is off. */
char *studio_service_address(const struct machine *machine, const char *host_name);

/* Hashes whichever of the password and the token the file has in the clear, and writes the hashes
 * there in their place. If that fails, it still gives the credentials. They have no password if the
 * studio is off. Finish them either way. */
bool studio_service_hash_secrets(const struct machine *machine, struct credentials *credentials,
				 struct error *error);

/* For `vitrine doctor`. */
void studio_service_survey(struct checkup *checkup, const struct machine *machine);
