#include "activities/quiz/next_page.h"

#include "base/memory.h"

struct page_order {
	struct next_page *next; /* for the loop alone */
	bool attract;
	struct quiz_page_spec spec;
};

static void draw_page(void *data, struct ui *offscreen)
{
	const struct page_order *order = data;

	quiz_page_destroy(quiz_page_create(
		&(struct stage){.ui = offscreen, .attract = order->attract}, &order->spec));
}

static void build_page(void *data, moment now G_GNUC_UNUSED)
{
	const struct page_order *order = data;
	struct next_page *next = order->next;

	next->page = quiz_page_create(next->stage, &order->spec);
	quiz_page_set_visible(next->page, false);
}

static void drop_page(struct next_page *next)
{
	g_clear_pointer(&next->shown.job, job_cancel);
	g_clear_pointer(&next->page, quiz_page_destroy);
	drawn_ahead_finish(&next->coming);
}

static struct page_order *order_page(struct next_page *next, const struct stage *stage,
				     const struct quiz_page_spec *spec)
{
	struct page_order *order = memory_create(1, sizeof *order);

	*order = (struct page_order){.next = next, .attract = stage->attract, .spec = *spec};
	return order;
}

void next_page_prepare(struct next_page *next, const struct stage *stage,
		       const struct quiz_page_spec *spec)
{
	static const struct drawing_type type = {
		.draw = draw_page, .done = build_page, .destroy = free, .is_urgent = true};

	drop_page(next);
	next->stage = stage;
	drawn_ahead_start(&next->coming, stage->ui, stage->jobs, &type,
			  order_page(next, stage, spec));
}

void next_page_draw_verdicts(struct next_page *next, const struct stage *stage,
			     const struct quiz_page_spec *spec)
{
	static const struct drawing_type type = {
		.draw = draw_page, .destroy = free, .is_urgent = true};

	drop_page(next);
	drawn_ahead_start(&next->shown, stage->ui, stage->jobs, &type,
			  order_page(next, stage, spec));
}

struct quiz_page *next_page_take(struct next_page *next)
{
	if (!next->page)
		return NULL;
	drawn_ahead_finish(&next->shown);
	next->shown = next->coming;
	next->coming = (struct drawn_ahead){0};
	quiz_page_set_visible(next->page, true);
	return g_steal_pointer(&next->page);
}

void next_page_finish(struct next_page *next)
{
	drop_page(next);
	drawn_ahead_finish(&next->shown);
}
