/* The interface between the picture loader and each file format. A format only turns bytes into
 * rows; limits, scaling, colour and orientation are handled here for all of them. */
#pragma once

#include "media/colour.h"
#include "media/reader.h"
#include "media/samples.h"

enum { FORMAT_SIGNATURE_BYTES = 12 };

struct decoder;

struct format {
	const char *name;
	bool (*recognise)(const uint8_t *signature);
	/* In place of `recognise`, for a format that is told by its file's name. */
	bool (*recognise_name)(const char *path);
	/* It asks a child process, so its header and every result are cached, however small. */
	bool asks_child;
	size_t state_size; /* the decoder's `state` starts as this many zero bytes */
	/* Reads the header, and takes no memory that grows with the picture's size. */
	bool (*open)(struct decoder *decoder);
	/* Optional. The memory that `decode` needs for `request`, if not `whole_bytes`. */
	int64_t (*working_bytes)(const struct decoder *decoder);
	/* Calls decoder_start, and then adds every row. */
	bool (*decode)(struct decoder *decoder);
	/* Optional. Called after `open`, even if that failed part of the way through. */
	void (*close)(struct decoder *decoder);
};

extern const struct format png_format, photoshop_format, jpeg_format, tiff_format, webp_format,
	sandboxed_format;

/* The parent only recognises these: see formats/sandboxed.h. */
extern const struct format heic_format, avif_format, jpeg2000_format, svg_format, gif_format,
	bmp_format, animation_format;

/* Takes a picture's rows at their own size, as they are stored, before their colours are converted.
 */
struct row_sink {
	uint32_t *(*add_row)(void *data, struct span span); /* as scaler_add_row */
	void *data;
	const atomic_bool *stop; /* once it is set, decoding soon fails */
};

struct decoder {
	const struct format *format;
	const struct reader *reader;
	struct error *error;
	void *state;

	/* Set by `open`. */
	struct size size; /* as stored */
	int orientation;  /* as in EXIF; anything but 2 to 8 is upright */
	struct sample_layout layout;
	bool is_drawing, has_levels; /* as in picture_info */
	unsigned omissions;          /* of a drawing: see formats/sandboxed.h */
	bool is_slow;                /* far slower than an ordinary file of its format */
	bool is_lossy;               /* so a copy need not be exact */
	GBytes *profile;             /* ICC, or NULL; the decoder's to release */
	int64_t whole_bytes;         /* memory needed to decode it, if it cannot be streamed */

	/* Set for `decode`. */
	struct picture_request request; /* the size is as stored, not upright */
	struct colour *colour;
	const struct row_sink *sink; /* or else */
	struct scaler *scaler;
	struct samples *samples;
};

/* NULL if it is of none. */
const struct format *format_detect(const struct reader *reader);

/* Detects the format and reads the header. Close the decoder whether or not this succeeds. */
bool decoder_open(struct decoder *decoder, const struct reader *reader, struct error *error);
bool decoder_open_as(struct decoder *decoder, const struct format *format,
		     const struct reader *reader, struct error *error);
void decoder_close(struct decoder *decoder);

/* Estimates the temporary memory of decoder_load, apart from a few rows and its result. */
int64_t decoder_working_bytes(struct decoder *decoder, const struct picture_request *request);

bool decoder_load(struct decoder *decoder, const struct picture_request *request,
		  struct picture *picture);

/* In place of decoder_load. The sink may use `colour` once it has had a row. */
bool decoder_stream(struct decoder *decoder, const struct row_sink *sink);

/* The rest is for formats. */

/* The largest power of two, up to `most`, by which a library may shrink the picture as it decodes,
 * and still leave the scaler enough to hide its coarser filter. */
int decoder_reduction(const struct decoder *decoder, int most);

/* An ICC profile that lies in the file as it is. NULL if the length is 0, or beyond reason. */
GBytes *decoder_read_profile(const struct decoder *decoder, int64_t offset, int64_t length);

/* Call before the first row. The rows will be of `size` divided by `reduction`, rounded up. */
void decoder_start(struct decoder *decoder, struct size size, int reduction);

/* Adds a row of samples in `layout`. */
void decoder_add_row(struct decoder *decoder, const uint8_t *row);

/* For a format that makes finished pixels: as scaler_add_row. */
uint32_t *decoder_next_row(struct decoder *decoder, struct span span);

/* These describe the failure, and return false. */
bool decoder_damaged(const struct decoder *decoder, const char *detail);
bool decoder_truncated(const struct decoder *decoder);
bool decoder_too_large(const struct decoder *decoder);
bool decoder_unsupported(const struct decoder *decoder, const char *feature);
