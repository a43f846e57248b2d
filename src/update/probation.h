/* Which exhibits have crashed the kiosk or lost an activity, remembered across restarts.
 *
 * A process that is killed outright can write nothing, so the blame is written first: before an
 * exhibit is started or its pictures are first loaded, and taken back once that is over. The wall
 * switch and a technician's kill thus count against nobody, unless they fall in that moment at two
 * starts running. Each exhibit gets another chance after the machine has been restarted.
 *
 * The file is `probation` in the state folder, and is there only while it has something to say. */
#pragma once

/* From the most trusted to the least. */
enum trust {
	TRUST_GOOD,
	TRUST_DAMAGED,  /* it has lost an activity */
	TRUST_DOUBTFUL, /* it has brought down two starts running */
	TRUST_NONE,     /* and more, where there was no other to play */
};

enum trust probation_trust(const char *state, const char *folder);

/* For the kiosk's own process, before it opens an exhibit. Until then the calls below do nothing,
 * so other commands can look without changing anything. `state` is borrowed; NULL ends it. */
void probation_start(const char *state);

/* Blames `folder` for whatever ends the process, until the next call; NULL blames nobody. */
void probation_blame(const char *folder);

void probation_note_damage(const char *folder);

/* For an exhibit that has just passed its trial. */
void probation_pardon(const char *folder);
