/* Each parser that we wrote, as a function that takes any bytes and asserts what must hold of the
 * result. They work in the current folder, which seeds.py furnishes. */
#pragma once

#include <stddef.h>

typedef void parser(const char *bytes, size_t length);

/* Exits if there is none of that name. */
parser *parser_named(const char *name);
