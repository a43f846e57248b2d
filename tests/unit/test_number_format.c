#include "base/memory.h"
#include "sheet/number_format.h"
#include "support/test.h"

#include <glib.h>

TEST(a_number_is_shown_by_its_format)
{
	static const struct {
		double number;
		const char *code, *shown;
	} cases[] = {
		{1987.1300000000001, "General", "1987.13"},
		{0.1 + 0.2, "General", "0.3"},
		{-3, "", "-3"},
		{0, "General", "0"},
		{198700130001, "@", "198700130001"},
		{1987.1, "0.00", "1987.10"},
		{1.005, "0.00", "1.01"},
		{0.5, "0.0#", "0.5"},
		{7, "0000", "0007"},
		{19870013, "0000\\.0000", "1987.0013"},
		{42, "\"INV-\"000", "INV-042"},
		{1234567.5, "#,##0", "1,234,568"},
		{-1234, "#,##0;[Red]\\(#,##0\\)", "(1,234)"},
		{-44, "0\" AD\";0\" BC\"", "44 BC"},
		{0.256, "0.0%", "25.6%"},
		{12.5, "#,##0.00\\ [$€-40C]", "12.50 €"},
		{12.5, "General\\ \"cm\"", "12.5 cm"},
		{31850, "yyyy-mm-dd", "1987-03-14"},
		{31850, "DD/MM/YY", "14/03/1987"},
		{31850, "[$-809]dddd d mmmm yyyy;@", "Saturday 14 March 1987"},
		{31850, "[$-40C]d mmmm yyyy", "1987-03-14"},
		{31850, "[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy", "1987-03-14"},
		{31850, "yyyy\"年\"m\"月\"d\"日\"", "1987年3月14日"},
		{31850, "yyyy-mm-dd h:mm:ss", "1987-03-14"},
		{31850.75, "d-mmm-yy h:mm AM/PM", "14-Mar-1987 6:00 PM"},
		{1.5, "[h]:mm", "36:00"},
		{59, "yyyy-mm-dd", "1900-02-28"},
		{61, "yyyy-mm-dd", "1900-03-01"},
		{-17774, "yyyy-mm-dd", "1851-05-02"},
		{1e9, "yyyy", "1000000000"},
	};

	for (int i = 0; i < COUNT_OF(cases); i++) {
		g_autofree char *shown = number_format(cases[i].number, cases[i].code, false);

		assert_string_equal(shown, cases[i].shown);
	}
}

TEST(an_old_mac_counts_days_from_1904)
{
	g_autofree char *shown = number_format(31850 - 1462, number_format_built_in(14), true);

	assert_string_equal(shown, "1987-03-14");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_number_is_shown_by_its_format),
		cmocka_unit_test(an_old_mac_counts_days_from_1904),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
