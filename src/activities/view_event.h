/* The `view` event. */
#pragma once

#include "activities/shell.h"
