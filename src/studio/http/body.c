#include "studio/http/exchange.h"

#include <errno.h>
#include <unistd.h>

/* Each takes hundreds of bytes once it is parsed. No request that means anything has so many. */
enum { MOST_BRACKETS = 40000 };

struct json_object *http_json(const struct http_request *request)
{
	return request->json;
}

int64_t http_body_length(const struct http_request *request)
{
	const char *text = http_header(request, "Content-Length");
	guint64 length;

	if (http_header(request, "Transfer-Encoding"))
		return -1;
	if (!text)
		return 0;
	return g_ascii_string_to_unsigned(text, 10, 0, INT64_MAX, &length, NULL) ? (int64_t)length
										 : INT64_MAX;
}

int64_t http_body_received(const struct http_request *request)
{
	return request->received;
}

void http_save_body(struct http_request *request, int descriptor)
{
	request->body_file = descriptor;
}

static bool admit_size(struct http_request *request, int64_t size)
{
	int64_t most = request->route->max_bytes ? request->route->max_bytes : HTTP_JSON_MAX_BYTES;

	if (size <= most)
		return true;

	g_autofree char *limit = g_format_size_full(most, G_FORMAT_SIZE_IEC_UNITS);

	http_refuse(request, HTTP_TOO_LARGE,
		    "That is too large: the most that is taken here is %s.", limit);
	return false;
}

void body_begin(struct http_request *request)
{
	const struct http_route *route = request->route;

	if (!admit_size(request, http_body_length(request)))
		return;
	if (route->begin)
		route->begin(request, request->feature);
	else if (!route->receive)
		request->body = g_string_new(NULL);
}

static void save(struct http_request *request, const char *bytes, size_t length)
{
	while (length > 0) {
		ssize_t written = write(request->body_file, bytes, length);

		if (written < 0 && errno == EINTR)
			continue;
		if (written < 0) {
			http_refuse_errno(request, errno, "save the file");
			return;
		}
		bytes += written;
		length -= (size_t)written;
	}
}

void body_receive(struct http_request *request, const char *bytes, size_t length)
{
	request->received += (int64_t)length;
	if (!admit_size(request, request->received))
		return;
	if (request->body)
		g_string_append_len(request->body, bytes, (gssize)length);
	else if (request->body_file >= 0)
		save(request, bytes, length);
	else if (request->route->receive)
		request->route->receive(request, bytes, length, request->feature);
}

static size_t count_brackets(const GString *body)
{
	size_t count = 0;

	for (size_t i = 0; i < body->len; i++)
		count += body->str[i] == '{' || body->str[i] == '[';
	return count;
}

void body_end(struct http_request *request)
{
	const GString *body = request->body;

	if (body && count_brackets(body) > MOST_BRACKETS) {
		http_refuse(request, HTTP_TOO_LARGE, "That is too much: send at most %d items.",
			    MOST_BRACKETS);
		return;
	}
	request->json = body && body->len ? json_parse_object(body->str, body->len)
					  : json_object_new_object();
	if (!request->json)
		http_refuse(request, HTTP_BAD_REQUEST,
			    "The request's body is not a JSON object of UTF-8 text.");
}
