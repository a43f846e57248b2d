#include "studio/access/rate_limit.h"
#include "studio/access/sessions.h"
#include "support/test.h"

#include <netinet/in.h>

#define PEER(number) \
	((struct sockaddr *)&(struct sockaddr_in6){.sin6_family = AF_INET6, \
						   .sin6_addr.s6_addr[15] = (number)})

static int count_allowed(struct rate_limit *limit, const struct sockaddr *peer, moment now)
{
	int count = 0;

	for (; rate_limit_wait(limit, peer, now) == 0; count++)
		rate_limit_count(limit, peer, now);
	return count;
}

TEST(a_burst_passes_and_then_one_at_each_interval)
{
	struct rate_limit *limit =
		rate_limit_create((struct rate){5, seconds(30)}, (struct rate){100, 1});

	assert_int_equal(count_allowed(limit, PEER(1), 0), 5);
	assert_int_equal(rate_limit_wait(limit, PEER(1), seconds(10)), seconds(20));
	assert_int_equal(count_allowed(limit, PEER(2), seconds(10)), 5);
	assert_int_equal(count_allowed(limit, PEER(1), seconds(30)), 1);
	assert_int_equal(count_allowed(limit, PEER(1), seconds(9000)), 5);
	rate_limit_destroy(limit);
}

TEST(many_addresses_share_one_limit)
{
	struct rate_limit *limit =
		rate_limit_create((struct rate){5, seconds(30)}, (struct rate){30, seconds(10)});
	int count = 0;

	for (int i = 0; i < 200; i++)
		count += count_allowed(limit, PEER(i), seconds(1));
	assert_int_equal(count, 30);
	assert_int_equal(count_allowed(limit, PEER(201), seconds(21)), 2);
	rate_limit_destroy(limit);
}

TEST(a_login_lasts_a_day_or_until_it_is_the_oldest_of_too_many)
{
	struct sessions *sessions = sessions_create();
	struct secret first = sessions_begin(sessions, 0);
	struct secret second = sessions_begin(sessions, 1);

	assert_true(sessions_have(sessions, first.text, seconds(24 * 3600) - 1));
	assert_false(sessions_have(sessions, first.text, seconds(24 * 3600)));
	assert_false(sessions_have(sessions, "", 0) || sessions_have(sessions, NULL, 0));
	for (int i = 2; i <= MAX_SESSIONS; i++)
		sessions_begin(sessions, i);
	assert_false(sessions_have(sessions, first.text, 100));
	assert_true(sessions_have(sessions, second.text, 100));
	sessions_destroy(sessions);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_burst_passes_and_then_one_at_each_interval),
		cmocka_unit_test(many_addresses_share_one_limit),
		cmocka_unit_test(a_login_lasts_a_day_or_until_it_is_the_oldest_of_too_many),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
