#include "base/memory.h"
#include "studio/http/exchange.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STREAM_PIECE_BYTES = 64 << 10 };

/* A reply's own header of the same name replaces one of these. Only the studio's pages loosen the
 * policy: anything else that is opened as a page gets no script and an origin of its own. */
static const char *const usual_headers[][2] = {
	{"Content-Security-Policy", "sandbox allow-downloads; default-src 'none'; img-src data:; "
				    "style-src 'unsafe-inline'; frame-ancestors 'none'"},
	{"X-Content-Type-Options", "nosniff"},
	{"Cross-Origin-Resource-Policy", "same-origin"},
	{"Referrer-Policy", "strict-origin"},
	{"Cache-Control", "no-store"},
};

/* Never HTML, CSS or JavaScript, which the pages' policy would trust as the studio's own. */
static const char *const file_types[][2] = {
	{".png", "image/png"},
	{".jpg", "image/jpeg"},
	{".jpeg", "image/jpeg"},
	{".webp", "image/webp"},
	{".gif", "image/gif"},
	{".avif", "image/avif"},
	{".svg", "image/svg+xml"},
	{".mp4", "video/mp4"},
	{".webm", "video/webm"},
	{".mp3", "audio/mpeg"},
	{".m4a", "audio/mp4"},
	{".ogg", "audio/ogg"},
	{".opus", "audio/ogg"},
	{".flac", "audio/flac"},
	{".wav", "audio/wav"},
	{".ttf", "font/ttf"},
	{".otf", "font/otf"},
	{".zip", "application/zip"},
	{".csv", "text/csv; charset=utf-8"},
	{".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"},
};

bool http_has_reply(const struct http_request *request)
{
	return request->status != 0;
}

void http_add_header(struct http_request *request, const char *name, const char *value)
{
	g_hash_table_replace(request->headers, g_strdup(name), g_strdup(value));
}

void http_offer_download(struct http_request *request, const char *name)
{
	g_autofree char *valid = g_utf8_make_valid(name, -1);
	g_autofree char *escaped = g_uri_escape_string(valid, NULL, FALSE);
	g_autofree char *plain = g_strcanon(g_str_to_ascii(valid, "C"),
					    G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS " .-", '_');
	g_autofree char *value =
		g_strdup_printf("attachment; filename=\"%s\"; filename*=UTF-8''%s", plain, escaped);

	http_add_header(request, "Content-Disposition", value);
}

static void reply(struct http_request *request, enum http_status status, const char *type,
		  struct MHD_Response *response)
{
	if (http_has_reply(request)) {
		MHD_destroy_response(response);
		return;
	}
	request->status = status;
	request->response = response;
	if (type)
		http_add_header(request, "Content-Type", type);
}

void http_reply_bytes_as(struct http_request *request, enum http_status status, const char *type,
			 const void *bytes, size_t length)
{
	reply(request, status, type,
	      MHD_create_response_from_buffer(length, (void *)bytes, MHD_RESPMEM_MUST_COPY));
}

void http_reply_bytes(struct http_request *request, const char *type, const void *bytes,
		      size_t length)
{
	http_reply_bytes_as(request, HTTP_OK, type, bytes, length);
}

void http_reply_json_as(struct http_request *request, enum http_status status,
			struct json_object *value)
{
	char *text = json_to_text(value);

	json_object_put(value);
	reply(request, status, "application/json",
	      MHD_create_response_from_buffer_with_free_callback(strlen(text), text, g_free));
}

void http_reply_json(struct http_request *request, struct json_object *value)
{
	http_reply_json_as(request, HTTP_OK, value);
}

void http_refuse(struct http_request *request, enum http_status status, const char *format, ...)
{
	struct json_object *refusal = json_object_new_object();
	va_list arguments;

	va_start(arguments, format);

	g_autofree char *message = g_strdup_vprintf(format, arguments);

	va_end(arguments);
	json_set_string(refusal, "error", message);
	http_reply_json_as(request, status, refusal);
}

