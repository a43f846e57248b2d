#include "platform/service.h"

#include "base/library.h"
#include "base/log.h"
#include "base/memory.h"

#include <stdlib.h>
#include <systemd/sd-daemon.h>

#define SYSTEMD_CALLS(X) X(sd_notify) X(sd_watchdog_enabled)
LIBRARY(systemd, "libsystemd.so.0", "libsystemd0", SYSTEMD_CALLS);

enum { PINGS_PER_PERIOD = 3 };

struct service {
	struct watch *timer;
	uint64_t period; /* of the watchdog; 0 if there is none */
	bool ready;
};

static void ping(void *data, moment now)
{
	struct service *service = data;

	systemd.sd_notify(0, service->ready ? "WATCHDOG=1" : "READY=1");
	service->ready = true;
	if (service->period)
		watch_set_alarm(service->timer, now + (moment)service->period / PINGS_PER_PERIOD);
}

struct service *service_create(struct poller *poller)
{
	struct error error;

	if (!getenv("NOTIFY_SOCKET"))
		return NULL;
	if (!library_load(&systemd_library, &error)) {
		log_line("%s", error.message);
		return NULL;
	}

	struct service *service = memory_create(1, sizeof *service);

	systemd.sd_watchdog_enabled(0, &service->period);
	service->timer = poller_watch(poller, -1, ping, service);
	watch_set_alarm(service->timer, 0);
	return service;
}

void service_destroy(struct service *service)
{
	if (!service)
		return;
	systemd.sd_notify(0, "STOPPING=1");
	watch_destroy(service->timer);
	free(service);
}
