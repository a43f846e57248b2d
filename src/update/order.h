/* The updates that the studio orders. Unlike a stick's, they never disturb a visitor, however many
 * come during one game. */
#pragma once

#include "update/observer.h"
#include "update/outcome.h"

enum order_kind {
	ORDER_FOLDER,  /* `name`, within `folder`, is the exhibit just as it is */
	ORDER_WRAPPED, /* `name`, within `folder`, holds it wrapped or zipped, as a push may */
	ORDER_GO_BACK, /* `name` is the folder of the previous exhibit, as the studio last saw it */
};

struct update_order {
	enum order_kind kind;
	int folder; /* a descriptor, since the kiosk may have no path to the studio's files; or -1
		     */
	char *name;
};

/* Takes over `folder`. */
struct update_order *order_create(enum order_kind kind, int folder, const char *name);
void order_destroy(struct update_order *order); /* accepts NULL */

struct order_context {
	const char *state, *bundled;
	/* As in a trigger. It is set back if that exhibit had yet to reach the screen, and then
	 * `has_withdrawn` is set. */
	char **playing;
	bool has_withdrawn;
	const struct observer *observer;
};

void order_carry_out(const struct update_order *order, struct order_context *context,
		     struct outcome *outcome);

/* The folder that going back would play, to g_free; NULL if there is none. Going back twice undoes
 * it, and `*is_forward` says that this would be the second time. */
char *order_previous(const char *state, const char *playing, const char *bundled, bool *is_forward);
