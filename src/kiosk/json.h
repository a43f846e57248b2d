#pragma once

#include <stdio.h>

/* Quoted and escaped. Bytes that are not UTF-8 become U+FFFD. */
void json_write_string(FILE *out, const char *text);
