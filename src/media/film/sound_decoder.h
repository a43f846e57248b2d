/* Decodes the sound of a recording or a film, in the child. Positions count frames at SOUND_RATE. A
 * film's are those of its picture, so a gap in its sound reads as silence. */
#pragma once

#include "media/film/sound_protocol.h"

/* `descriptor` is borrowed. A file that cannot be decoded gives a decoder with a fault. */
struct sound_decoder *sound_decoder_open(int descriptor);
void sound_decoder_close(struct sound_decoder *decoder); /* accepts NULL */

enum sound_fault sound_decoder_fault(const struct sound_decoder *decoder);

/* As the file declares it. A recording that declares none is read through to count it. */
int64_t sound_decoder_length(struct sound_decoder *decoder);

/* Returns fewer than `count` only at the end. It is quickest to go on from the last read. */
int sound_decoder_read(struct sound_decoder *decoder, int64_t position, struct sound_frame *frames,
		       int count);
