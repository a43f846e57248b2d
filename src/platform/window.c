#include "platform/window.h"

#include "base/library.h"
#include "base/memory.h"
#include "platform/platform.h"

#include <SDL.h>
#include <SDL_syswm.h>

#define SDL_CALLS(X) \
	X(SDL_SetHint) \
	X(SDL_Init) \
	X(SDL_Quit) \
	X(SDL_GetError) \
	X(SDL_CreateWindow) \
	X(SDL_DestroyWindow) \
	X(SDL_SetWindowMinimumSize) \
	X(SDL_GetWindowWMInfo) \
	X(SDL_GetWindowSurface) \
	X(SDL_UpdateWindowSurface) \
	X(SDL_UpdateWindowSurfaceRects) \
	X(SDL_PumpEvents) \
	X(SDL_PeepEvents)
LIBRARY(sdl, "libSDL2-2.0.so.0", "libsdl2-2.0-0", SDL_CALLS);

enum {
	FRAME_MICROSECONDS = 16667,
	/* A touchpad tap or a remote desktop's click may have no duration, and the touch filter
	 * would drop it as noise. Its release is delayed to this. */
	SHORTEST_CLICK_MS = 20,
};

struct window {
	struct display display;
	struct touch_mapper *mapper;
	bool *closed;
	SDL_Window *handle;
	struct watch *events, *pace;
	bool polled; /* there is no descriptor to sleep on */
	struct display_mode mode;
	struct surface surface; /* no pixels if SDL has none that suit */
	moment next_frame;
	moment release_from;
};

static const struct touch_source mouse = {.calibration = {.m = {1, 0, 0, 0, 1, 0}}};

static bool read_format(Uint32 sdl_format, enum pixel_format *format)
{
	static const struct {
		Uint32 sdl_value;
		enum pixel_format format;
	} formats[] = {
		{.sdl_value = SDL_PIXELFORMAT_XRGB8888, .format = FORMAT_XRGB8888},
		{.sdl_value = SDL_PIXELFORMAT_ARGB8888, .format = FORMAT_XRGB8888},
		{.sdl_value = SDL_PIXELFORMAT_XBGR8888, .format = FORMAT_XBGR8888},
		{.sdl_value = SDL_PIXELFORMAT_RGB565, .format = FORMAT_RGB565},
	};

	for (int i = 0; i < COUNT_OF(formats); i++) {
		if (formats[i].sdl_value == sdl_format) {
			*format = formats[i].format;
			return true;
		}
	}
	return false;
}

static void take_surface(struct window *window)
{
	const SDL_Surface *theirs = sdl.SDL_GetWindowSurface(window->handle);
	enum pixel_format format;

	window->surface = (struct surface){0};
	if (!theirs || !read_format(theirs->format->format, &format) ||
	    int_min(theirs->w, theirs->h) < SCREEN_MIN_SIDE)
		return;
	window->mode.size = (struct size){theirs->w, theirs->h};
	window->surface = (struct surface){.pixels = theirs->pixels,
					   .pitch = theirs->pitch,
					   .size = window->mode.size,
					   .format = format};
}

static void touch(struct window *window, enum contact_phase phase, int x, int y, moment now)
{
	struct size size = window->mode.size;
	struct unit_point spot = {(x + 0.5) / size.width, (y + 0.5) / size.height};

	if (phase == CONTACT_DOWN)
		window->release_from = now + millis(SHORTEST_CLICK_MS);
	touch_mapper_touch(window->mapper, &mouse,
			   &(struct touch){.phase = phase, .slot = 0, .spot = spot, .time = now});
}

