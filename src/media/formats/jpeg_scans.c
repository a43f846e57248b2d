#include "media/formats/jpeg_scans.h"

#include "base/memory.h"

#include <stdlib.h>

/* Encoders write about ten scans. Each costs a pass over the picture, however few bytes it has. */
enum { MAX_SCANS = 100 };

enum { NO_MARKER = 0, FIRST_MARKER = 0xc0, START_OF_IMAGE = 0xd8, START_OF_SCAN = 0xda };

/* One component's share of the row that is being decoded. */
struct block_row {
	JBLOCKARRAY blocks;
	JDIMENSION width, height;
};

struct jpeg_scans {
	/* Each sees the file without the scans before its own, and so with the right tables. */
	struct jpeg_stream *streams[MAX_SCANS];
	struct jpeg_gap gaps[MAX_SCANS];
	int count;

	struct block_row rows[MAX_COMPONENTS];
	int rows_given; /* to the stream that is starting */
	bool is_row_complete;

	uint8_t buffer[65536]; /* for finding markers */
};

struct jpeg_marker {
	int code;
	int64_t offset;
};

struct jpeg_scans *jpeg_scans_create(struct jpeg_stream *first)
{
	struct jpeg_scans *scans = memory_create(1, sizeof *scans);

	scans->streams[scans->count++] = first;
	return scans;
}

void jpeg_scans_destroy(struct jpeg_scans *scans)
{
	for (int i = 1; scans && i < scans->count; i++) {
		jpeg_destroy_decompress(&scans->streams[i]->jpeg);
		free(scans->streams[i]);
	}
	free(scans);
}

static const struct reader *reader_of(const struct jpeg_scans *scans)
{
	return scans->streams[0]->decoder->reader;
}

/* Restart markers are part of a scan's data. */
static bool is_marker(int code)
{
	return code >= FIRST_MARKER && code != 0xff && (code & ~7) != JPEG_RST0;
}

/* A marker is often the very next thing, so the reads start small. */
static struct jpeg_marker find_marker(struct jpeg_scans *scans, int64_t offset)
{
	for (size_t wanted = 256;; wanted = sizeof scans->buffer) {
		size_t got = reader_read(reader_of(scans), offset, scans->buffer, wanted);

		if (got < 2)
			return (struct jpeg_marker){.code = NO_MARKER, .offset = offset + 1};

		const uint8_t *last = scans->buffer + got - 1;

		for (const uint8_t *at = scans->buffer;
		     (at = memchr(at, 0xff, (size_t)(last - at))); at++)
			if (is_marker(at[1]))
				return (struct jpeg_marker){
					.code = at[1], .offset = offset + (at - scans->buffer)};
		offset += (int64_t)got - 1;
	}
}

static struct jpeg_marker marker_after(struct jpeg_scans *scans, struct jpeg_marker segment)
{
	uint8_t length[2] = {0};

	reader_read(reader_of(scans), segment.offset + 2, length, sizeof length);
	return find_marker(scans, segment.offset + 2 + int_max(length[0] << 8 | length[1], 2));
}

/* From `marker` on, the first that starts a scan or shows that there are no more. */
static struct jpeg_marker find_scan(struct jpeg_scans *scans, struct jpeg_marker marker)
{
	while (marker.code != START_OF_SCAN && marker.code != JPEG_EOI &&
	       marker.code != START_OF_IMAGE && marker.code != NO_MARKER)
		marker = marker_after(scans, marker);
	return marker;
}

/* libjpeg asks for each component's blocks in turn. A stream can disagree with the first only if
 * the file was saved over in between. */
static jvirt_barray_ptr give_row(j_common_ptr jpeg, int pool, boolean zeroes G_GNUC_UNUSED,
				 JDIMENSION width, JDIMENSION whole_height G_GNUC_UNUSED,
				 JDIMENSION most_at_once G_GNUC_UNUSED)
{
	struct jpeg_scans *scans = jpeg->client_data;
	const struct jpeg_stream *stream = (struct jpeg_stream *)jpeg;
	JDIMENSION height = (JDIMENSION)stream->jpeg.comp_info[scans->rows_given].v_samp_factor;
	struct block_row *row = &scans->rows[scans->rows_given++];

	if (stream == scans->streams[0])
		*row = (struct block_row){
			.blocks = jpeg->mem->alloc_barray(jpeg, pool, width, height),
			.width = width,
			.height = height};
	if (row->width != width || row->height != height ||
	    stream->jpeg.total_iMCU_rows != scans->streams[0]->jpeg.total_iMCU_rows) {
		decoder_damaged(stream->decoder, "it changed while it was read");
		longjmp(*stream->failed, 1);
	}
	return (jvirt_barray_ptr)row;
}

static void clear_row(struct jpeg_scans *scans)
{
	for (int i = 0; i < MAX_COMPONENTS; i++)
		for (JDIMENSION y = 0; y < scans->rows[i].height; y++)
			memset(scans->rows[i].blocks[y], 0, scans->rows[i].width * sizeof(JBLOCK));
}

