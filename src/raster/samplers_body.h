/* The samplers' logic, written once. The file that includes this has included kernels_body.h, and
 * has defined SAMPLERS (the name of the table) and the primitives that these headers list. */
#include "raster/samplers_film.h"
#include "raster/samplers_scale.h"
#include "raster/samplers_turn.h"

#define FOR_OUTPUT(name, function, output) \
	static void name(const struct sampling *sampling, cell_set cells, uint8_t *pixels, \
			 ptrdiff_t pitch) \
	{ \
		function(sampling, cells, (struct target){pixels, pitch, output}); \
	}

FOR_OUTPUT(scale_xrgb, scale_opaque, OUTPUT_XRGB)
FOR_OUTPUT(scale_streamed, scale_opaque, OUTPUT_XRGB_STREAMED)
FOR_OUTPUT(scale_565, scale_opaque, OUTPUT_RGB565)
FOR_OUTPUT(convert_xrgb, convert, OUTPUT_XRGB)
FOR_OUTPUT(convert_streamed, convert, OUTPUT_XRGB_STREAMED)
FOR_OUTPUT(convert_565, convert, OUTPUT_RGB565)

static void convert_any(const struct sampling *sampling, cell_set cells, uint8_t *pixels)
{
	convert_xrgb(sampling, cells, pixels, SAMPLED_PITCH);
}

const struct samplers SAMPLERS = {
	.any = {[PATH_SCALED] = scale_any,
		[PATH_TURNED] = turn_any,
		[PATH_FILM] = convert_any,
		[PATH_SCALAR] = sample_scalar},
	.opaque[PATH_SCALED] = {[OUTPUT_XRGB] = scale_xrgb,
				[OUTPUT_XRGB_STREAMED] = CAN_STREAM ? scale_streamed : scale_xrgb,
				[OUTPUT_RGB565] = scale_565},
	.opaque[PATH_FILM] = {[OUTPUT_XRGB] = convert_xrgb,
			      [OUTPUT_XRGB_STREAMED] = CAN_STREAM ? convert_streamed : convert_xrgb,
			      [OUTPUT_RGB565] = convert_565},
};
