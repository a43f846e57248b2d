/* Reads the packets of one file, in the child. It opens no other file and no address, whatever the
 * file says. Several may read one descriptor at once.
 *
 * A position is the time since the file's start, which is the same for its picture and its sound.
 */
#pragma once

#include "base/moment.h"
#include "media/film/ffmpeg.h"

/* Picture and sound that start or end this close together are meant to do so together. */
enum { DEMUXER_SLACK = 250000 };

/* Carries a stream's time across the places where a broadcast's clock starts again. */
struct stream_clock {
	bool is_running;
	int64_t shift, last, step; /* in the stream's own unit */
};

struct demuxer {
	AVFormatContext *format;
	AVStream *picture, *sound; /* the ones to play; either may be NULL, but not both */
	moment origin;             /* the file's own time at position 0 */
	moment length;  /* as the file declares it or FFmpeg estimates it; 0 if unknown */
	int complaints; /* how often the demuxer has met damage, and passed over it */
	/* Optional, and the user's to set: called for each block that is read. */
	void (*has_read)(void *data, double share);
	void *data;

	bool is_joined; /* made of broadcast or disc streams put end to end, each with its own clock
			 */
	bool is_chained; /* Ogg recordings put end to end: its length and its seeks are of one alone
			  */
	struct stream_clock picture_clock, sound_clock;
	bool describes_pixels;
	AVIOContext *io;
	int descriptor; /* borrowed */
	int64_t offset, bytes;
};

/* NULL on failure. */
struct demuxer *demuxer_open(int descriptor, struct error *error);
/* Slower, but it also learns the picture's pixel format, colours and fields. */
struct demuxer *demuxer_open_fully(int descriptor, struct error *error);
/* For a file that is known to be in one of FFmpeg's containers, whose header says all. */
struct demuxer *demuxer_open_as(int descriptor, const char *container, struct error *error);
void demuxer_close(struct demuxer *demuxer); /* accepts NULL */

/* From now on demuxer_read skips, where it can, the packets of every other stream. NULL keeps all.
 */
void demuxer_keep_only(struct demuxer *demuxer, const AVStream *stream);

/* As av_read_frame, but times run on across a join. */
int demuxer_read(struct demuxer *demuxer, AVPacket *packet);

/* Reads the rest of the file, and returns how long its packets of sound last. */
moment demuxer_count_sound(struct demuxer *demuxer);

moment demuxer_position(const struct demuxer *demuxer, const AVStream *stream, int64_t timestamp);
int64_t demuxer_timestamp(const struct demuxer *demuxer, const AVStream *stream, moment position);

/* Goes to a key packet at or before `position`. In a file with no index, it may land later. */
bool demuxer_seek(struct demuxer *demuxer, const AVStream *stream, moment position);
