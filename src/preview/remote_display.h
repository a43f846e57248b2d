/* A display in memory, whose changes go to a browser. It takes a frame only while few are on their
 * way, so a slow link gets fewer frames, and never old ones. */
#pragma once

#include "platform/display.h"

/* It has no screen until one is set. Release it with its display's `destroy`. */
struct remote_display *remote_display_create(struct poller *poller, int link);
struct display *remote_display_base(struct remote_display *remote);

/* Upright, and in inches. */
void remote_display_set_screen(struct remote_display *remote, struct size size, double diagonal);

/* How many of its own pixels wide the browser shows it. */
void remote_display_set_view(struct remote_display *remote, int width);

/* The browser has shown every frame up to this one. */
void remote_display_acknowledge(struct remote_display *remote, uint32_t number, moment now);

/* Someone is touching it, so it runs at its full rate for a while. */
void remote_display_note_input(struct remote_display *remote, moment now);

/* Between these two it takes frames but sends none, so that nobody sees a view half built. */
void remote_display_hold(struct remote_display *remote);
void remote_display_release(struct remote_display *remote, moment now);

/* Whether it took a frame, or would have, when it was last asked. */
bool remote_display_is_current(const struct remote_display *remote);
