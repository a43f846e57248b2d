/* Colours and sizes, from the exhibit and the screen. */
#include "input/contact.h"
#include "ui/facing.h"
#include "ui/shape.h"
#include "ui/ui.h"

static const uint32_t black = 0xff000000, white = 0xffffffff;

/* The least for the edge of a control: WCAG 2.2, 1.4.11. */
static const double control_contrast = 3;

static double luminance(uint32_t colour)
{
	const double weights[] = {0.0722, 0.7152, 0.2126};
	double sum = 0;

	for (int i = 0; i < 3; i++) {
		double level = (colour >> 8 * i & 0xff) / 255.0;

		sum += weights[i] *
		       (level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4));
	}
	return sum;
}

double colour_contrast(uint32_t a, uint32_t b)
{
	double ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);

	return fmax(ratio, 1 / ratio);
}

static uint32_t clearer(uint32_t a, uint32_t b, uint32_t ground)
{
	return colour_contrast(a, ground) >= colour_contrast(b, ground) ? a : b;
}

/* The colour nearest to `wanted` that has this contrast with `ground`, or else black or white. */
static uint32_t distinct(uint32_t wanted, uint32_t ground, double contrast)
{
	uint32_t extreme = clearer(black, white, ground);

	for (int amount = 0; amount < 255; amount += 5) {
		uint32_t colour = colour_mix(wanted, extreme, amount);

		if (colour_contrast(colour, ground) >= contrast)
			return colour;
	}
	return extreme;
}

static uint32_t legible(uint32_t wanted, uint32_t ground)
{
	return distinct(wanted, ground, TEXT_CONTRAST);
}

static uint32_t muted(uint32_t ink, uint32_t ground)
{
	return legible(colour_mix(ink, ground, 72), ground);
}

static uint32_t colour_or(const struct settings *settings, const char *key, uint32_t otherwise)
{
	return settings_has(settings, key) ? settings_colour(settings, key) : otherwise;
}

/* Cream cards glow on a dark wall, but look soiled on a pale one. */
static void choose_playful_colours(struct theme *theme, const struct settings *settings)
{
	theme->panel = colour_or(settings, "panel",
				 theme->is_pale ? white : settings_colour(settings, "panel"));
	theme->accent = settings_colour(settings, "accent");

	uint32_t ink = colour_or(settings, "ink", clearer(0xff14262f, 0xfff7f1e3, theme->panel));

	theme->on_panel = legible(ink, theme->panel);
	theme->on_background =
		legible(clearer(ink, theme->panel, theme->background), theme->background);
	theme->raised =
		colour_mix(theme->background, theme->on_background, theme->is_pale ? 20 : 34);
	theme->on_accent = legible(clearer(ink, theme->panel, theme->accent), theme->accent);
}

/* Unless the curator adds one, the only colours on the screen are those of the pictures. */
static void choose_plain_colours(struct theme *theme, const struct settings *settings)
{
	const uint32_t dark = 0xff1a1a1a;
	const uint32_t light = 0xfff4f4f4;

	theme->panel = colour_or(settings, "panel", theme->background);

	uint32_t ink = colour_or(settings, "ink", clearer(dark, light, theme->panel));

	theme->on_panel = legible(ink, theme->panel);
	theme->on_background = colour_contrast(ink, theme->background) >= TEXT_CONTRAST
				       ? ink
				       : legible(theme->is_pale ? dark : light, theme->background);
	theme->raised =
		colour_mix(theme->background, theme->on_background, theme->is_pale ? 12 : 22);
	theme->accent = colour_or(settings, "accent", theme->on_background);
	theme->on_accent = legible(clearer(dark, white, theme->accent), theme->accent);
}

struct theme theme_of(const struct exhibit *exhibit)
{
	const struct settings *settings = exhibit->settings;
	uint32_t background = settings_colour(settings, "background");
	struct theme theme = {.background = background,
			      .is_plain = settings_choice(settings, "look") == LOOK_PLAIN,
			      .is_pale = clearer(black, white, background) == black};

	(theme.is_plain ? choose_plain_colours : choose_playful_colours)(&theme, settings);
	theme.on_panel_muted = muted(theme.on_panel, theme.panel);
	theme.on_background_muted = muted(theme.on_background, background);
	theme.on_raised = legible(theme.on_background, theme.raised);
	theme.rule = distinct(background, background, control_contrast);
	return theme;
}

struct metrics metrics_of(const struct screen *screen)
{
	/* A table is seen from its long sides. */
	struct size size = size_rotate(screen->size, screen_near_facing(screen));
	int shorter = size_shorter(size);
	/* On a wall, 15 mm would look lost and be hard to find. */
	int wanted = int_max((int)ceil(15 * screen->pixels_per_mm), shorter * 3 / 40);
	int control = int_min(wanted, shorter / 6);
	int gap = int_max(control / 6, 1);
	int radius = int_max(control / 4, 2);
	int margin = int_min(control / 4, (size.height / 5 - control) / 2);

	return (struct metrics){.control = control,
				.large_control = control * 3 / 2,
				.badge = control * 2 / 3,
				.near = control / 2,
				.slop = int_min(screen_mm(screen, ROLL_MM), control * 2 / 3),
				.gap = gap,
				.half_gap = gap / 2,
				.wide_gap = gap * 3 / 2,
				.padding = int_max(control / 9, 3),
				.margin = margin,
				.radius = radius,
				.small_radius = radius / 2,
				.large_radius = radius * 3 / 2,
				.shadow = int_max(control / 10, 2),
				.tail = control / 4,
				.hairline = int_max(control / 40, 1),
				.thin_line = int_max(control / 20, 2),
				.line = int_max(control / 16, 2),
				.bold_line = int_max(control / 11, 3),
				.gauge = int_max(control / 7, 2),
				.name_band = control * 3 / 4,
				.least_item = control * 4 / 3,
				.largest_item = 4 * control,
				.thumbnail = 2 * control,
				.block = 3 * control,
				.narrow_card = 4 * control,
				.narrow_column = 5 * control,
				.column = 7 * control,
				.wide_column = 9 * control,
				.wide_card = 10 * control,
				.page_side = control * 3 / 4,
				.page_top = control / 3,
				.card_gap = control * 3 / 8,
				.pager = control * 15 / 4,
				.access_tile = {control * 7 / 2, control * 7 / 4}};
}

struct metrics metrics_in_theme(const struct screen *screen, const struct theme *theme)
{
	struct metrics metrics = metrics_of(screen);

	if (theme->is_plain)
		metrics.radius = metrics.small_radius = metrics.large_radius = 0;
	return metrics;
}
