#include "kiosk/staff/page.h"

#include "base/memory.h"

#include <glib.h>

static int usual_volume(const struct staff *staff)
{
	return int_min(staff->kiosk->volume, staff->kiosk->volume_cap);
}

static void sound_enter(struct staff *staff)
{
	audio_keep_awake(staff->platform->audio, true);
}

static void sound_leave(struct staff *staff)
{
	audio_set_volume(staff->platform->audio, usual_volume(staff));
	audio_keep_awake(staff->platform->audio, false);
}

/* Each tag is a volume. */
static void sound_build(struct staff *staff, struct staff_view *view)
{
	g_autofree char *usual =
		label_fill_numbers(staff_label(staff, "staff-volume"), usual_volume(staff), 0);
	g_autofree char *loudest = label_fill_numbers(staff_label(staff, "staff-loudest"),
						      staff->kiosk->volume_cap, 0);
	const struct button_spec tiles[] = {
		{.name = "usual", .label = usual, .icon = ICON_SOUND, .tag = usual_volume(staff)},
		{.name = "loudest",
		 .label = loudest,
		 .icon = ICON_LOUDER,
		 .tag = staff->kiosk->volume_cap},
	};

	staff_view_add_heading(view, staff_label(staff, "staff-sound"));
	staff_view_add_note(view, staff_label(staff, "staff-sound-note"));
	staff_view_add_tiles(view, tiles, COUNT_OF(tiles));
}

static void sound_pressed(struct staff *staff, int volume)
{
	staff_report(staff, "action", "play-sound");
	audio_set_volume(staff->platform->audio, volume);
	audio_play_effect(staff->platform->audio, EFFECT_WIN);
}

const struct staff_page sound_page = {
	.name = "sound",
	.enter = sound_enter,
	.leave = sound_leave,
	.build = sound_build,
	.pressed = sound_pressed,
};
