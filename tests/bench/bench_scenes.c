/* What the frames of explore, find and sort cost the loop, at 1920x1080, while three children play
 * the bundled exhibit: the game's work and the compositor's, on one thread. */
#include "support/game_rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { FRAMES = 6000, FRAMES_A_GAME = 1500, FRAMES_A_FIDGET = 10, CHILDREN = 3 };

static double thread_ms(void)
{
	struct timespec now;

	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare(const void *a, const void *b)
{
	return (*(const double *)a > *(const double *)b) -
	       (*(const double *)a < *(const double *)b);
}

/* Fingers that are down keep sliding, as real ones do. */
static void move_fingers(struct game_rig *rig, struct random *random, int frame)
{
	for (int finger = 0; finger < CHILDREN; finger++) {
		struct point at = rig->fingers[finger];

		if (rig->down[finger])
			game_rig_touch(rig, CONTACT_MOVE, finger, (struct point){at.x ^ 3, at.y});
	}
	if (frame % FRAMES_A_FIDGET == 0)
		game_rig_fidget(rig, random, CHILDREN);
}

static void report(const char *activity)
{
	static double costs[FRAMES];
	struct random random = {1};
	moment wall = clock_monotonic();
	moment cpu = clock_cpu();
	struct game_rig *rig = game_rig_create(activity, (struct ui_rig_options){0});
	int count = 0;

	game_rig_start(rig, 1, false);
	game_rig_step(rig);
	printf("| %s | %.0f | %.0f |", rig->type->kind.name,
	       (double)(clock_monotonic() - wall) / 1e3, (double)(clock_cpu() - cpu) / 1e3);
	for (int frame = 1; frame <= FRAMES; frame++) {
		if (frame % FRAMES_A_GAME == 0) {
			game_rig_start(rig, (uint64_t)frame, false);
			game_rig_step(rig);
		}

		double start = thread_ms();

		move_fingers(rig, &random, frame);
		if (game_rig_step(rig))
			costs[count++] = thread_ms() - start;
	}
	qsort(costs, (size_t)count, sizeof *costs, compare);
	printf(" %d | %.2f | %.2f | %.2f |\n", count, costs[count / 2], costs[count * 99 / 100],
	       costs[count - 1]);
	game_rig_destroy(rig);
}

int main(void)
{
	printf("| Game | Cold start to first frame, ms | CPU ms | Frames | Median frame, ms | 99th percentile | Slowest |\n|---|--:|--:|--:|--:|--:|--:|\n");
	report("kelp-forest");
	report("rock-pool");
	report("who-is-who");
	return 0;
}
