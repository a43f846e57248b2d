#include "preview/remote_display.h"

#include "base/memory.h"
#include "preview/link.h"
#include "preview/patches.h"

enum { FRAME_MICROSECONDS = 16667, HELD_FRAME_MS = 4, FULL_RATE_MS = 1500 };

/* Enough to keep a link busy while an acknowledgement comes back. */
enum { MOST_IN_FLIGHT = 3, MOST_BYTES_IN_FLIGHT = 192 << 10 };

/* A large frame that takes this long to be shown marks the link or the browser as slow. */
enum { LARGE_FRAME_BYTES = 48 << 10, SLOW_MS = 70, SLOW_FOR_SECONDS = 4 };

struct sent_frame {
	moment time;
	guint bytes;
};

struct remote_display {
	struct display display;
	int link;
	struct display_mode mode;
	struct bitmap screen;
	struct patcher *patcher; /* NULL while there is no screen */
	int view_width;
	bool is_drawn, is_held, is_current, has_unsent;

	struct watch *pace, *sender;
	moment next_frame, full_rate_until, slow_until;
	uint32_t sent, seen;
	struct sent_frame in_flight[MOST_IN_FLIGHT]; /* by number, round and round */
};

static bool has_room(const struct remote_display *remote)
{
	guint bytes = 0;

	for (uint32_t number = remote->seen; number != remote->sent; number++)
		bytes += remote->in_flight[(number + 1) % MOST_IN_FLIGHT].bytes;
	return remote->sent - remote->seen < MOST_IN_FLIGHT && bytes < MOST_BYTES_IN_FLIGHT;
}

static int shrink_of(const struct remote_display *remote, moment now)
{
	int width = remote->view_width ? remote->view_width : remote->screen.size.width;
	int shrink = now < remote->slow_until ? 2 : 1;

	while (shrink < 4 && remote->screen.size.width >= 2 * shrink * width)
		shrink *= 2;
	return shrink;
}

/* The exact pixels go only on an idle link. */
static void send_patches(void *data, moment now)
{
	struct remote_display *remote = data;

	if (!remote->patcher || remote->is_held || !has_room(remote))
		return;

	g_autoptr(GByteArray) message = g_byte_array_new();
	bool is_idle = remote->sent == remote->seen;

	message_add_number(message, remote->sent + 1, 4);
	message_add_number(message, (uint32_t)remote->screen.size.width, 2);
	message_add_number(message, (uint32_t)remote->screen.size.height, 2);

	bool has_changes =
		remote->has_unsent && patcher_add_changes(remote->patcher, &remote->screen,
							  shrink_of(remote, now), now, message);
	bool has_exact = is_idle && message->len < LARGE_FRAME_BYTES &&
			 patcher_add_exact(remote->patcher, now, message);

	remote->has_unsent = false;
	if (has_changes || has_exact) {
		remote->in_flight[++remote->sent % MOST_IN_FLIGHT] =
			(struct sent_frame){.time = has_exact ? NEVER : now, .bytes = message->len};
		link_send(remote->link, LINK_FRAME, message->data, message->len);
	} else if (is_idle) {
		watch_set_alarm(remote->sender, patcher_next_rest(remote->patcher));
	}
}

static const struct display_mode *remote_mode(const struct display *display)
{
	const struct remote_display *remote = (const struct remote_display *)display;

	return remote->patcher ? &remote->mode : NULL;
}

/* An acknowledgement wakes the loop by itself. */
static moment remote_frame_time(struct display *display, moment now)
{
	struct remote_display *remote = (struct remote_display *)display;

	if (now < remote->next_frame)
		watch_set_alarm(remote->pace, remote->next_frame);
	remote->is_current = remote->patcher && now >= remote->next_frame &&
			     (remote->is_held || has_room(remote));
	return remote->is_current ? now + FRAME_MICROSECONDS : NEVER;
}

static bool remote_needs_frame(const struct display *display)
{
	const struct remote_display *remote = (const struct remote_display *)display;

	return remote->patcher && !remote->is_drawn;
}

