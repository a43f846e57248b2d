/* A temporary folder. */
#pragma once

char *scratch_create(void);

/* Removes it with all that it holds, and frees the name. */
void scratch_destroy(char *folder);
