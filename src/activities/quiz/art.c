#include "activities/quiz/art.h"

#include "activities/quiz/question.h"

void *quiz_art_load(const struct art_request *request, struct error *error G_GNUC_UNUSED)
{
	return questions_of(request->activity, NULL);
}

void quiz_art_unload(void *art)
{
	g_ptr_array_unref(art);
}

static const struct asset *first_picture(const struct activity *activity)
{
	const struct asset *picture = NULL;

	for (int i = 0; !picture && i < activity->object_count; i++) {
		const struct object *question = &activity->objects[i];

		picture = settings_picture(question->settings, "photo");
		for (int answer = 1; !picture && answer <= MAX_ANSWERS; answer++)
			picture =
				settings_text_picture(question->settings, answer_key(answer), NULL);
	}
	return picture;
}

bool quiz_poster(const struct exhibit *exhibit G_GNUC_UNUSED, const struct activity *activity,
		 struct size room, struct bitmap *poster, struct error *error)
{
	const struct asset *asset = first_picture(activity);

	*poster = (struct bitmap){0};
	return !asset || asset_load_fitted(asset, room, poster, error);
}

const char *quiz_invitation(const struct activity *activity)
{
	for (int i = 0; i < activity->object_count; i++)
		if (question_right(&activity->objects[i]))
			return "quiz";
	return "quiz-poll";
}

void quiz_report(const struct activity *activity, struct findings *findings)
{
	g_autoptr(GPtrArray) questions = questions_of(activity, findings);
	const struct settings *settings = activity->settings;
	struct error error;

	if (!questions->len || !settings_has(settings, "count") ||
	    settings_number(settings, "count") <= (int)questions->len)
		return;
	settings_reject(settings, "count", &error,
			"only %u can be asked, so all are; add more questions, or lower it",
			questions->len);
	findings_add(findings, SEVERITY_ADVICE, error.source, "%s", error.message);
}

bool quiz_check(const struct activity *activity, struct error *error)
{
	g_autoptr(GPtrArray) questions = questions_of(activity, NULL);

	return questions->len ||
	       error_set(
		       error,
		       "the quiz has no questions to ask; add a section such as [%s/first] to " INI_NAME
		       ", with text, answer1, answer2 and right",
		       activity->name);
}