static void press(struct window *window, const SDL_KeyboardEvent *event)
{
	static const struct {
		SDL_Keycode code;
		enum press key;
	} keys[] = {
		{.code = SDLK_TAB, .key = PRESS_NEXT},
		{.code = SDLK_PAGEDOWN, .key = PRESS_NEXT},
		{.code = SDLK_PAGEUP, .key = PRESS_PREVIOUS},
		{.code = SDLK_RETURN, .key = PRESS_SELECT},
		{.code = SDLK_KP_ENTER, .key = PRESS_SELECT},
		{.code = SDLK_SPACE, .key = PRESS_SELECT},
		{.code = SDLK_ESCAPE, .key = PRESS_BACK},
		{.code = SDLK_BACKSPACE, .key = PRESS_BACK},
		{.code = SDLK_HOME, .key = PRESS_BACK},
		{.code = SDLK_UP, .key = PRESS_UP},
		{.code = SDLK_DOWN, .key = PRESS_DOWN},
		{.code = SDLK_LEFT, .key = PRESS_LEFT},
		{.code = SDLK_RIGHT, .key = PRESS_RIGHT},
	};
	bool back_tab = event->keysym.sym == SDLK_TAB && event->keysym.mod & KMOD_SHIFT;

	for (int i = 0; i < COUNT_OF(keys); i++)
		if (keys[i].code == event->keysym.sym && !event->repeat)
			touch_mapper_press(window->mapper, back_tab ? PRESS_PREVIOUS : keys[i].key);
}

static void handle(struct window *window, const SDL_Event *event, moment now)
{
	switch (event->type) {
	case SDL_MOUSEBUTTONDOWN:
	case SDL_MOUSEBUTTONUP:
		if (event->button.button == SDL_BUTTON_LEFT)
			touch(window, event->button.state ? CONTACT_DOWN : CONTACT_UP,
			      event->button.x, event->button.y, now);
		break;
	case SDL_MOUSEMOTION:
		touch(window, CONTACT_MOVE, event->motion.x, event->motion.y, now);
		break;
	case SDL_KEYDOWN:
		press(window, &event->key);
		break;
	case SDL_QUIT:
		*window->closed = true;
		break;
	default:
		break;
	}
}

static bool peek(SDL_Event *event, SDL_eventaction action)
{
	return sdl.SDL_PeepEvents(event, 1, action, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0;
}

/* A resize invalidates the surface at once, so window events are handled before all others. */
static void pump(struct window *window)
{
	SDL_Event event;
	bool resized = false;
	bool exposed = false;

	sdl.SDL_PumpEvents();
	while (sdl.SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_WINDOWEVENT, SDL_WINDOWEVENT) > 0) {
		resized |= event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED;
		exposed |= event.window.event == SDL_WINDOWEVENT_EXPOSED;
	}
	if (resized)
		take_surface(window);
	if (exposed)
		window->surface.age = 0;
}

static void events_ready(void *data, moment now)
{
	struct window *window = data;
	SDL_Event event;

	watch_set_alarm(window->events, window->polled ? now + FRAME_MICROSECONDS : NEVER);
	pump(window);
	while (peek(&event, SDL_PEEKEVENT)) {
		if (event.type == SDL_MOUSEBUTTONUP && now < window->release_from) {
			watch_set_alarm(window->events, window->release_from);
			break;
		}
		peek(&event, SDL_GETEVENT);
		handle(window, &event, now);
	}
}

static const struct display_mode *window_mode(const struct display *display)
{
	const struct window *window = (const struct window *)display;

	return window->surface.pixels ? &window->mode : NULL;
}

static moment window_frame_time(struct display *display, moment now)
{
	struct window *window = (struct window *)display;

	if (now >= window->next_frame)
		return window->surface.pixels ? now + FRAME_MICROSECONDS : NEVER;
	watch_set_alarm(window->pace, window->next_frame);
	return NEVER;
}

static bool window_needs_frame(const struct display *display)
{
	const struct window *window = (const struct window *)display;

	return window->surface.pixels && window->surface.age == 0;
}

static struct surface window_acquire(struct display *display)
{
	return ((struct window *)display)->surface;
}

