/* Quiz: a few questions are drawn, and each is answered and explained. One with no right answer is
 * a poll. */
#include "activities/deck.h"
#include "activities/quiz/art.h"
#include "activities/quiz/description.h"
#include "activities/quiz/next_page.h"
#include "activities/quiz/score.h"
#include "activities/shell.h"
#include "ui/lightbox.h"
#include "ui/wall_label.h"

/* A key that is pressed within these is the rest of a double press. */
enum { AFTER_ANSWER_MS = 400, AFTER_TURN_MS = 250 };

struct quiz {
	struct shell *shell;
	struct deck deck;
	struct quiz_round round;
	enum rotation facing;
	bool has_shown, has_narrated;
	moment answered_at, turned_at;

	struct quiz_page *page; /* NULL until the view's first is ready */
	struct next_page next;
	bool is_waiting; /* for the next page, to take the place of this one */
};

static const struct asked *current(const struct quiz *quiz)
{
	const struct quiz_round *round = &quiz->round;

	return round->current < round->count ? &round->all[round->current] : NULL;
}

static void quiz_deal(void *game, moment now G_GNUC_UNUSED)
{
	struct quiz *quiz = game;
	struct shell *shell = quiz->shell;
	const GPtrArray *all = shell->art;
	int count = int_min(settings_number(shell->activity->settings, "count"), (int)all->len);
	const int *hand = deck_draw(&quiz->deck, (int)all->len, count, &shell->random);
	const struct object *questions[MAX_ASKED];

	for (int i = 0; i < count; i++)
		questions[i] = all->pdata[hand[i]];
	quiz_round_deal(&quiz->round, questions, count, &shell->random);
	if (g_ptr_array_find((GPtrArray *)all, shell->featured, NULL)) {
		struct quiz_round alone;

		quiz_round_deal(&alone, &shell->featured, 1, &shell->random);
		quiz->round.all[0] = alone.all[0];
	}
	if (!quiz->has_shown)
		quiz->facing = ui_facing(shell->ui);
	quiz->has_narrated = false;
}

static void quiz_finish(void *game)
{
	deck_finish(&((struct quiz *)game)->deck);
}

static void play_again(void *shell, int tag G_GNUC_UNUSED, moment now)
{
	shell_play_again(shell, now);
}

static struct quiz_page_spec page_spec(struct quiz *quiz)
{
	return (struct quiz_page_spec){.activity = quiz->shell->activity,
				       .round = quiz->round,
				       .room = quiz->shell->stage.picture,
				       .facing = quiz->facing,
				       .again = play_again,
				       .data = quiz->shell};
}

/* `check` has the loop draw each page, so that it hears of any fault in the text. */
static bool draws_at_once(const struct quiz *quiz)
{
	return quiz->shell->ui->is_offscreen || quiz->shell->ui->watcher.fault;
}

/* While the visitor reads the reason. */
static void prepare_following_page(struct quiz *quiz)
{
	struct quiz_page_spec spec = page_spec(quiz);

	if (!draws_at_once(quiz) && quiz_round_advance(&spec.round))
		next_page_prepare(&quiz->next, &quiz->shell->stage, &spec);
}

/* The quiz's own recording goes on through a first question that has none. */
static void narrate(struct quiz *quiz)
{
	const struct settings *settings = current(quiz) ? current(quiz)->question->settings : NULL;

	if (quiz->round.current || settings_has(settings, "sound") ||
	    settings_has(settings, "caption"))
		shell_narrate(quiz->shell, settings);
	else
		shell_allow_reading(quiz->shell, settings);
	quiz->has_narrated = true;
}

