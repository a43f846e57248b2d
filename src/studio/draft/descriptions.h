/* The JSON that pages/draft.d.ts describes. Each result is the caller's. */
#pragma once

#include "studio/draft/shared.h"
#include "studio/http/json.h"

/* describe_schema.c */
struct json_object *describe_schema(void);

/* describe_outline.c. The outline has no `state`, and the section no `revision`. */
struct json_object *describe_outline(const struct survey *seen);
const char *describe_file_type(enum file_type type);
struct json_object *describe_files(const struct survey *seen);
struct json_object *describe_section(const struct survey *seen, const struct ini_document *document,
				     const struct part *part);
struct json_object *describe_words(GVariant *words);

/* describe_state.c. These need the draft's lock. */
struct json_object *describe_state(const struct draft *draft);
struct json_object *describe_history(const struct draft *draft);
struct json_object *describe_findings(const struct draft *draft);