/* For each row, the first stream writes its scan's part and then reads the whole, to make pixels.
 * The other scans are fitted in between. */
static JBLOCKARRAY access_row(j_common_ptr jpeg, jvirt_barray_ptr row, JDIMENSION top G_GNUC_UNUSED,
			      JDIMENSION height G_GNUC_UNUSED, boolean writes)
{
	struct jpeg_scans *scans = jpeg->client_data;

	if (writes && scans->is_row_complete)
		clear_row(scans);
	for (int i = 1; !writes && !scans->is_row_complete && i < scans->count; i++)
		jpeg_consume_input(&scans->streams[i]->jpeg);
	scans->is_row_complete = !writes;
	return ((struct block_row *)row)->blocks;
}

static void start_stream(struct jpeg_scans *scans, struct jpeg_decompress_struct *jpeg)
{
	jpeg->client_data = scans;
	jpeg->mem->request_virt_barray = give_row;
	jpeg->mem->access_virt_barray = access_row;
	jpeg->buffered_image = TRUE;
	jpeg->do_block_smoothing = FALSE; /* it would look at the rows above and below */
	scans->rows_given = 0;
	jpeg_start_decompress(jpeg);
}

/* The first stream has to know each component's steps, and how precise its coefficients will be. */
static void merge_scan(struct jpeg_decompress_struct *first,
		       const struct jpeg_decompress_struct *scan)
{
	for (int i = 0; i < scan->num_components; i++) {
		if (!first->comp_info[i].quant_table)
			first->comp_info[i].quant_table = scan->comp_info[i].quant_table;
		for (int k = 0; first->coef_bits && scan->coef_bits && k < DCTSIZE2; k++)
			if (scan->coef_bits[i][k] >= 0)
				first->coef_bits[i][k] = scan->coef_bits[i][k];
	}
}

static void add_stream(struct jpeg_scans *scans)
{
	struct jpeg_stream *first = scans->streams[0];
	struct jpeg_stream *stream = memory_create(1, sizeof *stream);

	stream->decoder = first->decoder;
	stream->failed = first->failed;
	stream->gaps = scans->gaps;
	stream->gap_count = scans->count;
	scans->streams[scans->count++] = stream;
	jpeg_stream_open(stream);
	jpeg_read_header(&stream->jpeg, TRUE);
	stream->jpeg.raw_data_out = TRUE; /* so that it takes no memory for pixels */
	start_stream(scans, &stream->jpeg);
	merge_scan(&first->jpeg, &stream->jpeg);
}

/* Whether the scans so far give each block's first `count` coefficients, but for their lowest
 * `spare_bits`. */
static bool has_coefficients(const struct jpeg_decompress_struct *jpeg, int count, int spare_bits)
{
	for (int i = 0; i < jpeg->num_components; i++) {
		if (!jpeg->comp_info[i].quant_table)
			return false;
		for (int k = 0; jpeg->coef_bits && k < count; k++)
			if (jpeg->coef_bits[i][k] < 0 || jpeg->coef_bits[i][k] > spare_bits)
				return false;
	}
	return true;
}

static bool is_closed(const struct reader *reader)
{
	uint8_t end[2] = {0};

	reader_read(reader, reader->length - (int64_t)sizeof end, end, sizeof end);
	return end[0] == 0xff && end[1] == JPEG_EOI;
}

/* At 1/8 scale each block is one pixel, its DC coefficient, and a progressive file stores those
 * first. The remaining scans are then left out. */
static bool add_streams(struct jpeg_scans *scans)
{
	const struct jpeg_stream *first = scans->streams[0];
	bool needs_only_dc = first->jpeg.scale_denom == DCTSIZE && is_closed(reader_of(scans));
	struct jpeg_marker scan = find_scan(scans, find_marker(scans, 2));

	while (!needs_only_dc || !has_coefficients(&first->jpeg, 1, 1)) {
		struct jpeg_marker end = marker_after(scans, scan);

		scans->gaps[scans->count - 1] =
			(struct jpeg_gap){.start = scan.offset, .end = end.offset};
		scan = find_scan(scans, end);
		/* A cut between two scans gives no warning, nor does any in arithmetic coding. */
		if (scan.code != START_OF_SCAN)
			return scan.code == JPEG_EOI ||
			       (has_coefficients(&first->jpeg, DCTSIZE2, 0) &&
				!first->jpeg.arith_code) ||
			       decoder_truncated(first->decoder);
		if (scans->count == MAX_SCANS)
			return decoder_unsupported(first->decoder, "over a hundred scans");
		add_stream(scans);
	}
	return true;
}

bool jpeg_scans_start(struct jpeg_scans *scans)
{
	struct jpeg_decompress_struct *first = &scans->streams[0]->jpeg;

	start_stream(scans, first);
	clear_row(scans);
	return add_streams(scans) && jpeg_start_output(first, 1);
}
