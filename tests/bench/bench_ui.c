/* What text and widgets cost the frame in which they appear, in CPU time at 1920x1080. */
#include "support/ui_rig.h"

#include "base/memory.h"

#include <glib.h>
#include <stdio.h>

enum { RUNS = 15 };

static const struct sample {
	const char *language, *title, *sentence;
} samples[] = {
	{"en", "Eurasian otter",
	 "The otter, *Lutra lutra*, hunts along the shore at dusk for fish and crabs. "},
	{"ar", "ثعلب الماء",
	 "يصطاد ثعلب الماء *Lutra lutra* الأسماك والسرطانات على الشاطئ عند الغسق. "},
	{"ja", "ユーラシアカワウソ", "カワウソは夕暮れの海岸で、魚やカニを探して泳ぎ回ります。"},
};

static moment open_card(struct ui_rig *rig, const struct sample *sample, int sentences, int run)
{
	g_autoptr(GString) words = g_string_new(NULL);
	struct button_spec close = {.icon = ICON_CLOSE};

	/* Words that have not been shaped before. */
	g_string_printf(words, "%d ", run);
	for (int i = 0; i < sentences; i++)
		g_string_append(words, sample->sentence);
	ui_rig_clear(rig);

	struct card_spec spec = {sample->title, words->str, .buttons = &close, .button_count = 1};
	moment start = clock_cpu();
	struct size size = ui_measure_card(rig->ui, &spec, (struct size){900, 800});

	panel_add_card(rig->panel, rect_of(size), &spec);
	return clock_cpu() - start;
}

static void report(const struct sample *sample)
{
	moment start = clock_cpu();
	struct ui_rig *rig = ui_rig_create((struct ui_rig_options){.style = {sample->language}});

	open_card(rig, sample, 2, 0);
	printf("| %s | %.1f |", sample->language, (double)(clock_cpu() - start) / 1000);
	for (int sentences = 2; sentences <= 20; sentences *= 10) {
		moment total = 0;

		for (int run = 1; run <= RUNS; run++)
			total += open_card(rig, sample, sentences, run);
		printf(" %.2f |", (double)total / RUNS / 1000);
	}
	printf("\n");
	ui_rig_destroy(rig);
}

int main(void)
{
	printf("| Language | Fonts and first card, ms | Card of 2 sentences, ms "
	       "| Paged card of 20, ms |\n|---|---|---|---|\n");
	for (int i = 0; i < COUNT_OF(samples); i++)
		report(&samples[i]);
	return 0;
}
