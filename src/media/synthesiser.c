#include "media/synthesiser.h"

#include "base/library.h"
#include "media/child.h"
#include "media/language.h"

#include <espeak-ng/espeak_ng.h>
#include <pango/pango.h>

enum { PATIENCE_SECONDS = 10, LONGEST_SPEECH_SECONDS = 240, LOWEST_RATE = 8000 };
enum { CHILD_MEMORY = 64 << 20, BLOCK_MS = 500 };

struct synthesis_request {
	char language[40];
	char sentence[MAX_SENTENCE_BYTES + 1];
};

/* Packets of samples follow it. A packet of one byte, which no samples can be, ends them. */
struct synthesis_reply {
	int32_t rate; /* 0 if espeak-ng cannot start */
	int32_t has_voice;
};

#define ESPEAK_CALLS(X) \
	X(espeak_ng_InitializePath) \
	X(espeak_ng_Initialize) \
	X(espeak_ng_InitializeOutput) \
	X(espeak_ng_GetSampleRate) \
	X(espeak_ng_SetVoiceByProperties) \
	X(espeak_ng_Synthesize) \
	X(espeak_SetSynthCallback)
LIBRARY(espeak, "libespeak-ng.so.1", "libespeak-ng1", ESPEAK_CALLS);

/* Returns whether to stop. */
static int send_samples(short *samples, int count, espeak_EVENT *events)
{
	return count > 0 &&
	       !packet_send(*(const int *)events->user_data,
			    &(struct packet){.bytes = samples, .size = count * sizeof *samples});
}

/* Returns the rate of its samples, or 0. */
static int start_espeak(void)
{
	struct error error;

	/* Version 1.51 looks for a sound server even when it is only to give samples. */
	setenv("PULSE_SERVER", "unix:/dev/null", 1);
	if (!library_load(&espeak_library, &error))
		return 0;
	espeak.espeak_ng_InitializePath(NULL);
	if (espeak.espeak_ng_Initialize(NULL) != ENS_OK ||
	    espeak.espeak_ng_InitializeOutput(ENOUTPUT_MODE_SYNCHRONOUS, BLOCK_MS, NULL) != ENS_OK)
		return 0;
	espeak.espeak_SetSynthCallback(send_samples);
	child_limit_memory(CHILD_MEMORY);
	return espeak.espeak_ng_GetSampleRate();
}

static bool set_voice(const char *language)
{
	const char *spoken = language_is_among(language, "zh-hk zh-mo") ? "yue"
			     : language_is(language, "zh")              ? "cmn"
									: language;

	return espeak.espeak_ng_SetVoiceByProperties(&(espeak_VOICE){.languages = spoken}) ==
	       ENS_OK;
}

/* The flags leave out SSML and phonemes, but a control character would still start a command. */
static void speak(char *sentence, int *socket)
{
	for (char *at = sentence; *at; at++)
		if (g_ascii_iscntrl(*at))
			*at = ' ';
	espeak.espeak_ng_Synthesize(sentence, strlen(sentence) + 1, 0, POS_CHARACTER, 0,
				    espeakCHARS_UTF8 | espeakENDPAUSE, NULL, socket);
}

static void serve(int socket)
{
	struct synthesis_reply reply = {.rate = start_espeak()};
	struct synthesis_request request;
	char language[sizeof request.language] = "";

	while (packet_receive(socket,
			      &(struct packet){.bytes = &request, .size = sizeof request})) {
		if (reply.rate && strcmp(language, request.language) != 0) {
			g_strlcpy(language, request.language, sizeof language);
			reply.has_voice = set_voice(language);
			if (!reply.has_voice && !set_voice("en"))
				reply.rate = 0;
		}
		packet_send(socket, &(struct packet){.bytes = &reply, .size = sizeof reply});
		if (reply.rate && *request.sentence)
			speak(request.sentence, &socket);
		packet_send(socket, &(struct packet){.bytes = &(char){0}, .size = 1});
	}
}

CHILD_SERVICE(speech_service, "speech", serve)

void synthesiser_finish(struct synthesiser *synthesiser)
{
	g_clear_pointer(&synthesiser->child, child_destroy);
}

