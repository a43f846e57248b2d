/* Reading pictures from files and archives. Private to this folder. */
#pragma once

#include "exhibit/archive.h"
#include "exhibit/exhibit.h"

/* Fills in `info`. `archive` is the open file of an asset that is a member. Messages name it. */
bool asset_probe(struct asset *asset, struct archive *archive, struct error *error);

/* Just what the file or the member holds, and with no name in the message. */
bool asset_decode(const struct asset *asset, const struct picture_request *request,
		  struct picture *picture, struct error *error);
