#include "ui/card_reader.h"

#include "ui/facing.h"

/* A remark takes a glance and a little for each letter, and a story at least STORY_MS. */
enum { GLANCE_MS = 2500, MS_PER_LETTER = 55, STORY_MS = 6000 };

/* A touch near the one that opened a card, sooner than SLIP_MS after it, is a slip of the finger or
 * a neighbour's. Sooner than MOVE_ON_MS, it does not yet mean that the card has been finished with.
 */
enum { SLIP_MS = 250, MOVE_ON_MS = 2000 };

/* A card that is asked for as a finger acts is that finger's. */
static struct latest_touch touch_for(const struct ui *ui, struct rect subject, moment now)
{
	struct latest_touch latest = ui->widgets->latest;
	struct point middle = rect_centre(subject);

	if (latest.is_known && latest.time == now)
		return latest;
	return (struct latest_touch){
		.at = middle, .facing = screen_facing(&ui->screen, middle), .time = now};
}

struct card_reader card_reader_of(const struct ui *ui, struct rect subject, const char *text,
				  bool fleeting, moment now)
{
	long letters = text ? g_utf8_strlen(text, -1) : 0;

	return (struct card_reader){
		.touch = touch_for(ui, subject, now),
		.needs = millis(MAX(GLANCE_MS + MS_PER_LETTER * letters, fleeting ? 0 : STORY_MS))};
}

moment card_reader_done_at(const struct card_reader *reader)
{
	return reader->touch.time + reader->needs;
}

bool card_reader_has_moved_on(const struct card_reader *reader, const struct card_reader *newer,
			      const struct screen *screen)
{
	moment now = newer->touch.time;
	bool are_keys = !reader->touch.is_known && !newer->touch.is_known;
	bool is_same = are_keys || screen_is_one_visitor(screen, reader->touch.at, newer->touch.at);

	return now >= card_reader_done_at(reader) ||
	       (is_same && now >= reader->touch.time + millis(MOVE_ON_MS));
}

/* From further off, a miss closes only a lone card that has been up long enough to be read. */
bool card_reader_dismisses(const struct card_reader *reader, struct point at, moment now,
			   bool is_alone, const struct screen *screen)
{
	if (screen_is_one_visitor(screen, reader->touch.at, at))
		return now >= reader->touch.time + millis(SLIP_MS);
	return is_alone && now >= card_reader_done_at(reader);
}
