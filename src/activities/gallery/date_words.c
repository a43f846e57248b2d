#include "activities/gallery/date_words.h"

#include "base/memory.h"

#include <string.h>

/* Each list is of phrases between bars, spelt as in `words`. A space at either end of a phrase
 * means that a word ends there. */
static const char *const terms[] = {
	[TERM_BEFORE_CHRIST] =
		" bc | b c | bce | av j| avant j| avant notre | av n | ac | a c | aec "
		"| a de c| a e c | antes de cristo | avanti cristo | v chr| vchr"
		"| vor chr| voor chr| v u z | f kr | fkr | cc | p n e | до н "
		"| π χ | ق م | قبل الميلاد | לפנה|元前|기원전",
	[TERM_AFTER_CHRIST] =
		" ad | a d | ce | c e | ap j| apr j| apres j| dc | d c | d de c| n chr"
		"| oc | н э | μ χ | # م |公元|西暦|# 年",
	[TERM_HIJRI] = " # ah | # a h | ah # | a h # | # ه | # هـ | # هجري",
	[TERM_AGO] =
		" ago | bp | mya | years old | il y a | hace | vor # | anni fa | geleden |年前",
	[TERM_MILLION] = " million| mya | millones | milioni | miljoen | mio ",
	[TERM_CENTURY] = " centur| cent | st c | nd c | rd c | th c | c # th | siecle| e s | eme s "
			 "| siglo| s x| s v| s i| secol| sec | seculo| jahrhundert| jh | jhd| eeuw"
			 "| ganrif | canrif | wiek| век| в | αιων|قرن|世紀|世纪|세기",
	[TERM_MILLENNIUM] = " millenn| millenaire| milenio| jahrtausend|الفية",
	[TERM_MIDDLE] =
		" mid | middle | second half | nd half | milieu | mediados | mitte | meta | canol "
		"|منتصف",
	[TERM_LATE] = " late | end | fin | finales | ende | spat| fine | eind | diwedd |اواخر",
	[TERM_DECADE] = " # s | # er | annees # | anos # | anni # | # au |# 年代",
	[TERM_UNKNOWN] = " undated | unknown | no date | n d | nd | s d | sans date | inconnue "
			 "| sin fecha | s f | undatiert | o j | unbekannt | dim dyddiad |غير مؤرخ",
};

static const char *const lone_years = " # | # # | c # | ca # | circa # | about # | vers # | um # "
				      "| hacia # | c # # | ca # # ";

static const char *const months[] = {
	" jan| ene| genn| ionawr| январ|يناير|كانون الثاني",
	" feb| fev| chwef| феврал|فبراير|شباط",
	" mar | march | mars | marz| marco | maart | mawrth | март|مارس|اذار",
	" apr | april| avr| abr| ebrill | апрел|ابريل|نيسان",
	" may | mai | mayo | maggio | maio | mei | мая | маи |مايو|ايار",
	" jun| juin | giu| mehefin | июн|يونيو|حزيران",
	" jul| juil| lug| gorff| июл|يوليو|تموز",
	" aug| aout | agosto | awst | август|اغسطس| اب ",
	" sep| settembre | setembro | medi | сентябр|سبتمبر|ايلول",
	" oct| okt| ott| outubro | hydref | октябр|اكتوبر|تشرين الاول",
	" nov| tachwedd | ноябр|نوفمبر|تشرين الثاني",
	" dec | decem| dez| dic| rhagfyr | декабр|ديسمبر|كانون الاول",
};

static const char *const ordinals[] = {
	" first | i | ier | الاول ",
	" second | ii | iie | الثاني ",
	" third | iii | iiie | الثالث ",
	" fourth | iv | ive | الرابع ",
	" fifth | v | ve | الخامس ",
	" sixth | vi | vie | السادس ",
	" seventh | vii| السابع ",
	" eighth | viii| الثامن ",
	" ninth | ix| التاسع ",
	" tenth | x | xe | xeme | العاشر ",
	" eleventh | xi| الحادي عشر ",
	" twelfth | xii| الثاني عشر ",
	" thirteenth | xiii| الثالث عشر ",
	" fourteenth | xiv| الرابع عشر ",
	" fifteenth | xv| الخامس عشر ",
	" sixteenth | xvi| السادس عشر ",
	" seventeenth | xvii| السابع عشر ",
	" eighteenth | xviii| الثامن عشر ",
	" nineteenth | xix| التاسع عشر ",
	" twentieth | xx| العشرون | العشرين ",
	" twenty first | xxi| الحادي والعشر",
};

/* The longest of the phrases at the earliest place; `at` is NULL if none is there. */
struct phrase_match {
	const char *at;
	size_t length;
};

