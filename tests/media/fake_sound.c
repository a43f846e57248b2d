#include "media/fake_sound.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <sound/asound.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { RATE = 48000, PERIOD = 720, PERIODS = 4, BUFFER = PERIOD * PERIODS };

struct fake_sound_card fake_sound_cards[FAKE_SOUND_CARDS];

static int number_of(const struct fake_sound_card *card)
{
	return (int)(card - fake_sound_cards);
}

static bool takes_subframes(const struct fake_sound_card *card)
{
	return strcmp(card->driver, "vc4-hdmi") == 0;
}

static unsigned sample_bits(const struct fake_sound_card *card)
{
	return takes_subframes(card) ? 32 : 16;
}

struct fake_sound_card *fake_sound_plug(int number, const char *id, const char *driver,
					const char *name)
{
	struct fake_sound_card *card = &fake_sound_cards[number];

	card->id = id;
	card->driver = driver;
	card->name = name;
	card->control = memfd_create("control", MFD_CLOEXEC);
	card->stream = memfd_create("stream", MFD_CLOEXEC);
	/* The samples come first, and the pages of status and control far behind. */
	g_assert(ftruncate(card->stream, SNDRV_PCM_MMAP_OFFSET_CONTROL_NEW + 65536LL) == 0);
	fcntl(card->stream, F_SETFL, O_NONBLOCK);
	card->present = true;
	return card;
}

void fake_sound_reset(void)
{
	for (int i = 0; i < FAKE_SOUND_CARDS; i++) {
		struct fake_sound_card *card = &fake_sound_cards[i];

		card->present = false;
		if (card->id) {
			close(card->control);
			close(card->stream);
		}
		*card = (struct fake_sound_card){0};
	}
}

static void fetch(const struct fake_sound_card *card, off_t at, void *to, size_t size)
{
	g_assert(pread(card->stream, to, size, at) == (ssize_t)size);
}

static void store(const struct fake_sound_card *card, off_t at, const void *from, size_t size)
{
	g_assert(pwrite(card->stream, from, size, at) == (ssize_t)size);
}

static int set_state(struct fake_sound_card *card, snd_pcm_state_t state)
{
	struct snd_pcm_mmap_status status = {.state = state, .hw_ptr = card->frames};

	store(card, SNDRV_PCM_MMAP_OFFSET_STATUS, &status, sizeof status);
	return 0;
}

static int prepare(struct fake_sound_card *card)
{
	card->frames = 0;
	card->silent_frames = 0;
	card->peak = 0;
	store(card, SNDRV_PCM_MMAP_OFFSET_CONTROL, &(struct snd_pcm_mmap_control){0},
	      sizeof(struct snd_pcm_mmap_control));
	return set_state(card, SNDRV_PCM_STATE_PREPARED);
}

/* Leaves a period, as an empty buffer is an underrun. A subframe has its sample in bits 12 to 27.
 */
static int play(struct fake_sound_card *card)
{
	struct snd_pcm_mmap_control control;
	union {
		int16_t plain[BUFFER][2];
		uint32_t subframes[BUFFER][2];
	} ring;

	fetch(card, SNDRV_PCM_MMAP_OFFSET_CONTROL, &control, sizeof control);
	fetch(card, 0, &ring, sizeof ring);
	for (; card->frames < (long)control.appl_ptr - PERIOD; card->frames++) {
		long at = card->frames % BUFFER;
		int16_t left = takes_subframes(card) ? (int16_t)(ring.subframes[at][0] >> 12)
						     : ring.plain[at][0];

		card->peak = MAX(card->peak, abs(left));
		card->silent_frames += card->peak == 0;
	}
	return set_state(card, SNDRV_PCM_STATE_RUNNING);
}

static bool narrow_mask(struct snd_pcm_hw_params *params, int which, unsigned only)
{
	struct snd_mask *mask = &params->masks[which];
	bool allowed = mask->bits[only / 32] >> only % 32 & 1;

	*mask = (struct snd_mask){0};
	mask->bits[only / 32] = (uint32_t)allowed << only % 32;
	return allowed;
}

static bool narrow_interval(struct snd_pcm_hw_params *params, int which, unsigned only)
{
	struct snd_interval *range = &params->intervals[which - SNDRV_PCM_HW_PARAM_FIRST_INTERVAL];
	bool allowed = range->min + range->openmin <= only && only <= range->max - range->openmax;

	*range = (struct snd_interval){.min = only, .max = only, .integer = 1};
	return allowed;
}

