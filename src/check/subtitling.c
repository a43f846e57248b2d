/* Whether the subtitles of films and recordings serve every visitor. Mistakes within a file are
 * found as the exhibit opens. */
#include "check/checker.h"

#include "exhibit/playables.h"
#include "media/film.h"

/* Whether another file of the same section plays for visitors in this language. */
static bool is_dubbed(const GArray *playables, guint index, const char *language)
{
	const struct playable *own = &g_array_index(playables, struct playable, index);
	const char *key = own->source.key ? own->source.key : "film";

	for (guint i = 0; i < playables->len; i++) {
		struct source_location other = g_array_index(playables, struct playable, i).source;

		if (other.section == own->source.section && g_strcmp0(other.key, key) == 0 &&
		    g_strcmp0(other.language, language) == 0)
			return true;
	}
	return false;
}

static bool has_language(const struct subtitle_file *file, const char *language)
{
	while (file && !g_str_equal(file->language, language))
		file = file->next;
	return file;
}

/* A file with no subtitles at all may have no words. One in a later language serves only that. */
static void check_languages(struct checker *checker, const GArray *playables, guint index)
{
	const struct playable *own = &g_array_index(playables, struct playable, index);
	const struct exhibit *exhibit = checker->exhibit;
	const char *dot = strrchr(own->shown, '.');
	int stem = dot ? (int)(dot - own->shown) : (int)strlen(own->shown);

	if (!own->subtitles ||
	    (own->source.language && own->source.language != exhibit->languages[0]))
		return;
	for (int i = 1; i < exhibit->language_count; i++) {
		const char *language = exhibit->languages[i];
		struct location location = {.activity = own->activity, .source = own->source};

		location.source.key = "subtitles";
		location.source.language = language;
		if (!has_language(own->subtitles, language) &&
		    !is_dubbed(playables, index, language))
			checker_report(
				checker, SEVERITY_ADVICE, location,
				"%s: no subtitles in %s: add a file named %.*s.%s.srt, or name one with subtitles[%s] in [%s]",
				own->shown, language, stem, own->shown, language, language,
				own->source.section);
	}
}

static void check_glyphs(struct checker *checker, const struct subtitle_file *file,
			 struct fonts *fonts, struct location location)
{
	const struct font_spec font = {.language = file->language, .capital = 20};
	uint32_t missing = 0;

	for (int i = 0; i < file->words->count && !missing; i++) {
		struct passage passage =
			passage_create(fonts, file->words->cues[i].words, &font, 2000);

		missing = passage.missing;
		passage_finish(&passage);
	}
	if (missing)
		check_report_glyph(checker, file->shown, missing, location);
}

/* Broadcast timecode starts at 01:00:00 or 10:00:00, and editing programs export it so. */
static void check_timing(struct checker *checker, const struct playable *playable,
			 const struct subtitle_file *file, struct location location)
{
	struct film_info info;
	int late = 0;

	if (!film_probe(playable->path, &info, &(struct error){0}))
		return;
	for (int i = 0; i < file->words->count; i++)
		late += file->words->cues[i].start >= info.length;
	if (late)
		checker_report(
			checker, SEVERITY_ADVICE, location,
			"%s: %d of its %d subtitles would start after the end of %s: export them again from this cut, with times that start at 00:00:00",
			file->shown, late, file->words->count, playable->shown);
}

static void check_own_track(struct checker *checker, const struct playable *playable)
{
	struct film_info info;

	if (playable->medium == MEDIUM_FILM && !playable->subtitles && !playable->is_silent &&
	    film_probe(playable->path, &info, &(struct error){0}) && info.holds_subtitles)
		checker_report(
			checker, SEVERITY_ADVICE,
			(struct location){.activity = playable->activity,
					  .source = playable->source},
			"%s: the subtitles inside this file are not shown: export them as an SRT file with its name, and put that beside it",
			playable->shown);
}

void check_subtitles(struct checker *checker, struct fonts *fonts)
{
	g_autoptr(GArray) playables = playables_list(checker->exhibit);

	for (guint i = 0; i < playables->len; i++) {
		const struct playable *playable = &g_array_index(playables, struct playable, i);

		check_languages(checker, playables, i);
		check_own_track(checker, playable);
		for (const struct subtitle_file *file = playable->subtitles; file;
		     file = file->next) {
			struct location location = {.activity = playable->activity,
						    .source = file->source};

			if (!file->words)
				continue;
			check_glyphs(checker, file, fonts, location);
			check_timing(checker, playable, file, location);
		}
	}
}
