/* Writes the report: one HTML page that needs no other file, no script and no network. */
#pragma once

#include "check/checker.h"

bool report_write(const struct checker *checker, const char *path, struct error *error);

/* A sentence on what was played, and on what screen. The caller's, to g_free. */
char *report_describe_run(const struct checker *checker);

extern const char report_style[];
