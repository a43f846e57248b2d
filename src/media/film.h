/* Films: what a file holds, whether it is whole, and its frames. FFmpeg does the work in a child
 * process. A film's poster is what picture_load gives for its file.
 *
 * Messages give the cause and the remedy; the caller adds the file's name. */
#pragma once

#include "base/error.h"
#include "base/moment.h"
#include "raster/image.h"
#include "raster/pose.h"

enum { FILM_MAX_SIDE = 8192, FILM_MAX_HOURS = 6 };

/* All but the first three describe the picture, and are zero if there is none. */
struct film_info {
	bool has_picture; /* cover art is none */
	bool has_sound;
	moment length;
	struct size size;   /* as shown: upright, and with square pixels */
	struct size stored; /* as decoded */
	double rate;        /* frames a second, on average */
	int64_t bit_rate;   /* of the whole file, a second */
	char codec[24];     /* FFmpeg's name for it, such as "h264" */
	int depth;          /* bits a sample */
	bool is_420;        /* whether colour has half the resolution each way */
	bool is_interlaced, is_hdr;
	bool holds_subtitles; /* as a track of its own, which is not shown */
};

/* Whether a file name ends as a film's does, in any letter case. */
bool film_has_extension(const char *name);

/* These two block, and are safe from any thread. They take a recording too. */

/* Starts a child only if this file has not been probed before, by this process or into the cache.
 */
bool film_probe(const char *path, struct film_info *info, struct error *error);

/* Fails if the picture or the sound is cut short or damaged. It reads the whole file, and decodes
 * as much as a limited time allows. `progress` may be NULL; it is called at least once a second,
 * with a share from 0 to 1. */
bool film_verify(const char *path, void (*progress)(void *data, double share), void *data,
		 struct error *error);

/* Playing. A film has no clock: its owner says what position to show, so a pause is the same
 * position again, and the sound can set the pace. For one thread. */

struct film_options {
	struct size size;       /* at which the whole picture will be shown, upright */
	enum rotation rotation; /* of the scene */
	enum rotation facing;   /* turns the picture itself, clockwise; `size` is after that */
	moment start;           /* the first position */
	bool loops;             /* positions then run on past the length, round after round */
	bool waits;             /* for `replay`: film_advance blocks until it has the exact frame */
};

/* Starts a child now, so that a film which is opened within moments need not wait for FFmpeg to
 * load. Call it when a finger lands on something that may play one. Never blocks. */
void film_warm_up(void);

/* Does not wait for the child, so most failures come from film_advance. NULL on failure. */
struct film *film_open(const char *path, const struct film_options *options, struct error *error);
void film_close(struct film *film); /* accepts NULL */

/* The child that also serves this film's sound. Borrowed until film_close. */
struct child *film_child(const struct film *film);

enum film_state {
	FILM_SEEKING, /* the first frame, or the first after a seek, has not come: hold the clock */
	FILM_READY,
	FILM_ENDED,  /* the position is past the last frame, which still shows */
	FILM_FAILED, /* for good: the file is damaged, or the child died or hung */
};

/* Takes the newest frame that is due at `position`, and drops those before it. Positions go back
 * only through film_seek. `error` is set with FILM_FAILED. */
enum film_state film_advance(struct film *film, moment position, struct error *error);

/* How long after the last film_advance the next is needed. NEVER if the film has ended, or if it
 * is not `running` and no frame is awaited. */
moment film_wait(const struct film *film, bool running);

/* The frame that shows stays until the new one comes. While a finger drags the bar, seek to each
 * position as `rough`, which takes a nearby frame that is quick to reach, and then once exactly. */
void film_seek(struct film *film, moment position, bool rough);

/* The frame to show, or NULL before the first. It is borrowed, and is another image for each new
 * frame: give it to sprite_set_image after every film_advance. A sprite may keep the last one
 * after film_close. */
struct image *film_image(const struct film *film);

/* The pose that makes a sprite of film_image cover `size` from its position. Set it with the image,
 * since frames need not have square pixels, nor all one size. */
struct pose film_pose(const struct film *film, struct size size);

struct film_counts {
	int shown, dropped;
	bool uses_hardware;
};

struct film_counts film_counts(const struct film *film);
