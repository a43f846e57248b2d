/* A command's line: its own options, those that several commands share, and --help. */
#pragma once

#include "base/error.h"
#include "platform/sim.h"

#include <glib.h>

enum {
	TAKES_SCREEN = 1, /* --size, --diagonal, --rotate, --table */
	TAKES_SEED = 2,
	TAKES_SHOW = 4,
	TAKES_SETTINGS = 8,
	TAKES_SCOPE = 16, /* --console, --window */
};

enum option_scope { SCOPE_ANY, SCOPE_CONSOLE, SCOPE_WINDOW };

struct syntax {
	const char *arguments; /* such as "EXHIBIT INPUT" */
	const char *summary;
	int fewest, most; /* arguments */
	unsigned takes;
	/* The command's own, or NULL. Take text as G_OPTION_ARG_FILENAME, which keeps its bytes. */
	const GOptionEntry *entries;
};

struct options {
	char **arguments; /* ends with NULL; part of `argv` */
	struct size size; /* 0 by 0 unless given */
	double diagonal;  /* 0 unless given */
	bool has_rotation, has_seed, is_table;
	enum rotation rotation;
	uint64_t seed; /* 1 unless given */
	unsigned show;
	char settings[PATH_MAX]; /* empty unless given */
	enum option_scope scope;
};

/* On false it has said why, and the command returns STATUS_BAD_USAGE. --help prints and exits. */
bool options_parse(struct options *options, const struct syntax *syntax, int argc, char **argv);

/* The simulated screen that the options describe, still without its steps. */
struct sim_options options_simulated(const struct options *options);

/* Prints the message, and returns STATUS_BAD_INPUT. */
int report_failure(const struct error *error);
