/* Keeps a decoder from the machine's files and from the network, by Landlock. */
#pragma once

#include <stdbool.h>

/* For the calling thread and those that it starts. A kernel without Landlock leaves them only under
 * the service's own limits, so each decoder also refuses a file's links itself. */
void sandbox_enter(bool reads_any_file);
