/* The exact conversion takes a dozen powers a pixel. So it is tabulated on a lattice over Y, U and
 * V, whose nodes are worked out when first met, and looked up once for each 2 by 2 pixels. The
 * detail within those comes from the curve for greys. */
#include "media/film/tone_map.h"

#include "base/geometry.h"
#include "base/memory.h"

#include <math.h>

enum { LEVELS = 1024, CELL_BITS = 4, CELL = 1 << CELL_BITS, NODES = LEVELS / CELL + 1 };
enum { STEP_Y = 1, STEP_U = NODES, STEP_V = NODES * NODES };

/* A node holds Y, U and V in 16ths of a level, in fields that have room for a weighted sum. */
enum { FIELD_BITS = 16, FIELD_MASK = 0xffff, NODE_FRACTION = 16, SUM_BITS = 8 };

static const double REFERENCE_WHITE = 203, PEAK = 1000; /* cd/m2 */
static const double KNEE = 0.5, GAMMA = 2.4;

struct light {
	double red, green, blue;
};

struct tone_map {
	enum AVColorTransferCharacteristic transfer;
	enum AVColorPrimaries primaries;
	enum AVColorSpace matrix;
	enum AVColorRange range;
	int32_t greys[LEVELS];                 /* in 256ths of a level */
	uint64_t nodes[NODES * NODES * NODES]; /* 0 until it is worked out */
};

bool tone_map_is_hdr(enum AVColorTransferCharacteristic transfer)
{
	return transfer == AVCOL_TRC_SMPTE2084 || transfer == AVCOL_TRC_ARIB_STD_B67;
}

bool tone_map_is_needed(const AVFrame *frame)
{
	return tone_map_is_hdr(frame->color_trc) || frame->color_primaries == AVCOL_PRI_BT2020 ||
	       frame->colorspace == AVCOL_SPC_BT2020_NCL;
}

static double unit(double value)
{
	return fmin(fmax(value, 0), 1);
}

static struct light light_each(struct light light, double (*curve)(double))
{
	return (struct light){curve(unit(light.red)), curve(unit(light.green)),
			      curve(unit(light.blue))};
}

static struct light light_times(struct light light, double factor)
{
	return (struct light){light.red * factor, light.green * factor, light.blue * factor};
}

/* These two are from ITU-R BT.2100. */
static double from_pq(double signal)
{
	double power = pow(signal, 1 / 78.84375);

	return 10000 * pow(fmax(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power),
			   1 / 0.1593017578125);
}

