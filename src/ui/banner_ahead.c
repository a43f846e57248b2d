#include "ui/banner_ahead.h"

#include "base/memory.h"
#include "ui/drawn_ahead.h"

/* Each may take a megabyte. */
enum { MAX_AHEAD = 4 };

struct banner_ahead {
	char *words;
	struct drawn_ahead drawn;
};

struct banners_ahead {
	const struct stage *stage;
	struct banner_ahead all[MAX_AHEAD];
	int next;
};

struct banner_order {
	struct stage stage;
	struct banner_spec spec;
	char *words, *aside;
	struct footprint avoid;
};

static void draw_banner(void *data, struct ui *offscreen)
{
	struct banner_order *order = data;
	struct banner banner = {0};

	order->stage.ui = offscreen;
	order->stage.scene = offscreen->scene;
	banner_show(&banner, &order->stage, &order->spec);
	stage_clear(&order->stage);
}

static void destroy_order(void *data)
{
	struct banner_order *order = data;

	g_free(order->words);
	g_free(order->aside);
	free(order);
}

static void forget(struct banner_ahead *one)
{
	drawn_ahead_finish(&one->drawn);
	g_clear_pointer(&one->words, g_free);
}

static void banners_ahead_finish(void *data)
{
	struct banners_ahead *ahead = data;

	for (int i = 0; i < MAX_AHEAD; i++)
		forget(&ahead->all[i]);
}

struct banners_ahead *banners_ahead_create(struct stage *stage)
{
	struct banners_ahead *ahead = stage_allocate(stage, 1, sizeof *ahead);

	ahead->stage = stage;
	return stage_own(stage, ahead, banners_ahead_finish);
}

void banners_ahead_add(struct banners_ahead *ahead, const struct banner_spec *spec)
{
	static const struct drawing_type type = {
		.draw = draw_banner, .destroy = destroy_order, .is_urgent = true};
	const struct stage *stage = ahead->stage;

	for (int i = 0; i < MAX_AHEAD; i++)
		if (!g_strcmp0(ahead->all[i].words, spec->words))
			return;

	struct banner_ahead *one = &ahead->all[ahead->next];
	struct banner_order *order = memory_create(1, sizeof *order);

	ahead->next = (ahead->next + 1) % MAX_AHEAD;
	forget(one);
	*order = (struct banner_order){
		.stage = {.room = stage->room, .bar = stage->bar, .picture = stage->picture},
		.spec = *spec,
		.words = g_strdup(spec->words),
		.aside = g_strdup(spec->aside)};
	order->spec.words = order->words;
	order->spec.aside = order->aside;
	if (spec->avoid) {
		order->avoid = *spec->avoid;
		order->spec.avoid = &order->avoid;
	}
	one->words = g_strdup(spec->words);
	drawn_ahead_start(&one->drawn, stage->ui, stage->jobs, &type, order);
}
