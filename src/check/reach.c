#include "check/reach.h"

#include "ui/ui.h"

/* Millimetres above the floor. ADA 2010, 308.2, and its advice for ages five to eight. */
enum { LOWEST_REACH = 380, SEATED_REACH = 1220, CHILD_REACH = 1015 };

/* A height in millimetres above the floor, and what is to be touched there. */
struct reach_point {
	int height;
	struct location location;
};

/* A group of targets, or else one object. */
struct reach_target {
	const char *what;
	const struct object *object;
	bool needed;
	struct reach_point top, bottom;
};

struct reach {
	const struct screen *screen;
	const struct check_options *options;
	GArray *targets; /* those of one activity are together */
};

struct reach *reach_create(const struct screen *screen, const struct check_options *options)
{
	struct reach reach = {.screen = screen,
			      .options = options,
			      .targets = g_array_new(FALSE, FALSE, sizeof(struct reach_target))};

	return g_memdup2(&reach, sizeof reach);
}

void reach_destroy(struct reach *reach)
{
	g_array_unref(reach->targets);
	g_free(reach);
}

static struct reach_target *target_at(const struct reach *reach, guint index)
{
	return &g_array_index(reach->targets, struct reach_target, index);
}

static int height_of(const struct reach *reach, int row)
{
	double along = (reach->screen->size.height - row) / reach->screen->pixels_per_mm;

	return (int)lround(reach->options->height + along * cos(reach->options->tilt * G_PI / 180));
}

static struct reach_target *find_group(const struct reach *reach, const char *what,
				       const struct activity *activity)
{
	for (guint i = reach->targets->len; i-- > 0;) {
		struct reach_target *target = target_at(reach, i);

		if (target->top.location.activity == activity && g_strcmp0(target->what, what) == 0)
			return target;
	}
	return NULL;
}

/* A large area is measured half a control's height inside its nearer edge. */
void reach_add(struct reach *reach, const char *what, struct location location)
{
	int inset = int_min(rect_height(location.area), metrics_of(reach->screen).control) / 2;
	struct reach_target added = {
		.what = what,
		.needed = true,
		.top = {.height = height_of(reach, location.area.y1 - inset), .location = location},
		.bottom = {.height = height_of(reach, location.area.y0 + inset),
			   .location = location}};
	struct reach_target *group = find_group(reach, what, location.activity);

	if (!group) {
		g_array_append_val(reach->targets, added);
		return;
	}
	if (added.top.height > group->top.height)
		group->top = added.top;
	if (added.bottom.height < group->bottom.height)
		group->bottom = added.bottom;
}

void reach_add_object(struct reach *reach, const struct object *object, struct rect area,
		      struct location location)
{
	struct reach_target added = {
		.object = object,
		.top = {.height = height_of(reach, area.y1), .location = location},
		.bottom = {.height = height_of(reach, area.y0), .location = location}};

	g_array_append_val(reach->targets, added);
}

void reach_need_object(struct reach *reach, const struct object *object)
{
	for (guint i = reach->targets->len; i-- > 0;)
		if (target_at(reach, i)->object == object) {
			target_at(reach, i)->needed = true;
			return;
		}
}

/* The start of a finding, up to "too high". The caller's, to g_free. */
static char *subject_of(const struct reach_target *target)
{
	const struct activity *activity = target->top.location.activity;

	if (target->object)
		return g_strdup_printf("%s: \"%s\":", activity->shown, target->object->name);
	return g_strdup_printf("%s%s%s are", activity ? activity->shown : "", activity ? ": " : "",
			       target->what);
}

static int limit_passed(int height)
{
	return height > SEATED_REACH ? SEATED_REACH : CHILD_REACH;
}

/* The screen may be so tall that lowering it would only put the controls too low. */
static void report_high(const struct reach *reach, const struct reach_target *target, int lowering,
			struct checker *checker)
{
	g_autofree char *subject = subject_of(target);
	bool for_all = target->top.height > SEATED_REACH;
	int foot = height_of(reach, reach->screen->size.height - metrics_of(reach->screen).control);

	checker_report(
		checker, for_all && target->needed ? SEVERITY_ERROR : SEVERITY_ADVICE,
		target->top.location,
		"%s too high for %s, at %d mm above the floor: %slower the screen by %d mm%s",
		subject, for_all ? "a child or a wheelchair user" : "a child", target->top.height,
		target->object ? "paint it lower, or " : "", lowering,
		foot - lowering < LOWEST_REACH
			? "; as the controls would then be too low, better tilt it back or use a less tall one"
			: "");
}

static void report_low(const struct reach_target *target, struct checker *checker)
{
	g_autofree char *subject = subject_of(target);

	checker_report(
		checker, SEVERITY_ADVICE, target->bottom.location,
		"%s too low for a wheelchair user, at %d mm above the floor: %sraise the screen by %d mm",
		subject, target->bottom.height, target->object ? "paint it higher, or " : "",
		LOWEST_REACH - target->bottom.height);
}

static int highest_needed(const struct reach *reach)
{
	int highest = 0;

	for (guint i = 0; i < reach->targets->len; i++)
		if (target_at(reach, i)->needed)
			highest = int_max(highest, target_at(reach, i)->top.height);
	return highest;
}

/* The controls are at the foot of the screen. If they are out of reach, other targets past the same
 * limit are not reported, so the remedy for the controls must also cover every needed target. */
void reach_report(const struct reach *reach, struct checker *checker)
{
	const struct reach_target *controls = find_group(reach, REACH_CONTROLS, NULL);

	if (!controls || !reach->options->has_height)
		return;

	int reported_limit =
		controls->top.height > CHILD_REACH ? limit_passed(controls->top.height) : 0;

	if (reported_limit)
		report_high(reach, controls, highest_needed(reach) - reported_limit, checker);
	for (guint i = 0; i < reach->targets->len; i++) {
		const struct reach_target *target = target_at(reach, i);
		int limit = limit_passed(target->top.height);

		if (target->top.height > limit && limit > reported_limit)
			report_high(reach, target, target->top.height - limit, checker);
		if (target->bottom.height < LOWEST_REACH &&
		    (target == controls || controls->bottom.height >= LOWEST_REACH))
			report_low(target, checker);
	}
}
