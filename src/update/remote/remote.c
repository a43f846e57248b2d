#include "update/remote/remote.h"

#include "base/log.h"
#include "base/memory.h"
#include "kiosk/json.h"
#include "platform/live.h"
#include "update/installed.h"
#include "update/remote/capture.h"
#include "update/remote/lending.h"
#include "update/remote/listener.h"
#include "update/remote/status.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>

struct remote {
	struct platform *platform;
	struct kiosk *kiosk;
	struct updater *updater;
	const struct updater_options *options;
	const char *usage_file;
	uint32_t run;
	struct loop_caller *caller;
	struct socket_listener *listener;
	struct frame_count frames; /* the loop's own */
};

/* One request, on its way to its answer. */
struct remote_exchange {
	struct remote *remote;
	struct socket_message *request;
	const char *argument; /* empty if there is none */
	FILE *out;            /* for the answer's members */
	int descriptor;       /* to go with them, or -1 */
	struct error error;

	/* What passes to and from the loop. */
	struct kiosk_status status;
	struct update_order *order;
	int order_number;
};

static bool ask_loop(struct remote_exchange *exchange, enum call_result (*function)(void *data))
{
	return loop_call(exchange->remote->caller, function, exchange) ||
	       error_set(&exchange->error, "the kiosk is not answering: try again");
}

static enum call_result gather_status(void *data)
{
	struct remote_exchange *exchange = data;
	const struct remote *remote = exchange->remote;
	moment running = remote->platform->ops->now(remote->platform);

	kiosk_status_gather(&exchange->status, remote->kiosk, remote->updater);
	exchange->status.frames = remote->frames;
	exchange->status.started = (g_get_real_time() - running) / seconds(1);
	return CALL_DONE;
}

static bool find_status(struct remote_exchange *exchange)
{
	const struct updater_options *options = exchange->remote->options;
	struct kiosk_status *status = &exchange->status;

	if (!ask_loop(exchange, gather_status))
		return false;
	status->run = exchange->remote->run;
	status->is_in_place = options->in_place;
	if (!options->in_place)
		status->previous = order_previous(options->state, status->folder, options->bundled,
						  &status->is_forward);
	return true;
}

static bool answer_status(struct remote_exchange *exchange)
{
	if (!find_status(exchange))
		return false;
	kiosk_status_write(exchange->out, &exchange->status);
	return true;
}

static enum call_result hand_over_order(void *data)
{
	struct remote_exchange *exchange = data;

	exchange->order_number =
		updater_order(exchange->remote->updater, g_steal_pointer(&exchange->order));
	return CALL_DONE;
}

static bool place_order(struct remote_exchange *exchange, enum order_kind kind)
{
	exchange->order = order_create(kind, exchange->request->descriptor, exchange->argument);
	exchange->request->descriptor = -1;
	if (!ask_loop(exchange, hand_over_order))
		return false;
	if (!exchange->order_number)
		return error_set(&exchange->error,
				 "the kiosk is busy with another update: try again "
				 "when that is over");
	fprintf(exchange->out, "\"order\": %d, \"run\": %u", exchange->order_number,
		exchange->remote->run);
	return true;
}

/* The name becomes that of a folder in the kiosk's state. */
static bool names_a_folder(struct remote_exchange *exchange)
{
	const char *name = exchange->argument;

	return (exchange->request->descriptor >= 0 && *name && !strchr(name, '/') &&
		strcmp(name, ".") != 0 && strcmp(name, "..") != 0) ||
	       error_set(&exchange->error, "expected a folder, and the name of one within it");
}

static bool answer_publish(struct remote_exchange *exchange)
{
	return names_a_folder(exchange) && place_order(exchange, ORDER_FOLDER);
}

static bool answer_publish_wrapped(struct remote_exchange *exchange)
{
	return names_a_folder(exchange) && place_order(exchange, ORDER_WRAPPED);
}

static bool answer_go_back(struct remote_exchange *exchange)
{
	return place_order(exchange, ORDER_GO_BACK);
}

/* The folder of the exhibit that the argument starts with, borrowed; NULL on failure. `*path` is
 * the rest of the argument. */
static const char *find_exhibit(struct remote_exchange *exchange, const char **path)
{
	const char *slash = strchr(exchange->argument, '/');

	if (!find_status(exchange))
		return NULL;

	const char *folder = g_str_has_prefix(exchange->argument, "playing")
				     ? exchange->status.folder
				     : exchange->status.previous;

	if (!folder)
		error_describe(&exchange->error, "the kiosk has no previous exhibit");
	*path = slash ? slash + 1 : "";
	return folder;
}

