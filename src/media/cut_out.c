#include "media/cut_out.h"

#include "media/cache.h"
#include "media/decoder.h"
#include "media/picture.h"

enum { SAMPLE_SIDE = 32, MAX_DECODING_BYTES = 32 << 20 };

bool picture_is_cut_out(const struct picture_source *file, const struct picture_info *info,
			bool in_doubt)
{
	const struct picture_request request = {.size = {SAMPLE_SIDE, SAMPLE_SIDE}};
	struct picture picture;
	int clear = 0;

	if (!info->has_alpha)
		return false;
	if (info->whole_bytes > MAX_DECODING_BYTES ||
	    !picture_load(file, &request, &picture, &(struct error){0}))
		return in_doubt;
	for (int i = 0; i < SAMPLE_SIDE * SAMPLE_SIDE; i++)
		clear += pixel_alpha(picture.bitmap.pixels[i]) < 240;
	bitmap_finish(&picture.bitmap);
	return clear > SAMPLE_SIDE * SAMPLE_SIDE / 25;
}

/* A sink is asked for a row's place before it is written, so each is examined at the next. */
struct opacity_survey {
	uint32_t *row;
	int width;
	atomic_bool has_hole;
};

static uint32_t *survey_row(void *data, struct span next)
{
	struct opacity_survey *survey = data;
	uint32_t common = UINT32_MAX;

	for (int x = 0; x < survey->width; x++)
		common &= survey->row[x];
	if (pixel_alpha(common) < 255 || span_width(next) < survey->width)
		survey->has_hole = true;
	return survey->row;
}

static bool decodes_opaque(const struct reader *reader)
{
	struct decoder decoder;
	struct error ignored;
	struct opacity_survey survey = {0};
	bool decoded = decoder_open(&decoder, reader, &ignored) &&
		       decoder.whole_bytes <= MAX_DECODING_BYTES;

	if (decoded) {
		survey.width = decoder.size.width;
		survey.row = g_new(uint32_t, survey.width);
		memset(survey.row, 255, (size_t)survey.width * sizeof *survey.row);
		decoded = decoder_stream(&decoder, &(struct row_sink){.add_row = survey_row,
								      .data = &survey,
								      .stop = &survey.has_hole});
		survey_row(&survey, (struct span){0, survey.width});
	}
	decoder_close(&decoder);
	g_free(survey.row);
	return decoded && !survey.has_hole;
}

static bool member_decodes_opaque(const struct picture_source *source)
{
	g_autoptr(GBytes) bytes =
		source->member->unpack(source->path, source->member->name, &(struct error){0});

	return bytes &&
	       decodes_opaque(&(struct reader){.descriptor = -1,
					       .bytes = g_bytes_get_data(bytes, NULL),
					       .length = (int64_t)g_bytes_get_size(bytes)});
}

bool picture_is_opaque(const struct picture_source *source, const struct picture_info *info)
{
	struct reader reader;

	if (!info->has_alpha)
		return true;
	if (info->whole_bytes > MAX_DECODING_BYTES ||
	    !reader_open(&reader, source, &(struct error){0}))
		return false;

	g_autofree char *topic =
		g_strconcat("opaque ", source->member ? source->member->name : "", NULL);
	g_autoptr(GBytes) known = cache_fetch_facts(&reader, topic);
	bool is_opaque =
		known || (source->member ? member_decodes_opaque(source) : decodes_opaque(&reader));

	if (is_opaque && !known)
		cache_store_facts(&reader, topic, "yes", strlen("yes"));
	reader_close(&reader);
	return is_opaque;
}
