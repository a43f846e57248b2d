#include "studio/draft/moves.h"

#include "exhibit/names.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define CANNOT_KEEP "Cannot keep this step's files"

enum { MOST_RENAMES = 100 };

static void move_finish(void *data)
{
	struct file_move *move = data;

	g_free(move->paths[SIDE_BEFORE]);
	g_free(move->paths[SIDE_AFTER]);
	g_free(move->staged);
}

GArray *moves_create(void)
{
	GArray *moves = g_array_new(FALSE, FALSE, sizeof(struct file_move));

	g_array_set_clear_func(moves, move_finish);
	return moves;
}

GVariant *moves_pack(const GArray *moves)
{
	GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(MOVES));

	for (guint i = 0; i < moves->len; i++) {
		const struct file_move *move = moves_at(moves, i);

		g_variant_builder_add(&list, "(^ay^ayxx)", move->paths[0] ? move->paths[0] : "",
				      move->paths[1] ? move->paths[1] : "", move->weight.files,
				      move->weight.bytes);
	}
	return g_variant_builder_end(&list);
}

/* A folder may have come from anywhere, with its journal, so no path in that is trusted. */
GArray *moves_unpack(GVariant *packed)
{
	GArray *moves = moves_create();

	for (gsize i = 0; i < g_variant_n_children(packed); i++) {
		struct file_move move = {0};

		g_variant_get_child(packed, i, "(^ay^ayxx)", &move.paths[0], &move.paths[1],
				    &move.weight.files, &move.weight.bytes);
		move.weight.bytes = CLAMP(move.weight.bytes, 0, (int64_t)1 << 42);
		for (int side = 0; side < 2; side++)
			if (!disk_path_is_plain(move.paths[side]))
				g_clear_pointer(&move.paths[side], g_free);
		g_array_append_val(moves, move);
	}
	return moves;
}

struct slot_name {
	char text[48];
};

static struct slot_name slot_name(int64_t number)
{
	struct slot_name name;

	snprintf(name.text, sizeof name.text, "%" PRId64, number);
	return name;
}

static int open_slots(struct slots slots, bool makes)
{
	g_autofree char *path = g_build_filename(KEPT_FOLDER, slot_name(slots.step).text, NULL);

	return disk_open_folder(slots.top, path, makes);
}

static bool fill_slot(int top, int folder, const char *slot, struct file_move *move)
{
	const char *before = move->paths[SIDE_BEFORE];

	if (before && !move->paths[SIDE_AFTER]) {
		g_autofree char *above = disk_parent_of(before);
		auto_close int parent = disk_open_folder(top, above, false);

		move->weight = disk_weigh(parent, disk_name_of(before));
	}
	if (before)
		return true;
	if (!move->staged)
		return mkdirat(folder, slot, 0777) == 0;
	move->weight = disk_weigh(AT_FDCWD, move->staged);
	return disk_sync_tree(AT_FDCWD, move->staged) &&
	       disk_move(AT_FDCWD, move->staged, folder, slot);
}

bool slots_fill(struct slots slots, struct refusal *refusal)
{
	if (!slots.moves->len)
		return true;

	auto_close int folder = open_slots(slots, true);
	bool is_filled = folder >= 0;

	for (guint i = 0; is_filled && i < slots.moves->len; i++)
		is_filled =
			fill_slot(slots.top, folder, slot_name(i).text, moves_at(slots.moves, i));
	return (is_filled && fsync(folder) == 0) || refusal_from_errno(refusal, CANNOT_KEEP);
}

void slots_remove(int top, int64_t step)
{
	auto_close int kept = disk_open_folder(top, KEPT_FOLDER, false);

	if (kept >= 0)
		disk_remove_tree(kept, slot_name(step).text);
}

void slots_abandon(struct slots slots)
{
	auto_close int folder = open_slots(slots, false);

	for (guint i = 0; folder >= 0 && i < slots.moves->len; i++)
		if (moves_at(slots.moves, i)->staged)
			disk_move(folder, slot_name(i).text, AT_FDCWD,
				  moves_at(slots.moves, i)->staged);
	slots_remove(slots.top, slots.step);
}

/* One pass over the files, which syncs each folder as it leaves it. */
struct slot_pass {
	struct slots slots;
	enum change_side side;
	bool spreads, insists;
	int folder; /* of the slots */
	int parent;
	char *parent_path;
};

static bool leave_parent(struct slot_pass *pass)
{
	auto_close int parent = pass->parent;

	pass->parent = -1;
	return parent < 0 || fsync(parent) == 0;
}

