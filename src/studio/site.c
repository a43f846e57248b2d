#include "studio/site.h"

#include "base/memory.h"
#include "studio/embedded.h"
#include "studio/http/server.h"

#define PAGE_POLICY \
	"default-src 'self'; img-src 'self' blob: data:; media-src 'self' blob:; " \
	"object-src 'none'; frame-src 'none'; base-uri 'none'; form-action 'self'; " \
	"frame-ancestors 'none'"

static const char *const page_types[][2] = {
	{".html", "text/html; charset=utf-8"},
	{".js", "text/javascript; charset=utf-8"},
	{".css", "text/css; charset=utf-8"},
	{".svg", "image/svg+xml"},
	{".png", "image/png"},
	{".webp", "image/webp"},
	{".jpg", "image/jpeg"},
	{".woff2", "font/woff2"},
};

static const char *type_of_page(const char *path)
{
	for (int i = 0; i < COUNT_OF(page_types); i++)
		if (g_str_has_suffix(path, page_types[i][0]))
			return page_types[i][1];
	return "application/octet-stream";
}

static const struct embedded_file *find_page(const char *path)
{
	for (const struct embedded_file *file = embedded_files; file->path; file++)
		if (strcmp(file->path, path) == 0)
			return file;
	return NULL;
}

/* The browser asks each time, so that a new release is never mixed with an old one's scripts. */
static bool is_cached(struct http_request *request, const struct embedded_file *file)
{
	g_autofree char *sum = g_compute_checksum_for_data(
		G_CHECKSUM_MD5, (const guchar *)file->start, (size_t)(file->end - file->start));
	g_autofree char *tag = g_strdup_printf("\"%s\"", sum);

	http_add_header(request, "Cache-Control", "private, no-cache");
	http_add_header(request, "ETag", tag);
	return g_strcmp0(http_header(request, "If-None-Match"), tag) == 0;
}

void site_reply(struct http_request *request, enum http_status status, const char *path)
{
	const struct embedded_file *file = find_page(path);

	if (!file) {
		http_refuse(request, HTTP_NOT_FOUND, "The studio has nothing at that address.");
		return;
	}
	if (!g_str_has_suffix(path, ".html") && is_cached(request, file))
		status = HTTP_NOT_MODIFIED;
	http_add_header(request, "Content-Security-Policy", PAGE_POLICY);
	http_reply_bytes_as(request, status, type_of_page(path), file->start,
			    (size_t)(file->end - file->start));
}

static void get_index(struct http_request *request, void *feature)
{
	(void)feature;
	site_reply(request, HTTP_OK, "/index.html");
}

static void get_page(struct http_request *request, void *feature)
{
	(void)feature;
	site_reply(request, HTTP_OK, http_path(request));
}

static const struct http_route routes[] = {
	{"GET", "/", get_index},
	{"GET", "/*", get_page},
	{"GET", "/login/*", get_page, .least_caller = HTTP_STRANGER},
	{"GET", "/styles/*", get_page, .least_caller = HTTP_STRANGER},
	{"GET", "/mark.svg", get_page, .least_caller = HTTP_STRANGER},
	{0},
};

void site_add_routes(struct http_server *server)
{
	http_add_routes(server, routes, NULL);
}