static int refine(const struct fake_sound_card *card, struct snd_pcm_hw_params *params)
{
	unsigned bits = sample_bits(card);
	const unsigned only[] = {
		[SNDRV_PCM_HW_PARAM_SAMPLE_BITS] = bits,
		[SNDRV_PCM_HW_PARAM_FRAME_BITS] = 2 * bits,
		[SNDRV_PCM_HW_PARAM_CHANNELS] = 2,
		[SNDRV_PCM_HW_PARAM_RATE] = RATE,
		[SNDRV_PCM_HW_PARAM_PERIOD_TIME] = PERIOD * 1000 / (RATE / 1000),
		[SNDRV_PCM_HW_PARAM_PERIOD_SIZE] = PERIOD,
		[SNDRV_PCM_HW_PARAM_PERIOD_BYTES] = PERIOD * bits / 4,
		[SNDRV_PCM_HW_PARAM_PERIODS] = PERIODS,
		[SNDRV_PCM_HW_PARAM_BUFFER_TIME] = BUFFER * 1000 / (RATE / 1000),
		[SNDRV_PCM_HW_PARAM_BUFFER_SIZE] = BUFFER,
		[SNDRV_PCM_HW_PARAM_BUFFER_BYTES] = BUFFER * bits / 4,
		[SNDRV_PCM_HW_PARAM_TICK_TIME] = 0,
	};
	bool allowed =
		narrow_mask(params, SNDRV_PCM_HW_PARAM_ACCESS, SNDRV_PCM_ACCESS_MMAP_INTERLEAVED) &&
		narrow_mask(params, SNDRV_PCM_HW_PARAM_SUBFORMAT, SNDRV_PCM_SUBFORMAT_STD) &&
		narrow_mask(params, SNDRV_PCM_HW_PARAM_FORMAT,
			    takes_subframes(card) ? SNDRV_PCM_FORMAT_IEC958_SUBFRAME_LE
						  : SNDRV_PCM_FORMAT_S16_LE);

	for (int i = SNDRV_PCM_HW_PARAM_FIRST_INTERVAL; allowed && i < COUNT_OF(only); i++)
		allowed = narrow_interval(params, i, only[i]);
	params->info = SNDRV_PCM_INFO_MMAP | SNDRV_PCM_INFO_INTERLEAVED;
	params->rate_num = RATE;
	params->rate_den = 1;
	params->rmask = 0;
	return allowed ? 0 : EINVAL;
}

/* cmocka cannot fail a test from another thread. */
static _Noreturn void fail_on(unsigned long request)
{
	dprintf(STDERR_FILENO, "unknown ioctl %lx\n", request);
	abort();
}

static int answer_stream(struct fake_sound_card *card, unsigned long request, void *argument)
{
	struct snd_pcm_channel_info *channel = argument;

	switch (request) {
	case SNDRV_PCM_IOCTL_PVERSION:
		*(int *)argument = SNDRV_PCM_VERSION;
		return 0;
	case SNDRV_PCM_IOCTL_INFO:
		*(struct snd_pcm_info *)argument = (struct snd_pcm_info){.card = number_of(card)};
		return 0;
	case SNDRV_PCM_IOCTL_HW_REFINE:
		return refine(card, argument);
	case SNDRV_PCM_IOCTL_HW_PARAMS:
		set_state(card, SNDRV_PCM_STATE_SETUP);
		return refine(card, argument);
	case SNDRV_PCM_IOCTL_CHANNEL_INFO:
		channel->offset = 0;
		channel->first = channel->channel * sample_bits(card);
		channel->step = 2 * sample_bits(card);
		return 0;
	case SNDRV_PCM_IOCTL_PREPARE:
		return prepare(card);
	case SNDRV_PCM_IOCTL_START:
		card->starts++;
		card->playing = true;
		return play(card);
	case SNDRV_PCM_IOCTL_DELAY:
		*(snd_pcm_sframes_t *)argument = 1;
		return 0;
	case SNDRV_PCM_IOCTL_HWSYNC:
		return card->playing ? play(card) : 0;
	case SNDRV_PCM_IOCTL_DROP:
		card->playing = false;
		return set_state(card, SNDRV_PCM_STATE_SETUP);
	case SNDRV_PCM_IOCTL_HW_FREE:
		return set_state(card, SNDRV_PCM_STATE_OPEN);
	case SNDRV_PCM_IOCTL_USER_PVERSION:
	case SNDRV_PCM_IOCTL_TTSTAMP:
	case SNDRV_PCM_IOCTL_SW_PARAMS:
		return 0;
	default:
		fail_on(request);
	}
}

