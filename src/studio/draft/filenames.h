/* The parts of a file's name, and which names the studio may give. */
#pragma once

#include "studio/draft/survey.h"

/* "02 harbour.jigsaw.jpg" is "02 ", "harbour", ".jigsaw" and ".jpg". */
typedef struct filename_parts {
	char *prefix, *name, *suffix, *extension;
} filename_parts;

/* Of the last step of `path`. Only an activity or a menu has a suffix, and only a layer has the
 * prefix of a Photoshop export. */
enum filename_role { NAMES_ACTIVITY, NAMES_LAYER, NAMES_OTHER };

struct filename_parts filename_split(const char *path, bool is_folder, enum filename_role role);
struct filename_parts filename_split_surveyed(const struct surveyed_file *file);
void filename_parts_finish(struct filename_parts *parts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(filename_parts, filename_parts_finish)

/* The path, to g_free, within `folder`, which is "" at the top. */
char *filename_join(const char *folder, struct filename_parts parts);

/* One step of a path, with "-" for what Windows or a key would not take. To g_free. */
char *filename_make_safe(const char *name);

/* Why a part or a file cannot be given this name, which is clean, as a sentence; or NULL. */
const char *filename_objection(const char *name);

/* A name with no such objection, from any words; or else `otherwise`. To g_free. */
char *filename_from_words(const char *words, const char *otherwise);
