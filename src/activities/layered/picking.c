#include "activities/layered/picking.h"

/* Markers lie over everything, painted objects over outlines, and outlines over hotspots and
 * regions. Paint keeps its own shape and reach, and markers of painted places take the rest unless
 * the curator has set a reach. */
int marked_scene_pick(const struct marked_scene *marked, struct point at)
{
	const struct layered_art *art = marked->art;
	int marker = markers_pick_exactly(marked->markers, at);
	int painted = layered_scene_pick_exactly(marked->scene, marked->map, at);

	if (painted != NO_ITEM && !figure_is_unseen(art, &art->figures[painted]))
		return marker != NO_ITEM && !layered_art_paints(art, marker) ? marker : painted;

	int place = markers_pick(marked->markers, at);

	if (place != NO_ITEM &&
	    (!layered_art_paints(art, place) || (place == marker && art->reach)))
		return place;
	if (painted == NO_ITEM)
		painted = layered_scene_pick(marked->scene, marked->map, at);
	if (painted != NO_ITEM || settings_has(art->activity->settings, "reach"))
		return painted;
	return place != NO_ITEM && !place_list_find(&art->places, place)->is_unmarked ? place
										      : NO_ITEM;
}