static void turn_to(struct quiz *quiz, struct quiz_page *page)
{
	const struct asked *asked = current(quiz);

	quiz_page_destroy(quiz->page);
	quiz->page = page;
	quiz->is_waiting = false;
	if (!quiz->has_narrated)
		narrate(quiz);
	/* This starts the reading of earlier votes. */
	if (asked && !asked->right)
		shell_votes(quiz->shell, asked->question, asked->answers[0]);
	if (asked && asked->given) {
		quiz_page_explain(page, asked);
		prepare_following_page(quiz);
	}
}

static void turn_if_ready(struct quiz *quiz)
{
	if (quiz->is_waiting && quiz->next.page)
		turn_to(quiz, next_page_take(&quiz->next));
}

/* Shows the round as it stands, now or once a job has drawn it. */
static void show_round(struct quiz *quiz, bool at_once)
{
	struct quiz_page_spec spec = page_spec(quiz);

	quiz->is_waiting = true;
	if (at_once || draws_at_once(quiz))
		turn_to(quiz, quiz_page_create(&quiz->shell->stage, &spec));
	else
		next_page_prepare(&quiz->next, &quiz->shell->stage, &spec);
	if (at_once && !draws_at_once(quiz))
		next_page_draw_verdicts(&quiz->next, &quiz->shell->stage, &spec);
}

/* Empty unless a touch there would do something now. */
static struct rect live_area(const struct quiz *quiz, int id)
{
	const struct asked *asked = current(quiz);

	if (quiz->is_waiting || !asked || (id < MAX_ANSWERS && asked->given) ||
	    (id == QUIZ_NEXT && !asked->given))
		return (struct rect){0};
	return quiz_page_target(quiz->page, id);
}

/* Each question has ids of its own, so that a finger that landed on one cannot answer the next. */
static int first_id(const struct quiz *quiz)
{
	return quiz->round.current * QUIZ_TARGETS;
}

static int target_at(void *game, struct point at)
{
	for (int id = 0; id < QUIZ_TARGETS; id++)
		if (rect_contains(live_area(game, id), at))
			return first_id(game) + id;
	return NO_ITEM;
}

static void drop_pages(void *game)
{
	struct quiz *quiz = game;

	g_clear_pointer(&quiz->page, quiz_page_destroy);
	next_page_finish(&quiz->next);
}

/* Above the page, unless the bar has room for the label. A table's shows on both sides, so it
 * always goes in the bar. */
static int label_strip(const struct stage *stage)
{
	const struct ui *ui = stage->ui;

	if (stage->attract || ui->screen.is_table || rect_width(stage->bar) >= ui->metrics.block)
		return 0;
	return wall_label_height(&ui->screen);
}

/* The kiosk has drawn a new quiz's first question ahead. */
static void quiz_show(void *game, moment now G_GNUC_UNUSED)
{
	struct quiz *quiz = game;
	struct shell *shell = quiz->shell;

	shell->stage.picture = quiz_page_room(&shell->stage, label_strip(&shell->stage));
	shell->picker = (struct picker){.pick = target_at, .data = quiz};
	stage_own(&shell->stage, quiz, drop_pages);
	show_round(quiz, !quiz->has_shown);
	quiz->has_shown = true;
}

static void quiz_show_controls(void *game, moment now G_GNUC_UNUSED)
{
	struct shell *shell = ((struct quiz *)game)->shell;

	wall_label_show(&shell->stage, shell->activity, NULL);
}

/* `check` ends a quiz without answering it. */
static void quiz_show_ending(void *game, struct ending *ending, moment now G_GNUC_UNUSED)
{
	struct quiz *quiz = game;

	ending->has_own_card = true;
	ending->has_confetti = score_is_good(quiz_round_score(&quiz->round));
	if (!current(quiz) || quiz->shell->ui->is_offscreen)
		return;
	quiz->round.current = quiz->round.count;
	show_round(quiz, false);
}

static void show_votes(struct quiz *quiz, const struct asked *poll, moment now)
{
	int64_t votes[MAX_ANSWERS];

	for (int i = 0; i < poll->answer_count; i++)
		votes[i] = shell_votes(quiz->shell, poll->question, poll->answers[i]);
	answers_show_votes(&quiz->page->answers, votes, now);
}

