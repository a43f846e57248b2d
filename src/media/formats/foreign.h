/* Recognises unsupported file types, so that the message for a misnamed file can name its type. */
#pragma once

#include <stdint.h>

/* Such as "a GIF", from the first FORMAT_SIGNATURE_BYTES of a file; NULL if it is unknown. */
const char *foreign_format(const uint8_t *signature);