static void window_present(struct display *display, const struct frame *frame, moment now)
{
	struct window *window = (struct window *)display;
	SDL_Rect rects[FRAME_MAX_CLIPS];

	for (int i = 0; i < frame->clip_count; i++) {
		struct rect clip = frame->clips[i];

		rects[i] = (SDL_Rect){
			.x = clip.x0, .y = clip.y0, .w = rect_width(clip), .h = rect_height(clip)};
	}
	sdl.SDL_UpdateWindowSurfaceRects(window->handle, rects, frame->clip_count);
	window->surface.age = 1;
	if (now - window->next_frame > FRAME_MICROSECONDS)
		window->next_frame = now;
	window->next_frame += FRAME_MICROSECONDS;
	/* Xlib may have read events meanwhile, and those no longer make its socket readable. */
	watch_set_alarm(window->events, now);
}

static void window_set_power(struct display *display, bool on)
{
	struct window *window = (struct window *)display;
	struct surface *surface = &window->surface;

	if (on || !surface->pixels)
		return;
	memset(surface->pixels, 0, (size_t)surface->pitch * surface->size.height);
	sdl.SDL_UpdateWindowSurface(window->handle);
	surface->age = 0;
}

static void window_destroy(struct display *display)
{
	struct window *window = (struct window *)display;

	watch_destroy(window->events);
	watch_destroy(window->pace);
	if (window->handle)
		sdl.SDL_DestroyWindow(window->handle);
	sdl.SDL_Quit();
	free(window);
}

static const struct display_ops window_ops = {
	.mode = window_mode,
	.frame_time = window_frame_time,
	.needs_frame = window_needs_frame,
	.acquire = window_acquire,
	.present = window_present,
	.set_power = window_set_power,
	.destroy = window_destroy,
};

/* X11's socket, or -1 on another desktop. */
static int connection_of(SDL_Window *handle)
{
	SDL_SysWMinfo info = {.version = {.major = SDL_MAJOR_VERSION,
					  .minor = SDL_MINOR_VERSION,
					  .patch = SDL_PATCHLEVEL}};

	if (!sdl.SDL_GetWindowWMInfo(handle, &info) || info.subsystem != SDL_SYSWM_X11)
		return -1;
	/* X11 takes pixels as they are; OpenGL would only add its start-up time and memory. */
	sdl.SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
	return ConnectionNumber(info.info.x11.display);
}

static SDL_Window *create_handle(struct size size)
{
	/* Otherwise SDL would fall back to a driver that shows nothing, such as "offscreen". */
	sdl.SDL_SetHint(SDL_HINT_VIDEODRIVER, getenv("WAYLAND_DISPLAY") ? "x11,wayland" : "x11");
	sdl.SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
	sdl.SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
	sdl.SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
	if (sdl.SDL_Init(SDL_INIT_VIDEO) != 0)
		return NULL;

	SDL_Window *handle =
		sdl.SDL_CreateWindow("Vitrine", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
				     size.width, size.height, SDL_WINDOW_RESIZABLE);

	if (handle)
		sdl.SDL_SetWindowMinimumSize(handle, SCREEN_MIN_SIDE, SCREEN_MIN_SIDE);
	return handle;
}

struct display *display_open_window(struct poller *poller, struct size size,
				    struct touch_mapper *mapper, bool *closed, struct error *error)
{
	if (!library_load(&sdl_library, error))
		return NULL;

	struct window *window = memory_create(1, sizeof *window);

	*window = (struct window){
		.display = {.ops = &window_ops}, .mapper = mapper, .closed = closed};
	window->mode.diagonal = USUAL_DIAGONAL;
	window->mode.period = FRAME_MICROSECONDS;
	window->handle = create_handle(size.width ? size : (struct size){1280, 720});
	if (window->handle) {
		int connection = connection_of(window->handle);

		window->polled = connection < 0;
		window->events = poller_watch(poller, connection, events_ready, window);
		window->pace = poller_waker(poller);
		watch_set_alarm(window->events, 0);
		take_surface(window);
	}
	if (window->surface.pixels)
		return &window->display;
	error_describe(error, "cannot open a window (%s); start from a desktop, or use --console",
		       sdl.SDL_GetError());
	window_destroy(&window->display);
	return NULL;
}
