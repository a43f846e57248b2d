#include "preview/link.h"

#include <errno.h>
#include <pthread.h>
#include <unistd.h>

void message_add_number(GByteArray *message, uint32_t number, int bytes)
{
	uint32_t ordered = GUINT32_TO_LE(number);

	g_byte_array_append(message, (const uint8_t *)&ordered, (guint)bytes);
}

void link_send(int descriptor, enum link_message kind, const void *bytes, size_t length)
{
	static pthread_mutex_t one_writer = PTHREAD_MUTEX_INITIALIZER;
	g_autoptr(GByteArray) message = g_byte_array_new();

	message_add_number(message, kind, 1);
	message_add_number(message, (uint32_t)length, 4);
	g_byte_array_append(message, bytes, (guint)length);
	pthread_mutex_lock(&one_writer);
	for (size_t sent = 0; sent < message->len;) {
		ssize_t count = write(descriptor, message->data + sent, message->len - sent);

		if (count < 0 && errno != EINTR)
			break;
		sent += (size_t)MAX(count, 0);
	}
	pthread_mutex_unlock(&one_writer);
}
