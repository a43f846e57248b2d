/* The tags and character references within a subtitle. */
#pragma once

/* The words alone, with no blank line and single spaces. What only looks like a tag, such as
 * "<laughs>", stays. Release with g_free. */
char *subtitles_strip_markup(const char *text);
