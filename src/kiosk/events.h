/* What happens, as one JSON object a line. Every function does nothing if `out` is NULL. */
#pragma once

#include "activities/shell.h"

#include <stdio.h>

/* `fields` may be NULL. */
void event_write(FILE *out, moment now, const char *event, const struct event_field *fields);

/* An event with one further field, which is null if `value` is NULL. */
void event_text(FILE *out, moment now, const char *event, const char *field, const char *value);

/* Prints nothing for a move. */
void event_contact(FILE *out, const struct contact *contact);

void event_targets(FILE *out, moment now, const struct target_list *targets);
void event_end(FILE *out, moment now, int64_t frames, int64_t pixels, moment cpu);
