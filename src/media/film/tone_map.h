/* Brings HDR and wide-gamut frames to ordinary BT.709, as ITU-R BT.2408 lays out: HDR's reference
 * white of 203 cd/m2 shows just under white, and a soft shoulder holds what is brighter. */
#pragma once

#include "media/film/ffmpeg.h"

bool tone_map_is_hdr(enum AVColorTransferCharacteristic transfer);
bool tone_map_is_needed(const AVFrame *frame);

/* For frames with the same colour tags as this one. */
struct tone_map *tone_map_create(const AVFrame *frame);
void tone_map_destroy(struct tone_map *map); /* accepts NULL */
bool tone_map_suits(const struct tone_map *map, const AVFrame *frame);

/* From 10-bit YUV 4:2:0 to 8-bit of limited range, at the same size. Both have room for an even
 * width. */
void tone_map_apply(struct tone_map *map, const AVFrame *from, AVFrame *to);
