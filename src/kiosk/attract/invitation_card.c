#include "kiosk/attract/invitation_card.h"

#include "kiosk/headline.h"
#include "kiosk/logo.h"
#include "ui/widget.h"

enum { LANGUAGES_AT_ONCE = 4 };

struct invitation_lines {
	struct bitmap bitmaps[1 + LANGUAGES_AT_ONCE];
	int tops[1 + LANGUAGES_AT_ONCE];
	int count;
	struct size size;
};

/* Where the text is large for the screen, a full card would hide the game. */
static bool is_cramped(const struct ui *ui)
{
	return ui_capital(ui, TEXT_BODY) * 36 > size_shorter(ui->screen.size);
}

static int padding_of(const struct ui *ui)
{
	double capitals = ui->theme.is_plain ? 0.5 : is_cramped(ui) ? 1.1 : 1.5;

	return (int)(ui_capital(ui, TEXT_BODY) * capitals);
}

static int hand_side(const struct ui *ui)
{
	return (int)(ui_capital(ui, TEXT_BODY) * (is_cramped(ui) ? 3.2 : 4.4));
}

/* For the logo and the words together. */
static struct size content_room(const struct ui *ui, const struct invitation_card_spec *spec)
{
	struct size room = spec->zone;
	int trim = 2 * (padding_of(ui) + ui->metrics.shadow);

	if (spec->company != INVITATION_BESIDE)
		room = (struct size){room.width * (room.width > room.height ? 5 : 7) / 8,
				     room.height * 7 / 8};
	return (struct size){int_max(room.width - trim, 1),
			     int_max(room.height - trim - hand_side(ui), 1)};
}

struct size invitation_logo_size(const struct ui *ui, const struct invitation_card_spec *spec)
{
	struct size room = content_room(ui, spec);
	double capitals = (is_cramped(ui) ? 0.6 : 1) * (spec->company == INVITATION_ALONE ? 10 : 6);
	int height = (int)(ui_capital(ui, TEXT_BODY) * capitals);

	return logo_size(ui->exhibit, (struct size){int_clamp(room.width * 9 / 10, 1, 4 * height),
						    int_clamp(room.height * 3 / 10, 1, height)});
}

int invitation_logo_top(const struct ui *ui)
{
	return ui->metrics.shadow + padding_of(ui);
}

static void add_line(struct invitation_lines *lines, const struct ui *ui, struct text text,
		     struct size room)
{
	text.colour = ui->theme.is_plain ? ui->theme.on_background : ui->theme.on_panel;
	text.across = ALIGN_CENTRE;
	text = headline_fit(ui, text, room);

	struct bitmap line = ui_render_text(ui, &text, room);

	lines->tops[lines->count] = lines->size.height;
	lines->bitmaps[lines->count++] = line;
	lines->size.width = int_max(lines->size.width, line.size.width);
	lines->size.height += line.size.height;
}

/* A curator's words in the first language would invite nobody in this one. */
static const char *invitation_in(const struct ui *ui, const char *language, bool has_games)
{
	const struct settings *labels = ui->exhibit->labels;
	const char *own = settings_translation(ui->exhibit->settings, "invitation", language);
	bool says_play = has_games || (settings_translation(labels, "touch-to-play", language) &&
				       !settings_translation(labels, "touch-to-explore", language));

	return own ? own
		   : ui_label_in(ui, says_play ? "touch-to-play" : "touch-to-explore", language);
}

/* The leading language has `role`, and as many others follow as there is room for. */
static void add_invitations(struct invitation_lines *lines, const struct ui *ui,
			    const struct invitation_card_spec *spec, enum text_role role,
			    struct size room)
{
	const struct exhibit *exhibit = ui->exhibit;
	const char *said[LANGUAGES_AT_ONCE + 1] = {0};

