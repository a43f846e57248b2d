#include "update/remote/socket.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { BACKLOG = 32, CONNECT_SECONDS = 5 };

static void close_keeping_errno(int descriptor)
{
	int cause = errno;

	if (descriptor >= 0)
		close(descriptor);
	errno = cause;
}

void socket_message_finish(struct socket_message *message)
{
	g_free(message->text);
	close_keeping_errno(message->descriptor);
	*message = SOCKET_MESSAGE_NONE;
}

char *descriptor_path(int descriptor, const char *name)
{
	return g_strdup_printf("/proc/self/fd/%d%s%s", descriptor, name ? "/" : "",
			       name ? name : "");
}

void socket_limit_waiting(int connection, int seconds)
{
	const struct timeval patience = {.tv_sec = seconds};

	setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
	setsockopt(connection, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
}

static bool join(int end, const struct sockaddr_un *address)
{
	socket_limit_waiting(end, CONNECT_SECONDS);
	return connect(end, (const struct sockaddr *)address, sizeof *address) == 0;
}

static bool offer(int end, const struct sockaddr_un *address)
{
	return bind(end, (const struct sockaddr *)address, sizeof *address) == 0 &&
	       listen(end, BACKLOG) == 0;
}

static int open_end(const char *path, bool (*attach)(int end, const struct sockaddr_un *address))
{
	g_autofree char *parent = g_path_get_dirname(path);
	g_autofree char *name = g_path_get_basename(path);
	int folder = open(parent, O_PATH | O_DIRECTORY | O_CLOEXEC);

	if (folder < 0)
		return -1;

	g_autofree char *short_path = descriptor_path(folder, name);
	struct sockaddr_un address = {.sun_family = AF_UNIX};
	int end = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);

	g_strlcpy(address.sun_path, strlen(path) < sizeof address.sun_path ? path : short_path,
		  sizeof address.sun_path);
	if (end >= 0 && !attach(end, &address)) {
		close_keeping_errno(end);
		end = -1;
	}
	close_keeping_errno(folder);
	return end;
}

int socket_connect(const char *path)
{
	return open_end(path, join);
}

int socket_listen(const char *path)
{
	return open_end(path, offer);
}

bool socket_send(int connection, const struct socket_message *message)
{
	const struct packet packet = {.bytes = message->text,
				      .size = strlen(message->text),
				      .descriptors = {message->descriptor},
				      .descriptor_count = message->descriptor >= 0};

	errno = EMSGSIZE;
	return packet.size <= MAX_PACKET_BYTES && packet_send(connection, &packet);
}

bool socket_receive(int connection, struct socket_message *message)
{
	g_autofree char *bytes = g_malloc(MAX_PACKET_BYTES);
	struct packet packet = {.bytes = bytes, .size = MAX_PACKET_BYTES};

	*message = SOCKET_MESSAGE_NONE;
	errno = ECONNRESET;
	if (!packet_receive(connection, &packet))
		return false;
	while (packet.descriptor_count > 1)
		close(packet.descriptors[--packet.descriptor_count]);
	message->text = g_strndup(bytes, packet.size);
	message->descriptor = packet.descriptor_count ? packet.descriptors[0] : -1;
	return true;
}
