#include "platform/sound_card.h"

#include "platform/nodes.h"

#include <glib.h>
#include <sound/asound.h>
#include <sys/ioctl.h>
#include <unistd.h>

static int first_playback_device(int control)
{
	int device = -1;

	while (ioctl(control, SNDRV_CTL_IOCTL_PCM_NEXT_DEVICE, &device) == 0 && device >= 0) {
		struct snd_pcm_info info = {.device = device, .stream = SNDRV_PCM_STREAM_PLAYBACK};

		if (ioctl(control, SNDRV_CTL_IOCTL_PCM_INFO, &info) == 0)
			return device;
	}
	return -1;
}

bool sound_card_read(int number, struct sound_card *card)
{
	g_autofree char *path = g_strdup_printf(SOUND_CARD_NODE, number);
	struct snd_ctl_card_info info = {0};
	int control = node_open(path);

	if (control < 0)
		return false;

	bool answered = ioctl(control, SNDRV_CTL_IOCTL_CARD_INFO, &info) == 0;

	*card = (struct sound_card){.number = number, .device = first_playback_device(control)};
	close(control);
	g_strlcpy(card->id, (const char *)info.id, sizeof card->id);
	g_strlcpy(card->name, (const char *)info.name, sizeof card->name);
	card->is_usb = strcmp((const char *)info.driver, "USB-Audio") == 0;
	card->is_vc4 = g_str_has_prefix(card->id, "vc4hdmi");
	card->is_hdmi = card->is_vc4 || (!card->is_usb && strcasestr(card->name, "hdmi"));
	return answered;
}

/* Only vc4's own ALSA configuration converts to IEC958 subframes in every alsa-lib version.
 * "sysdefault" selects it even where PipeWire or PulseAudio has taken the name "default". */
char *sound_card_device(const struct sound_card *card)
{
	if (card->is_vc4)
		return g_strdup_printf("sysdefault:CARD=%s", card->id);
	return g_strdup_printf("plughw:CARD=%s,DEV=%d", card->id, card->device);
}
