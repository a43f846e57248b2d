#include "activities/quiz/question.h"

/* clang-format off */
#define ANSWER_KEY(number, words, sample) \
	{.name = "answer" #number, .kind = VALUE_TEXT, .may_name_picture = true, .help = (words), \
	 .example = (sample)}

const struct key question_keys[] = {
	ANSWER_KEY(1, "An answer; a question needs two or more", "The Moon"),
	ANSWER_KEY(2, "Another answer", "The wind"),
	ANSWER_KEY(3, "A third answer", NULL),
	ANSWER_KEY(4, "A fourth answer", NULL),
	ANSWER_KEY(5, "A fifth answer", NULL),
	ANSWER_KEY(6, "A sixth answer", NULL),
	{.name = "right", .kind = VALUE_NUMBER, .low = 1, .high = MAX_ANSWERS,
	 .default_note = "none, which makes it a poll", .help = "The number of the right answer",
	 .example = "1"},
	{.name = "why", .kind = VALUE_TEXT, .help = "The reason, which shows after any answer",
	 .example = "The Moon pulls on the sea"},
	{0},
};
/* clang-format on */

const char *answer_key(int answer)
{
	return question_keys[answer - 1].name;
}

int question_answers(const struct object *question, int answers[MAX_ANSWERS])
{
	int count = 0;

	for (int answer = 1; answer <= MAX_ANSWERS; answer++)
		if (settings_has(question->settings, answer_key(answer)))
			answers[count++] = answer;
	return count;
}

int question_right(const struct object *question)
{
	return settings_number(question->settings, "right");
}

/* Such as "1, 2 or 4". */
static char *list_numbers(const int *numbers, int count)
{
	GString *list = g_string_new(NULL);

	for (int i = 0; i < count; i++)
		g_string_append_printf(list, "%s%d",
				       !i              ? ""
				       : i + 1 < count ? ", "
						       : " or ",
				       numbers[i]);
	return g_string_free(list, FALSE);
}

static bool can_be_asked(const struct object *question, struct error *error)
{
	const struct settings *settings = question->settings;
	int answers[MAX_ANSWERS];
	int count = question_answers(question, answers);
	int right = question_right(question);

	if (count == 0) {
		struct source_location source = settings_source(settings, NULL, NULL);

		error_describe(
			error,
			INI_NAME
			":%d: [%s]: this question has no answers, so it is not asked; add answer1 and answer2",
			source.line, settings_subject(settings));
		error->source = source;
		return false;
	}
	if (count == 1)
		return settings_reject(
			settings, answer_key(answers[0]), error,
			"this is the question's only answer, so it is not asked; add %s",
			answer_key(answers[0] == 1 ? 2 : 1));
	if (!right || settings_has(settings, answer_key(right)))
		return true;

	g_autofree char *numbers = list_numbers(answers, count);

	return settings_reject(
		settings, "right", error,
		"there is no %s, so the question is not asked; add that answer, or choose %s",
		answer_key(right), numbers);
}

GPtrArray *questions_of(const struct activity *activity, struct findings *findings)
{
	GPtrArray *questions = g_ptr_array_new();

	for (int i = 0; i < activity->object_count; i++) {
		const struct object *object = &activity->objects[i];
		struct error error;

		/* It is not meant as a poll, and its mistake has been reported. */
		if (!question_right(object) && settings_was_rejected(object->settings, "right"))
			continue;
		if (can_be_asked(object, &error))
			g_ptr_array_add(questions, (void *)object);
		else if (findings)
			findings_add(findings, SEVERITY_ERROR, error.source, "%s", error.message);
	}
	return questions;
}
