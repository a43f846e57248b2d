/* Gives each film and recording its subtitles: the files that keys name, and for other languages
 * the sidecars, which lie beside it under its name ("launch.srt", "launch.fr.vtt"). */
#include "exhibit/loader.h"

#include "exhibit/names.h"
#include "exhibit/values.h"

/* A film or a recording, as one section uses it. */
struct subtitled {
	struct exhibit_loader *loader;
	const struct entry *file;
	const char *language; /* in which it is spoken */
	const struct subtitle_file **subtitles;
};

/* NULL for a faulty file, which is reported once. Its film still plays. */
static const struct subtitles *read_once(struct exhibit_loader *loader,
					 const struct subtitle_file *file)
{
	struct error error = {0};

	if (g_hash_table_contains(loader->subtitles, file->path))
		return g_hash_table_lookup(loader->subtitles, file->path);

	struct subtitles *words = subtitles_read(file->path, &error);
	struct source_location source = file->source;

	g_hash_table_insert(loader->subtitles, (char *)file->path, words);
	if (words)
		return words;
	source.line = error.source.line;
	loader->exhibit->harmless_count++;
	findings_add(loader->findings, SEVERITY_ERROR, source, "%s: %s", file->shown,
		     error.message);
	return NULL;
}

static void add(const struct subtitled *subject, struct subtitle_file file, const char *language)
{
	const struct subtitle_file **end = subject->subtitles;

	for (; *end; end = (const struct subtitle_file **)&(*end)->next)
		if ((*end)->language == language)
			return;
	file.words = read_once(subject->loader, &file);
	file.language = language;
	file.is_fallback = language == subject->language;
	*end = arena_keep(subject->loader->arena, g_memdup2(&file, sizeof file));
	entry_at(subject->loader->root, file.path)->accounted_for = true;
}

static bool is_variant_of(const char *variant, const char *language)
{
	return g_str_has_prefix(variant, language) && variant[strlen(language)] == '-';
}

/* Subtitle editors write "fr-FR" or "fr_FR" where an exhibit has "fr". */
static const char *listed_language(const struct exhibit *exhibit, const char *written)
{
	g_autofree char *code = language_code(written);
	const char *related = NULL;

	for (int i = 0; code && i < exhibit->language_count; i++) {
		const char *language = exhibit->languages[i];

		if (g_str_equal(code, language))
			return language;
		if (!related && (is_variant_of(code, language) || is_variant_of(language, code)))
			related = language;
	}
	return related;
}

/* What follows the subject's name in a file's: "", or such as ".fr". NULL if it has another name.
 */
static const char *ending_of(const struct subtitled *subject, const struct entry *file)
{
	const char *name = subject->file->order;
	const char *extension = strrchr(subject->file->file, '.');

	if (!g_str_has_prefix(file->order, name))
		name = name_without_number(name);
	if (!g_str_has_prefix(file->order, name))
		return NULL;

	const char *ending = file->order + strlen(name);

	if (extension && g_ascii_strncasecmp(ending, extension, strlen(extension)) == 0)
		ending += strlen(extension);
	return !*ending || *ending == '.' ? ending : NULL;
}

static void add_beside(const struct subtitled *subject, bool with_language)
{
	GPtrArray *beside = subject->file->parent->children;

	for (guint i = 0; i < beside->len; i++) {
		struct entry *file = beside->pdata[i];
		const char *ending =
			file->kind == ENTRY_SUBTITLES ? ending_of(subject, file) : NULL;

		if (!ending || (*ending == '.') != with_language)
			continue;

		const char *language =
			with_language ? listed_language(subject->loader->exhibit, ending + 1)
				      : subject->language;

		if (language)
			add(subject, entry_subtitles(file), language);
		else
			file->remedy =
				"this language is not on offer: add its code to \"languages\" in [exhibit], and use that code in the name, as in launch.fr.srt";
	}
}

static void add_sidecars(const struct subtitled *subject)
{
	if (!subject->file)
		return;
	add_beside(subject, true);
	add_beside(subject, false);
}

