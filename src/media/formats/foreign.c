#include "media/formats/foreign.h"

#include "base/memory.h"

#include <string.h>

#define SIGNATURE(bytes) .start = (bytes), .length = sizeof(bytes) - 1

const char *foreign_format(const uint8_t *signature)
{
	static const struct {
		const char *name, *start;
		size_t length;
	} formats[] = {
		{.name = "a GIMP file", SIGNATURE("gimp xcf")},
		{.name = "a JPEG XL", SIGNATURE("\0\0\0\fJXL ")},
		{.name = "a JPEG XL", SIGNATURE("\xff\x0a")},
		{.name = "a JPEG XR", SIGNATURE("II\xbc")},
		{.name = "an OpenEXR file", SIGNATURE("v/1\x01")},
		{.name = "an icon", SIGNATURE("\0\0\1\0")},
		{.name = "a PDF", SIGNATURE("%PDF")},
		{.name = "a PostScript file", SIGNATURE("%!PS")},
		{.name = "a web page", SIGNATURE("<!DOCTYPE")},
		{.name = "a web page", SIGNATURE("<!doctype")},
		{.name = "a web page", SIGNATURE("<html")},
		{.name = "a zip archive or a document", SIGNATURE("PK\3\4")},
		{.name = "a Mac's alias", SIGNATURE("book\0\0\0\0mark")},
	};

	for (int i = 0; i < COUNT_OF(formats); i++)
		if (!memcmp(signature, formats[i].start, formats[i].length))
			return formats[i].name;
	return NULL;
}
