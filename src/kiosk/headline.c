#include "kiosk/headline.h"

#include "ui/widget.h"

enum { COMFORTABLE_PERCENT = 70 };

struct text headline_fit(const struct ui *ui, struct text text, struct size room)
{
	for (; text.role > TEXT_BUTTON; text.role--) {
		struct fitted fitted = ui_fit_text(ui, &text, room);

		passage_finish(&fitted.passage);
		if (fitted.percent >= COMFORTABLE_PERCENT)
			break;
	}
	return text;
}
