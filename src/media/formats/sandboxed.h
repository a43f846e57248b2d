/* The formats whose libraries are large. Each is an ordinary `struct format`, but is run only in a
 * child process, and `sandboxed_format` stands for them all in the parent. The child scales the
 * picture and converts its colours, and sends rows of finished pixels. */
#pragma once

#include "media/child.h"
#include "media/decoder.h"

enum { MAX_ANIMATION_FRAMES = 1000 };

extern const struct child_service picture_service;

/* Which of them a file is, or NULL. Any PNG or WebP is taken for an animation. */
const struct format *sandboxed_detect(const uint8_t *signature);

/* For the parent: as animation_durations. */
GArray *sandboxed_durations(const struct reader *reader, struct error *error);

/* For the parent: a line for each file that a drawing links to, to g_free. NULL after a failure. */
char *sandboxed_links(const struct reader *reader);

/* What a drawing may have, and librsvg passes over in silence. */
enum drawing_omission {
	DRAWING_TEXT_ON_PATH,
	DRAWING_FLOWED_TEXT,
	DRAWING_WEB_CONTENT,
	DRAWING_MESH,
	DRAWING_VARIABLES,
	DRAWING_RARE_PICTURE,
	DRAWING_OMISSION_COUNT,
};

/* For the parent: a bit for each that a drawing has. None after a failure. */
unsigned sandboxed_omissions(const struct reader *reader);

/* For a format in the child: the contents of a file that the picture links to by this relative
 * path. NULL unless it lies in the picture's folder, or beneath it. */
GBytes *sandboxed_read_link(const char *path);

/* The rest is the protocol. */

struct sandboxed_request {
	enum {
		ASK_OPEN,      /* with the file; answered by ANSWER_HEADER, after any ANSWER_LINK */
		ASK_MEMORY,    /* ANSWER_HEADER, with `bytes` for a picture of `size` */
		ASK_SCALED,    /* ANSWER_ROWS, until all are sent */
		ASK_STREAMED,  /* the same, at its own size, and never held whole */
		ASK_DURATIONS, /* ANSWER_DURATIONS */
		ASK_LINKED,    /* the reply to ANSWER_LINK, with the file if it may be read */
		ASK_CLOSE,     /* not answered */
	} kind;
	int frame;
	struct size size; /* for ASK_OPEN, the reader's `drawn_size` */
	int64_t memory;   /* that the machine has left */
};

/* Flags are numbers here, since not every byte that a child may send is a valid bool. */
struct sandboxed_header {
	struct size size;
	int orientation;
	int has_alpha, is_drawing, has_levels, is_lossy;
	unsigned omissions;
	int64_t bytes;
};

enum sandboxed_answer_kind {
	ANSWER_HEADER,
	ANSWER_LINK,      /* a path */
	ANSWER_ROWS,      /* part of a stream: for each row a `struct span`, and its pixels */
	ANSWER_DURATIONS, /* moments */
	ANSWER_FAILURE,   /* a message, in place of any other answer */
	ANSWER_NO_MEMORY, /* the same */
};

struct sandboxed_answer {
	int32_t kind;
	uint8_t body[MAX_PACKET_BYTES - sizeof(int32_t)];
};
