#include "ui/confetti.h"

#include "base/random.h"

enum { PIECES = 160, COLOURS = 6, POSES = 8, LENGTH_MS = 3000, FADE_MS = 700 };

/* Lengths are in heights of the screen, and times in seconds. */
static const double drag = 2.6, falling_speed = 0.3;

struct particle {
	struct sprite *sprite;
	struct point from;
	double across, up, spin, phase;
	int colour;
};

struct confetti {
	const struct ui *ui;
	struct layer *layer;
	struct image *poses[COLOURS][POSES];
	struct particle particles[PIECES];
	moment start;
	int unit;
};

/* A strip of paper as it tumbles: turned, and foreshortened. */
static struct bitmap draw_pose(int side, int pose, uint32_t colour)
{
	struct bitmap bitmap = bitmap_create((struct size){side, side});
	double angle = M_PI * pose / POSES;
	double c = cos(angle);
	double s = sin(angle);
	double half_width = side * (0.1 + 0.14 * fabs(cos(2 * angle)));

	for (int y = 0; y < side; y++) {
		for (int x = 0; x < side; x++) {
			double dx = x + 0.5 - side / 2.0;
			double dy = y + 0.5 - side / 2.0;
			double along = side * 0.4 - fabs(dx * c + dy * s);
			double athwart = half_width - fabs(dy * c - dx * s);
			int depth = (int)(255 * (0.5 + (along < athwart ? along : athwart)));

			if (depth > 0)
				bitmap_row(&bitmap, y)[x] =
					pixel_scale(colour, (uint32_t)int_min(depth, 255));
		}
	}
	return bitmap;
}

static void throw_particles(struct confetti *confetti, struct rect from, uint64_t seed)
{
	struct random random = {seed};

	for (int i = 0; i < PIECES; i++) {
		struct particle *particle = &confetti->particles[i];
		double share = random_unit(&random);
		double angle = (share - 0.5) * 1.4 + (random_unit(&random) - 0.5) * 1.4;
		double speed = 0.5 + 1.7 * random_unit(&random);

		particle->from.x = from.x0 + (int)(rect_width(from) * (0.2 + 0.6 * share));
		particle->from.y = rect_centre(from).y;
		particle->across = speed * sin(angle);
		particle->up = speed * cos(angle);
		particle->spin = 8 + 14 * random_unit(&random);
		particle->phase = POSES * random_unit(&random);
		particle->colour = i % COLOURS;
		particle->sprite = layer_add_sprite(
			confetti->layer, confetti->poses[particle->colour][0], particle->from);
	}
}

static void confetti_step(void *data, moment now)
{
	struct confetti *confetti = data;
	moment left = confetti->start + millis(LENGTH_MS) - now;

	if (left <= 0) {
		layer_clear(confetti->layer);
		return;
	}

	double time = fmax(moment_seconds(now - confetti->start), 0);
	double flown = (1 - exp(-drag * time)) / drag;

	layer_set_opacity(confetti->layer, int_min((int)(255 * left / millis(FADE_MS)), 255));
	for (int i = 0; i < PIECES; i++) {
		const struct particle *particle = &confetti->particles[i];
		double turn = particle->phase + particle->spin * time;
		double x = particle->across * flown + 0.03 * flown * sin(turn / 3);
		double y = falling_speed * (time - flown) - particle->up * flown;

		sprite_set_image(particle->sprite,
				 confetti->poses[particle->colour][(int)turn % POSES]);
		sprite_move(particle->sprite,
			    point_add(particle->from, (struct point){(int)(x * confetti->unit),
								     (int)(y * confetti->unit)}));
	}
	ui_wake_at(confetti->ui, now);
}

void confetti_throw(struct stage *stage, struct rect from, uint64_t seed, moment now)
{
	const struct ui *ui = stage->ui;
	const uint32_t colours[COLOURS] = {ui->theme.accent, ui->theme.panel, 0xffee6c5d,
					   0xff4cc3b5,       0xff6fa8f0,      0xffffd95e};

	if (ui->reduced_motion || ui->theme.is_plain)
		return;

	struct confetti *confetti = stage_allocate(stage, 1, sizeof *confetti);

	confetti->ui = ui;
	confetti->layer = stage_add_layer(stage, Z_KIOSK - 1);
	confetti->start = now;
	confetti->unit = size_shorter(ui->screen.size);
	for (int i = 0; i < COLOURS * POSES; i++)
		confetti->poses[i / POSES][i % POSES] =
			stage_add_image(stage, draw_pose(int_max(confetti->unit / 40, 6), i % POSES,
							 colours[i / POSES]));
	throw_particles(confetti, from, seed);
	layer_animate(ui, confetti->layer, confetti_step, confetti, NULL);
}