static int answer_control(const struct fake_sound_card *card, unsigned long request, void *argument)
{
	struct snd_ctl_card_info *info = argument;
	const struct snd_ctl_elem_id *element = argument;
	int *number = argument;

	switch (request) {
	case SNDRV_CTL_IOCTL_PVERSION:
		*number = SNDRV_CTL_VERSION;
		return 0;
	case SNDRV_CTL_IOCTL_CARD_INFO:
		*info = (struct snd_ctl_card_info){.card = number_of(card)};
		g_strlcpy((char *)info->id, card->id, sizeof info->id);
		g_strlcpy((char *)info->driver, card->driver, sizeof info->driver);
		g_strlcpy((char *)info->name, card->name, sizeof info->name);
		return 0;
	case SNDRV_CTL_IOCTL_PCM_NEXT_DEVICE:
		*number = *number < 0 ? 0 : -1;
		return 0;
	case SNDRV_CTL_IOCTL_PCM_INFO:
		return card->only_records ? ENOENT : 0;
	case SNDRV_CTL_IOCTL_ELEM_INFO:
		return strcmp((const char *)element->name, "PCM Playback Volume") == 0 ? 0 : ENOENT;
	case SNDRV_CTL_IOCTL_PCM_PREFER_SUBDEVICE:
		return 0;
	default:
		fail_on(request);
	}
}

static int refuse(int cause)
{
	errno = cause;
	return -1;
}

static bool is_same_file(int a, int b)
{
	struct stat first;
	struct stat second;

	return fstat(a, &first) == 0 && fstat(b, &second) == 0 && first.st_dev == second.st_dev &&
	       first.st_ino == second.st_ino;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved. */
int ioctl(int descriptor, unsigned long request, ...)
{
	va_list arguments;

	va_start(arguments, request);
	void *argument = va_arg(arguments, void *);
	va_end(arguments);

	for (int i = 0; i < FAKE_SOUND_CARDS; i++) {
		struct fake_sound_card *card = &fake_sound_cards[i];
		bool is_stream = card->id && is_same_file(descriptor, card->stream);

		if (!is_stream && !(card->id && is_same_file(descriptor, card->control)))
			continue;

		/* The kernel, too, looks at only 32 bits of a request. */
		int cause = !card->present ? ENODEV
			    : is_stream    ? answer_stream(card, (uint32_t)request, argument)
					   : answer_control(card, (uint32_t)request, argument);

		return cause ? refuse(cause) : 0;
	}
	return (int)syscall(SYS_ioctl, descriptor, request, argument);
}

static int open_node(const char *name)
{
	bool is_control = g_str_has_prefix(name, "controlC");
	const char *digits = strpbrk(name, "0123456789");
	guint64 number = digits ? g_ascii_strtoull(digits, NULL, 10) : FAKE_SOUND_CARDS;

	if (number >= FAKE_SOUND_CARDS || !fake_sound_cards[number].present)
		return refuse(ENOENT);

	struct fake_sound_card *card = &fake_sound_cards[number];

	if (card->forbidden)
		return refuse(EACCES);
	if (is_control)
		return fcntl(card->control, F_DUPFD_CLOEXEC, 0);
	card->tries++;
	if (card->only_records || !g_str_has_suffix(name, "D0p"))
		return refuse(ENOENT);
	if (card->refusal || card->playing)
		return refuse(card->playing ? EBUSY : card->refusal);
	return fcntl(card->stream, F_DUPFD_CLOEXEC, 0);
}

/* Under each name that a library may have been compiled to call. */
int fake_open(const char *path, int flags, mode_t mode) __asm__("open");
int fake_open_2(const char *, int, mode_t) __asm__("__open_2") __attribute__((alias("open")));
int fake_open64(const char *, int, mode_t) __asm__("open64") __attribute__((alias("open")));
int fake_open64_2(const char *, int, mode_t) __asm__("__open64_2") __attribute__((alias("open")));

int fake_open(const char *path, int flags, mode_t mode)
{
	if (g_str_has_prefix(path, "/dev/snd/"))
		return open_node(path + strlen("/dev/snd/"));
	return (int)syscall(SYS_openat, AT_FDCWD, path, flags | O_LARGEFILE, mode);
}
