/* A child is started as "vitrine child NAME", with its socket as a known descriptor. */
#pragma once

#define CHILD_COMMAND "child"

enum { CHILD_SOCKET = 3 };
