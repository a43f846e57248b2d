/* The studio's listening sockets. It opens its own only on loopback: those that face a network are
 * systemd's, so the service needs no right to any network at all. */
#pragma once

#include "base/error.h"

struct listener {
	int socket, port;
};

/* Port 0 is any that is free. */
bool listener_open_loopback(struct listener *listener, int port, struct error *error);

/* Those of vitrine-studio.socket. False if systemd did not pass the two. */
bool listeners_inherit(struct listener *secure, struct listener *plain);