static void quiz_update(void *game, moment now)
{
	struct quiz *quiz = game;
	const struct asked *asked = current(quiz);

	turn_if_ready(quiz);
	if (quiz->is_waiting || !asked)
		return;
	prompt_follow(&quiz->page->prompt);
	if (asked->given && !asked->right)
		show_votes(quiz, asked, now);
}

/* The first answer is listed even while its page is being drawn, so that the focus stays in the
 * quiz. */
static void quiz_targets(void *game, struct target_list *targets)
{
	static const char *const names[QUIZ_TARGETS] = {[QUIZ_NEXT] = "next",
							[QUIZ_PHOTO] = "enlarge",
							[QUIZ_LISTEN] = "listen",
							[QUIZ_TURN] = "turn"};
	const struct quiz *quiz = game;
	const struct asked *asked = current(quiz);

	for (int id = 0; asked && id < QUIZ_TARGETS; id++) {
		bool is_answer = id < MAX_ANSWERS;
		struct rect area = live_area(quiz, id);

		if ((id == 0 && !asked->given) || !rect_is_empty(area))
			target_list_add(targets,
					(struct touch_target){
						.id = first_id(quiz) + id,
						.object = is_answer ? asked->question : NULL,
						.name = is_answer ? answer_key(asked->answers[id])
								  : names[id],
						.area = area,
						.is_first_focus = id == QUIZ_NEXT,
						.is_next = id == QUIZ_NEXT ||
							   (is_answer &&
							    (!asked->right ||
							     asked->answers[id] == asked->right))});
	}
}

static void answer(struct quiz *quiz, int place, moment now)
{
	struct shell *shell = quiz->shell;
	const struct asked *asked = current(quiz);
	int number = asked->answers[place];
	bool is_right = number == asked->right;
	const struct event_field fields[] = {
		{.name = "question", .text = asked->question->name},
		{.name = "answer", .kind = EVENT_NUMBER, .number = number},
		{.name = "right",
		 .kind = asked->right ? EVENT_FLAG : EVENT_TEXT,
		 .number = is_right},
		{0}};

	quiz_round_answer(&quiz->round, number);
	quiz->answered_at = now;
	shell_event(shell, "answer", fields);
	shell_answer(shell, asked->question, number, !asked->right);
	shell_effect(shell, is_right       ? EFFECT_RIGHT
			    : asked->right ? EFFECT_REFUSE
					   : EFFECT_COLLECT);
	quiz_page_explain(quiz->page, asked);
	prepare_following_page(quiz);
}

static void go_on(struct quiz *quiz, moment now)
{
	quiz_round_advance(&quiz->round);
	quiz->turned_at = now;
	quiz->has_narrated = false;
	quiz->is_waiting = true;
	if (draws_at_once(quiz))
		show_round(quiz, true);
	turn_if_ready(quiz);
	if (current(quiz))
		shell_effect(quiz->shell, EFFECT_PRESS);
	else
		shell_end(quiz->shell, true, now);
}

/* A title that is only the section's name could give the answer away. */
static void enlarge_photo(struct quiz *quiz, moment now)
{
	const struct asked *asked = current(quiz);
	const struct quiz_prompt *prompt = &quiz->page->prompt;
	const struct settings *settings = asked->question->settings;

	lightbox_open(quiz->shell->stage.lightbox,
		      (struct lightbox_photo){
			      .asset = prompt->asset,
			      .name = asked->question->name,
			      .settings = asked->given || settings_has(settings, "title") ? settings
											  : NULL},
		      prompt->asset->info.has_alpha ? NULL : prompt->photo->image, now);
}

