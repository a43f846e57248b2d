/* Implements the `review` callbacks, through which a game checks the resolution and transparency of
 * its pictures. */
#include "check/checker.h"

#include "activities/layered/art.h"
#include "check/drawings.h"
#include "check/flattened.h"
#include "check/reach.h"
#include "ui/panel.h"

/* Enlarged by more than this, a picture looks soft from arm's length. */
static const double max_enlargement = 1.5;

struct art_review {
	struct review review; /* first, so that its callbacks can cast back */
	struct checker *checker;
	const struct opened_activity *opened;
};

static struct checker *checker_of(struct review *review)
{
	return ((struct art_review *)review)->checker;
}

static struct location location_of(struct review *review)
{
	return ((struct art_review *)review)->opened->location;
}

static struct location location_at(struct review *review, struct source_location source)
{
	struct location location = location_of(review);

	location.source = source;
	return location;
}

static void check_sharpness(struct review *review, const char *name, struct source_location source,
			    struct size own, struct size shown)
{
	if (shown.width > max_enlargement * own.width &&
	    shown.height > max_enlargement * own.height)
		checker_report(
			checker_of(review), SEVERITY_ADVICE, location_at(review, source),
			"%s: too small for this screen: its %dx%d pixels are enlarged %.1f times, and will look blurred: export it at %dx%d or more",
			name, own.width, own.height, (double)shown.width / own.width, shown.width,
			shown.height);
}

static void review_picture(struct review *review, const struct asset *asset, struct size shown)
{
	if (!asset->info.is_drawing)
		check_sharpness(review, asset->shown, asset->source, asset->info.size, shown);
}

static bool is_opaque(const struct asset *asset)
{
	struct picture_request request = {
		.size = size_fit(asset->info.size, (struct size){128, 128})};
	struct picture picture;
	struct error error;
	uint32_t common = UINT32_MAX;

	if (!asset->info.has_alpha)
		return true;
	if (!asset_load(asset, &request, &picture, &error))
		return false;
	for (int64_t i = 0; i < rect_area(rect_of(picture.bitmap.size)); i++)
		common &= picture.bitmap.pixels[i];
	bitmap_finish(&picture.bitmap);
	return pixel_alpha(common) == 255;
}

#define CUT_OUT "erase its background, and export it as a PNG with transparency"

static void review_cutout(struct review *review, const struct asset *asset)
{
	if (is_opaque(asset))
		checker_report(
			checker_of(review), SEVERITY_ADVICE, location_at(review, asset->source),
			"%s: no transparency, so it shows as a rectangle: " CUT_OUT, asset->shown);
}

static bool fills_canvas(const struct layered_art *art, const struct piece *piece)
{
	return piece->opacity == 255 && piece->object->role != ROLE_HOTSPOT &&
	       rect_encloses(art->figures[piece->object->index].bounds, art->area) &&
	       rect_encloses(rect_at(piece->offset, piece->frames->info.size),
			     rect_of(art->activity->canvas));
}

static void review_layers(struct review *review, const struct layered_art *art)
{
	const struct art_review *own = (struct art_review *)review;
	const struct activity *activity = art->activity;

	check_sharpness(review, activity->shown, activity->source, activity->canvas,
			rect_size(art->area));
	for (int i = 1; i < activity->piece_count; i++) {
		const struct piece *piece = &activity->pieces[i];

		if (fills_canvas(art, piece) && is_opaque(piece->frames))
			checker_report(
				checker_of(review),
				piece->object->role == ROLE_OBJECT ? SEVERITY_ERROR
								   : SEVERITY_ADVICE,
				location_at(review, piece->frames->source),
				"%s: no transparency, so it hides every layer beneath it: %s; or, if it is the background, remove those",
				piece->frames->shown,
				piece->frames->node ? "erase around what is to be touched"
						    : CUT_OUT);
	}
	check_touches(own->checker, own->opened, art);
}

static void review_needs(struct review *review, const struct object *object)
{
	reach_need_object(checker_of(review)->reach, object);
}

static void review_target(struct review *review, const char *what, struct rect area)
{
	struct location location = location_of(review);

	location.area = area;
	reach_add(checker_of(review)->reach, what, location);
}

PRINTF_LIKE(3, 0)
static void add_note(struct review *review, enum severity severity, const char *format,
		     va_list arguments)
{
	g_autofree char *note = g_strdup_vprintf(format, arguments);

	checker_report(checker_of(review), severity, location_of(review), "%s: %s",
		       location_of(review).activity->shown, note);
}

PRINTF_LIKE(2, 3) static void review_spoils(struct review *review, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	add_note(review, SEVERITY_ERROR, format, arguments);
	va_end(arguments);
}

PRINTF_LIKE(2, 3) static void review_advise(struct review *review, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	add_note(review, SEVERITY_ADVICE, format, arguments);
	va_end(arguments);
}

static void review_photos(struct review *review, const struct activity *activity,
			  const struct screen *screen)
{
	for (int i = 0; i < activity->object_count; i++) {
		const struct asset *photo =
			settings_picture(activity->objects[i].settings, "photo");

		if (photo)
			review_picture(review, photo, card_photo_size(screen, photo->info.size));
	}
}

void check_art(struct checker *checker, const struct opened_activity *opened)
{
	const struct activity *activity = opened->location.activity;
	struct art_review own = {
		.review = {.layers = review_layers,
			   .needs = review_needs,
			   .target = review_target,
			   .picture = review_picture,
			   .cutout = review_cutout,
			   .spoils = review_spoils,
			   .advise = review_advise},
		.checker = checker,
		.opened = opened,
	};

	if (activity_type_of(activity)->review)
		activity_type_of(activity)->review(activity, opened->art, &own.review);
	check_flattened(checker, opened->location);
	check_drawings(checker, opened->location);
	review_photos(&own.review, activity, &checker->screen);
}
