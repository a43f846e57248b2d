/* Turns words into speech with espeak-ng, which runs in a child and never opens a sound card. */
#pragma once

#include "base/error.h"
#include "media/sound/speech.h"

enum { MAX_SENTENCE_BYTES = 240 };

/* Zeroed, it has no child. For one thread at a time. */
struct synthesiser {
	struct child *child;
};

void synthesiser_finish(struct synthesiser *synthesiser);

/* Blocks. `sentence` is plain text, in which nothing is markup, of at most MAX_SENTENCE_BYTES. A
 * language with no voice gets the English one. The samples are the caller's. After a failure, the
 * next call starts another child. */
bool synthesiser_say(struct synthesiser *synthesiser, const char *sentence, const char *language,
		     struct speech *speech, struct error *error);

/* Blocks, and fails as that does. */
bool synthesiser_has_voice(struct synthesiser *synthesiser, const char *language, bool *has_voice,
			   struct error *error);

/* In bytes: the first sentence of this UTF-8, or a part of one that is too long. */
size_t sentence_length(const char *text);
