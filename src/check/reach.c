#include "check/reach.h"

#include "ui/ui.h"

/* Millimetres above the floor. ADA 2010, 308.2, and its advice for ages five to eight. */
enum { LOWEST_REACH = 380, SEATED_REACH = 1220, CHILD_REACH = 1015 };

/* How far a hand must go, in millimetres above the floor, and for what. */
struct stretch {
	int height;
	struct location location;
};

/* A group of targets, or else one object. */
struct demand {
	const char *what;
	const struct object *object;
	bool needed;
	struct stretch up, down;
};

struct reach {
	const struct screen *screen;
	const struct check_options *options;
	GArray *demands; /* those of one activity are together */
};

struct reach *reach_create(const struct screen *screen, const struct check_options *options)
{
	struct reach reach = {screen, options, g_array_new(FALSE, FALSE, sizeof(struct demand))};

	return g_memdup2(&reach, sizeof reach);
}

void reach_destroy(struct reach *reach)
{
	g_array_unref(reach->demands);
	g_free(reach);
}

static struct demand *demand_at(const struct reach *reach, guint index)
{
	return &g_array_index(reach->demands, struct demand, index);
}

static int height_of(const struct reach *reach, int row)
{
	double along = (reach->screen->size.height - row) / reach->screen->pixels_per_mm;

	return (int)lround(reach->options->height + along * cos(reach->options->tilt * G_PI / 180));
}

static struct demand *find_group(const struct reach *reach, const char *what,
				 const struct activity *activity)
{
	for (guint i = reach->demands->len; i-- > 0;) {
		struct demand *demand = demand_at(reach, i);

		if (demand->up.location.activity == activity && g_strcmp0(demand->what, what) == 0)
			return demand;
	}
	return NULL;
}

/* Of something large, a button's worth at the nearer edge is enough. */
void reach_add(struct reach *reach, const char *what, struct location location)
{
	int inset = int_min(rect_height(location.area), metrics_of(reach->screen).control) / 2;
	struct demand added = {.what = what,
			       .needed = true,
			       .up = {height_of(reach, location.area.y1 - inset), location},
			       .down = {height_of(reach, location.area.y0 + inset), location}};
	struct demand *group = find_group(reach, what, location.activity);

	if (!group) {
		g_array_append_val(reach->demands, added);
		return;
	}
	if (added.up.height > group->up.height)
		group->up = added.up;
	if (added.down.height < group->down.height)
		group->down = added.down;
}

void reach_add_object(struct reach *reach, const struct object *object, struct rect area,
		      struct location location)
{
	struct demand added = {.object = object,
			       .up = {height_of(reach, area.y1), location},
			       .down = {height_of(reach, area.y0), location}};

	g_array_append_val(reach->demands, added);
}

void reach_need_object(struct reach *reach, const struct object *object)
{
	for (guint i = reach->demands->len; i-- > 0;)
		if (demand_at(reach, i)->object == object) {
			demand_at(reach, i)->needed = true;
			return;
		}
}

/* The start of a finding, up to "too high". The caller's, to g_free. */
static char *subject_of(const struct demand *demand)
{
	const struct activity *activity = demand->up.location.activity;

	if (demand->object)
		return g_strdup_printf("%s: \"%s\":", activity->shown, demand->object->name);
	return g_strdup_printf("%s%s%s are", activity ? activity->shown : "", activity ? ": " : "",
			       demand->what);
}

static int limit_passed(int height)
{
	return height > SEATED_REACH ? SEATED_REACH : CHILD_REACH;
}

/* The screen may be so tall that lowering it would only put the controls too low. */
static void report_high(const struct reach *reach, const struct demand *demand, int lowering,
			struct checker *checker)
{
	g_autofree char *subject = subject_of(demand);
	bool for_all = demand->up.height > SEATED_REACH;
	int foot = height_of(reach, reach->screen->size.height - metrics_of(reach->screen).control);

	checker_report(
		checker, for_all && demand->needed ? SEVERITY_ERROR : SEVERITY_ADVICE,
		demand->up.location,
		"%s too high for %s, at %d mm above the floor: %slower the screen by %d mm%s",
		subject, for_all ? "a child or a wheelchair user" : "a child", demand->up.height,
		demand->object ? "paint it lower, or " : "", lowering,
		foot - lowering < LOWEST_REACH
			? "; as the controls would then be too low, better tilt it back or use a less tall one"
			: "");
}

static void report_low(const struct demand *demand, struct checker *checker)
{
	g_autofree char *subject = subject_of(demand);

	checker_report(
		checker, SEVERITY_ADVICE, demand->down.location,
		"%s too low for a wheelchair user, at %d mm above the floor: %sraise the screen by %d mm",
		subject, demand->down.height, demand->object ? "paint it higher, or " : "",
		LOWEST_REACH - demand->down.height);
}

static int highest_needed(const struct reach *reach)
{
	int highest = 0;

	for (guint i = 0; i < reach->demands->len; i++)
		if (demand_at(reach, i)->needed)
			highest = int_max(highest, demand_at(reach, i)->up.height);
	return highest;
}

/* Whatever is out of reach in the same way as the controls, which are at the foot of the screen,
 * goes without saying. So their remedy has to serve for all that is needed. */
void reach_report(const struct reach *reach, struct checker *checker)
{
	const struct demand *controls = find_group(reach, REACH_CONTROLS, NULL);

	if (!controls || !reach->options->has_height)
		return;

	int said = controls->up.height > CHILD_REACH ? limit_passed(controls->up.height) : 0;

	if (said)
		report_high(reach, controls, highest_needed(reach) - said, checker);
	for (guint i = 0; i < reach->demands->len; i++) {
		const struct demand *demand = demand_at(reach, i);
		int limit = limit_passed(demand->up.height);

		if (demand->up.height > limit && limit > said)
			report_high(reach, demand, demand->up.height - limit, checker);
		if (demand->down.height < LOWEST_REACH &&
		    (demand == controls || controls->down.height >= LOWEST_REACH))
			report_low(demand, checker);
	}
}
