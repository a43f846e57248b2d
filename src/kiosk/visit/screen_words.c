#include "kiosk/visit/screen_words.h"

#include "base/memory.h"
#include "kiosk/menu/menu_list.h"

static void describe_menu(const struct submenu *submenu, struct description *description)
{
	const struct settings *exhibit = description->ui->exhibit->settings;

	if (submenu) {
		description_add_key(description, submenu->settings, "title");
		description_add_key(description, submenu->settings, "text");
		description_add_key(description, submenu->settings, "credit");
		return;
	}
	if (settings_has(exhibit, "title"))
		description_add_key(description, exhibit, "title");
	description_add_label(description, "choose");
}

void screen_describe(struct input_scope scope, struct description *description)
{
	const struct chrome_state *state = scope.state;

	if (state->reset_at != NEVER) {
		description_add_label(description, "still-there");
		description_add_label(description, "carry-on");
	} else if (state->sheet != SHEET_NONE) {
		description_add_label(description,
				      state->sheet == SHEET_ACCESS ? "access" : "language");
	} else {
		description_add_label(description, state->apology_end ? "cannot-play" : NULL);
		if (scope.shell)
			shell_describe(scope.shell, description);
		else
			describe_menu(state->submenu, description);
	}
}

/* Most controls are named after their labels. NULL if there is none. */
static const char *label_for(const char *name)
{
	static const struct {
		const char *name, *label;
	} others[] = {
		{"step-previous", "previous"}, {"step-select", "select"}, {"step-next", "next"},
		{"pan-left", "left"},          {"pan-right", "right"},    {"pan-up", "up"},
		{"pan-down", "down"},          {"scroll-up", "up"},       {"scroll-down", "down"},
		{"enlarge", "photo"},          {"wipe", "compare"},       {"player", "runner"},
	};

	for (int i = 0; name && i < COUNT_OF(others); i++)
		if (strcmp(name, others[i].name) == 0)
			return others[i].label;
	return name && label_built_in(name, "en") ? name : NULL;
}

static void describe_menu_card(int number, struct description *description)
{
	struct menu_item item = menu_item_numbered(description->ui->exhibit, number);

	description_add_key(description, menu_item_settings(item), "title");
	description_add_label(description,
			      item.activity ? activity_invitation(item.activity) : "menu");
}

static void describe_widget(struct input_scope scope, const struct touch_target *target,
			    struct description *description)
{
	const struct button_spec *button = ui_find_button(description->ui, target->id);
	int command = button && button->pressed == scope.handler.obey ? button->tag : -1;

	if (command >= COMMAND_ITEM)
		describe_menu_card(command - COMMAND_ITEM, description);
	else if (command == COMMAND_LANGUAGES ||
		 !ui_describe_widget(description->ui, target->id, description))
		description_add_label(description, label_for(target->name));
	if (command == COMMAND_QUIETER || command == COMMAND_LOUDER)
		description_add_count(description, choices_volume_level(&scope.state->choices),
				      VOLUME_STEPS);
}

static void describe_own(struct shell *shell, const struct touch_target *target,
			 struct description *description)
{
	if (shell_describe_target(shell, target, description))
		return;
	if (target->object)
		description_add_key(description, target->object->settings, "title");
	else if (target->number)
		description_add_number(description, label_for(target->name), target->number);
	else
		description_add_label(description, label_for(target->name));
}

void target_describe(struct input_scope scope, const struct touch_target *target,
		     struct description *description)
{
	description->serial = target->id;
	if (target->is_widget)
		describe_widget(scope, target, description);
	else
		describe_own(scope.shell, target, description);
	description_join(description);
}