	for (int i = 0, count = 0; i < exhibit->language_count && count < LANGUAGES_AT_ONCE; i++) {
		const char *language =
			exhibit->languages[(spec->language + i) % exhibit->language_count];
		struct text text = {.words = invitation_in(ui, language, spec->has_games),
				    .role = i ? TEXT_BODY : role,
				    .language = language};
		struct size left = {room.width, int_max(room.height - lines->size.height, 1)};

		if (g_strv_contains(said, text.words))
			continue;
		if (i && ui_measure_text(ui, &text, room).height > left.height)
			break;
		said[count++] = text.words;
		add_line(lines, ui, text, left);
	}
}

static struct invitation_lines set_lines(const struct ui *ui,
					 const struct invitation_card_spec *spec)
{
	const struct settings *settings = ui->exhibit->settings;
	const char *language = ui->exhibit->languages[spec->language];
	struct size room = content_room(ui, spec);
	struct invitation_lines lines = {.size = invitation_logo_size(ui, spec)};
	int pause = (int)(ui_capital(ui, TEXT_BODY) * (is_cramped(ui) ? 0.4 : 0.8));
	enum text_role role =
		is_cramped(ui) && spec->company == INVITATION_OVER ? TEXT_HEADING : TEXT_DISPLAY;

	lines.size.height += lines.size.height ? pause : 0;
	if (settings_has(settings, "title")) {
		add_line(&lines, ui,
			 (struct text){.words = settings_text(settings, "title", language),
				       .role = role,
				       .language = language},
			 (struct size){room.width, (room.height - lines.size.height) * 3 / 5 + 1});
		lines.size.height += pause;
		role = ui->theme.is_plain ? TEXT_BODY : is_cramped(ui) ? TEXT_BUTTON : TEXT_HEADING;
	}
	add_invitations(&lines, ui, spec, role, room);
	return lines;
}

/* The plain look's card is of the background's colour, and so shows only over a game. */
static struct bitmap draw_ground(const struct ui *ui, struct size size)
{
	if (!ui->theme.is_plain)
		return ui_raised_shape(ui, size, 2 * ui->metrics.radius, ui->theme.panel);

	struct bitmap ground =
		bitmap_create(rect_size(rect_inset(rect_of(size), -ui->metrics.shadow)));

	bitmap_fill(&ground, rect_of(ground.size), ui->theme.background);
	return ground;
}

static struct bitmap draw_card(const struct ui *ui, const struct invitation_card_spec *spec)
{
	struct invitation_lines lines = set_lines(ui, spec);
	int pad = padding_of(ui);
	struct bitmap card =
		draw_ground(ui, (struct size){lines.size.width + 2 * pad,
					      lines.size.height + pad + hand_side(ui) * 9 / 16});

	for (int i = 0; i < lines.count; i++) {
		struct bitmap *line = &lines.bitmaps[i];

		bitmap_draw(&card, line,
			    (struct point){(card.size.width - line->size.width) / 2,
					   invitation_logo_top(ui) + lines.tops[i]},
			    255);
		bitmap_finish(line);
	}
	return card;
}

struct image *invitation_card_image(const struct ui *ui, const struct invitation_card_spec *spec)
{
	return KEPT_IMAGE(ui, draw_card(ui, spec), "invitation %dx%d %d %d", spec->zone.width,
			  spec->zone.height, spec->language, spec->company);
}

static struct bitmap draw_hand(const struct ui *ui)
{
	struct size size = size_square(hand_side(ui));
	bool is_plain = ui->theme.is_plain;
	struct bitmap hand = is_plain ? bitmap_create(size)
				      : ui_raised_shape(ui, size, size.width / 2, ui->theme.accent);

	shape_icon(&hand, rect_inset(rect_centred(size, rect_of(hand.size)), size.width / 5),
		   ICON_HAND, is_plain ? ui->theme.on_background : ui->theme.on_accent);
	return hand;
}

struct image *invitation_hand_image(const struct ui *ui)
{
	return KEPT_IMAGE(ui, draw_hand(ui), "%s", "invitation hand");
}
