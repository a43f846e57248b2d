/* The kiosk's socket, as both ends use it. A connection carries one request and its answer. Each is
 * one packet, and may come with a descriptor. Every answer comes at once, and is a JSON object:
 * with `error`, in words, or else as below. WHICH is "playing" or "previous".
 *
 *   status                What status.h says
 *   publish NAME          With a folder; `order` and `run`, by which `status` follows it
 *   publish-wrapped NAME  The same; order.h has these three
 *   go-back FOLDER
 *   about WHICH           Its folder's `name`, `device` and `inode`, and when it was `installed`
 *   list WHICH/PATH       A file, as lending.h says
 *   open WHICH/PATH       The same
 *   usage                 The file of counts, if there is one yet
 *   screen                `showing` and, if that is "exhibit", a file of XRGB8888 rows: the
 *                         panel's `width` by `height`, turned by `rotation`
 */
#pragma once

#include "media/child/packet.h"

#include <glib.h>
#include <stdbool.h>

#define KIOSK_SOCKET_NAME "kiosk.socket"

/* Besides root and the kiosk's own, the only user who is answered. */
#define KIOSK_SOCKET_USER "vitrine-studio"

struct socket_message {
	char *text;
	int descriptor; /* or -1 */
};

#define SOCKET_MESSAGE_NONE ((struct socket_message){.descriptor = -1})

void socket_message_finish(struct socket_message *message);

/* Each of the rest gives false or -1, and errno, on failure. */

/* The path may be longer than a socket's address. */
int socket_connect(const char *path);
int socket_listen(const char *path);

/* No send or receive on the connection waits for longer. */
void socket_limit_waiting(int connection, int seconds);

bool socket_send(int connection, const struct socket_message *message);
bool socket_receive(int connection, struct socket_message *message);

/* A path by which this process can open what a descriptor is open on, and then `name` within that
 * unless it is NULL. The caller's to g_free. */
char *descriptor_path(int descriptor, const char *name);