static struct surface remote_acquire(struct display *display)
{
	const struct remote_display *remote = (const struct remote_display *)display;

	return (struct surface){.pixels = (uint8_t *)remote->screen.pixels,
				.pitch = remote->screen.size.width * format_bytes(FORMAT_XRGB8888),
				.size = remote->screen.size,
				.format = FORMAT_XRGB8888,
				.age = remote->is_drawn};
}

/* What moves by itself does so at half the rate, which spares a kiosk that is also playing. */
static void remote_present(struct display *display, const struct frame *frame, moment now)
{
	struct remote_display *remote = (struct remote_display *)display;

	for (int i = 0; i < frame->clip_count; i++)
		patcher_damage(remote->patcher, frame->clips[i]);
	remote->is_drawn = remote->has_unsent = true;
	remote->next_frame = now + (remote->is_held                 ? millis(HELD_FRAME_MS)
				    : now < remote->full_rate_until ? FRAME_MICROSECONDS
								    : 2 * FRAME_MICROSECONDS);
	send_patches(remote, now);
}

static void remote_set_power(struct display *display G_GNUC_UNUSED, bool on G_GNUC_UNUSED)
{
}

static void drop_screen(struct remote_display *remote)
{
	bitmap_finish(&remote->screen);
	g_clear_pointer(&remote->patcher, patcher_destroy);
	remote->is_drawn = remote->has_unsent = false;
}

static void remote_destroy(struct display *display)
{
	struct remote_display *remote = (struct remote_display *)display;

	drop_screen(remote);
	watch_destroy(remote->pace);
	watch_destroy(remote->sender);
	free(remote);
}

static const struct display_ops remote_ops = {
	.mode = remote_mode,
	.frame_time = remote_frame_time,
	.needs_frame = remote_needs_frame,
	.acquire = remote_acquire,
	.present = remote_present,
	.set_power = remote_set_power,
	.destroy = remote_destroy,
};

struct remote_display *remote_display_create(struct poller *poller, int link)
{
	struct remote_display *remote = memory_create(1, sizeof *remote);

	*remote = (struct remote_display){.display.ops = &remote_ops,
					  .link = link,
					  .mode.period = FRAME_MICROSECONDS,
					  .pace = poller_waker(poller),
					  .sender = poller_watch(poller, -1, send_patches, remote)};
	return remote;
}

struct display *remote_display_base(struct remote_display *remote)
{
	return &remote->display;
}

void remote_display_set_screen(struct remote_display *remote, struct size size, double diagonal)
{
	remote->mode.diagonal = diagonal;
	if (size_equal(size, remote->mode.size))
		return;
	drop_screen(remote);
	remote->mode.size = size;
	remote->screen = bitmap_create(size);
	remote->patcher = patcher_create(size);
}

void remote_display_set_view(struct remote_display *remote, int width)
{
	remote->view_width = width;
}

void remote_display_acknowledge(struct remote_display *remote, uint32_t number, moment now)
{
	if (number - remote->seen - 1 >= remote->sent - remote->seen)
		return;

	const struct sent_frame *frame = &remote->in_flight[number % MOST_IN_FLIGHT];

	if (frame->bytes >= LARGE_FRAME_BYTES && now - millis(SLOW_MS) > frame->time)
		remote->slow_until = now + seconds(SLOW_FOR_SECONDS);
	remote->seen = number;
	watch_set_alarm(remote->sender, now);
}

void remote_display_note_input(struct remote_display *remote, moment now)
{
	if (now >= remote->full_rate_until)
		remote->next_frame = now;
	remote->full_rate_until = now + millis(FULL_RATE_MS);
}

void remote_display_hold(struct remote_display *remote)
{
	remote->is_held = true;
	remote->is_current = false;
	remote->next_frame = 0;
}

void remote_display_release(struct remote_display *remote, moment now)
{
	remote->is_held = false;
	send_patches(remote, now);
}

bool remote_display_is_current(const struct remote_display *remote)
{
	return remote->is_current;
}
