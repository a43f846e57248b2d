#include "kiosk/visit/announcer.h"

#include "base/log.h"
#include "base/memory.h"
#include "kiosk/events.h"
#include "media/synthesiser.h"

struct waiting_phrase {
	struct phrase phrase; /* its words have no stars */
	size_t taken;         /* bytes of them */
	bool is_passing;
};

struct utterance {
	char *words;
	const char *language;
	struct speech speech; /* no samples if it could not be made */
	bool is_unwanted;

	/* While a job makes it. */
	struct announcer *announcer;
	struct synthesiser synthesiser;
	struct error error;
};

struct announcer {
	struct activity_host *host;
	struct synthesiser synthesiser; /* lent to each job in turn */
	GQueue waiting;
	struct job *job;
	struct utterance *next; /* the job's, until that has finished */
	moment end;             /* of the sentence that plays; else 0 */
	bool has_complained;
};

static void waiting_phrase_destroy(void *data)
{
	g_free(((struct waiting_phrase *)data)->phrase.words);
	free(data);
}

static void utterance_destroy(struct utterance *utterance)
{
	synthesiser_finish(&utterance->synthesiser);
	g_bytes_unref(utterance->speech.samples);
	g_free(utterance->words);
	free(utterance);
}

struct announcer *announcer_create(struct activity_host *host)
{
	struct announcer *announcer = memory_create(1, sizeof *announcer);

	announcer->host = host;
	return announcer;
}

void announcer_destroy(struct announcer *announcer)
{
	if (!announcer)
		return;
	announcer_hush(announcer);
	job_cancel(announcer->job);
	synthesiser_finish(&announcer->synthesiser);
	free(announcer);
}

void announcer_add(struct announcer *announcer, const struct phrase *phrase, bool is_passing)
{
	struct waiting_phrase *added = memory_create(1, sizeof *added);

	for (GList *link = announcer->waiting.head; link && is_passing; link = link->next) {
		if (((struct waiting_phrase *)link->data)->is_passing) {
			waiting_phrase_destroy(link->data);
			g_queue_delete_link(&announcer->waiting, link);
			break;
		}
	}
	*added = (struct waiting_phrase){.phrase = *phrase, .is_passing = is_passing};
	added->phrase.words = text_plain(phrase->words);
	g_queue_push_tail(&announcer->waiting, added);
}

/* A job is left to finish, since to cancel it would cost its child. */
void announcer_hush(struct announcer *announcer)
{
	g_queue_clear_full(&announcer->waiting, waiting_phrase_destroy);
	if (announcer->job)
		announcer->next->is_unwanted = true;
	else
		g_clear_pointer(&announcer->next, utterance_destroy);
	if (announcer->end)
		audio_speak(announcer->host->platform->audio, NULL);
	announcer->end = 0;
}

bool announcer_is_busy(const struct announcer *announcer)
{
	return announcer->end || announcer->waiting.length ||
	       (announcer->next && !announcer->next->is_unwanted);
}

static void synthesise(void *data)
{
	struct utterance *utterance = data;

	synthesiser_say(&utterance->synthesiser, utterance->words, utterance->language,
			&utterance->speech, &utterance->error);
}

static void on_synthesised(void *data, bool cancelled, moment now G_GNUC_UNUSED)
{
	struct utterance *utterance = data;
	struct announcer *announcer = utterance->announcer;

	if (cancelled) {
		utterance_destroy(utterance);
		return;
	}
	announcer->job = NULL;
	announcer->synthesiser.child = g_steal_pointer(&utterance->synthesiser.child);
	if (!utterance->speech.samples && !announcer->has_complained)
		log_line("cannot read aloud: %s", utterance->error.message);
	announcer->has_complained |= !utterance->speech.samples;
	if (utterance->is_unwanted)
		g_clear_pointer(&announcer->next, utterance_destroy);
}

/* Does nothing if only spaces come next. The language is interned, since the job may outlast the
 * exhibit. */
static void start_sentence(struct announcer *announcer, struct waiting_phrase *first)
{
	static const struct job_type type = {.work = synthesise, .finish = on_synthesised};
	const char *rest = first->phrase.words + first->taken;
	size_t length = sentence_length(rest);
	g_autofree char *words = g_strstrip(g_strndup(rest, length));

	first->taken += length;
	if (!*words)
		return;
	announcer->next = memory_create(1, sizeof *announcer->next);
	*announcer->next = (struct utterance){
		.words = g_steal_pointer(&words),
		.language = g_intern_string(first->phrase.language),
		.announcer = announcer,
		.synthesiser.child = g_steal_pointer(&announcer->synthesiser.child)};
	announcer->job =
		jobs_submit_urgent(announcer->host->platform->jobs, &type, announcer->next);
}

static bool is_quiet(const struct announcer *announcer, moment now)
{
	return !announcer->end && !narration_is_heard(&announcer->host->narration, now);
}

static void prepare_next(struct announcer *announcer, moment now)
{
	struct waiting_phrase *first;

	while (!announcer->next && (first = g_queue_peek_head(&announcer->waiting))) {
		if (first->phrase.recorded && !is_quiet(announcer, now))
			return;
		if (first->phrase.recorded)
			activity_host_narrate(announcer->host, first->phrase.recorded);
		else
			start_sentence(announcer, first);
		if (first->phrase.recorded || !first->phrase.words[first->taken])
			waiting_phrase_destroy(g_queue_pop_head(&announcer->waiting));
	}
}

static void play_next(struct announcer *announcer, moment now)
{
	const struct utterance *next = announcer->next;
	const struct speech *speech = &next->speech;

	if (speech->samples) {
		int64_t count = (int64_t)(g_bytes_get_size(speech->samples) / sizeof(int16_t));

		audio_speak(announcer->host->platform->audio, speech);
		announcer->end = now + 1 + seconds(1) * count / speech->rate;
		event_write(announcer->host->events, now, "speak",
			    (struct event_field[]){{.name = "text", .text = next->words},
						   {.name = "language", .text = next->language},
						   {0}});
	}
	g_clear_pointer(&announcer->next, utterance_destroy);
}

moment announcer_step(struct announcer *announcer, moment now)
{
	if (now >= announcer->end)
		announcer->end = 0;
	if (announcer->next && !announcer->job && is_quiet(announcer, now))
		play_next(announcer, now);
	prepare_next(announcer, now);
	return announcer->end ? announcer->end : NEVER;
}