static struct subtitled subtitled_at(struct exhibit_loader *loader, const char *path,
				     struct source_location source,
				     const struct subtitle_file *const *subtitles)
{
	/* Films and recordings change only here, before the exhibit is handed over. */
	return (struct subtitled){.loader = loader,
				  .file = entry_at(loader->root, path),
				  .language = source.language ? source.language
							      : loader->exhibit->languages[0],
				  .subtitles = (const struct subtitle_file **)subtitles};
}

/* These two give a subject without a `file` if the section has none. */

static struct subtitled subtitled_film(struct exhibit_loader *loader, const struct asset *film)
{
	return film ? subtitled_at(loader, film->path, film->source, &film->subtitles)
		    : (struct subtitled){0};
}

static struct subtitled subtitled_sound(struct exhibit_loader *loader,
					const struct sound_file *sound)
{
	return sound ? subtitled_at(loader, sound->path, sound->source, &sound->subtitles)
		     : (struct subtitled){0};
}

static void add_named(struct exhibit_loader *loader, const struct settings *settings,
		      const char *key, const char *language, const struct subtitled *subject)
{
	const struct subtitle_file *file = settings_subtitle_file(settings, key, language);
	struct error error;

	if (file && subject->file)
		add(subject, *file, language);
	if (!file || subject->file || settings_was_rejected(settings, "sound") ||
	    settings_was_rejected(settings, "film"))
		return;
	settings_reject(
		settings, key, &error,
		"these subtitles are never shown, as this section has no film or recording: add \"sound = \" and its name");
	findings_add(loader->findings, SEVERITY_ADVICE, error.source, "%s", error.message);
}

/* `own` is the film that the section describes, or NULL; a `film` key comes before it. Where there
 * is also a recording, `subtitles` are the film's and `caption` is the recording's. Subtitles are
 * timed to one file, so those of a language go to the file that plays in that language. */
static void attach(struct exhibit_loader *loader, const struct settings *settings,
		   const struct asset *own)
{
	struct subtitled films[MAX_LANGUAGES], sounds[MAX_LANGUAGES];
	int count = loader->exhibit->language_count;

	for (int i = 0; i < count; i++) {
		const char *language = loader->exhibit->languages[i];
		const struct asset *named = settings_film(settings, language);

		films[i] = subtitled_film(loader, named ? named : own);
		sounds[i] = subtitled_sound(loader, settings_sound(settings, "sound", language));
		add_named(loader, settings, "subtitles", language,
			  films[i].file ? &films[i] : &sounds[i]);
		add_named(loader, settings, "caption", language,
			  sounds[i].file ? &sounds[i] : &films[i]);
	}
	for (int i = 0; i < count; i++) {
		add_sidecars(&films[i]);
		add_sidecars(&sounds[i]);
	}

	struct subtitled replaced = subtitled_film(loader, own);

	add_sidecars(&replaced);
}

static void attach_in_activity(struct exhibit_loader *loader, struct activity_builder *builder)
{
	const struct piece *pieces = (const struct piece *)(void *)builder->pieces->data;
	const struct asset *lone =
		builder->activity.kind->films == FILMS_WHOLE ? builder->activity.film : NULL;

	for (guint i = 0; builder->activity.kind->is_collection && i < builder->pieces->len; i++) {
		if (!asset_is_film(pieces[i].frames))
			continue;
		attach(loader, pieces[i].object->settings, pieces[i].frames);
		lone = builder->pieces->len == 1 ? pieces[i].frames : NULL;
	}
	attach(loader, builder->activity.settings, lone);
	for (guint i = 0; i < builder->objects->len; i++) {
		const struct object *object = builder->objects->pdata[i];

		if (!object->is_film)
			attach(loader, object->settings, NULL);
	}
}

void loader_attach_subtitles(struct exhibit_loader *loader)
{
	for (guint i = 0; i < loader->builders->len; i++)
		attach_in_activity(loader, loader_builder(loader, i));
}