static bool answer_about(struct remote_exchange *exchange)
{
	const char *path;
	const char *folder = find_exhibit(exchange, &path);
	struct stat file;

	if (!folder)
		return false;
	if (stat(folder, &file) != 0)
		return error_set(&exchange->error, "%s: %s", folder, g_strerror(errno));

	g_autofree char *whole = g_canonicalize_filename(folder, NULL);
	g_autofree char *name = g_path_get_basename(whole);

	fputs("\"name\": ", exchange->out);
	json_write_string(exchange->out, name);
	fprintf(exchange->out, ", \"device\": %" PRId64 ", \"inode\": %" PRId64,
		(int64_t)file.st_dev, (int64_t)file.st_ino);
	if (installed_holds(exchange->remote->options->state, folder))
		fprintf(exchange->out, ", \"installed\": %" PRId64, (int64_t)file.st_mtime);
	return true;
}

static bool lend(struct remote_exchange *exchange,
		 int (*open_path)(const char *exhibit, const char *path))
{
	const char *path;
	const char *folder = find_exhibit(exchange, &path);

	if (!folder)
		return false;
	exchange->descriptor = open_path(folder, path);
	return exchange->descriptor >= 0 ||
	       error_set(&exchange->error, "%s: %s", path, g_strerror(errno));
}

static bool answer_list(struct remote_exchange *exchange)
{
	return lend(exchange, lending_list);
}

static bool answer_open(struct remote_exchange *exchange)
{
	return lend(exchange, lending_open);
}

static bool answer_usage(struct remote_exchange *exchange)
{
	const char *path = exchange->remote->usage_file;

	exchange->descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	return exchange->descriptor >= 0 || errno == ENOENT ||
	       error_set(&exchange->error, "%s: %s", path, g_strerror(errno));
}

static bool answer_screen(struct remote_exchange *exchange)
{
	const struct remote *remote = exchange->remote;
	struct screen_capture capture;

	if (!screen_capture_take(&capture, remote->caller, remote->kiosk, &exchange->error))
		return false;
	exchange->descriptor = capture.pixels;
	kiosk_showing_write(exchange->out, capture.showing);
	fprintf(exchange->out, ", \"width\": %d, \"height\": %d, \"rotation\": %d",
		capture.panel.width, capture.panel.height, (int)capture.rotation * 90);
	return true;
}

static bool dispatch(struct remote_exchange *exchange)
{
	static const struct {
		const char *verb;
		bool (*answer)(struct remote_exchange *exchange);
	} requests[] = {
		{"status", answer_status},
		{"publish", answer_publish},
		{"publish-wrapped", answer_publish_wrapped},
		{"go-back", answer_go_back},
		{"about", answer_about},
		{"list", answer_list},
		{"open", answer_open},
		{"usage", answer_usage},
		{"screen", answer_screen},
	};
	char *verb = exchange->request->text;
	char *space = strchr(verb, ' ');

	exchange->argument = space ? space + 1 : "";
	if (space)
		*space = '\0';
	for (int i = 0; i < COUNT_OF(requests); i++)
		if (strcmp(verb, requests[i].verb) == 0)
			return requests[i].answer(exchange);
	return error_set(&exchange->error, "the kiosk does not know this request");
}

static struct socket_message answer(void *remote, struct socket_message *request)
{
	char *text = NULL;
	size_t length;
	struct remote_exchange exchange = {.remote = remote,
					   .request = request,
					   .out = open_memstream(&text, &length),
					   .descriptor = -1};

	if (!exchange.out)
		abort();
	fputc('{', exchange.out);
	if (!dispatch(&exchange)) {
		fputs("\"error\": ", exchange.out);
		json_write_string(exchange.out, exchange.error.message);
	}
	fputc('}', exchange.out);
	fclose(exchange.out);
	kiosk_status_finish(&exchange.status);
	order_destroy(exchange.order);
	return (struct socket_message){.text = text, .descriptor = exchange.descriptor};
}

static void on_drew(void *data, const struct presented_frame *frame)
{
	struct remote *remote = data;

	frame_count_add(&remote->frames, frame, live_refresh_period(remote->platform));
}

static void on_turned(void *remote)
{
	loop_caller_serve(((struct remote *)remote)->caller);
}

struct remote *remote_create(struct platform *platform, struct kiosk *kiosk,
			     struct updater *updater, const struct updater_options *options,
			     const char *usage_file)
{
	struct remote *remote = g_new(struct remote, 1);
	struct error error;

	*remote = (struct remote){.platform = platform,
				  .kiosk = kiosk,
				  .updater = updater,
				  .options = options,
				  .usage_file = usage_file,
				  .run = g_random_int(),
				  .caller = loop_caller_create(live_poller(platform))};
	remote->listener = listener_create(options->state, answer, remote, &error);
	if (!remote->listener)
		log_line("the studio cannot reach this kiosk: %s", error.message);
	kiosk_watch_turns(
		kiosk, (struct turn_watcher){.data = remote, .drew = on_drew, .turned = on_turned});
	return remote;
}

void remote_destroy(struct remote *remote)
{
	kiosk_watch_turns(remote->kiosk, (struct turn_watcher){0});
	loop_caller_close(remote->caller);
	listener_destroy(remote->listener);
	loop_caller_destroy(remote->caller);
	g_free(remote);
}