void http_refuse_errno(struct http_request *request, int number, const char *action)
{
	if (number == ENOSPC || number == EDQUOT)
		http_refuse(request, HTTP_INSUFFICIENT_STORAGE, "Could not %s: the disk is full.",
			    action);
	else if (number == ENOENT)
		http_refuse(request, HTTP_NOT_FOUND, "Could not %s: it is no longer there.",
			    action);
	else
		http_refuse(request, HTTP_SERVER_ERROR, "Could not %s: %s.", action,
			    g_strerror(number));
}

static const char *type_of_file(const char *name)
{
	const char *extension = strrchr(name, '.');

	for (int i = 0; extension && i < COUNT_OF(file_types); i++)
		if (g_ascii_strcasecmp(extension, file_types[i][0]) == 0)
			return file_types[i][1];
	return "application/octet-stream";
}

static void add_content_range(struct http_request *request, struct http_range range, int64_t size)
{
	g_autofree char *value =
		range.length ? g_strdup_printf("bytes %" PRId64 "-%" PRId64 "/%" PRId64,
					       range.start, range.start + range.length - 1, size)
			     : g_strdup_printf("bytes */%" PRId64, size);

	http_add_header(request, "Content-Range", value);
}

void http_reply_file(struct http_request *request, int descriptor, const char *name)
{
	struct stat file;

	if (fstat(descriptor, &file) != 0 || !S_ISREG(file.st_mode)) {
		close(descriptor);
		http_refuse(request, HTTP_NOT_FOUND, "That is not a file.");
		return;
	}

	struct http_range range = {0, file.st_size};
	bool is_part = http_range_parse(&range, http_header(request, "Range"), file.st_size);

	if (is_part)
		add_content_range(request, range, file.st_size);
	if (is_part && range.length == 0) {
		close(descriptor);
		http_refuse(request, HTTP_RANGE_NOT_SATISFIABLE, "The file is shorter than that.");
		return;
	}
	http_add_header(request, "Accept-Ranges", "bytes");
	reply(request, is_part ? HTTP_PARTIAL_CONTENT : HTTP_OK, type_of_file(name),
	      MHD_create_response_from_fd_at_offset64(range.length, descriptor, range.start));
}

static ssize_t read_stream(void *data, uint64_t position, char *buffer, size_t room)
{
	struct http_request *request = data;

	(void)position;
	request_pause_timeout(request);

	ssize_t length = request->read(request, buffer, room);

	request_resume_timeout(request);
	if (length > 0)
		return length;
	return length == 0 ? MHD_CONTENT_READER_END_OF_STREAM : MHD_CONTENT_READER_END_WITH_ERROR;
}

void http_reply_stream(struct http_request *request, const char *type, http_reader *read)
{
	if (http_has_reply(request))
		return;
	request->read = read;
	reply(request, HTTP_OK, type,
	      MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, STREAM_PIECE_BYTES, read_stream,
						request, NULL));
}

static void add_header(void *name, void *value, void *response)
{
	MHD_add_response_header(response, name, value);
}

enum MHD_Result reply_send(struct http_request *request)
{
	if (!http_has_reply(request))
		http_reply_bytes_as(request, HTTP_NO_CONTENT, NULL, "", 0);
	if (!request->response)
		return MHD_NO;
	if (request->status == HTTP_UNAUTHORIZED)
		http_add_header(request, "WWW-Authenticate", "Bearer");
	for (int i = 0; i < COUNT_OF(usual_headers); i++)
		if (!g_hash_table_contains(request->headers, usual_headers[i][0]))
			http_add_header(request, usual_headers[i][0], usual_headers[i][1]);
	g_hash_table_foreach(request->headers, add_header, request->response);
	request->is_sent = true;
	return MHD_queue_response(request->connection, request->status, request->response);
}
