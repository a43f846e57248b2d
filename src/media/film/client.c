#include "media/film/client.h"

#include "base/jobs.h"
#include "base/memory.h"
#include "media/cache.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

/* The child speaks several times a second, once it has read FFmpeg and the header from a card. */
enum { PATIENCE_SECONDS = 60, MAX_REMEMBERED = 1024 };
enum { MAX_BUFFER_BYTES = 512 << 20 };

struct film_buffer {
	uint8_t *bytes;
	size_t length;
};

bool client_was_misled(struct error *error)
{
	return error_set(error, "the film decoder gave an answer that makes no sense");
}

struct child *client_start(const struct reader *reader, struct film_request request,
			   struct error *error)
{
	struct child *child = child_take(&film_service, error);
	struct packet packet = {.bytes = &request,
				.size = sizeof request,
				.descriptors = {reader->descriptor},
				.descriptor_count = 1};
	struct film_facts facts;

	if (client_recall(reader, &facts))
		request.coding = facts.coding;
	if (!child || child_send(child, &packet, error))
		return child;
	child_destroy(child);
	return NULL;
}

static struct film_buffer *buffer_map(int descriptor)
{
	int seals = fcntl(descriptor, F_GET_SEALS);
	struct stat status;

	if (seals < 0 || !(seals & F_SEAL_SHRINK) || fstat(descriptor, &status) ||
	    status.st_size > MAX_BUFFER_BYTES)
		return NULL;

	struct film_buffer buffer = {.length = (size_t)status.st_size};

	buffer.bytes = mmap(NULL, buffer.length, PROT_READ, MAP_SHARED, descriptor, 0);
	return buffer.bytes == MAP_FAILED ? NULL : g_atomic_rc_box_dup(sizeof buffer, &buffer);
}

struct film_buffer *film_buffer_retain(struct film_buffer *buffer)
{
	return g_atomic_rc_box_acquire(buffer);
}

static void buffer_unmap(void *data)
{
	struct film_buffer *buffer = data;

	munmap(buffer->bytes, buffer->length);
}

void film_buffer_release(void *buffer)
{
	if (buffer)
		g_atomic_rc_box_release_full(buffer, buffer_unmap);
}

bool film_buffer_frame(const struct film_buffer *buffer, const struct film_layout *layout,
		       struct yuv_frame *frame, struct error *error)
{
	struct size size = layout->size;
	struct yuv_plane *planes[] = {&frame->y, &frame->u, &frame->v};

	if (!buffer || int_min(size.width, size.height) < 1 ||
	    int_max(size.width, size.height) > 2 * FILM_MAX_SIDE)
		return client_was_misled(error);
	*frame = (struct yuv_frame){.size = size,
				    .matrix = layout->is_bt709 ? YUV_BT709 : YUV_BT601,
				    .full_range = layout->is_full_range};
	for (int i = 0; i < COUNT_OF(planes); i++) {
		struct size own =
			i ? (struct size){(size.width + 1) / 2, (size.height + 1) / 2} : size;
		int64_t end = layout->offsets[i] + (int64_t)layout->pitches[i] * (own.height - 1) +
			      own.width + YUV_SLACK;

		if (layout->offsets[i] < 0 || layout->pitches[i] < own.width ||
		    end > (int64_t)buffer->length)
			return client_was_misled(error);
		*planes[i] =
			(struct yuv_plane){buffer->bytes + layout->offsets[i], layout->pitches[i]};
	}
	return true;
}

static bool is_plausible(const struct film_answer *answer, struct error *error)
{
	if (answer->kind != FILM_ANSWER_FAILURE)
		return (answer->buffer >= 0 && answer->buffer < FILM_MAX_BUFFERS &&
			answer->position > -NEVER / 2 && answer->position < NEVER / 2) ||
		       client_was_misled(error);

	g_autofree char *message = g_strndup(answer->message, sizeof answer->message);

	for (char *at = message; *at; at++)
		*at = g_ascii_isprint(*at) ? *at : '?';
	error_describe(error, "%s", message);
	error->lacks_memory = answer->lacks_memory;
	return false;
}

bool client_receive(struct child *child, moment patience, struct film_answer *answer,
		    struct film_buffer **buffer, struct error *error)
{
	struct packet packet = {.bytes = answer, .size = sizeof *answer};

	*buffer = NULL;
	if (!child_receive(child, &packet, patience, error))
		return false;

