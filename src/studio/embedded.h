/* The files of src/studio/pages, which embed.sh compiles into the program. */
#pragma once

struct embedded_file {
	const char *path; /* from that folder, with a slash before it */
	const char *start, *end;
};

/* Ends with {0}. */
extern const struct embedded_file embedded_files[];