static bool is_better(struct phrase_match match, struct phrase_match than)
{
	return match.at && (!than.at || match.at < than.at ||
			    (match.at == than.at && match.length > than.length));
}

static struct phrase_match find_phrase(const char *words, const char *phrases)
{
	struct phrase_match best = {0};
	size_t size = strlen(words);

	for (const char *phrase = phrases; *phrase;) {
		size_t length = strcspn(phrase, "|");
		struct phrase_match match = {.at = memmem(words, size, phrase, length),
					     .length = length};

		if (is_better(match, best))
			best = match;
		phrase += length + (phrase[length] == '|');
	}
	return best;
}

/* Counting from 1, the list whose phrase comes first in the words. */
static int first_of(const char *words, const char *const *lists, int count)
{
	struct phrase_match best = {0};
	int found = 0;

	for (int i = 0; i < count; i++) {
		struct phrase_match match = find_phrase(words, lists[i]);

		if (is_better(match, best)) {
			best = match;
			found = i + 1;
		}
	}
	return found;
}

static bool has_only_numbers(const struct date_words *words)
{
	return !words->words[strspn(words->words, " #")];
}

bool date_words_say(const struct date_words *words, enum date_term term)
{
	if (term == TERM_LONE_YEAR)
		return find_phrase(words->words, lone_years).length == strlen(words->words);
	return !has_only_numbers(words) && find_phrase(words->words, terms[term]).at;
}

int date_words_month(const struct date_words *words)
{
	return has_only_numbers(words) ? 0 : first_of(words->words, months, COUNT_OF(months));
}

/* In "second half of the nineteenth century", the century comes after the part of it. */
int date_words_ordinal(const struct date_words *words)
{
	struct phrase_match part =
		find_phrase(words->words, " half| quarter| moitie| mitad| halfte");

	return first_of(part.at ? part.at + part.length : words->words, ordinals,
			COUNT_OF(ordinals));
}

int date_words_era(const struct date_words *words)
{
	static const char *const eras[] = {"明治", "大正", "昭和", "平成", "令和"};
	static const int years[] = {0, 1867, 1911, 1925, 1988, 2018};

	return years[first_of(words->words, eras, COUNT_OF(eras))];
}

static int count_digits(const char *text)
{
	int count = 0;

	for (; g_unichar_isdigit(g_utf8_get_char(text)); text = g_utf8_next_char(text))
		count++;
	return count;
}

/* Takes in separators of thousands, as in "10,000" and "10 000". Returns where it ends. */
static const char *read_number(const char *text, struct date_number *number)
{
	bool may_group = count_digits(text) <= 3;

	*number = (struct date_number){0};
	for (;; text = g_utf8_next_char(text)) {
		int digit = g_unichar_digit_value(g_utf8_get_char(text));

		if (digit >= 0) {
			number->value = number->value * 10 + digit;
			number->digits++;
		} else if (!may_group || !*text || !strchr(",. ", *text) ||
			   count_digits(text + 1) != 3) {
			return text;
		}
	}
}

static void end_word(GString *words)
{
	if (words->str[words->len - 1] != ' ')
		g_string_append_c(words, ' ');
}

struct date_words date_words_of(const char *text)
{
	g_autofree char *start = g_utf8_make_valid(text, (gssize)strnlen(text, MAX_DATE_WORDS));
	g_autofree char *folded = g_utf8_casefold(start, -1);
	g_autofree char *plain = g_utf8_normalize(folded, -1, G_NORMALIZE_NFKD);
	g_autoptr(GString) words = g_string_new(" ");
	struct date_words date = {.starts_with_minus =
					  *plain == '-' || g_str_has_prefix(plain, "−")};

	for (const char *at = plain; *at && date.count < MAX_DATE_NUMBERS;) {
		gunichar letter = g_utf8_get_char(at);

		if (g_unichar_isdigit(letter)) {
			at = read_number(at, &date.numbers[date.count++]);
			date.has_fraction |= date.count == 1 && (*at == '.' || *at == ',') &&
					     count_digits(at + 1);
			end_word(words);
			g_string_append(words, "# ");
			continue;
		}
		if (g_unichar_isalpha(letter))
			g_string_append_unichar(words, letter);
		else if (!g_unichar_ismark(letter))
			end_word(words);
		at = g_utf8_next_char(at);
	}
	end_word(words);

	/* Taking the accents off also took Korean syllables apart. */
	g_autofree char *joined = g_utf8_normalize(words->str, -1, G_NORMALIZE_NFC);

	g_strlcpy(date.words, joined, sizeof date.words);
	return date;
}
