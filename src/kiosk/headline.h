/* Titles that are as large as their room allows. */
#pragma once

#include "ui/panel.h"

/* The text in its own role, or else in the largest smaller one in which it need hardly shrink. */
struct text headline_fit(const struct ui *ui, struct text text, struct size room);