	bool is_valid = packet.size == sizeof *answer ? is_plausible(answer, error)
						      : client_was_misled(error);

	if (is_valid && packet.descriptor_count)
		is_valid =
			(*buffer = buffer_map(packet.descriptors[0])) || client_was_misled(error);
	for (int i = 0; i < packet.descriptor_count; i++)
		close(packet.descriptors[i]);
	return is_valid;
}

static bool await_answer(struct child *child, struct film_query *query, struct error *error)
{
	const struct film_answer *answer = &query->answer;

	while (client_receive(child, seconds(PATIENCE_SECONDS), &query->answer, &query->buffer,
			      error)) {
		if (answer->kind == query->expected)
			return true;
		if (answer->kind != FILM_ANSWER_BUSY || query->buffer)
			return client_was_misled(error);
		if (query->progress)
			query->progress(query->data, answer->share > 0 ? MIN(answer->share, 1) : 0);
	}
	return false;
}

bool client_ask(const struct reader *reader, struct film_query *query, struct error *error)
{
	struct child *child = client_start(reader, query->request, error);
	bool answered = child && await_answer(child, query, error);

	if (answered)
		child_give_back(child);
	else
		child_destroy(child);
	return answered;
}

static bool is_flag(const bool *flag)
{
	return *(const uint8_t *)flag <= 1;
}

static bool is_size(struct size size)
{
	return int_min(size.width, size.height) > 0 &&
	       int_max(size.width, size.height) <= 2 * FILM_MAX_SIDE;
}

static bool is_info(const struct film_info *info)
{
	size_t named = strnlen(info->codec, sizeof info->codec);

	return is_flag(&info->has_picture) && is_flag(&info->has_sound) && is_flag(&info->is_420) &&
	       is_flag(&info->is_interlaced) && is_flag(&info->is_hdr) &&
	       is_flag(&info->holds_subtitles) && info->length > 0 &&
	       info->length <= seconds(FILM_MAX_HOURS * 60 * 60) && named < sizeof info->codec &&
	       g_str_is_ascii(info->codec) &&
	       (!info->has_picture || (is_size(info->size) && is_size(info->stored) &&
				       info->rate > 0 && info->rate <= 1000));
}

static struct {
	GMutex lock;
	GHashTable *facts; /* by cache key */
} probed;

static struct cache_key key_of(const struct reader *reader)
{
	return cache_key_for(reader, NULL, &(struct picture_request){0});
}

static bool recall_from_memory(const struct reader *reader, struct film_facts *facts)
{
	struct cache_key key = key_of(reader);
	g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&probed.lock);
	const struct film_facts *known =
		probed.facts ? g_hash_table_lookup(probed.facts, key.name) : NULL;

	if (known)
		*facts = *known;
	return known;
}

bool client_recall(const struct reader *reader, struct film_facts *facts)
{
	if (recall_from_memory(reader, facts))
		return true;

	g_autoptr(GBytes) kept = cache_fetch_facts(reader, "film");

	if (!kept || g_bytes_get_size(kept) != sizeof *facts)
		return false;
	memcpy(facts, g_bytes_get_data(kept, NULL), sizeof *facts);
	return true;
}

/* In memory too, since there may be no cache. */
static void remember(const struct reader *reader, const struct film_facts *facts)
{
	struct cache_key key = key_of(reader);

	cache_store_facts(reader, "film", facts, sizeof *facts);
	g_mutex_lock(&probed.lock);
	if (!probed.facts)
		probed.facts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	if (g_hash_table_size(probed.facts) >= MAX_REMEMBERED)
		g_hash_table_remove_all(probed.facts);
	g_hash_table_insert(probed.facts, g_strdup(key.name), g_memdup2(facts, sizeof *facts));
	g_mutex_unlock(&probed.lock);
}

bool client_probe(const struct reader *reader, struct film_info *info, struct error *error)
{
	struct film_query query = {.request.kind = FILM_PROBE, .expected = FILM_ANSWER_INFO};
	struct film_facts *facts = &query.answer.facts;

	if (!client_recall(reader, facts)) {
		bool answered = client_ask(reader, &query, error);

		film_buffer_release(query.buffer);
		if (!answered)
			return false;
		if (!is_info(&facts->info))
			return client_was_misled(error);
		if (!job_is_abandoned())
			remember(reader, facts);
	}
	*info = facts->info;
	return true;
}
