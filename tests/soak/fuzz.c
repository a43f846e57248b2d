/* PARSER=NAME fuzz FILE...  libFuzzer's way in. Built without it, this parses each file once. */
#include "soak/parsers.h"

#include <glib.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	parser_named(g_getenv("PARSER"))((const char *)bytes, length);
	return 0;
}

#ifndef WITH_LIBFUZZER
int main(int argc, char **argv)
{
	for (int i = 1; i < argc; i++) {
		g_autofree char *bytes = NULL;
		gsize length;

		g_printerr("%s\n", argv[i]);
		if (!g_file_get_contents(argv[i], &bytes, &length, NULL))
			return 1;
		LLVMFuzzerTestOneInput((const uint8_t *)bytes, length);
	}
	return 0;
}
#endif
