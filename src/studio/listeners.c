#include "studio/listeners.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <netinet/in.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

static struct listener listener_of(int descriptor)
{
	/* The port lies at the same place in both families' addresses. */
	struct sockaddr_in6 address = {0};

	getsockname(descriptor, (struct sockaddr *)&address, &(socklen_t){sizeof address});
	fcntl(descriptor, F_SETFL, O_NONBLOCK);
	return (struct listener){descriptor, ntohs(address.sin6_port)};
}

bool listener_open_loopback(struct listener *listener, int port, struct error *error)
{
	struct sockaddr_in address = {.sin_family = AF_INET,
				      .sin_port = htons(port),
				      .sin_addr = {htonl(INADDR_LOOPBACK)}};
	int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);

	if (descriptor >= 0 &&
	    setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
	    bind(descriptor, (struct sockaddr *)&address, sizeof address) == 0 &&
	    listen(descriptor, SOMAXCONN) == 0) {
		*listener = listener_of(descriptor);
		return true;
	}
	error_describe(error, "cannot listen on port %d: %s; choose another with --port", port,
		       errno == EADDRINUSE ? "another program has it" : g_strerror(errno));
	if (descriptor >= 0)
		close(descriptor);
	return false;
}

bool listeners_inherit(struct listener *secure, struct listener *plain)
{
	if (sd_listen_fds(true) != 2)
		return false;
	*secure = listener_of(SD_LISTEN_FDS_START);
	*plain = listener_of(SD_LISTEN_FDS_START + 1);
	return true;
}
