#include "media/child/packet.h"

#include <assert.h>
#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

union control {
	struct cmsghdr header;
	char room[CMSG_SPACE(MAX_PACKET_DESCRIPTORS * sizeof(int))];
};

bool packet_write(int socket, const struct packet *packet, int flags)
{
	size_t length = (size_t)packet->descriptor_count * sizeof(int);
	union control control = {.room = {0}};
	struct iovec part = {packet->bytes, packet->size};
	struct msghdr message = {.msg_iov = &part, .msg_iovlen = 1};

	/* An empty packet would read as the end of the stream. */
	assert(packet->size > 0 && packet->size <= MAX_PACKET_BYTES);
	assert(packet->descriptor_count <= MAX_PACKET_DESCRIPTORS);
	if (length) {
		message.msg_control = &control;
		message.msg_controllen = CMSG_SPACE(length);
		control.header.cmsg_len = CMSG_LEN(length);
		control.header.cmsg_level = SOL_SOCKET;
		control.header.cmsg_type = SCM_RIGHTS;
		memcpy(CMSG_DATA(&control.header), packet->descriptors, length);
	}
	return TEMP_FAILURE_RETRY(sendmsg(socket, &message, flags | MSG_NOSIGNAL)) > 0;
}

bool packet_read(int socket, struct packet *packet, int flags)
{
	union control control = {.room = {0}};
	struct iovec part = {packet->bytes, packet->size};
	struct msghdr message = {.msg_iov = &part,
				 .msg_iovlen = 1,
				 .msg_control = &control,
				 .msg_controllen = sizeof control};
	ssize_t size = TEMP_FAILURE_RETRY(recvmsg(socket, &message, flags | MSG_CMSG_CLOEXEC));

	packet->descriptor_count = 0;
	if (size < 0)
		return false;
	if (message.msg_controllen && control.header.cmsg_type == SCM_RIGHTS) {
		size_t length = control.header.cmsg_len - CMSG_LEN(0);

		memcpy(packet->descriptors, CMSG_DATA(&control.header), length);
		packet->descriptor_count = (int)(length / sizeof(int));
	}
	if (size > 0 && !(message.msg_flags & (MSG_TRUNC | MSG_CTRUNC))) {
		packet->size = (size_t)size;
		return true;
	}
	while (packet->descriptor_count)
		close(packet->descriptors[--packet->descriptor_count]);
	return false;
}

bool packet_send(int socket, const struct packet *packet)
{
	return packet_write(socket, packet, 0);
}

bool packet_receive(int socket, struct packet *packet)
{
	return packet_read(socket, packet, 0);
}
