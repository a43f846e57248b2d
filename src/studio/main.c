/* vitrine-studio FOLDER [--port N] */
#include "studio/access/access.h"
#include "studio/features.h"
#include "studio/http/server.h"
#include "studio/site.h"
#include "studio/subprocess.h"

#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>

int main(int argc, char **argv)
{
	struct sockaddr_in address = {
		AF_INET, htons(argc > 3 ? atoi(argv[3]) : 0), {htonl(INADDR_LOOPBACK)}};
	socklen_t length = sizeof address;
	int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
	sigset_t endings;
	struct error error;

	if (argc < 2 || g_mkdir_with_parents(argv[1], 0777) != 0 ||
	    bind(listener, (struct sockaddr *)&address, length) != 0 || listen(listener, 64) != 0 ||
	    getsockname(listener, (struct sockaddr *)&address, &length) != 0)
		return 2;
	signal(SIGPIPE, SIG_IGN);
	sigemptyset(&endings);
	sigaddset(&endings, SIGTERM);
	sigaddset(&endings, SIGINT);
	sigprocmask(SIG_BLOCK, &endings, NULL);

	g_autofree char *folder = realpath(argv[1], NULL);
	struct studio studio = {.folder = folder};
	struct access *access = access_create(ntohs(address.sin_port));
	struct http_server *server = http_server_create(access_guard, access);
	struct features *features = features_create(&studio, server, &error);
	g_autofree char *text = access_address(access);

	site_add_routes(server);
	if (!features || !http_server_start(server, listener, NULL, NULL, &error)) {
		fprintf(stderr, "%s\n", error.message);
		return 1;
	}
	puts(text);
	fflush(stdout);
	sigwaitinfo(&endings, NULL);
	subprocess_stop_all();
	http_server_destroy(server);
	features_destroy(features);
	access_destroy(access);
	return 0;
}
