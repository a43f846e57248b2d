/* The curator's preview: plays the exhibit afresh whenever a file in it is saved. */
#pragma once

#include "kiosk/kiosk.h"

/* `platform` is the live one. It and the kiosk must outlive the result, and `folder` the platform.
 */
struct reload *reload_create(struct platform *platform, struct kiosk *kiosk, const char *folder);
void reload_destroy(struct reload *reload); /* accepts NULL */
