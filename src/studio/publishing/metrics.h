/* The kiosk's health and counts, in Prometheus' text format. */
#pragma once

#include <glib.h>

#define METRICS_TYPE "text/plain; version=0.0.4; charset=utf-8"

/* Never fails: a kiosk that does not answer is itself a measurement. */
GString *metrics_print(void);
