#include "kiosk/staff/page.h"

#include "kiosk/staff/calibrator.h"

#include <glib.h>

/* However much passing visitors touch it. */
enum { LONGEST_SECONDS = 180 };

static void calibrate_enter(struct staff *staff)
{
	staff->platform->ops->suspend_calibration(staff->platform, true);
}

static void calibrate_leave(struct staff *staff)
{
	staff->platform->ops->suspend_calibration(staff->platform, false);
}

static void calibrate_build(struct staff *staff, struct staff_view *view)
{
	staff->state.calibrator = calibrator_create(staff->scene, &staff->screen, view->ui->fonts,
						    view->ui, NULL, staff_now(staff));
}

static void calibrate_hide(struct staff *staff)
{
	g_clear_pointer(&staff->state.calibrator, calibrator_destroy);
}

static void calibrate_contact(struct staff *staff, const struct contact *contact)
{
	calibrator_contact(staff->state.calibrator, contact);
}

static bool calibrate_press(struct staff *staff, enum press key)
{
	calibrator_press(staff->state.calibrator, key);
	return true;
}

static moment calibrate_step(struct staff *staff, moment now)
{
	const struct calibration *result = calibrator_result(staff->state.calibrator);
	moment end = moment_earlier(calibrator_end(staff->state.calibrator),
				    staff->entered + seconds(LONGEST_SECONDS));

	if (result) {
		staff->owes_calibration = false;
		staff->platform->ops->set_calibration(staff->platform, result);
		staff_perform(staff, &(struct staff_request){.action = STAFF_SAVE_CALIBRATION,
							     .calibration = *result});
	} else if (now >= end) {
		staff_go_back(staff);
	}
	return end;
}

const struct staff_page calibrate_page = {
	.name = "calibrate",
	.enter = calibrate_enter,
	.leave = calibrate_leave,
	.build = calibrate_build,
	.hide = calibrate_hide,
	.contact = calibrate_contact,
	.press = calibrate_press,
	.step = calibrate_step,
};
