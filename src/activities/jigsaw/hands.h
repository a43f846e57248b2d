/* What fingers do to the pieces: carrying, turning, and tapping a piece and then its place. Any
 * number of people may do so at once. Needs no screen. */
#pragma once

#include "activities/jigsaw/table.h"
#include "input/contact.h"

struct jigsaw_finger {
	bool is_down;
	int piece;
	struct vector at;
	int order;     /* of landing */
	bool steers;   /* it has gone too far for a tap, or is one of two that turn a group */
	bool is_exact; /* it landed on the piece, and not just near it */
};

/* Zeroed but for `table`, no finger is down. */
struct jigsaw_hands {
	struct jigsaw_table *table;
	struct jigsaw_finger fingers[MAX_CONTACTS];
	int landings;
};

/* What a finger's lifting led to. */
enum jigsaw_outcome {
	OUTCOME_NOTHING,
	OUTCOME_PUT_DOWN,
	OUTCOME_CHOSEN, /* or no longer so */
	OUTCOME_TURNED,
	OUTCOME_JOINED,
	OUTCOME_HOME,
	OUTCOME_MISSED, /* a piece is chosen, but the tap was not on its place */
};

/* `piece` is loose, or NO_PIECE for a finger on none. */
void hands_press(struct jigsaw_hands *hands, int finger, int piece, struct point at, bool is_exact);
void hands_move(struct jigsaw_hands *hands, int finger, struct point at, bool has_dragged);

enum jigsaw_lift { LIFT_TAP, LIFT_DROP, LIFT_CANCEL };

enum jigsaw_outcome hands_lift(struct jigsaw_hands *hands, int finger, enum jigsaw_lift how);

/* As if every finger were cancelled. */
void hands_let_go(struct jigsaw_hands *hands);

/* A piece that one finger holds, near enough for a second that lands here to be turning it; or
 * NO_PIECE. Always that in a game where pieces do not turn. */
int hands_piece_to_turn(const struct jigsaw_hands *hands, struct point at);

/* Rights a loose piece, takes it from any fingers, and puts it home. */
void hands_send_home(struct jigsaw_hands *hands, int piece);