/* A hand that has only rested means nothing, and nor does a finger that slid on or off. */
static bool is_meant(struct quiz *quiz, const struct gesture *tap)
{
	bool is_next = tap->item == first_id(quiz) + QUIZ_NEXT;

	if (tap->is_key && is_next)
		return tap->time >= quiz->answered_at + millis(AFTER_ANSWER_MS);
	if (tap->is_key)
		return !quiz->round.current || tap->time >= quiz->turned_at + millis(AFTER_TURN_MS);
	return !tap->has_rested && tap->began >= (is_next ? quiz->answered_at : quiz->turned_at) &&
	       (!tap->has_dragged || target_at(quiz, tap->start) == target_at(quiz, tap->at));
}

static void quiz_select(void *game, const struct gesture *tap)
{
	struct quiz *quiz = game;
	int id = tap->item - first_id(quiz);

	if (id < 0 || id >= QUIZ_TARGETS || rect_is_empty(live_area(quiz, id)) ||
	    !is_meant(quiz, tap))
		return;
	if (id < MAX_ANSWERS) {
		answer(quiz, id, tap->time);
	} else if (id == QUIZ_NEXT) {
		go_on(quiz, tap->time);
	} else if (id == QUIZ_PHOTO) {
		enlarge_photo(quiz, tap->time);
	} else if (id == QUIZ_LISTEN) {
		narrate(quiz);
	} else {
		quiz->facing = facing_opposite(quiz->facing);
		show_round(quiz, false);
	}
}

static void quiz_locate(void *game, struct whereabouts *where)
{
	const struct asked *asked = current(game);

	if (asked)
		*where = (struct whereabouts){.subject = asked->question,
					      .showing =
						      asked->given ? SHOWING_OUTCOME : SHOWING_OPEN,
					      .fills_screen = true};
}

static void quiz_turn_to(void *game, const struct object *question, enum showing showing,
			 moment now)
{
	struct quiz *quiz = game;
	const struct asked *asked = current(quiz);

	if (showing != SHOWING_OUTCOME || !asked || asked->question != question)
		return;
	quiz_round_answer(&quiz->round, asked->right ? asked->right : asked->answers[0]);
	shell_show_again(quiz->shell, now);
}

static void quiz_describe(void *game, struct description *description)
{
	const struct quiz *quiz = game;

	if (!quiz->is_waiting)
		quiz_round_describe(&quiz->round, quiz->shell, description);
}

static bool quiz_describe_target(void *game, const struct touch_target *target,
				 struct description *description)
{
	const struct quiz *quiz = game;

	if (target->object && !quiz->is_waiting)
		answer_describe(current(quiz), target->id - first_id(quiz), description);
	return target->object;
}

/* clang-format off */
static const struct key keys[] = {
	{.name = "count", .kind = VALUE_NUMBER, .low = 1, .high = MAX_ASKED, .default_value = "10",
	 .default_note = "or all if there are fewer", .help = "How many questions to ask in one game"},
	{0},
};
/* clang-format on */

const struct activity_type quiz_type = {
	.kind = {.name = "quiz",
		 .keys = keys,
		 .object_keys = question_keys,
		 .needs_no_pictures = true,
		 .has_section_objects = true,
		 .report = quiz_report,
		 .check = quiz_check},
	.invitation = "quiz",
	.invitation_for = quiz_invitation,
	.praise = "quiz-thanks",
	.icon = ICON_QUIZ,
	.attract = {.first_ms = 3500, .step_ms = 3500},
	.load = quiz_art_load,
	.unload = quiz_art_unload,
	.poster = quiz_poster,
	.size = sizeof(struct quiz),
	.deal = quiz_deal,
	.finish = quiz_finish,
	.show = quiz_show,
	.show_controls = quiz_show_controls,
	.show_ending = quiz_show_ending,
	.update = quiz_update,
	.targets = quiz_targets,
	.select = quiz_select,
	.locate = quiz_locate,
	.turn_to = quiz_turn_to,
	.describe = quiz_describe,
	.describe_target = quiz_describe_target,
};
