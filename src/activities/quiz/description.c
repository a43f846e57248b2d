#include "activities/quiz/description.h"

/* The name of a picture's file is not meant for visitors. */
void answer_describe(const struct asked *asked, int place, struct description *description)
{
	const struct settings *settings = asked->question->settings;
	const char *key = answer_key(asked->answers[place]);

	if (settings_text_picture(settings, key, description->ui->language))
		description_add_count(description, place + 1, asked->answer_count);
	else
		description_add_key(description, settings, key);
}

/* A focus reads each answer as it comes to it. The section's name could give the answer away. */
static void describe_question(const struct asked *asked, bool has_focus,
			      struct description *description)
{
	const struct settings *settings = asked->question->settings;
	const char *text = ui_text(description->ui, settings, "text");

	if (!text && (!settings_has(settings, "photo") || settings_has(settings, "title")))
		text = ui_text(description->ui, settings, "title");
	description_add_story(description, settings, NULL, text);
	for (int i = 0; i < asked->answer_count && !has_focus; i++)
		answer_describe(asked, i, description);
}

static void describe_votes(const struct asked *poll, struct shell *shell,
			   struct description *description)
{
	int64_t votes[MAX_ANSWERS];
	int percents[MAX_ANSWERS];

	for (int i = 0; i < poll->answer_count; i++)
		votes[i] = shell_votes(shell, poll->question, poll->answers[i]);
	share_out_percent(votes, poll->answer_count, percents);
	for (int i = 0; i < poll->answer_count; i++) {
		g_autofree char *share = g_strdup_printf("%d%%", percents[i]);

		answer_describe(poll, i, description);
		description_add(description, share);
	}
}

static void describe_verdict(const struct asked *asked, struct shell *shell,
			     struct description *description)
{
	description_add_label(description, verdict_label(asked));
	for (int i = 0; i < asked->answer_count; i++)
		if (asked->answers[i] == asked->right && asked->given != asked->right)
			answer_describe(asked, i, description);
	if (!asked->right)
		describe_votes(asked, shell, description);
	description_add_key(description, asked->question->settings, "why");
}

void quiz_round_describe(const struct quiz_round *round, struct shell *shell,
			 struct description *description)
{
	if (round->current == round->count) {
		struct quiz_score score = quiz_round_score(round);

		if (score.out_of) {
			description_add_label(description, "quiz-score");
			description_add_count(description, score.right, score.out_of);
		}
		return;
	}

	const struct asked *asked = &round->all[round->current];

	description->serial = asked->given ? -round->current - 1 : round->current + 1;
	if (asked->given)
		describe_verdict(asked, shell, description);
	else
		describe_question(asked, shell->shows_focus, description);
}
