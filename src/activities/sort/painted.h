/* The sorts that are made of layers, where the painting says where everything goes. */
#pragma once

#include "activities/sort/art.h"

bool painted_load(struct sort_art *art, const struct art_request *request, struct error *error);
bool shadows_load(struct sort_art *art, const struct art_request *request, struct error *error);
