/* FFmpeg's calls, loaded on demand. For a child alone. */
#pragma once

#include "base/library.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/display.h>
#include <libavutil/imgutils.h>
#include <libavutil/opt.h>
#include <libavutil/parseutils.h>
#include <libavutil/pixdesc.h>

/* libavformat brings libavcodec and libavutil with it. */
#define FFMPEG_CALLS(X) \
	X(av_buffer_create) \
	X(av_buffer_get_opaque) \
	X(av_dict_free) \
	X(av_dict_get) \
	X(av_dict_set) \
	X(av_find_best_stream) \
	X(av_find_input_format) \
	X(av_frame_alloc) \
	X(av_frame_copy_props) \
	X(av_frame_free) \
	X(av_frame_get_buffer) \
	X(av_frame_get_side_data) \
	X(av_frame_move_ref) \
	X(av_frame_ref) \
	X(av_frame_unref) \
	X(av_freep) \
	X(av_get_audio_frame_duration2) \
	X(av_guess_frame_rate) \
	X(av_guess_sample_aspect_ratio) \
	X(av_log_set_callback) \
	X(av_log_set_level) \
	X(av_malloc) \
	X(av_new_packet) \
	X(av_opt_get_int) \
	X(av_opt_set) \
	X(av_opt_set_int) \
	X(av_packet_alloc) \
	X(av_packet_free) \
	X(av_packet_unref) \
	X(av_parse_time) \
	X(av_pix_fmt_desc_get) \
	X(av_read_frame) \
	X(av_rescale_q) \
	X(av_seek_frame) \
	X(av_strerror) \
	X(avcodec_align_dimensions2) \
	X(avcodec_alloc_context3) \
	X(avcodec_default_get_buffer2) \
	X(avcodec_find_decoder) \
	X(avcodec_find_decoder_by_name) \
	X(avcodec_flush_buffers) \
	X(avcodec_free_context) \
	X(avcodec_get_name) \
	X(avcodec_open2) \
	X(avcodec_parameters_to_context) \
	X(avcodec_receive_frame) \
	X(avcodec_send_packet) \
	X(avformat_alloc_context) \
	X(avformat_close_input) \
	X(avformat_find_stream_info) \
	X(avformat_get_class) \
	X(avformat_index_get_entries_count) \
	X(avformat_index_get_entry) \
	X(avformat_index_get_entry_from_timestamp) \
	X(avformat_open_input) \
	X(avformat_seek_file) \
	X(avio_alloc_context) \
	X(avio_context_free)

struct ffmpeg {
	FFMPEG_CALLS(LIBRARY_FIELD)
};

/* Filled before any request is served. */
extern struct ffmpeg av;

bool ffmpeg_load(struct error *error);

/* For FFmpeg's small allocations: returns its argument, and aborts if that is NULL. */
void *ffmpeg_need(void *allocated) __attribute__((returns_nonnull));

/* Describes that failure, and returns false. */
bool ffmpeg_lack_memory(struct error *error);

#define FILM_REMEDY "export it as an MP4 in H.264, at 1920 x 1080 or less"

/* The name of one of FFmpeg's files, and of its Debian package, for LIBRARY. */
#define FFMPEG_SONAME(name, major) "lib" name ".so." AV_STRINGIFY(major)
#define FFMPEG_PACKAGE(name, major) "lib" name AV_STRINGIFY(major)
