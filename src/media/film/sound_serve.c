#include "media/film/sound_serve.h"

#include "base/geometry.h"
#include "base/memory.h"
#include "media/film/sound_decoder.h"

#include <stdlib.h>
#include <unistd.h>

/* Returns how many frames the reply has. */
static int answer(struct sound_decoder *decoder, const struct sound_request *request,
		  struct sound_reply *reply)
{
	int count = 0;

	if (request->kind == SOUND_DESCRIBE)
		reply->length = sound_decoder_length(decoder);
	else
		count = sound_decoder_read(decoder, request->position, reply->frames,
					   int_min(request->count, SOUND_CHUNK));
	reply->fault = sound_decoder_fault(decoder);
	return count;
}

/* The file is opened at the first request, since a kiosk with no sound card makes none. */
static void serve(int file, int socket)
{
	struct sound_reply *reply = memory_create(1, sizeof *reply);
	struct sound_decoder *decoder = NULL;
	struct sound_request request;

	while (packet_receive(socket,
			      &(struct packet){.bytes = &request, .size = sizeof request})) {
		if (!decoder)
			decoder = sound_decoder_open(file);

		size_t size = SOUND_REPLY_HEADER +
			      (size_t)answer(decoder, &request, reply) * sizeof *reply->frames;

		if (!packet_send(socket, &(struct packet){.bytes = reply, .size = size}))
			break;
	}
	sound_decoder_close(decoder);
	free(reply);
}

void sound_serve(struct packet *request)
{
	if (request->descriptor_count == 2)
		serve(request->descriptors[0], request->descriptors[1]);
	for (int i = 0; i < request->descriptor_count; i++)
		close(request->descriptors[i]);
}
