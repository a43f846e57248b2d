/* vitrine studio FOLDER [--port N] */
#include "base/headroom.h"
#include "studio/access/access.h"
#include "studio/access/certificate.h"
#include "studio/features.h"
#include "studio/http/server.h"
#include "studio/listeners.h"
#include "studio/site.h"
#include "studio/subprocess.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { EXIT_BAD_USAGE = 2 };

struct studio_options {
	const char *folder;
	int port;
	char *credentials; /* a file's name; only the service has one */
};

struct studio_program {
	struct studio studio;
	struct credentials credentials;
	char *folder, *state, *certificate;
	struct listener listener, plain;
	struct access *access;
	struct http_server *server, *redirector;
	struct features *features;
};

static bool parse_options(struct studio_options *options, int argc, char **argv,
			  struct error *error)
{
	g_autofree char *port = NULL;
	const GOptionEntry entries[] = {
		{"port", 0, 0, G_OPTION_ARG_FILENAME, &port, "The port, in place of any free one",
		 "N"},
		/* For vitrine-studio.service. FOLDER is then its state, which holds the draft. */
		{"service", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &options->credentials},
		{0},
	};
	g_autoptr(GOptionContext) context = g_option_context_new("FOLDER");
	g_autoptr(GError) failure = NULL;
	guint64 number = 0;

	g_option_context_set_summary(
		context, "Serves an editor for the exhibit in FOLDER, to this machine alone.\n"
			 "The first line of output is the address to open in a browser.");
	g_option_context_add_main_entries(context, entries, NULL);
	if (!g_option_context_parse(context, &argc, &argv, &failure))
		return error_set(error, "%s", failure->message);
	if (port && !g_ascii_string_to_unsigned(port, 10, 0, UINT16_MAX, &number, NULL))
		return error_set(error, "--port %s: expected a number up to %d", port, UINT16_MAX);
	options->port = (int)number;
	options->folder = argv[argc - 1];
	/* GLib leaves the separator in when a word after it starts with a dash. */
	return argc == 2 + (argc > 1 && strcmp(argv[1], "--") == 0) ||
	       error_set(error, "expected FOLDER");
}

static bool make_folder(const char *path, char **resolved, struct error *error)
{
	if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
		return error_set(error, "%s is a file: name the exhibit's folder", path);
	if (g_mkdir_with_parents(path, 0777) != 0 || !(*resolved = realpath(path, NULL)))
		return error_set(error, "%s: %s", path, g_strerror(errno));
	return true;
}

static bool prepare_on_loopback(struct studio_program *program,
				const struct studio_options *options, struct error *error)
{
	return listener_open_loopback(&program->listener, options->port, error) &&
	       make_folder(options->folder, &program->folder, error);
}

/* For `vitrine doctor`, which may not read the state. */
static void leave_fingerprint(const char *certificate)
{
	const char *folder = g_getenv("RUNTIME_DIRECTORY");
	g_autofree char *path = folder ? g_build_filename(folder, "fingerprint", NULL) : NULL;
	g_autofree char *fingerprint = certificate_fingerprint(certificate);

	if (path)
		g_file_set_contents(path, fingerprint, -1, NULL);
}

static bool prepare_service(struct studio_program *program, const struct studio_options *options,
			    struct error *error)
{
	g_autofree char *draft = g_build_filename(options->folder, "exhibit", NULL);

	if (!credentials_read(&program->credentials, options->credentials, error) ||
	    !make_folder(options->folder, &program->state, error) ||
	    !make_folder(draft, &program->folder, error))
		return false;
	program->certificate =
		certificate_read_or_make(program->state, program->credentials.names, error);
	if (!program->certificate)
		return false;
	leave_fingerprint(program->certificate);
	return listeners_inherit(&program->listener, &program->plain) ||
	       (listener_open_loopback(&program->listener, options->port, error) &&
		listener_open_loopback(&program->plain, 0, error));
}

static bool start(struct studio_program *program, const struct studio_options *options,
		  struct error *error)
{
	bool is_service = options->credentials;

	if (!(is_service ? prepare_service : prepare_on_loopback)(program, options, error))
		return false;
	program->studio = (struct studio){
		.folder = program->folder, .is_on_kiosk = is_service, .state = program->state};
	program->access =
		access_create(is_service ? &program->credentials : NULL, program->listener.port);
	program->server = http_server_create(access_guard, program->access);
	access_add_routes(program->access, program->server);
	site_add_routes(program->server);
	program->features = features_create(&program->studio, program->server, error);
	if (!program->features || !http_server_start(program->server, program->listener.socket,
						     program->certificate, error))
		return false;
	if (!is_service)
		return true;
	program->redirector = http_server_create(access_redirect, program->access);
	return http_server_start(program->redirector, program->plain.socket, NULL, error);
}

static void announce(const struct studio_program *program)
{
	g_autofree char *address = access_address(program->access);

	puts(address);
	if (program->redirector)
		printf("Port %d redirects there.\n", program->plain.port);
	fflush(stdout);
	if (isatty(STDERR_FILENO))
		fprintf(stderr,
			"Open that address in a browser to edit %s. Ctrl+C stops the studio.\n",
			program->folder);
}

/* Every thread inherits the mask, so the signals wait for the main one. */
static sigset_t block_endings(void)
{
	sigset_t endings;

	sigemptyset(&endings);
	sigaddset(&endings, SIGTERM);
	sigaddset(&endings, SIGINT);
	sigprocmask(SIG_BLOCK, &endings, NULL);
	signal(SIGPIPE, SIG_IGN);
	return endings;
}

static void serve(const struct studio_program *program, const sigset_t *endings)
{
	while (sigtimedwait(endings, NULL, &(struct timespec){.tv_sec = HTTP_SWEEP_SECONDS}) < 0) {
		http_server_sweep(program->server, g_get_monotonic_time());
		if (program->redirector)
			http_server_sweep(program->redirector, g_get_monotonic_time());
	}
	/* A second Ctrl+C does not wait for the handlers. */
	pthread_sigmask(SIG_UNBLOCK, endings, NULL);
}

static void finish(struct studio_program *program)
{
	subprocess_stop_all();
	http_server_destroy(program->redirector);
	http_server_destroy(program->server);
	features_destroy(program->features);
	access_destroy(program->access);
	credentials_finish(&program->credentials);
	g_free(program->certificate);
	free(program->folder);
	free(program->state);
}

int main(int argc, char **argv)
{
	struct studio_options options = {0};
	struct studio_program program = {0};
	struct error error;
	int status = EXIT_SUCCESS;

	g_set_prgname("vitrine studio");
	headroom_use_sparingly();

	sigset_t endings = block_endings();

	if (!parse_options(&options, argc, argv, &error)) {
		fprintf(stderr, "vitrine studio: %s; see \"vitrine studio --help\"\n",
			error.message);
		status = EXIT_BAD_USAGE;
	} else if (!start(&program, &options, &error)) {
		fprintf(stderr, "vitrine studio: %s\n", error.message);
		status = EXIT_FAILURE;
	} else {
		announce(&program);
		serve(&program, &endings);
	}
	finish(&program);
	g_free(options.credentials);
	return status;
}
