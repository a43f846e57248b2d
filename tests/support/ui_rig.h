/* A ui on a scene of its own, for an exhibit that is only its exhibit.ini. */
#pragma once

#include "compose/frame.h"
#include "ui/panel.h"

struct ui_rig_options {
	struct size size; /* 1920x1080 if zero */
	double diagonal;  /* 21.5 if zero */
	const char *ini, *font_file;
	struct ui_style style; /* English if it names no language */
};

struct ui_rig {
	struct exhibit *exhibit;
	struct scene *scene;
	struct compositor *compositor;
	struct bitmap frame;
	struct fonts *fonts;
	struct ui *ui;
	struct panel *panel; /* a test that destroys it sets this to NULL */
	int frames_drawn;
	int fault_count;
	struct text_fault fault; /* the latest; its strings may be gone */
};

struct ui_rig *ui_rig_create(struct ui_rig_options options);
void ui_rig_destroy(struct ui_rig *rig);

/* Replaces the panel with an empty one. */
void ui_rig_clear(struct ui_rig *rig);

const struct frame *ui_rig_paint(struct ui_rig *rig);

/* Advances the widgets and draws. The picture is the rig's. */
const struct bitmap *ui_rig_draw(struct ui_rig *rig, moment now);
