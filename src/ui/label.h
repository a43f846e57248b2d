/* Built-in words. Each part of the program keeps a table of its own, which ends with a row whose
 * key is NULL. The translations are model-written. */
#pragma once

struct label {
	const char *key; /* by which [exhibit/labels] overrides it; unique in the program */
	const char *en, *fr, *es, *de, *ar;
};
