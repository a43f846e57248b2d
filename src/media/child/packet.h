/* Messages between a child and its parent. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { MAX_PACKET_BYTES = 64 << 10, MAX_PACKET_DESCRIPTORS = 4 };

/* For a receiver, `size` is the room, and then what came; the descriptors are its own to close. */
struct packet {
	void *bytes;
	size_t size;
	int descriptors[MAX_PACKET_DESCRIPTORS];
	int descriptor_count;
};

/* For the child. These block, and fail once the parent has gone. */
bool packet_send(int socket, const struct packet *packet);
bool packet_receive(int socket, struct packet *packet);

/* `flags` are as for sendmsg and recvmsg. A packet that does not fit its room is a failure. */
bool packet_write(int socket, const struct packet *packet, int flags);
bool packet_read(int socket, struct packet *packet, int flags);
