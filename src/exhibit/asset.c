#include "exhibit/asset.h"

#include "exhibit/stack.h"

enum { USUAL_HEADER_BYTES = 4096 };

static struct picture_source source_of(GBytes *bytes)
{
	return (struct picture_source){.bytes = g_bytes_get_data(bytes, NULL),
				       .length = g_bytes_get_size(bytes)};
}

static bool probe_member(struct asset *asset, struct archive *archive, size_t limit,
			 struct error *error)
{
	g_autoptr(GBytes) bytes = archive_read(archive, asset->member, limit, error);

	if (!bytes)
		return false;

	struct picture_source source = source_of(bytes);

	return picture_probe(&source, &asset->info, error);
}

bool asset_probe(struct asset *asset, struct archive *archive, struct error *error)
{
	bool probed = asset->member ? probe_member(asset, archive, USUAL_HEADER_BYTES, error) ||
					      probe_member(asset, archive, SIZE_MAX, error)
				    : picture_probe(&(struct picture_source){.path = asset->path},
						    &asset->info, error);

	return probed || error_prefix(error, "%s", asset->shown);
}

static bool load_member(const struct asset *asset, const struct picture_request *request,
			struct picture *picture, struct error *error)
{
	struct archive *archive = archive_open(asset->path, error);
	g_autoptr(GBytes) bytes =
		archive ? archive_read(archive, asset->member, SIZE_MAX, error) : NULL;

	archive_close(archive);
	if (!bytes)
		return false;

	struct picture_source source = source_of(bytes);

	return picture_load(&source, request, picture, error);
}

bool asset_decode(const struct asset *asset, const struct picture_request *request,
		  struct picture *picture, struct error *error)
{
	if (asset->member)
		return load_member(asset, request, picture, error);
	return picture_load(&(struct picture_source){.path = asset->path}, request, picture, error);
}

bool asset_load(const struct asset *asset, const struct picture_request *request,
		struct picture *picture, struct error *error)
{
	if (!asset_decode(asset, request, picture, error))
		return error_prefix(error, "%s", asset->shown);
	if (!asset->node || stack_knock_out(asset->node, request->size, picture, error))
		return true;
	bitmap_finish(&picture->bitmap);
	return error_prefix(error, "%s", asset->shown);
}
