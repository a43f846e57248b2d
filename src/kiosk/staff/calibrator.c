#include "kiosk/staff/calibrator.h"

#include "base/memory.h"
#include "input/targets.h"
#include "ui/labels.h"
#include "ui/shape.h"
#include "ui/ui.h"

#include <glib.h>

#define GROUND 0xff10242e
#define RAISED 0xff2c4654
#define MUTED 0xff8fa3ad
#define PAPER 0xfff7f1e3
#define ACCENT 0xfff2a93b

enum { TRAIL_DOTS = 128 };

enum calibrator_choice { CHOICE_NONE, CHOICE_SAVE, CHOICE_AGAIN, CHOICE_LEAVE };

struct calibrator {
	FILE *out;
	struct fonts *fonts;
	const struct ui *ui; /* may be NULL */
	struct targets targets;
	moment give_up_at;
	enum calibrator_choice choice;
	enum calibrator_choice pressed[MAX_CONTACTS]; /* the button on which each contact landed */

	struct layer *layer;
	struct sprite *trail[TRAIL_DOTS];
	int next_dot;
};

static const char *const remarks[] = {
	[TARGET_NONE] = "staff-target",
	[TARGET_TAKEN] = "staff-target",
	[TARGET_SLID] = "staff-target-slid",
	[TARGET_CROWDED] = "staff-target-crowded",
	[TARGET_REPEATED] = "staff-target-repeated",
	[TARGET_DISAGREE] = "staff-target-missed",
	[TARGET_DONE] = "staff-target-try",
};

static int unit_of(const struct calibrator *calibrator)
{
	struct size size = calibrator->targets.screen.size;

	return int_max(int_min(size.width, size.height) / 40, 2);
}

static bool is_trying(const struct calibrator *calibrator)
{
	return calibrator->targets.taken == TARGET_COUNT;
}

/* From fractions of the screen, in hundredths. */
static struct rect area_of(const struct calibrator *calibrator, struct rect percent)
{
	struct size size = calibrator->targets.screen.size;

	return (struct rect){size.width * percent.x0 / 100, size.height * percent.y0 / 100,
			     size.width * percent.x1 / 100, size.height * percent.y1 / 100};
}

static struct rect button_area(const struct calibrator *calibrator, enum calibrator_choice choice)
{
	int left = choice == CHOICE_SAVE ? 52 : 20;

	return area_of(calibrator, (struct rect){left, 64, left + 28, 78});
}

static void add_plate(struct calibrator *calibrator, struct rect area, const char *label,
		      uint32_t ground, uint32_t ink)
{
	int unit = unit_of(calibrator);
	struct bitmap bitmap = bitmap_create(rect_size(area));
	const struct ui *ui = calibrator->ui;
	const char *words = ui ? ui_label(ui, label) : label_built_in(label, "en");
	const struct font_spec style = {
		.language = ui ? ui->language : "en", .bold = true, .capital = unit * 1.2};
	struct passage passage =
		passage_create(calibrator->fonts, words, &style, bitmap.size.width);
	struct size size = {bitmap.size.width,
			    int_min(passage_size(&passage).height, bitmap.size.height)};

	shape_rounded(&bitmap, rect_of(bitmap.size), unit, ground);
	passage_draw(&passage, 0, &bitmap, rect_centred(size, rect_of(bitmap.size)), ALIGN_CENTRE,
		     ink);
	passage_finish(&passage);
	layer_add_bitmap(calibrator->layer, &bitmap, rect_origin(area));
}

static struct sprite *add_mark(struct calibrator *calibrator, struct point at, int radius,
			       bool is_target, uint32_t colour)
{
	struct bitmap bitmap = bitmap_create((struct size){2 * radius + 1, 2 * radius + 1});
	struct rect all = rect_of(bitmap.size);
	int line = radius / 24 * 2 + 1;

	if (is_target) {
		shape_outline(&bitmap, rect_inset(all, radius / 3), radius - radius / 3, line + 1,
			      colour);
		bitmap_fill(&bitmap, rect_centred((struct size){all.x1, line}, all), colour);
		bitmap_fill(&bitmap, rect_centred((struct size){line, all.y1}, all), colour);
	} else {
		shape_rounded(&bitmap, all, radius, colour);
	}
	return layer_add_bitmap(calibrator->layer, &bitmap,
				point_subtract(at, (struct point){radius, radius}));
}

static void show_target(struct calibrator *calibrator, int index, uint32_t colour)
{
	add_mark(calibrator, target_position(&calibrator->targets.screen, index),
		 3 * unit_of(calibrator), true, colour);
}

static void show_trial(struct calibrator *calibrator)
{
	for (int i = 0; i < TARGET_COUNT; i++)
		show_target(calibrator, i, RAISED);
	add_plate(calibrator, button_area(calibrator, CHOICE_AGAIN), "staff-again", RAISED, PAPER);
	add_plate(calibrator, button_area(calibrator, CHOICE_SAVE), "staff-save", ACCENT, GROUND);
}

