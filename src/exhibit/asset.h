/* Reading the headers of pictures. Private to this folder. */
#pragma once

#include "exhibit/archive.h"
#include "exhibit/exhibit.h"

/* Fills in `info`. `archive` is the open file of an asset that is a member. Messages name it. */
bool asset_probe(struct asset *asset, struct archive *archive, struct error *error);
