#include "activities/jigsaw/targets.h"

#include "base/memory.h"

/* A point of the picture, on the group and not under another, which lies as near to the middle of a
 * piece as can be. */
static struct vector point_that_shows(const struct jigsaw_table *table, struct piece_views *views,
				      int group)
{
	static const struct vector spots[] = {
		{0, 0}, {-0.3, -0.3}, {0.3, -0.3}, {-0.3, 0.3}, {0.3, 0.3}};
	struct vector cell = cut_cell(&table->cut);

	for (int spot = 0; spot < COUNT_OF(spots); spot++)
		for (int i = 0; i < table->count; i++) {
			int piece = (table->groups[group].handled + i) % table->count;

			if (table->group_of[piece] != group)
				continue;

			struct vector point = vector_add(
				cut_centre(&table->cut, piece),
				(struct vector){spots[spot].x * cell.x, spots[spot].y * cell.y});
			struct vector shown =
				group_pose_apply(pieces_shown_pose(views, piece), point);

			if (pieces_pick(views, vector_round(shown), 0) == piece)
				return point;
		}
	return cut_centre(&table->cut, table->groups[group].handled);
}

static struct touch_target group_target(const struct jigsaw_table *table, struct piece_views *views,
					int group)
{
	struct vector point = point_that_shows(table, views, group);
	struct group_pose shown = pieces_shown_pose(views, table->groups[group].handled);

	return (struct touch_target){
		.id = group,
		.name = "piece",
		.number = group + 1,
		.area = table_group_area(table, group),
		.at = vector_round(group_pose_apply(shown, point)),
		.has_destination = true,
		.to = vector_round(group_pose_apply(table_home_pose(table), point))};
}

void jigsaw_list_targets(const struct jigsaw_table *table, struct piece_views *views,
			 const struct place_offer *offer, bool right_to_left,
			 struct target_list *targets)
{
	int first = targets->count;

	for (int group = 0; group < table->count; group++) {
		if (!group_is_loose(&table->groups[group]))
			continue;

		struct touch_target *target =
			target_list_add(targets, group_target(table, views, group));

		target->is_next = !offer->count;
		target->skips_focus = offer->count;
	}
	target_list_sort(targets, first, true, right_to_left);
	for (int i = 0; i < offer->count; i++)
		target_list_add(targets, (struct touch_target){
						 .id = FIRST_PLACE_ID + offer->places[i],
						 .name = "place",
						 .number = offer->places[i] + 1,
						 .area = table_cell_area(table, offer->places[i],
									 table_home_pose(table)),
						 .is_next = offer->places[i] == offer->piece});
}