static void print_instructions(const struct calibrator *calibrator, enum target_result verdict)
{
	const struct targets *targets = &calibrator->targets;

	if (verdict != TARGET_TAKEN)
		fprintf(calibrator->out, "%s\n", label_built_in(remarks[verdict], "en"));
	if (is_trying(calibrator)) {
		struct point save = rect_centre(button_area(calibrator, CHOICE_SAVE));

		fprintf(calibrator->out, "Save is at %d,%d\n", save.x, save.y);
	} else {
		struct point at = target_position(&targets->screen, targets->taken);

		fprintf(calibrator->out, "Touch target %d of %d, at %d,%d\n", targets->taken + 1,
			TARGET_COUNT, at.x, at.y);
	}
	fflush(calibrator->out);
}

static void show(struct calibrator *calibrator, enum target_result verdict)
{
	const struct targets *targets = &calibrator->targets;

	layer_clear(calibrator->layer);
	memset(calibrator->trail, 0, sizeof calibrator->trail);
	memset(calibrator->pressed, 0, sizeof calibrator->pressed);
	layer_add_solid(calibrator->layer, rect_of(targets->screen.size), GROUND);
	add_plate(calibrator, area_of(calibrator, (struct rect){5, 20, 95, 40}), remarks[verdict],
		  GROUND, PAPER);
	add_plate(calibrator, area_of(calibrator, (struct rect){20, 82, 80, 98}),
		  "staff-target-leave", GROUND, MUTED);
	if (is_trying(calibrator))
		show_trial(calibrator);
	else
		show_target(calibrator, targets->taken, ACCENT);
	if (calibrator->out)
		print_instructions(calibrator, verdict);
}

static void choose(struct calibrator *calibrator, enum calibrator_choice choice)
{
	if (choice == CHOICE_AGAIN) {
		calibrator->targets = targets_begin(&calibrator->targets.screen);
		show(calibrator, TARGET_NONE);
	} else if (calibrator->choice == CHOICE_NONE) {
		calibrator->choice = choice;
	}
}

static void try_out(struct calibrator *calibrator, const struct contact *contact)
{
	struct point at = targets_correct(&calibrator->targets, contact->at);
	struct sprite **dot = &calibrator->trail[calibrator->next_dot];
	enum calibrator_choice *pressed = &calibrator->pressed[contact->id % MAX_CONTACTS];
	enum calibrator_choice under = CHOICE_NONE;

	calibrator->next_dot = (calibrator->next_dot + 1) % TRAIL_DOTS;
	sprite_destroy(*dot);
	*dot = add_mark(calibrator, at, unit_of(calibrator) / 2, false, PAPER);
	for (enum calibrator_choice button = CHOICE_SAVE; button <= CHOICE_AGAIN; button++)
		if (rect_contains(button_area(calibrator, button), at))
			under = button;
	if (contact->phase == CONTACT_DOWN)
		*pressed = under;
	else if (contact->phase == CONTACT_UP && *pressed == under)
		choose(calibrator, under);
}

struct calibrator *calibrator_create(struct scene *scene, const struct screen *screen,
				     struct fonts *fonts, const struct ui *ui, FILE *out,
				     moment now)
{
	struct calibrator *calibrator = memory_create(1, sizeof *calibrator);

	*calibrator = (struct calibrator){.out = out,
					  .fonts = fonts,
					  .ui = ui,
					  .targets.screen = *screen,
					  .give_up_at = now + seconds(CALIBRATOR_PATIENCE_SECONDS),
					  .layer = scene_add_layer(scene, Z_TOP)};
	choose(calibrator, CHOICE_AGAIN);
	return calibrator;
}

void calibrator_destroy(struct calibrator *calibrator)
{
	if (calibrator)
		layer_destroy(calibrator->layer);
	free(calibrator);
}

void calibrator_contact(struct calibrator *calibrator, const struct contact *contact)
{
	moment renewed = contact->time + seconds(CALIBRATOR_PATIENCE_SECONDS);

	if (is_trying(calibrator)) {
		if (contact->phase == CONTACT_MOVE)
			calibrator->give_up_at = renewed;
		try_out(calibrator, contact);
		return;
	}

	enum target_result verdict = targets_touch(&calibrator->targets, contact);

	if (verdict != TARGET_NONE) {
		calibrator->give_up_at = renewed;
		show(calibrator, verdict);
	}
}

void calibrator_press(struct calibrator *calibrator, enum press key)
{
	if (key == PRESS_BACK)
		choose(calibrator, CHOICE_LEAVE);
	else if (key == PRESS_SELECT && is_trying(calibrator))
		choose(calibrator, CHOICE_SAVE);
}

moment calibrator_end(const struct calibrator *calibrator)
{
	return calibrator->choice == CHOICE_NONE ? calibrator->give_up_at : 0;
}

const struct calibration *calibrator_result(const struct calibrator *calibrator)
{
	return calibrator->choice == CHOICE_SAVE ? &calibrator->targets.result : NULL;
}
