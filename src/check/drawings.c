#include "check/drawings.h"

#include "media/formats/sandboxed.h"
#include "ui/ui.h"

#define OUTLINE \
	"convert it to paths (in Inkscape, Path > Object to Path; in Illustrator, Type > Create Outlines)"

static const char *const omissions[DRAWING_OMISSION_COUNT] = {
	[DRAWING_TEXT_ON_PATH] = "text on a path is not drawn: " OUTLINE,
	[DRAWING_FLOWED_TEXT] = "flowed text is not drawn: " OUTLINE,
	[DRAWING_WEB_CONTENT] =
		"the HTML in it, such as a diagram's labels, is not drawn: export it as PNG",
	[DRAWING_MESH] = "a mesh gradient is not drawn: export it as PNG",
	[DRAWING_VARIABLES] = "colours that are CSS variables may be drawn black: export it as PNG",
	[DRAWING_RARE_PICTURE] =
		"an embedded picture that is no PNG or JPEG may not be drawn: embed one of those, or export it as PNG",
};

static void check_omissions(struct checker *checker, struct location location,
			    const struct asset *drawing)
{
	struct reader reader;

	if (!reader_open(&reader, &(struct picture_source){.path = drawing->path},
			 &(struct error){0}))
		return;

	unsigned found = sandboxed_omissions(&reader);

	reader_close(&reader);
	location.source = drawing->source;
	for (int i = 0; i < DRAWING_OMISSION_COUNT; i++)
		if (found & 1U << i)
			checker_report(checker, SEVERITY_ADVICE, location, "%s: %s", drawing->shown,
				       omissions[i]);
}

/* Whether most of it is bare, and most of the rest is about as dark as the ground. */
static bool is_lost_on(const struct bitmap *bitmap, uint32_t ground)
{
	const double least_contrast = 1.5;
	int64_t count = rect_area(rect_of(bitmap->size)), paint = 0, lost = 0;

	for (int64_t i = 0; i < count; i++) {
		uint32_t pixel = bitmap->pixels[i], alpha = pixel_alpha(pixel), solid = 0xff000000;

		for (int shift = 0; alpha && shift < 24; shift += 8)
			solid |= MIN((pixel >> shift & 255) * 255 / alpha, 255) << shift;
		paint += alpha;
		if (alpha && colour_contrast(solid, ground) < least_contrast)
			lost += alpha;
	}
	return 2 * paint < 255 * count && 2 * lost > paint;
}

/* A drawing program shows a white page, which is not in the file. */
static void check_ground(struct checker *checker, struct location location,
			 const struct asset *drawing)
{
	struct bitmap small;

	if (!asset_load_fitted(drawing, (struct size){256, 256}, &small, &(struct error){0}))
		return;
	location.source = drawing->source;
	if (is_lost_on(&small, theme_of(checker->exhibit).background))
		checker_report(
			checker, SEVERITY_ADVICE, location,
			"%s: it has no paper of its own, and hardly shows on the exhibit's background: put a filled rectangle behind it, or choose another \"background\"",
			drawing->shown);
	bitmap_finish(&small);
}

void check_drawings(struct checker *checker, struct location location)
{
	const struct activity *activity = location.activity;

	for (int i = 0; i < activity->piece_count; i++) {
		const struct piece *piece = &activity->pieces[i];

		for (int j = 0; j < piece->frame_count; j++)
			if (piece->frames[j].info.is_drawing)
				check_omissions(checker, location, &piece->frames[j]);
		if (piece->frames->info.is_drawing && activity->kind->is_collection)
			check_ground(checker, location, piece->frames);
	}
	for (int i = 0; i < activity->object_count; i++) {
		const struct asset *photo =
			settings_picture(activity->objects[i].settings, "photo");

		if (photo && photo->info.is_drawing)
			check_omissions(checker, location, photo);
	}
}
