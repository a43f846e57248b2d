#include "studio/publishing/kiosk_link.h"

#include "update/remote/socket.h"
#include "update/state.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#define SOCKET_VARIABLE "VITRINE_KIOSK_SOCKET"

/* The kiosk gives up on its own loop well within this. */
enum { PATIENCE_SECONDS = 20 };

static char *socket_path(void)
{
	const char *named = g_getenv(SOCKET_VARIABLE);

	return named ? g_strdup(named) : place_of_state(KIOSK_SOCKET_NAME);
}

static bool exchange(const char *request, int descriptor, struct socket_message *reply)
{
	g_autofree char *path = socket_path();
	int connection = socket_connect(path);

	if (connection < 0)
		return false;
	socket_limit_waiting(connection, PATIENCE_SECONDS);

	const struct socket_message message = {.text = (char *)request, .descriptor = descriptor};
	bool answered = socket_send(connection, &message) && socket_receive(connection, reply);
	int cause = errno;

	close(connection);
	errno = cause;
	return answered;
}

bool kiosk_ask(const char *request, int descriptor, struct kiosk_answer *answer,
	       struct error *error)
{
	struct socket_message reply;

	*answer = (struct kiosk_answer){.descriptor = -1};
	if (!exchange(request, descriptor, &reply)) {
		answer->is_absent = errno == ENOENT || errno == ECONNREFUSED;
		if (answer->is_absent)
			return error_set(error, "No kiosk is running on this computer.");
		return error_set(error, "The kiosk did not answer (%s).",
				 g_strerror(errno == EAGAIN ? ETIMEDOUT : errno));
	}
	answer->json = json_parse_object(reply.text, strlen(reply.text));
	answer->descriptor = reply.descriptor;
	g_free(reply.text);

	const char *refusal = answer->json ? json_string_at(answer->json, "error")
					   : "the kiosk's answer could not be read";

	if (refusal && *refusal)
		return error_set(error, "%c%s.", g_ascii_toupper(*refusal), refusal + 1);
	return true;
}

void kiosk_answer_finish(struct kiosk_answer *answer)
{
	json_object_put(answer->json);
	if (answer->descriptor >= 0)
		close(answer->descriptor);
	*answer = (struct kiosk_answer){.descriptor = -1};
}

bool kiosk_is_another_user(void)
{
	g_autofree char *path = socket_path();
	struct stat socket;

	return stat(path, &socket) == 0 && socket.st_uid != geteuid();
}

bool kiosk_link_is_own(void)
{
	return !g_getenv(SOCKET_VARIABLE);
}