static bool enter_parent(struct slot_pass *pass, const char *path)
{
	g_autofree char *parent = disk_parent_of(path);

	if (g_strcmp0(parent, pass->parent_path) == 0)
		return true;
	if (!leave_parent(pass))
		return false;
	pass->parent = disk_open_folder(pass->slots.top, parent, pass->insists);
	g_free(pass->parent_path);
	pass->parent_path = g_steal_pointer(&parent);
	return pass->parent >= 0;
}

static bool put_in_place(const struct slot_pass *pass, const char *slot, const char *name)
{
	bool is_placed = disk_move(pass->folder, slot, pass->parent, name);

	for (int i = 1; !is_placed && errno == EEXIST && pass->insists && i < MOST_RENAMES; i++) {
		g_autofree char *other = g_strdup_printf("recovered %d %s", i, name);

		is_placed = disk_move(pass->folder, slot, pass->parent, other);
	}
	return is_placed;
}

static bool move_one(struct slot_pass *pass, guint index, struct refusal *refusal)
{
	const char *path = moves_at(pass->slots.moves, index)->paths[pass->side];
	struct slot_name slot = slot_name(index);
	struct stat file;
	bool is_in_slot = fstatat(pass->folder, slot.text, &file, AT_SYMLINK_NOFOLLOW) == 0;

	if (!is_in_slot && errno != ENOENT)
		return refusal_from_errno(refusal, CANNOT_KEEP);
	if (is_in_slot != pass->spreads && (pass->insists || !pass->spreads))
		return true;
	if (enter_parent(pass, path) &&
	    (pass->spreads ? put_in_place(pass, slot.text, disk_name_of(path))
			   : disk_move(pass->parent, disk_name_of(path), pass->folder, slot.text)))
		return true;

	int reason = errno;
	g_autofree char *shown = name_of_file(path);

	errno = reason;
	if (reason == EEXIST)
		return refusal_set(refusal, REFUSED_CONFLICT, "Something else is now named “%s”.",
				   shown);
	if (reason == ENOENT || reason == ENOTDIR || reason == ELOOP)
		return refusal_set(refusal, REFUSED_CONFLICT,
				   "Another program has moved or removed “%s”, or its folder.",
				   shown);
	return refusal_from_errno(refusal, "Cannot move “%s”", shown);
}

/* A folder is spread before what goes into it, and gathered after. */
static int compare_for_pass(const void *first, const void *second, void *data)
{
	const struct slot_pass *pass = data;
	int order = strcmp(moves_at(pass->slots.moves, *(const guint *)first)->paths[pass->side],
			   moves_at(pass->slots.moves, *(const guint *)second)->paths[pass->side]);

	return pass->spreads ? order : -order;
}

static bool run_pass(struct slot_pass pass, struct refusal *refusal)
{
	g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(guint));

	for (guint i = 0; i < pass.slots.moves->len; i++)
		if (moves_at(pass.slots.moves, i)->paths[pass.side])
			g_array_append_val(order, i);
	if (!order->len)
		return true;
	g_array_sort_with_data(order, compare_for_pass, &pass);

	auto_close int folder = open_slots(pass.slots, true);
	bool is_done = folder >= 0 || refusal_from_errno(refusal, CANNOT_KEEP);

	pass.folder = folder;
	pass.parent = -1;
	for (guint i = 0; is_done && i < order->len; i++)
		is_done = move_one(&pass, g_array_index(order, guint, i), refusal);

	bool is_synced = leave_parent(&pass) && is_done && fsync(folder) == 0;

	if (is_done && !is_synced)
		refusal_describe_errno(refusal, CANNOT_KEEP);
	g_free(pass.parent_path);
	return is_synced;
}

bool slots_gather(struct slots slots, enum change_side side, struct refusal *refusal)
{
	return run_pass((struct slot_pass){.slots = slots, .side = side}, refusal);
}

bool slots_spread(struct slots slots, enum change_side side, bool insists, struct refusal *refusal)
{
	return run_pass(
		(struct slot_pass){
			.slots = slots, .side = side, .spreads = true, .insists = insists},
		refusal);
}

bool slots_are_as_added(struct slots slots, struct refusal *refusal)
{
	auto_close int folder = slots.moves->len ? open_slots(slots, false) : -1;

	for (guint i = 0; i < slots.moves->len; i++) {
		const struct file_move *move = moves_at(slots.moves, i);

		if (move->paths[SIDE_BEFORE] || !move->paths[SIDE_AFTER])
			continue;

		struct tree_weight now = disk_weigh(folder, slot_name(i).text);
		g_autofree char *shown = name_of_file(move->paths[SIDE_AFTER]);

		if (now.files != move->weight.files || now.bytes != move->weight.bytes)
			return refusal_set(refusal, REFUSED_CONFLICT,
					   "Another program has changed “%s” since it was added.",
					   shown);
	}
	return true;
}
