#include "kiosk/chrome/languages.h"

#include "base/memory.h"
#include "media/language.h"

#include <glib.h>

/* clang-format off */
static const struct {
	const char *code, *name;
} names[] = {
	{"af", "Afrikaans"}, {"am", "አማርኛ"}, {"ar", "العربية"}, {"az", "Azərbaycanca"},
	{"be", "Беларуская"}, {"bg", "Български"}, {"bn", "বাংলা"}, {"br", "Brezhoneg"},
	{"bo", "བོད་སྐད་"}, {"bs", "Bosanski"}, {"ca", "Català"}, {"cs", "Čeština"}, {"cy", "Cymraeg"},
	{"da", "Dansk"}, {"de", "Deutsch"}, {"el", "Ελληνικά"}, {"en", "English"},
	{"eo", "Esperanto"}, {"es", "Español"}, {"et", "Eesti"}, {"eu", "Euskara"},
	{"fa", "فارسی"}, {"fi", "Suomi"}, {"fil", "Filipino"}, {"fo", "Føroyskt"},
	{"fr", "Français"}, {"fy", "Frysk"}, {"ga", "Gaeilge"}, {"gd", "Gàidhlig"},
	{"gl", "Galego"}, {"gu", "ગુજરાતી"}, {"haw", "ʻŌlelo Hawaiʻi"}, {"he", "עברית"},
	{"hi", "हिन्दी"}, {"hr", "Hrvatski"}, {"hu", "Magyar"}, {"hy", "Հայերեն"},
	{"id", "Bahasa Indonesia"}, {"is", "Íslenska"}, {"it", "Italiano"}, {"ja", "日本語"},
	{"ka", "ქართული"}, {"kk", "Қазақша"}, {"km", "ខ្មែរ"}, {"kn", "ಕನ್ನಡ"},
	{"ko", "한국어"}, {"ku", "Kurdî"}, {"la", "Latina"}, {"lb", "Lëtzebuergesch"},
	{"lo", "ລາວ"}, {"lt", "Lietuvių"}, {"lv", "Latviešu"}, {"mi", "Te reo Māori"}, {"mk", "Македонски"},
	{"ml", "മലയാളം"}, {"mn", "Монгол"}, {"mr", "मराठी"}, {"ms", "Bahasa Melayu"},
	{"mt", "Malti"}, {"my", "မြန်မာ"}, {"nb", "Norsk bokmål"}, {"ne", "नेपाली"},
	{"nl", "Nederlands"}, {"nn", "Norsk nynorsk"}, {"no", "Norsk"}, {"pa", "ਪੰਜਾਬੀ"},
	{"pl", "Polski"}, {"ps", "پښتو"}, {"pt", "Português"}, {"ro", "Română"},
	{"ru", "Русский"}, {"se", "Davvisámegiella"}, {"si", "සිංහල"}, {"sk", "Slovenčina"},
	{"sl", "Slovenščina"}, {"so", "Soomaali"}, {"sq", "Shqip"}, {"sr", "Српски"},
	{"sv", "Svenska"}, {"sw", "Kiswahili"}, {"ta", "தமிழ்"}, {"te", "తెలుగు"},
	{"th", "ไทย"}, {"tl", "Tagalog"}, {"tr", "Türkçe"}, {"uk", "Українська"},
	{"ur", "اردو"}, {"uz", "Oʻzbekcha"}, {"vi", "Tiếng Việt"}, {"yi", "ייִדיש"},
	{"yue", "粵語"}, {"zh", "中文"}, {"zh-hans", "简体中文"}, {"zh-hant", "繁體中文"},
	{"zu", "isiZulu"},
};
/* clang-format on */

const char *language_known(int index, const char **name)
{
	if (index >= COUNT_OF(names))
		return NULL;
	*name = names[index].name;
	return names[index].code;
}

static const char *known_name(const char *code)
{
	for (int i = 0; i < COUNT_OF(names); i++)
		if (strcmp(names[i].code, code) == 0)
			return names[i].name;
	return NULL;
}

static bool has_sibling(const struct exhibit *exhibit, const char *code)
{
	size_t length = strcspn(code, "-_");

	for (const char *const *other = exhibit->languages;
	     other < exhibit->languages + exhibit->language_count; other++)
		if (*other != code && strcspn(*other, "-_") == length &&
		    strncmp(*other, code, length) == 0)
			return true;
	return false;
}

/* "pt-br" is plain "Português", unless it has to be told from another Portuguese. */
static const char *name_of(const struct exhibit *exhibit, const char *code)
{
	const char *name = settings_translation(exhibit->labels, "language-name", code);

	name = name ? name : known_name(code);
	if (name)
		return name;

	g_autofree char *base = g_strndup(code, strcspn(code, "-_"));
	g_autofree char *capitals = g_ascii_strup(code, -1);

	/* Chinese is known by its script. */
	name = language_is(code, "zh") ? known_name(language_written_as(code)) : NULL;
	if (name)
		return name;
	name = known_name(base);
	if (!name)
		return g_intern_string(capitals);

	g_autofree char *longer = g_strdup_printf("%s (%s)", name, capitals + strlen(base) + 1);

	return has_sibling(exhibit, code) ? g_intern_string(longer) : name;
}

struct button_spec language_button(const struct ui *ui, int index, struct command_handler handler)
{
	const char *code = ui->exhibit->languages[index];
	struct button_spec spec =
		command_button(handler, COMMAND_LANGUAGE + index, code, ICON_NONE);

	spec.label = name_of(ui->exhibit, code);
	spec.language = code;
	return spec;
}