static bool receive_samples(struct child *child, int rate, GByteArray *samples, struct error *error)
{
	guint8 block[MAX_PACKET_BYTES];

	while (samples->len <= (size_t)rate * LONGEST_SPEECH_SECONDS * sizeof(int16_t)) {
		struct packet packet = {.bytes = block, .size = MAX_PACKET_BYTES};

		if (!child_receive(child, &packet, seconds(PATIENCE_SECONDS), error))
			return false;
		if (packet.size % sizeof(int16_t))
			return true;
		g_byte_array_append(samples, block, (guint)packet.size);
	}
	return error_set(error, "espeak-ng gave more speech than a sentence can hold");
}

static bool exchange(struct child *child, struct synthesis_request *request,
		     struct synthesis_reply *reply, GByteArray *samples, struct error *error)
{
	struct packet packet = {.bytes = reply, .size = sizeof *reply};

	if (!child_send(child, &(struct packet){.bytes = request, .size = sizeof *request},
			error) ||
	    !child_receive(child, &packet, seconds(PATIENCE_SECONDS), error))
		return false;
	if (packet.size != sizeof *reply || reply->rate < LOWEST_RATE || reply->rate > SOUND_RATE)
		return error_set(
			error,
			"espeak-ng cannot start: install the packages libespeak-ng1 and espeak-ng-data");
	return receive_samples(child, reply->rate, samples, error);
}

/* NULL on failure. A child that died since the last sentence costs this one nothing. */
static GBytes *ask(struct synthesiser *synthesiser, const char *sentence, const char *language,
		   struct synthesis_reply *reply, struct error *error)
{
	struct synthesis_request request = {0};

	g_strlcpy(request.language, language, sizeof request.language);
	g_strlcpy(request.sentence, sentence, sizeof request.sentence);
	for (int tries = synthesiser->child ? 2 : 1; tries > 0; tries--) {
		g_autoptr(GByteArray) samples = g_byte_array_new();

		if (!synthesiser->child)
			synthesiser->child = child_take(&speech_service, error);
		if (synthesiser->child &&
		    exchange(synthesiser->child, &request, reply, samples, error))
			return g_byte_array_free_to_bytes(g_steal_pointer(&samples));
		synthesiser_finish(synthesiser);
	}
	return NULL;
}

bool synthesiser_say(struct synthesiser *synthesiser, const char *sentence, const char *language,
		     struct speech *speech, struct error *error)
{
	struct synthesis_reply reply = {0};

	speech->samples = ask(synthesiser, sentence, language, &reply, error);
	speech->rate = reply.rate;
	return speech->samples;
}

bool synthesiser_has_voice(struct synthesiser *synthesiser, const char *language, bool *has_voice,
			   struct error *error)
{
	struct synthesis_reply reply = {0};
	g_autoptr(GBytes) samples = ask(synthesiser, "", language, &reply, error);

	*has_voice = reply.has_voice;
	return samples;
}

size_t sentence_length(const char *text)
{
	PangoLogAttr letters[MAX_SENTENCE_BYTES + 1];
	const char *end;
	size_t clause = 0;
	size_t word = 0;

	g_utf8_validate(text, (gssize)strnlen(text, MAX_SENTENCE_BYTES), &end);
	if (end == text)
		return *text != '\0';
	pango_get_log_attrs(text, (int)(end - text), -1, NULL, letters, G_N_ELEMENTS(letters));

	const PangoLogAttr *letter = letters + 1;
	bool follows_mark = false;

	for (const char *at = text, *next; (next = g_utf8_next_char(at)) < end;
	     at = next, letter++) {
		gunichar before = g_utf8_get_char(at);

		if (letter->is_sentence_boundary)
			return (size_t)(next - text);
		if (!g_unichar_isspace(before))
			follows_mark = g_unichar_type(before) == G_UNICODE_OTHER_PUNCTUATION;
		if (letter->is_line_break)
			*(follows_mark ? &clause : &word) = (size_t)(next - text);
	}
	if (!*end || !(clause || word))
		return (size_t)(end - text);
	return clause ? clause : word;
}
