#include "update/order.h"

#include "update/card.h"
#include "update/install.h"
#include "update/installed.h"
#include "update/layout.h"
#include "update/placeholder.h"
#include "update/remote/socket.h"
#include "update/stick.h"

#include <unistd.h>

/* In the state folder: the copy that was last gone back to. */
#define WENT_BACK "went-back"

struct update_order *order_create(enum order_kind kind, int folder, const char *name)
{
	const struct update_order order = {.kind = kind, .folder = folder, .name = g_strdup(name)};

	return g_memdup2(&order, sizeof order);
}

void order_destroy(struct update_order *order)
{
	if (!order)
		return;
	if (order->folder >= 0)
		close(order->folder);
	g_free(order->name);
	g_free(order);
}

/* Otherwise the files under the visitor's game would count as spare, and be removed. */
static void withdraw_offer(struct order_context *context)
{
	const struct observer *observer = context->observer;
	char *on_screen =
		observer->withdraw_offer ? observer->withdraw_offer(observer->data) : NULL;

	if (!on_screen)
		return;
	g_free(*context->playing);
	*context->playing = on_screen;
	context->has_withdrawn = true;
}

static bool list_order(const struct update_order *order, struct tree *tree, GPtrArray *notes,
		       struct error *error)
{
	g_autofree char *path = descriptor_path(order->folder, order->name);

	if (order->kind == ORDER_WRAPPED)
		return layout_find(path, LAYOUT_PUSHED, tree, notes, error);
	return tree_init(tree, path, error) && placeholders_refuse(tree, error);
}

static void publish(const struct update_order *order, struct order_context *context,
		    struct outcome *outcome)
{
	struct tree tree = {0};
	struct error error;

	if (!list_order(order, &tree, outcome->notes, &error)) {
		outcome_fail(outcome, &error);
		outcome->verdict = VERDICT_REFUSED;
	} else if (install_is_needless(&tree, context->state, *context->playing,
				       context->observer)) {
		outcome->verdict = VERDICT_UNCHANGED;
	} else {
		withdraw_offer(context);
		install_anew(&tree, context->state, *context->playing, context->observer, outcome);
	}
	tree_finish(&tree);
}

char *order_previous(const char *state, const char *playing, const char *bundled, bool *is_forward)
{
	g_autoptr(GString) went_back = stick_read(state, WENT_BACK, PATH_MAX);
	g_autofree char *newest = installed_newest(state);
	char *other = installed_other(state, playing);

	*is_forward = other && (strcmp(went_back->str, playing) == 0 || strcmp(other, newest) == 0);
	/* Before its first update, a kiosk plays our own exhibit. */
	return other || !newest ? other : g_strdup(bundled);
}

/* `left` is the only installed copy, and is kept to go forward to. */
static void install_bundled(const char *left, const struct order_context *context,
			    struct outcome *outcome)
{
	struct tree tree;
	struct error error;

	if (tree_init(&tree, context->bundled, &error))
		install_anew(&tree, context->state, left, context->observer, outcome);
	else
		outcome_fail(outcome, &error);
	tree_finish(&tree);
}

/* The previous exhibit has never left the screen, so the one that was `left` makes way for it. */
static void keep_playing(const char *left, const struct order_context *context,
			 struct outcome *outcome)
{
	struct error error;
	g_autofree char *moved = installed_demote(context->state, left, *context->playing, &error);

	if (!moved) {
		outcome_fail(outcome, &error);
		return;
	}
	card_follow_copy(context->state, left, moved);
	outcome->verdict = VERDICT_UPDATED;
}

static void return_to(const char *previous, struct order_context *context, struct outcome *outcome)
{
	g_autofree char *left = g_strdup(*context->playing);

	withdraw_offer(context);
	if (g_strcmp0(previous, context->bundled) == 0) {
		install_bundled(left, context, outcome);
	} else if (strcmp(previous, *context->playing) == 0) {
		keep_playing(left, context, outcome);
	} else {
		install_again(previous, context->state, context->observer, outcome);
		if (outcome->exhibit)
			card_follow_copy(context->state, previous, outcome->exhibit->folder);
	}
}

static void go_back(const struct update_order *order, struct order_context *context,
		    struct outcome *outcome)
{
	bool is_forward;
	g_autofree char *previous =
		order_previous(context->state, *context->playing, context->bundled, &is_forward);

	if (g_strcmp0(previous, order->name) != 0) {
		outcome_fail(outcome, &(struct error){"the kiosk's exhibit has changed meanwhile: "
						      "look again before you go back"});
		return;
	}
	return_to(previous, context, outcome);
	if (outcome->verdict != VERDICT_UPDATED)
		return;

	g_autofree char *newest = installed_newest(context->state);
	g_autoptr(GString) record = g_string_new(is_forward ? "" : newest);

	stick_write(context->state, WENT_BACK, record);
}

void order_carry_out(const struct update_order *order, struct order_context *context,
		     struct outcome *outcome)
{
	(order->kind == ORDER_GO_BACK ? go_back : publish)(order, context, outcome);
}
