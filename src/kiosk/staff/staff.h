/* The staff screen: what a technician with no keyboard needs, behind a held corner and a PIN. It
 * also shows what kiosk.ini calls for at the start: its mistakes, and the calibrator.
 *
 * While it is shut it holds no view and needs no waking. Every function accepts NULL, which is a
 * kiosk without one. */
#pragma once

#include "kiosk/options.h"
#include "kiosk/staff/options.h"
#include "platform/platform.h"

/* NULL if the options have no `staff`. Both arguments must outlive it, and its jobs too. */
struct staff *staff_create(struct platform *platform, const struct kiosk_options *options);
void staff_destroy(struct staff *staff);

/* `scene` is NULL while there is no screen. The exhibit lends its colours. Take the old scene or
 * exhibit away before destroying it. */
void staff_set_screen(struct staff *staff, struct scene *scene, const struct screen *screen,
		      const struct exhibit *exhibit);

/* Whether it covers the screen, and whether that is after the right PIN. */
bool staff_is_showing(const struct staff *staff);
bool staff_is_unlocked(const struct staff *staff);

/* Shuts it, and drops whatever it had yet to show at the start. */
void staff_close(struct staff *staff);

/* Both take every decoded contact, ghosts and palms included. The first says whether it landed on
 * the keypad, so that its place must not be drawn or printed. */
bool staff_is_secret(struct staff *staff, const struct contact *contact);
void staff_contact(struct staff *staff, const struct contact *contact);

/* These take every finger from the touch filter, and every key. They return true for what the visit
 * is not to act on. */
bool staff_touch(struct staff *staff, const struct contact *contact, bool deliberate,
		 bool is_visited);
bool staff_press(struct staff *staff, enum press key);

/* What follows from the clock. What it shows at the start gives way to an update's notice, and
 * comes back afterwards. Returns when to call it next. */
moment staff_step(struct staff *staff, bool has_notice);

/* As ui_advance, while it is showing. */
moment staff_advance(struct staff *staff, moment shown);

/* As visit_report_targets, while it is showing. */
void staff_report_targets(struct staff *staff);
