#include "studio/publishing/screen.h"

#include "base/screen.h"
#include "media/encoders.h"
#include "studio/publishing/kiosk_link.h"

#include <sys/mman.h>
#include <sys/stat.h>

enum { FRESH_MS = 500, QUALITY = 85 };

struct screen_camera {
	GMutex lock;
	GBytes *jpeg; /* the latest, or NULL */
	moment taken;
};

struct screen_camera *screen_camera_create(void)
{
	struct screen_camera *camera = g_new0(struct screen_camera, 1);

	g_mutex_init(&camera->lock);
	return camera;
}

void screen_camera_destroy(struct screen_camera *camera)
{
	if (!camera)
		return;
	g_bytes_unref(camera->jpeg);
	g_mutex_clear(&camera->lock);
	g_free(camera);
}

static GBytes *encode_upright(const struct bitmap *panel, enum rotation rotation)
{
	const struct jpeg_settings settings = {.quality = QUALITY};

	if (rotation == ROTATE_0)
		return bitmap_encode_jpeg(panel, rect_of(panel->size), settings);

	struct bitmap upright = bitmap_rotate(panel, rotation_inverse(rotation));
	GBytes *jpeg = bitmap_encode_jpeg(&upright, rect_of(upright.size), settings);

	bitmap_finish(&upright);
	return jpeg;
}

static int side_at(const struct json_object *answer, const char *key)
{
	int64_t side = json_integer_at(answer, key, 1);

	return (int)CLAMP(side, 1, SCREEN_MAX_SIDE);
}

/* NULL on failure. */
static GBytes *encode(const struct kiosk_answer *answer)
{
	struct bitmap panel = {
		.size = {side_at(answer->json, "width"), side_at(answer->json, "height")}};
	int64_t length = bitmap_bytes(panel.size);
	struct stat file;

	if (fstat(answer->descriptor, &file) != 0 || file.st_size != length)
		return NULL;
	panel.pixels = mmap(NULL, (size_t)length, PROT_READ, MAP_SHARED, answer->descriptor, 0);
	if (panel.pixels == MAP_FAILED)
		return NULL;

	GBytes *jpeg =
		encode_upright(&panel, json_integer_at(answer->json, "rotation", 0) / 90 & 3);

	munmap(panel.pixels, (size_t)length);
	return jpeg;
}

static const char *excuse_for(const char *showing)
{
	if (g_strcmp0(showing, "staff-screen") == 0)
		return "The staff screen is open. It is never shown here, to keep its PIN secret.";
	if (g_strcmp0(showing, "closed") == 0)
		return "The screen is off, outside opening hours.";
	return "The kiosk has no screen. Check that it is plugged in and switched on.";
}

/* NULL, and the request is refused, on failure. */
static GBytes *take_picture(struct http_request *request)
{
	g_auto(kiosk_answer) answer;
	struct error error;
	GBytes *jpeg = NULL;

	if (!kiosk_ask("screen", -1, &answer, &error))
		http_refuse(request, HTTP_UNAVAILABLE, "%s", error.message);
	else if (answer.descriptor < 0)
		http_refuse(request, HTTP_CONFLICT, "%s",
			    excuse_for(json_string_at(answer.json, "showing")));
	else if (!(jpeg = encode(&answer)))
		http_refuse(request, HTTP_SERVER_ERROR, "The kiosk's picture could not be read.");
	return jpeg;
}

void screen_camera_reply(struct screen_camera *camera, struct http_request *request)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&camera->lock);

	if (!camera->jpeg || clock_monotonic() >= camera->taken + millis(FRESH_MS)) {
		g_bytes_unref(camera->jpeg);
		camera->jpeg = take_picture(request);
		camera->taken = clock_monotonic();
	}
	if (camera->jpeg)
		http_reply_bytes(request, "image/jpeg", g_bytes_get_data(camera->jpeg, NULL),
				 g_bytes_get_size(camera->jpeg));
}
