/* What the preview tells its page, through the studio. Each message is its kind in one byte, its
 * length in four, and then that many bytes. Numbers have their low byte first. */
#pragma once

#include <glib.h>
#include <stdint.h>

enum link_message {
	/* A number to acknowledge (4 bytes) and the screen's width and height (2 each). Then, for
	 * each patch, x, y, width and height (2 each), a length (4), and a JPEG or PNG file, which
	 * may be smaller than its place. */
	LINK_FRAME = 'F',
	LINK_SOUND = 'S',  /* 16-bit stereo at SOUND_RATE */
	LINK_REPORT = 'R', /* JSON: see src/studio/pages/preview/preview.d.ts */
};

/* From any thread. It blocks while the pipe is full. A failure is left for the reader of commands
 * to notice, since the studio closes both pipes. */
void link_send(int descriptor, enum link_message kind, const void *bytes, size_t length);

void message_add_number(GByteArray *message, uint32_t number, int bytes);
