/* The exhibit's folder on the drive of the card image.
 *
 * It is taken when it has changed, and only then, so an exhibit from a stick outlasts a restart.
 * The kiosk cannot write on the drive: it leaves its report in the state folder, and the file
 * CARD_REPORT_DUE has the system copy that over. */
#pragma once

#include "update/observer.h"
#include "update/outcome.h"

/* The environment variable by which the card's system names the folder. */
#define CARD_VARIABLE "VITRINE_CARD_EXHIBIT"
#define CARD_REPORT_DUE "card-report-due"

/* As install_copy. NULL, and nothing is written, if the folder is empty or has been dealt with. */
struct outcome *card_take(const char *folder, const char *state, const char *playing,
			  const struct observer *observer);

/* After an update from elsewhere: the folder is not taken until it changes, even if it has failed
 * or been refused and would have had another try. */
void card_pass_over(const char *folder, const char *state);

/* An installed copy has got another number. */
void card_follow_copy(const char *state, const char *from, const char *to);

/* If the folder has been emptied, and the newest exhibit came from it, removes the installed
 * exhibits so that the bundled one plays. For a time when no kiosk is running. */
void card_withdraw_if_empty(const char *folder, const char *state);
