/* What the kiosk's screen shows now, as a JPEG. However many ask, the kiosk is asked at most twice
 * a second. */
#pragma once

#include "studio/http/http.h"

struct screen_camera *screen_camera_create(void);
void screen_camera_destroy(struct screen_camera *camera); /* accepts NULL */

void screen_camera_reply(struct screen_camera *camera, struct http_request *request);
