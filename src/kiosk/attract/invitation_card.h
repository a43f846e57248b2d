/* What the attract loop says: the logo, the title, and an invitation in each language. */
#pragma once

#include "kiosk/attract/attraction_layout.h"
#include "ui/ui.h"

struct invitation_card_spec {
	struct size zone; /* within which the card moves about */
	int language;     /* among the exhibit's: the one that leads */
	enum invitation_company company;
	bool has_games;
};

/* Borrowed, as from ui_kept_image. It leaves its top clear for the logo. */
struct image *invitation_card_image(const struct ui *ui, const struct invitation_card_spec *spec);

/* 0 by 0 if there is none. */
struct size invitation_logo_size(const struct ui *ui, const struct invitation_card_spec *spec);

/* From the top of the card's image to that of the logo. */
int invitation_logo_top(const struct ui *ui);

/* The hand, whose middle goes on the foot of the card. Borrowed too. */
struct image *invitation_hand_image(const struct ui *ui);
