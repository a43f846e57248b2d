/* storm EXHIBIT CONTACTS SEED  Random fingers and keys on every activity, while screens change and
 * updates arrive. Prints how many contacts each game took, and counts the visits in ./usage.
 * With an odd seed, the screen is a table. */
#include "base/memory.h"
#include "kiosk/kiosk.h"
#include "kiosk/visit/visit.h"
#include "platform/sim.h"
#include "soak/crowd.h"

#include <assert.h>
#include <glib.h>
#include <inttypes.h>

enum { BOUT_STEPS = 2000, MAX_GAMES = 16 };

struct storm {
	const char *folder;
	const struct exhibit *exhibit;
	struct kiosk *kiosk;
	struct crowd crowd;
	int64_t wanted, taken[MAX_GAMES];
	int steps_left, bouts;
	bool has_screen;
};

static struct exhibit *open_exhibit(struct storm *storm)
{
	struct exhibit *exhibit = exhibit_open(storm->folder, kiosk_schema(), &(struct error){0});

	assert(exhibit && !exhibit->problem_count);
	storm->exhibit = exhibit;
	return exhibit;
}

static struct step change_screen(struct storm *storm)
{
	static const struct size panels[] = {
		{0, 0}, {160, 120}, {213, 119}, {128, 128}, {240, 160}};
	struct random *random = &storm->crowd.random;
	struct size panel =
		panels[random_between(random, !storm->has_screen, COUNT_OF(panels) - 1)];
	enum rotation rotation = random_between(random, ROTATE_0, ROTATE_270);

	storm->has_screen = panel.width > 0;
	if (storm->has_screen)
		storm->crowd.screen = size_rotate(panel, rotation);
	return (struct step){STEP_DISPLAY, .panel = panel, .rotation = rotation};
}

/* Whatever this brings comes with the fingers still down. */
static struct step begin_bout(struct storm *storm)
{
	struct random *random = &storm->crowd.random;
	int choice = random_below(random, 40);

	crowd_change_mood(&storm->crowd);
	storm->steps_left = random_below(random, BOUT_STEPS / (storm->has_screen ? 1 : 20));
	if (!storm->has_screen || choice < 4)
		return change_screen(storm);
	if (choice == 4)
		kiosk_switch_exhibit(storm->kiosk, open_exhibit(storm));
	kiosk_show_notice(storm->kiosk, choice == 5 ? "Copying" : NULL, random_unit(random));
	if (choice < 9)
		return (struct step){STEP_WAIT, millis(random_below(random, 4000))};
	if (choice > 25 && visit_shell(kiosk_visit(storm->kiosk)))
		return crowd_step(&storm->crowd);

	int turn = storm->bouts++ % storm->exhibit->activity_count;

	return (struct step){STEP_OPEN, .name = storm->exhibit->activities[turn].name};
}

static bool next_step(void *data, struct step *step)
{
	struct storm *storm = data;
	const struct shell *shell = visit_shell(kiosk_visit(storm->kiosk));
	const struct activity *activity = shell ? shell->activity : NULL;

	*step = storm->steps_left-- > 0 ? crowd_step(&storm->crowd) : begin_bout(storm);
	for (int i = 0; activity && step->kind == STEP_CONTACT && activity_types[i]; i++)
		storm->taken[i] += activity_types[i] == activity_type_of(activity);
	return storm->crowd.contacts <= storm->wanted;
}

int main(int argc, char **argv)
{
	assert(argc == 4);

	uint64_t seed = g_ascii_strtoull(argv[3], NULL, 10);
	struct storm storm = {argv[1], .crowd = {{seed}, {160, 120}},
			      .wanted = g_ascii_strtoll(argv[2], NULL, 10), .has_screen = true};
	struct platform *platform = sim_create(&(struct sim_options){
		storm.crowd.screen, ROTATE_0, 10, seed % 2, .next = next_step, .data = &storm});
	struct error error;

	storm.kiosk = kiosk_create(platform, open_exhibit(&storm),
				   &(struct kiosk_options){seed, .usage_file = "usage"});
	kiosk_run(storm.kiosk);
	kiosk_destroy(storm.kiosk);
	if (!sim_succeeded(platform, &error))
		g_error("%s", error.message);
	platform->ops->destroy(platform);
	for (int i = 0; activity_types[i]; i++)
		printf("%s %" PRId64 "\n", activity_types[i]->kind.name, storm.taken[i]);
	printf("fingers %d\n", storm.crowd.most_down);
	return 0;
}
