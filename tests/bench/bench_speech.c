/* How long after the focus moves its first sample is ready for the mixer. bench_sound times the
 * rest of the way, to the card. */
#include "base/moment.h"
#include "media/synthesiser.h"

#include <stdio.h>
#include <stdlib.h>

enum { RUNS = 15 };

static int sooner_first(const void *a, const void *b)
{
	return (*(const moment *)a > *(const moment *)b) -
	       (*(const moment *)a < *(const moment *)b);
}

static void time_words(const char *name, const char *words, const char *language, bool is_cold)
{
	struct synthesiser synthesiser = {0};
	moment times[RUNS];

	for (int i = 0; i < RUNS; i++) {
		moment start = clock_monotonic();
		g_autofree char *sentence = g_strndup(words, sentence_length(words));
		struct speech speech;
		struct error error;

		if (!synthesiser_say(&synthesiser, sentence, language, &speech, &error))
			g_error("%s", error.message);
		times[i] = clock_monotonic() - start;
		g_bytes_unref(speech.samples);
		if (is_cold)
			synthesiser_finish(&synthesiser);
	}
	synthesiser_finish(&synthesiser);
	qsort(times, RUNS, sizeof *times, sooner_first);

	moment median = times[RUNS / 2];

	printf("%-32s %6.1f ms to the first sample, the median of %d\n", name,
	       (double)median / (double)millis(1), RUNS);
}

int main(void)
{
	g_autoptr(GString) page = g_string_new(NULL);

	while (page->len < 100000)
		g_string_append(page, "The puffin spends the whole winter far out at sea, and "
				      "comes to land only to raise its one chick in a burrow. ");
	time_words("Turning it on, with a new child", "Read aloud, on", "en", true);
	time_words("A menu card", "Kelp forest, Touch and discover", "en", false);
	time_words("A menu card in Arabic", "غابة عشب البحر, المس واكتشف", "ar", false);
	time_words("A page of 100 kB", page->str, "en", false);
	return 0;
}
