/* What a curator may say of a find. */
#pragma once

#include "activities/layered/keys.h"

extern const struct key find_keys[], find_object_keys[];

/* Whether an object may be asked for, if it shows. */
bool object_can_be_sought(const struct object *object);

/* As in an activity_kind. */
bool find_check(const struct activity *activity, struct error *error);
