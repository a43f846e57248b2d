#include "media/synthesiser.h"
#include "support/test.h"

#include "media/child.h"

#include <sys/socket.h>

/* Returns how many milliseconds it lasts, having checked that it can be heard. */
static int say(struct synthesiser *synthesiser, const char *sentence, const char *language)
{
	struct speech speech;
	struct error error;
	size_t size;
	size_t loud = 0;

	assert_true(synthesiser_say(synthesiser, sentence, language, &speech, &error));

	const int16_t *samples = g_bytes_get_data(speech.samples, &size);
	size_t count = size / sizeof *samples;

	for (size_t i = 0; i < count; i++)
		loud += abs(samples[i]) > 1000;
	assert_true(loud > count / 10);
	g_bytes_unref(speech.samples);
	return (int)(count * 1000 / (size_t)speech.rate);
}

TEST(english_french_and_arabic_can_be_heard)
{
	struct synthesiser synthesiser = {0};

	assert_in_range(say(&synthesiser, "The crab walks sideways.", "en"), 1000, 3000);
	assert_in_range(say(&synthesiser, "Le crabe marche de côté.", "fr"), 1000, 3000);
	assert_in_range(say(&synthesiser, "يمشي السرطان إلى الجانب.", "ar"), 1000, 4000);
	/* "Quatre-vingt-dix-sept mille..." and "ninety-seven thousand..." */
	assert_true(abs(say(&synthesiser, "97797", "fr") - say(&synthesiser, "97797", "en")) > 200);
	synthesiser_finish(&synthesiser);
}

TEST(nothing_is_markup)
{
	struct synthesiser synthesiser = {0};
	int plain = say(&synthesiser, "A crab", "en");

	assert_true(say(&synthesiser, "A <elephant/> crab", "en") > plain + 400);
	assert_true(say(&synthesiser, "A [[_]] [[777]] crab", "en") > plain + 1000);
	assert_true(say(&synthesiser, "\001400S A crab", "en") > plain + 400);
	synthesiser_finish(&synthesiser);
}

TEST(a_language_finds_its_nearest_voice)
{
	g_auto(GStrv) voiced = g_strsplit("en en-us fr-ca pt-br zh-hant zh-hk no nb cy he", " ", 0);
	struct synthesiser synthesiser = {0};
	struct error error;
	bool has_voice;

	for (char **language = voiced; *language; language++) {
		assert_true(synthesiser_has_voice(&synthesiser, *language, &has_voice, &error));
		assert_true(has_voice);
	}
	assert_true(synthesiser_has_voice(&synthesiser, "kw", &has_voice, &error));
	assert_false(has_voice);
	assert_in_range(say(&synthesiser, "Dydh da", "kw"), 300, 3000);
	synthesiser_finish(&synthesiser);
}

TEST(a_lost_child_is_replaced)
{
	struct synthesiser synthesiser = {0};

	say(&synthesiser, "One", "en");
	shutdown(child_descriptor(synthesiser.child), SHUT_RDWR);
	say(&synthesiser, "Two", "en");
	synthesiser_finish(&synthesiser);
}

TEST(text_is_cut_at_sentences_then_clauses_then_words)
{
	g_autofree char *unbroken = g_strnfill(1000, 'a');
	g_autofree char *words = g_strconcat("one two ", unbroken, NULL);
	g_autofree char *clauses = g_strconcat("one, two ", unbroken, NULL);
	g_autoptr(GString) wide = g_string_new("a");

	for (int i = 0; i < 200; i++)
		g_string_append(wide, "é");
	assert_int_equal(sentence_length(""), 0);
	assert_int_equal(sentence_length("It is 2.5 m long. It swims."), 18);
	assert_int_equal(sentence_length("One line\nand another"), 9);
	assert_int_equal(sentence_length("螃蟹。海星。"), strlen("螃蟹。"));
	assert_int_equal(sentence_length(clauses), 5);
	assert_int_equal(sentence_length(words), 8);
	assert_int_equal(sentence_length(unbroken), MAX_SENTENCE_BYTES);
	assert_int_equal(sentence_length(wide->str), MAX_SENTENCE_BYTES - 1);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(english_french_and_arabic_can_be_heard),
		cmocka_unit_test(nothing_is_markup),
		cmocka_unit_test(a_language_finds_its_nearest_voice),
		cmocka_unit_test(a_lost_child_is_replaced),
		cmocka_unit_test(text_is_cut_at_sentences_then_clauses_then_words),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
