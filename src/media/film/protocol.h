/* What the kiosk and the film child say to each other. Every request begins with its kind. */
#pragma once

#include "media/child.h"
#include "media/film.h"

extern const struct child_service film_service;

#define FILM_IS_CUT_SHORT "the file is cut short; copy or export it again"

enum film_request_kind {
	FILM_PROBE,
	FILM_POSTER,
	FILM_VERIFY,
	FILM_PLAY,
	FILM_SEEK,
	FILM_RELEASE,
	/* Handed to sound_serve, on a thread of its own and with a demuxer of its own, so that a
	 * slow picture never holds up the sound. It may come at any time, also while a picture
	 * plays. The rest of the packet is the sound's business, and it never uses the child's
	 * socket: it answers through descriptors that came with the request. */
	FILM_SOUND,
};

/* The most buffers that frames lie in, and how many frames the kiosk may hold, the shown one too.
 */
enum { FILM_MAX_BUFFERS = 48, FILM_MAX_LENT = 4 };

/* Matroska rounds times to a millisecond, so a frame is due this much early. */
enum { FILM_TIME_SLACK = 1000 };

/* What a probe learns only by decoding a frame, in FFmpeg's numbers. A play that is told it again
 * starts sooner. */
struct film_coding {
	int is_known, format, matrix, range, transfer, primaries, field_order, delay;
};

struct film_facts {
	struct film_info info;
	struct film_coding coding;
};

/* A probe, a poster, a verification and a play come with the file's descriptor. */
struct film_request {
	enum film_request_kind kind;
	int serial; /* of the seek, where a play is number 0 */
	moment position;
	bool is_rough; /* of a seek */
	int buffer;    /* that a release gives back */
	/* Of a play or a poster. */
	struct size size;
	enum rotation turn;
	struct film_coding coding;
	bool loops, is_exact, avoids_hardware;
};

enum film_answer_kind {
	FILM_ANSWER_BUSY, /* shows that the child lives, during long work */
	FILM_ANSWER_INFO,
	FILM_ANSWER_FRAME, /* with its buffer's descriptor, unless the kiosk has that already */
	FILM_ANSWER_END,
	FILM_ANSWER_FAILURE,
};

/* Where 8-bit YUV 4:2:0 lies in a buffer. */
struct film_layout {
	struct size size;
	int offsets[3], pitches[3];
	int is_bt709, is_full_range;
};

/* Its flags are ints, since a bool from another process could hold any value. */
struct film_answer {
	enum film_answer_kind kind;
	int serial;
	moment position; /* of a frame, or of the end */
	int buffer, uses_hardware;
	struct film_layout layout;
	double share; /* of a verification, so far */
	struct film_facts facts;
	int lacks_memory;
	char message[256];
};