static double from_hlg(double signal)
{
	return signal <= 0.5 ? signal * signal / 3
			     : (exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
}

static double from_gamma(double signal)
{
	return pow(signal, GAMMA);
}

static double to_gamma(double light)
{
	return pow(light, 1 / GAMMA);
}

static struct light signal_of(const struct tone_map *map, int y, int u, int v)
{
	bool is_full = map->range == AVCOL_RANGE_JPEG;
	double red_share = map->matrix == AVCOL_SPC_BT709 ? 0.2126 : 0.2627;
	double blue_share = map->matrix == AVCOL_SPC_BT709 ? 0.0722 : 0.0593;
	double luma = is_full ? y / 1023.0 : (y - 64) / 876.0;
	double red = luma + 2 * (1 - red_share) * (v - 512) / (is_full ? 1023 : 896);
	double blue = luma + 2 * (1 - blue_share) * (u - 512) / (is_full ? 1023 : 896);

	return (struct light){
		red, (luma - red_share * red - blue_share * blue) / (1 - red_share - blue_share),
		blue};
}

/* Reference white is 1. */
static struct light light_of(const struct tone_map *map, struct light signal)
{
	if (map->transfer == AVCOL_TRC_SMPTE2084)
		return light_times(light_each(signal, from_pq), 1 / REFERENCE_WHITE);
	if (map->transfer != AVCOL_TRC_ARIB_STD_B67)
		return light_each(signal, from_gamma);

	struct light scene = light_each(signal, from_hlg);
	double luminance = 0.2627 * scene.red + 0.678 * scene.green + 0.0593 * scene.blue;

	return light_times(scene, pow(luminance, 0.2) * PEAK / REFERENCE_WHITE);
}

/* ITU-R BT.2407. */
static struct light in_bt709(struct light wide)
{
	return (struct light){1.6605 * wide.red - 0.5876 * wide.green - 0.0728 * wide.blue,
			      -0.1246 * wide.red + 1.1329 * wide.green - 0.0083 * wide.blue,
			      -0.0182 * wide.red - 0.1006 * wide.green + 1.1187 * wide.blue};
}

/* Reinhard's curve above the knee, reaching white at the peak. All three colours follow the
 * strongest, which keeps hue and saturation. */
static struct light compressed(struct light light)
{
	double strongest = fmax(light.red, fmax(light.green, light.blue));
	double excess = (strongest - KNEE) / (1 - KNEE);
	double most = (PEAK / REFERENCE_WHITE - KNEE) / (1 - KNEE);

	if (excess <= 0)
		return light;

	double eased = unit(excess * (1 + excess / (most * most)) / (1 + excess));

	return light_times(light, (KNEE + (1 - KNEE) * eased) / strongest);
}

static uint64_t work_out(const struct tone_map *map, int y, int u, int v)
{
	struct light light = light_of(map, signal_of(map, y, u, v));

	if (map->primaries != AVCOL_PRI_BT709)
		light = in_bt709(light);
	if (tone_map_is_hdr(map->transfer))
		light = compressed(light);
	light = light_each(light, to_gamma);

	double luma = 0.2126 * light.red + 0.7152 * light.green + 0.0722 * light.blue;
	double levels[] = {16 + 219 * luma, 128 + 224 * (light.blue - luma) / 1.8556,
			   128 + 224 * (light.red - luma) / 1.5748};
	uint64_t node = 0;

	for (int i = 0; i < 3; i++)
		node |= (uint64_t)lround(levels[i] * NODE_FRACTION) << i * FIELD_BITS;
	return node;
}

static __attribute__((noinline)) uint64_t fill_node(struct tone_map *map, int index)
{
	return map->nodes[index] = work_out(map, index % NODES * CELL,
					    index / STEP_U % NODES * CELL, index / STEP_V * CELL);
}

static inline uint64_t node_at(struct tone_map *map, int index)
{
	return map->nodes[index] ? map->nodes[index] : fill_node(map, index);
}

/* Tetrahedral interpolation: a walk to the cell's far corner, along the largest fraction first.
 * The fields of the result are in 256ths of a level. */
static inline uint64_t look_up(struct tone_map *map, int y, int u, int v)
{
	enum { SHIFT = 16, STEP = (1 << SHIFT) - 1 };
	int index = (y >> CELL_BITS) + (u >> CELL_BITS) * STEP_U + (v >> CELL_BITS) * STEP_V;
	int far = index + STEP_Y + STEP_U + STEP_V;
	int along_y = (y & (CELL - 1)) << SHIFT | STEP_Y;
	int along_u = (u & (CELL - 1)) << SHIFT | STEP_U;
	int along_v = (v & (CELL - 1)) << SHIFT | STEP_V;
	int first = int_max(along_y, int_max(along_u, along_v));
	int last = int_min(along_y, int_min(along_u, along_v));
	unsigned most = (unsigned)first >> SHIFT, least = (unsigned)last >> SHIFT;
	unsigned middle = (unsigned)(along_y + along_u + along_v - first - last) >> SHIFT;

	return node_at(map, index) * (CELL - most) +
	       node_at(map, index + (first & STEP)) * (most - middle) +
	       node_at(map, far - (last & STEP)) * (middle - least) + node_at(map, far) * least;
}

struct tone_map *tone_map_create(const AVFrame *frame)
{
	struct tone_map *map = memory_create(1, sizeof *map);

	map->transfer = frame->color_trc;
	map->primaries = frame->color_primaries;
	map->matrix = frame->colorspace;
	map->range = frame->color_range;
	for (int y = 0; y < LEVELS; y++)
		map->greys[y] = (int32_t)(look_up(map, y, LEVELS / 2, LEVELS / 2) & FIELD_MASK);
	return map;
}

void tone_map_destroy(struct tone_map *map)
{
	free(map);
}

bool tone_map_suits(const struct tone_map *map, const AVFrame *frame)
{
	return map && map->transfer == frame->color_trc &&
	       map->primaries == frame->color_primaries && map->matrix == frame->colorspace &&
	       map->range == frame->color_range;
}

static const uint16_t *wide_row(const AVFrame *frame, int plane, int y)
{
	return (const uint16_t *)(frame->data[plane] + (ptrdiff_t)y * frame->linesize[plane]);
}

static uint8_t *narrow_row(const AVFrame *frame, int plane, int y)
{
	return frame->data[plane] + (ptrdiff_t)y * frame->linesize[plane];
}

static inline uint8_t level_of(int sum)
{
	return (uint8_t)int_clamp(sum >> SUM_BITS, 0, 255);
}

static void map_rows(struct tone_map *map, const AVFrame *from, AVFrame *to, int top)
{
	enum { MASK = LEVELS - 1, HALF = 1 << (SUM_BITS - 1) };
	int bottom = int_min(top + 1, from->height - 1), blocks = (from->width + 1) / 2;
	const uint16_t *upper = wide_row(from, 0, top), *lower = wide_row(from, 0, bottom);
	const uint16_t *u = wide_row(from, 1, top / 2), *v = wide_row(from, 2, top / 2);
	uint8_t *to_upper = narrow_row(to, 0, top), *to_lower = narrow_row(to, 0, bottom);
	uint8_t *to_u = narrow_row(to, 1, top / 2), *to_v = narrow_row(to, 2, top / 2);

	for (int x = 0; x < blocks; x++) {
		int a = upper[2 * x] & MASK, b = upper[2 * x + 1] & MASK;
		int c = lower[2 * x] & MASK, d = lower[2 * x + 1] & MASK;
		int mean = (a + b + c + d) / 4;
		uint64_t sums = look_up(map, mean, u[x] & MASK, v[x] & MASK);
		int lift = (int)(sums & FIELD_MASK) - map->greys[mean] + HALF;

		to_upper[2 * x] = level_of(map->greys[a] + lift);
		to_upper[2 * x + 1] = level_of(map->greys[b] + lift);
		to_lower[2 * x] = level_of(map->greys[c] + lift);
		to_lower[2 * x + 1] = level_of(map->greys[d] + lift);
		to_u[x] = (uint8_t)(((sums >> FIELD_BITS) + HALF) >> SUM_BITS);
		to_v[x] = (uint8_t)(((sums >> 2 * FIELD_BITS) + HALF) >> SUM_BITS);
	}
}

void tone_map_apply(struct tone_map *map, const AVFrame *from, AVFrame *to)
{
	for (int y = 0; y < from->height; y += 2)
		map_rows(map, from, to, y);
}
