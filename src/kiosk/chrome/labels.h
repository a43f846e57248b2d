/* The words of the screens around the games. */
#pragma once

#include "ui/label.h"

enum kiosk_label {
	LABEL_INVITATION,
	LABEL_CHOOSE,
	LABEL_LANGUAGE,
	LABEL_LANGUAGE_NAME,
	LABEL_ACCESS,
	LABEL_LARGER_TEXT,
	LABEL_LESS_MOTION,
	LABEL_STEP_BUTTONS,
	LABEL_QUIETER,
	LABEL_LOUDER,
	LABEL_MUTE,
	LABEL_STILL_THERE,
	LABEL_CARRY_ON,
	LABEL_OUT_OF_ORDER,
	KIOSK_LABEL_COUNT,
};

extern const struct label kiosk_labels[KIOSK_LABEL_COUNT + 1];
